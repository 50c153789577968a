package report

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"medya/internal/deliver/export"
	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/store"
)

// The formats of a report's files.
const HTML, XLSX = "html", export.XLSX

// MediaTypes has each format's Content-Type.
var MediaTypes = map[string]string{HTML: "text/html; charset=utf-8", XLSX: export.MediaTypes[export.XLSX]}

// How many articles a workbook lists. It says so if there are more.
const (
	// MostListed is what a sheet holds.
	MostListed = 1<<20 - 1
	// mostAttached keeps a mail within the 10 MB that strict servers take.
	mostAttached = 30_000
)

// FileName names the customer and the period.
func (r Report) FileName(format, language string) string {
	return export.FileName(r.Customer, newWording(language).say("report"), r.Span, format)
}

// Write lays the report out in "tr" or "en". A workbook reads up to most of the period's articles as it is written.
func (r Report) Write(ctx context.Context, w io.Writer, s *store.Store, format, language string, most int) error {
	switch format {
	case HTML:
		return r.writeHTML(w, language)
	case XLSX:
		return r.writeWorkbook(w, language, most, func(visit func(model.Article) error) error {
			return s.Period(r.Customer, r.Span).EachArticle(ctx, most, visit)
		})
	}
	return fmt.Errorf("the format %q is unknown: use %s or %s", format, HTML, XLSX)
}

// Attachments makes the HTML and the workbook of a customer's period, in "tr" or "en".
func Attachments(ctx context.Context, s *store.Store, customer model.Customer, span model.Span, language string) ([]notify.File, error) {
	r, err := Read(ctx, s, customer, span)
	if err != nil {
		return nil, err
	}
	var files []notify.File
	for _, format := range []string{HTML, XLSX} {
		var content bytes.Buffer
		if err := r.Write(ctx, &content, s, format, language, mostAttached); err != nil {
			return nil, err
		}
		files = append(files, notify.File{Name: r.FileName(format, language), ContentType: MediaTypes[format], Content: content.Bytes()})
	}
	return files, nil
}
