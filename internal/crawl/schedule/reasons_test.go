package schedule

import (
	"testing"
	"time"

	"medya/internal/words"
)

func TestReasonsInTurkish(t *testing.T) {
	for want, interval := range map[string]Interval{
		"1 sa 30 dk arayla okunuyor: günde yaklaşık bir haber; 429 yanıtı verdi": {Every: 90 * time.Minute, Cause: also(rateInWords(1), "it has answered 429")},

		"4 sa arayla okunuyor: 30 günde 12 haber":   {Every: 4 * time.Hour, Cause: words.New("%d items in 30 days", 12)},
		"1 gün arayla okunuyor: 30 gündür sessiz":   {Every: day, Cause: words.New("it has been silent for 30 days")},
		"okunmuyor: for 1 cause that is 100% older": {Cause: words.Verbatim("for 1 cause that is 100% older")},
	} {
		if got := interval.Message().Stored().Message().In(words.Turkish); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
