package report

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"medya/internal/customer"
	"medya/internal/model"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func days(zone, first, last string) model.Span {
	at := func(date string) time.Time {
		return must(time.ParseInLocation(time.DateOnly, date, must(time.LoadLocation(zone))))
	}
	return model.Span{Since: at(first), Until: at(last).AddDate(0, 0, 1)}
}

func TestPeriodsAndThoseBefore(t *testing.T) {
	for _, c := range []struct{ zone, first, last, period, before, steps string }{
		{"Europe/Istanbul", "2026-03-01", "2026-03-31", "1–31 Mart 2026", "1–28 Şubat 2026", "31 day"},
		{"Europe/Istanbul", "2026-01-01", "2026-03-31", "1 Ocak – 31 Mart 2026", "1 Ekim – 31 Aralık 2025", "14 week"},
		{"Europe/Istanbul", "2025-05-02", "2026-05-01", "2 Mayıs 2025 – 1 Mayıs 2026", "2 Mayıs 2024 – 1 Mayıs 2025", "13 month"},
		{"Europe/Berlin", "2026-03-29", "2026-03-29", "29 Mart 2026", "28 Mart 2026", "23 hour"},
		{"Europe/Berlin", "2026-10-25", "2026-10-25", "25 Ekim 2026", "24 Ekim 2026", "25 hour"},
		{"Europe/Berlin", "2026-03-23", "2026-03-29", "23–29 Mart 2026", "16–22 Mart 2026", "7 day"},
	} {
		span, turkish := days(c.zone, c.first, c.last), newWording("tr")
		timeline := newTimeline(span)
		got := []string{turkish.span(span), turkish.span(span.Before()), fmt.Sprint(len(timeline.Starts), " ", timeline.Step)}
		if want := []string{c.period, c.before, c.steps}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAxesAreMarkedInRoundSteps(t *testing.T) {
	for highest, want := range map[uint64]string{0: "0 1", 3: "0 1 2 3", 7: "0 2 4 6 8", 23: "0 5 10 15 20 25", 2600: "0 1,000 2,000 3,000"} {
		levels, _ := layout{wording: newWording("en")}.levels(highest)
		var got []string
		for _, level := range levels {
			got = append(got, level.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("up to %d: got %s, want %s", highest, got, want)
		}
	}
}

// crowded is a day with more voices than there are colours, and more articles than plain links.
func crowded() Report {
	span := days("Europe/Istanbul", "2026-03-02", "2026-03-02")
	r := Report{Customer: "Lodos", Language: "en", Span: span, Timeline: newTimeline(span), Coverage: Coverage{Articles: 2 * mostPlainLinks}}
	ones := slices.Repeat([]uint64{1}, len(r.Timeline.Starts))
	r.Timeline.Own, r.Timeline.Competitor, r.Timeline.Topic = ones, ones, ones
	for i := range 10 {
		r.ShareOfVoice = append(r.ShareOfVoice, VoiceFigures{
			Watch: fmt.Sprint("=rakip", i), Role: customer.Competitor, Articles: 24, Share: new(0.1), Timeline: ones,
		})
	}
	return r
}

func TestVoicesWithoutAColourAreAddedUp(t *testing.T) {
	series := crowded().layout().voicesOverTime().Series
	if last := series[len(series)-1]; len(series) != 1+colouredVoices || last.Name != "Others" || last.counts[0] != 3 {
		t.Errorf("got %v", series)
	}
}

func TestAWorkbookHasChartsAndLinksWithoutAFeedsTextInAnyFormula(t *testing.T) {
	const link, listed = `https://kiyi.example/a?b="&c=1`, mostPlainLinks + 2
	var file bytes.Buffer
	err := crowded().writeWorkbook(&file, listed, func(visit func(Article) error) (err error) {
		for i := 0; i < listed && err == nil; i++ {
			err = visit(Article{Title: "=1+1", Link: link + strings.Repeat("x", longestInFormula*(i%2)), FirstSeen: time.Now()})
		}
		return err
	})
	parts := must(zip.NewReader(bytes.NewReader(file.Bytes()), int64(must(file.Len(), err))))
	if charts := must(fs.Glob(parts, "xl/charts/chart*.xml")); len(charts) != 3 {
		t.Errorf("got the charts %s", charts)
	}
	book := must(excelize.OpenReader(&file))
	defer book.Close()
	if _, target, _ := book.GetCellHyperLink("Article list", at(linkColumn, 2)); target != link {
		t.Errorf("the first link leads to %q", target)
	}
	for name, want := range map[string]string{"C2": "", "D3002": `HYPERLINK(L3002,"Open")`, "D3003": ""} {
		if got := must(book.GetCellFormula("Article list", name)); got != want {
			t.Errorf("%s has the formula %q, want %q", name, got, want)
		}
	}
	if summary := fmt.Sprint(must(book.GetRows("Summary"))); !strings.Contains(summary, "The list has the first 3,002 of 6,000 articles.") {
		t.Errorf("the summary does not say that the list is cut short: %s", summary)
	}
}
