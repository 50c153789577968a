package report

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/export"
	"medya/internal/model"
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
	return export.FileName(r.Customer, newWording(language).Say("report"), r.Span, format)
}

// Write lays the report out in "tr" or "en". A workbook reads up to most of the period's articles as it is written.
func (r Report) Write(ctx context.Context, w io.Writer, conn *db.DB, format, language string, most int) error {
	switch format {
	case HTML:
		return r.writeHTML(w, language)
	case XLSX:
		return r.writeWorkbook(w, language, most, func(visit func(Article) error) error {
			return r.list(ctx, conn, most, visit)
		})
	}
	return fmt.Errorf("the format %q is unknown: use %s or %s", format, HTML, XLSX)
}

func (r Report) list(ctx context.Context, conn *db.DB, most int, visit func(Article) error) error {
	period, err := newPeriod(ctx, conn, r.CustomerID, r.Span)
	if err != nil {
		return err
	}
	return period.List(ctx, most, visit)
}

// Attachments makes the HTML and the workbook of a customer's period, in "tr" or "en".
func Attachments(ctx context.Context, conn *db.DB, customer customer.Customer, span model.Span, language string) (attached channel.Attached, err error) {
	r, err := Read(ctx, conn, customer, span)
	if err != nil {
		return attached, err
	}
	listed := func(a Article) error {
		attached.Articles = append(attached.Articles, coverage.SentArticle{Article: a.ID, LinkKey: coverage.LinkKey(a.Link)})
		return nil
	}
	for _, a := range r.Marked {
		_ = listed(a)
	}
	for _, e := range r.LargestEvents {
		_ = listed(e.First)
	}
	// Before the files are written, so that one which is hidden meanwhile is at worst recorded without having gone.
	err = r.list(ctx, conn, mostAttached, listed)
	for _, format := range []string{HTML, XLSX} {
		var content bytes.Buffer
		if err := cmp.Or(err, r.Write(ctx, &content, conn, format, language, mostAttached)); err != nil {
			return attached, err
		}
		attached.Files = append(attached.Files, channel.File{Name: r.FileName(format, language), ContentType: MediaTypes[format], Content: content.Bytes()})
	}
	return attached, nil
}
