// Package export writes articles and mentions as files that spreadsheets open.
package export

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/sheet"
	"medya/internal/words"
)

// The formats that New knows.
const CSV, XLSX = "csv", "xlsx"

// Writer writes one file. The file is complete only after Close, which must be called after a failed Write too.
type Writer interface {
	Write(coverage.Article) error
	Close() error
}

type column struct {
	name  words.Text
	width float64 // in characters
	// A column has one of text and instant.
	text    func(coverage.Article) string
	instant func(coverage.Article) *time.Time
	// translated is set where the text is one of our own words.
	translated bool
}

// Layout says what a file looks like.
type Layout struct {
	Format string
	// Language is Turkish for people who read that. Any other gives the English names that scripts count on.
	Language words.Language
	// Separator applies to CSV only.
	Separator rune
	// ByArticle gives a row to each of a customer's articles, and not to each mention.
	ByArticle bool
}

func (l Layout) columns() []column {
	if l.ByArticle {
		return articleColumns
	}
	return columns
}

func (l Layout) text(c column, m coverage.Article) string {
	if c.translated {
		return l.Language.Say(words.Text(c.text(m)))
	}
	return c.text(m)
}

var columns = []column{
	{name: "id", width: 19, text: func(m coverage.Article) string { return m.ID }},
	{name: "customer", width: 20, text: func(m coverage.Article) string { return m.Customer }},
	{name: "watch", width: 22, text: func(m coverage.Article) string { return m.Watch }},
	{name: "source", width: 24, text: func(m coverage.Article) string { return m.Source }},
	{name: "title", width: 80, text: func(m coverage.Article) string { return m.Title }},
	{name: "link", width: 50, text: func(m coverage.Article) string { return m.Link }},
	{name: "published", width: 20, instant: func(m coverage.Article) *time.Time { return m.Published }},
	{name: "first_seen", width: 20, instant: func(m coverage.Article) *time.Time { return &m.FirstSeen }},
	{name: "words", width: 30, text: func(m coverage.Article) string { return strings.Join(m.Words, ", ") }},
	{name: "story", width: 19, text: func(m coverage.Article) string { return m.Story }},
	// New columns go last, where they move none that a script counts on.
	{name: "outlet", width: 24, text: func(m coverage.Article) string { return m.Outlet }},
	{name: "outlet_name", width: 24, text: func(m coverage.Article) string { return m.OutletName }},
	{name: "tags", width: 24, text: func(m coverage.Article) string { return strings.Join(m.Tags, ", ") }},
	{name: "tone", width: 10, translated: true, text: func(m coverage.Article) string { return m.Tone }},
}

var yesOrNo = map[bool]words.Text{true: "yes", false: "no"}

var articleColumns = slices.Concat(columns, []column{
	{name: "day", width: 12, text: func(a coverage.Article) string { return a.Day }},
	{name: "watches", width: 30, text: func(a coverage.Article) string { return strings.Join(a.Watches, ", ") }},
	{name: "event", width: 19, text: func(a coverage.Article) string { return a.Event }},
	{name: "in_headline", width: 12, translated: true, text: func(a coverage.Article) string { return string(yesOrNo[a.InHeadline]) }},
	{name: "medium", width: 10, translated: true, text: func(a coverage.Article) string { return a.Medium }},
	{name: "place", width: 10, text: func(a coverage.Article) string { return a.Place }},
})

// MediaTypes has each format's Content-Type.
var MediaTypes = map[string]string{CSV: "text/csv; charset=utf-8", XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

// New starts a file whose times are those of zone.
func New(w io.Writer, layout Layout, zone *time.Location) (Writer, error) {
	switch layout.Format {
	case CSV:
		return newCSV(w, layout, zone)
	case XLSX:
		return newWorkbook(w, layout, zone)
	}
	return nil, fmt.Errorf("the format %q is unknown: use %s or %s", layout.Format, CSV, XLSX)
}

type csvWriter struct {
	file   sheet.CSV
	layout Layout
	zone   *time.Location
}

func newCSV(w io.Writer, layout Layout, zone *time.Location) (Writer, error) {
	file, err := sheet.NewCSV(w, layout.Separator)
	if err != nil {
		return nil, err
	}
	columns := layout.columns()
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = layout.Language.Say(c.name)
	}
	if err := file.Write(names...); err != nil {
		return nil, err
	}
	return csvWriter{file, layout, zone}, nil
}

func (w csvWriter) Write(m coverage.Article) error {
	columns := w.layout.columns()
	cells := make([]string, len(columns))
	for i, c := range columns {
		if c.text != nil {
			cells[i] = w.layout.text(c, m)
		} else if at := c.instant(m); at != nil {
			cells[i] = at.In(w.zone).Format(time.DateTime) // with an offset, Excel would take it for text
		}
	}
	return w.file.Write(cells...)
}

func (w csvWriter) Close() error { return w.file.Close() }
