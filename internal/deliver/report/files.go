package report

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"strings"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/export"
	"medya/internal/model"
)

// The formats of a report's files.
const HTML, XLSX, PDF, PNG = "html", export.XLSX, "pdf", "png"

// MediaTypes has each format's Content-Type.
var MediaTypes = map[string]string{HTML: "text/html; charset=utf-8", XLSX: export.MediaTypes[export.XLSX], PDF: "application/pdf", PNG: "image/png"}

// ErrFormat refuses a file that a report does not have.
var ErrFormat = caller.Invalid("a report’s format is pdf, html, xlsx or png, and a published one has no workbook")

// File is one that can be made of a report.
type File struct {
	Format string
	// Chart is one of the document's Pictures, for PNG.
	Chart string
}

// Name adds to what all of a report's files are called.
func (f File) Name(stem string) string {
	if f.Format == PNG {
		stem += "-" + model.BareName(f.Chart)
	}
	return stem + "." + f.Format
}

// How many articles a workbook lists. It says so if there are more.
const (
	// MostListed is what a sheet holds.
	MostListed = 1<<20 - 1
	// mostAttached keeps a mail within the 10 MB that strict servers take.
	mostAttached = 30_000
)

// fileName names the customer, the tag and the period.
func (r Report) fileName() string {
	return strings.TrimSuffix(export.FileName(r.Customer+" "+r.Tag+" "+r.Dossier, newWording(r.Language).Say("report"), r.Span, ""), ".")
}

// Write makes a file. A workbook reads up to most of the period's articles as it is written.
func (r Report) Write(ctx context.Context, w io.Writer, conn *db.DB, file File, most int) error {
	if file.Format != XLSX {
		return r.Document().Write(w, file)
	}
	return r.writeWorkbook(w, most, func(visit func(Article) error) error { return r.list(ctx, conn, most, visit) })
}

// Write makes any file but a workbook.
func (d Document) Write(w io.Writer, file File) error {
	switch file.Format {
	case HTML:
		return d.WritePage(w, Links{})
	case PDF:
		return d.writePDF(w)
	case PNG:
		return d.writePicture(w, file.Chart)
	}
	return ErrFormat
}

type inMemory struct{ *bytes.Reader }

func (inMemory) Close() error { return nil }

// Download makes such a file to be sent.
func (d Document) Download(file File) (export.Download, error) {
	var content bytes.Buffer
	err := d.Write(&content, file)
	return export.Download{ReadSeekCloser: inMemory{bytes.NewReader(content.Bytes())}, Name: file.Name(d.FileName), MediaType: MediaTypes[file.Format]}, err
}

func (r Report) list(ctx context.Context, conn *db.DB, most int, visit func(Article) error) error {
	period, err := newPeriod(ctx, conn, r.CustomerID, r.choice())
	if err != nil {
		return err
	}
	return period.List(ctx, most, visit)
}

// Attachments makes the HTML, the workbook and the PDF of a customer's period, in "tr" or "en".
func Attachments(ctx context.Context, conn *db.DB, customer customer.Customer, span model.Span, language string) (attached channel.Attached, err error) {
	r, err := Read(ctx, conn, customer, Choice{Span: span, Language: language})
	if err != nil {
		return attached, err
	}
	listed := func(a Article) error {
		attached.Articles = append(attached.Articles, coverage.SentArticle{Article: a.ID, LinkKey: coverage.LinkKey(a.Link)})
		return nil
	}
	for _, a := range r.quoted {
		_ = listed(a)
	}
	// Before the files are written, so that one which is hidden meanwhile is at worst recorded without having gone.
	err = r.list(ctx, conn, mostAttached, listed)
	for _, file := range []File{{Format: HTML}, {Format: XLSX}, {Format: PDF}} {
		var content bytes.Buffer
		if err := cmp.Or(err, r.Write(ctx, &content, conn, file, mostAttached)); err != nil {
			return attached, err
		}
		attached.Files = append(attached.Files, channel.File{Name: file.Name(r.fileName()), ContentType: MediaTypes[file.Format], Content: content.Bytes()})
	}
	return attached, nil
}
