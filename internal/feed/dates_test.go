package feed

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"medya/internal/words"
)

// waysToWriteEvening are read with Istanbul as the default zone.
var waysToWriteEvening = []string{
	"Tue, 22 Sep 2026 18:32:00 +0300", "Mon, 22 Sep 26 15:32 GMT", "Tue, 22 Sep 2026 15:32:00  Z", "Tue Sep 22 11:32:00 EDT 2026",
	"Tue, 22 Sep 2026 18:32:00 &#x2B;0300", "Tue Sep 22 2026 17:32:00 GMT+0200 (Orta Avrupa Yaz Saati)", "September 22nd, 2026 6:32 PM",
	"2026-09-22T21:02+05:30", "2026-09-22 21:02 +530", "2026-09-22T18:32:00.000", "2026/9/22 12:32 UTC-3", "2026.09.22 18:32",
	"20260922183200", "20260922T1832", "20260922T153200Z", "1790091120", "1790091120000", "/Date(1790091120000+0300)/",
	"Sal, 22 Eyl 2026 18:32:00 +0300", "22 EYLÜL 2026 SALI 18:32", "22 Eylül 2026 18:32 TSİ", "22.09.2026 18:32 Salı", "22.09.2026 - 18:32 TRT",
	"22/09/2026 18:32", "22-09-26 18:32", "9/22/2026 6:32:00 PM", "22.09.2026 6:32 ÖS", "22.09.2026 19:32 GMT+4", "22.09.2026 19:32 (GMT+04:00)",
	"22 Eylül 2026 18.32", "22 Eylül 2026 Salı, saat 18.32", "22.09.2026 18.32.00", "2026-09-22T17.32.00+02:00", "22.09.2026 15:32 (UTC)",
	"18:32 22.09.2026", "Salı 18:32 - 22.09.2026", "18:32, 22 Eylül 2026", "15:32 GMT, 22 Sep 2026", "10:32 -0500 22.09.2026", "18:32 Sep 22, 2026",
	"Вт, 22 сен 2026 18:32:00 +0300", "22 сентября 2026 г., 18:32 МСК", "22 сентября 2026 года в 18.32 по мск", "22.09.2026 20:32 YEKT",
}

func readDate(c calendar, text string) (date time.Time, reports []string) {
	c.observe(text)
	date = c.first(func(fault words.Text) { reports = append(reports, string(fault)) }, text)
	return date, reports
}

func TestWaysToWriteADate(t *testing.T) {
	for _, text := range waysToWriteEvening {
		if got, reports := readDate(calendar{zone: istanbul}, text); !got.Equal(evening) || reports != nil {
			t.Errorf("%s: got %v %q", text, got, reports)
		}
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]struct{ date, warning string }{
		"22.09.2026":           {date: "2026-09-21 21:00:00"},
		"Sal, 22.09.26":        {date: "2026-09-21 21:00:00"},
		"2026-09-22+01:00":     {date: "2026-09-21 23:00:00"},
		"5 Mart 2025 14.30.15": {date: "2025-03-05 11:30:15"},
		"5 Ocak 2015 12:00":    {date: "2015-01-05 10:00:00"}, // Turkey still had winter time
		"5.01.2012 12:00 MSK":  {date: "2012-01-05 08:00:00"}, // and Moscow was at +4
		"5 Sep 2026 12:05 AM":  {date: "2026-09-04 21:05:00"},
		"05/09/2026 18:32":     {"2026-09-05 15:32:00", "read day first"},
		"5/9/2026 6:32 PM":     {"2026-05-09 15:32:00", "read month first"},
		"22.09.2026 18:32 IST": {"2026-09-22 15:32:00", "unknown or ambiguous zone"},
		"31.02.2026":           {warning: "could not be read"},
		"22.09.2026 25:00":     {warning: "could not be read"},
		"22 Eylül":             {warning: "could not be read"},
		"0001-01-01T00:00:00":  {warning: "could not be read"},
		"1970-01-01T00:00:00Z": {warning: "could not be read"},
	} {
		got, reports := readDate(calendar{zone: istanbul}, text)
		if wantDate, _ := time.Parse(time.DateTime, want.date); !got.Equal(wantDate) {
			t.Errorf("%s: got %v, want %s", text, got, want.date)
		}
		checkWarning(t, reports, want.warning)
	}
}

func TestAnotherItemShowsTheOrderOfDayAndMonth(t *testing.T) {
	const dated = "<item><title>a</title><link>/1</link><pubDate>%s</pubDate></item>"
	for other, want := range map[string]time.Month{"27/04/2026": time.September, "04/27/2026": time.May} {
		doc := mustParse(t, rssOf(fmt.Sprintf(dated+dated, "05/09/2026 12:00", other)), served)
		if got := doc.Items[0].Published.Month(); got != want || doc.Warnings != nil {
			t.Errorf("beside %s: got %v %q, want %v", other, got, doc.Warnings, want)
		}
	}
}

func TestForcedZoneReplacesTheStatedOne(t *testing.T) {
	for _, text := range []string{"Tue, 22 Sep 2026 18:32:00 GMT", "2026-09-22T18:32:00Z", "2026-09-22T18:32:00-05:00", "22.09.2026 18:32 IST"} {
		if got, reports := readDate(calendar{zone: istanbul, forceZone: true}, text); !got.Equal(evening) || reports != nil {
			t.Errorf("%s: got %v %q", text, got, reports)
		}
	}
}

func TestAnyMomentSurvivesBeingWritten(t *testing.T) {
	days := []string{"Mon, 02 Jan 2006", "2 January 2006", "January 2, 2006", "02.01.2006", "2.1.06", "02/01/2006", "2006-01-02"}
	clocks := []string{" 15:04:05", ", 15.04.05", " - 15:04:05", " 15:04:05.000"}
	offsets := []string{"", " -0700", "Z07:00", " GMT-07:00", " (UTC-0700)"}
	languages := [][]string{
		strings.Fields("January February March April May June July August September October November December"),
		strings.Fields("Ocak Şubat Mart Nisan Mayıs Haziran Temmuz Ağustos Eylül Ekim Kasım Aralık"),
		strings.Fields("OCAK ŞUBAT MART NİSAN MAYIS HAZİRAN TEMMUZ AĞUSTOS EYLÜL EKİM KASIM ARALIK"),
		strings.Fields("января февраля марта апреля мая июня июля августа сентября октября ноября декабря"),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		// Istanbul's clocks have not changed since 2016, so none of its later times is ambiguous.
		want := time.Unix(1_500_000_000+random.Int64N(1_000_000_000), 0).In(istanbul)
		offset := pick(random, offsets)
		if offset != "" {
			want = want.In(time.FixedZone("", (random.IntN(53)-24)*1800))
		}
		text := want.Format(pick(random, days) + pick(random, clocks) + offset)
		text = strings.Replace(text, want.Month().String(), pick(random, languages)[want.Month()-1], 1)
		if got, _ := ParseDate(text, istanbul); !got.Equal(want) {
			t.Fatalf("%s: got %v, want %v", text, got, want.UTC())
		}
	}
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func FuzzParseDate(f *testing.F) {
	for _, text := range waysToWriteEvening {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, ok := ParseDate(text, istanbul)
		if !ok {
			return
		}
		if date.Year() < 1970 || date.Year() >= 2262 {
			t.Fatalf("%v cannot be stored", date)
		}
		if again, _ := ParseDate(date.Format(time.RFC3339Nano), istanbul); !again.Equal(date) {
			t.Errorf("%v was read back as %v", date, again)
		}
	})
}
