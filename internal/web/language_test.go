package web

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"medya/internal/model"
)

func TestEveryTextHasItsTurkish(t *testing.T) {
	texts := slices.Collect(maps.Values(standingNames))
	for _, names := range []map[string]string{
		outcomeNames, kindNames, toneNames, viewNames, watchRoleNames, roleNames, channelNames, perNames, spikeNames, everyNames, wishNames, erasedByNames, notices,
		offNames, atDeadlineNames,
	} {
		texts = slices.AppendSeq(texts, maps.Values(names))
	}
	for _, p := range model.Periods {
		texts = append(texts, p.Name)
	}
	translated := regexp.MustCompile(`(?:[{(]t |\.say\(|\.refuse\(|\binvalid\(|[{(.]count[ (][\w.\[\]]+,? )"([^"]+)"`)
	for _, pattern := range []string{"*.go", "templates/*.html", "../service/*.go"} {
		files, err := filepath.Glob(pattern)
		must(t, err)
		for _, file := range files {
			source, err := os.ReadFile(file)
			must(t, err)
			for _, match := range translated.FindAllSubmatch(source, -1) {
				texts = append(texts, string(match[1]))
			}
		}
	}
	if len(texts) < len(inTurkish)/2 {
		t.Fatalf("only %d texts were found", len(texts))
	}
	verbs := regexp.MustCompile(`%[sdq]`)
	for _, text := range slices.DeleteFunc(texts, func(text string) bool { return text == "%s" }) {
		if got := inTurkish[text]; got == "" || !slices.Equal(verbs.FindAllString(got, -1), verbs.FindAllString(text, -1)) {
			t.Errorf("%q is translated as %q", text, got)
		}
	}
}

func TestReasonsInTurkish(t *testing.T) {
	for stored, want := range map[string]string{
		"every 1 h 30 min: about one item a day; it has answered 429": "1 sa 30 dk arayla okunuyor: günde yaklaşık bir haber; 429 yanıtı verdi",
		"every 4 h: 12 items in 30 days; its hub has missed items":    "4 sa arayla okunuyor: 30 günde 12 haber; WebSub merkezi haber atladı",
		"every 1 d: it has been silent for 30 days":                   "1 gün arayla okunuyor: 30 gündür sessiz",
		"not polled: for 1 cause that is 100% new":                    "okunmuyor: for 1 cause that is 100% new",
	} {
		if got := turkish.reason(stored); got != want {
			t.Errorf("%q: got %q, want %q", stored, got, want)
		}
	}
}

func TestAChosenLanguageIsRemembered(t *testing.T) {
	pages := Private(Config{})
	cookie := ask(t, pages, "/nowhere?lang=tr", nil).has("Bulunamadı").Header().Get("Set-Cookie")
	ask(t, pages, "/nowhere", nil, "Cookie", cookie, "Accept-Language", "en").has("Bulunamadı")
	ask(t, pages, "/nowhere", nil, "Accept-Language", "de").is(http.StatusNotFound).has("Not found")
}

func TestDaysBeginAtMidnightAcrossAChangeOfClocks(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	must(t, err)
	starts := newTimeline(time.Date(2026, 3, 1, 0, 0, 0, 0, berlin), time.Date(2026, 4, 10, 12, 0, 0, 0, berlin)).starts
	if len(starts) != 41 || slices.ContainsFunc(starts, func(start time.Time) bool { return start.Hour() != 0 }) {
		t.Errorf("got %v", starts)
	}
}
