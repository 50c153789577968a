package report

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"medya/internal/words"
)

var (
	//go:embed report.html
	markup string
	//go:embed report.css
	styleFile string

	// Style is the style sheet that Body needs. Browsers hash it without the carriage returns that a checkout may have added.
	Style = template.CSS(strings.ReplaceAll(styleFile, "\r", "")) //nolint:gosec // our own file

	templates = template.Must(template.New("file").Parse(markup))
)

// Links lead from a page to a report's files. Each may be empty.
type Links struct {
	PDF string
	// Picture is an address to which a chart's name is added.
	Picture string
}

type page struct {
	Document
	Links
	Style template.CSS
}

func (p page) PDFLabel() string     { return words.Language(p.Language).Say("Download as PDF") }
func (p page) PictureLabel() string { return words.Language(p.Language).Say("Save as a picture") }

// WritePage writes a whole page, which needs no other file.
func (d Document) WritePage(w io.Writer, links Links) error {
	return templates.Execute(w, page{d, links, Style})
}

// Body is what that shows, for a page that has Style and a frame of its own.
func (d Document) Body(links Links) (template.HTML, error) {
	var body strings.Builder
	err := templates.ExecuteTemplate(&body, "body", page{d, links, Style})
	return template.HTML(body.String()), err //nolint:gosec // a template has escaped it
}
