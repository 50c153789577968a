package report

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"
)

// What paper has room for. The workbook has all that the report does.
const provincesOnPaper, othersEventsOnPaper = 10, 5

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	styleFile string

	// Style is the style sheet that Body needs. Browsers hash it without the carriage returns that a checkout may have added.
	Style = template.CSS(strings.ReplaceAll(styleFile, "\r", "")) //nolint:gosec // our own file

	templates = template.Must(template.New("file").Parse(markup))
)

// page is a report in words, in the order in which it is shown.
type page struct {
	Language, Heading, Customer, Period, Comparison string
	Style                                           template.CSS
	Totals                                          []table
	Caveats                                         []string
	Articles, Voices                                drawing
	ShareOfVoice                                    table
	Tables                                          []table
	Counting, Imprint                               string
	Definitions                                     []definition
}

func (r Report) page(language string) page {
	l := layout{r, newWording(language)}
	p := page{
		Language: l.Tag().String(), Heading: l.Say("Media report"), Customer: r.Customer, Period: l.span(r.Span), Comparison: l.comparison(), Style: Style,
		Totals: l.totals(), Caveats: l.caveats(), Counting: l.Say("How this is counted"), Imprint: l.imprint(), Definitions: l.definitions(),
	}
	if r.Articles > 0 {
		p.Articles, p.Voices, p.ShareOfVoice = l.draw(l.articlesOverTime()), l.draw(l.voicesOverTime()), l.voices()
		p.Tables = slices.Concat(l.events(othersEventsOnPaper), []table{l.marked(), l.tones(), l.topics(), l.kinds(), l.provinces(provincesOnPaper), l.outlets()})
	}
	return p
}

func (r Report) writeHTML(w io.Writer, language string) error {
	return templates.Execute(w, r.page(language))
}

// Body is what the HTML file shows, for a page that has Style and a frame of its own.
func (r Report) Body(language string) (template.HTML, error) {
	var body strings.Builder
	err := templates.ExecuteTemplate(&body, "body", r.page(language))
	return template.HTML(body.String()), err //nolint:gosec // a template has escaped it
}

// HasBars reports whether the table needs a column for them.
func (t table) HasBars() bool { return len(t.Rows) > 0 && t.Rows[0].Bar != nil }

// IsShort reports whether the table is best kept on one sheet of paper.
func (t table) IsShort() bool { return len(t.Rows) <= topOutlets }

// IsKnown is false for a figure that cannot be given.
func (c cell) IsKnown() bool { return c != unknown }
