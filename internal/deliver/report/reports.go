package report

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

// UsualPeriod is the period of a report that is given no start.
var UsualPeriod = model.Period{Key: "30d", Length: 30 * 24 * time.Hour}

// Choice is what a person asks a report of.
type Choice struct {
	// Customer may be empty for someone who has only one.
	Customer string
	// Either end of the span may be zero.
	model.Span
	// Tag and Dossier may be empty, and so may Language, for Turkish.
	Tag, Dossier, Language string

	dossier coverage.DossierRef
}

func (c Choice) language() string {
	if c.Language == words.English {
		return words.English
	}
	return words.Turkish
}

// span fills in what is missing. A period that begins at a midnight runs to the end of today, so that it has whole days to compare.
func (c Choice) span(now time.Time) (model.Span, error) {
	span := c.In(now.Location())
	if span.Until.IsZero() && (span.Since.IsZero() || model.IsMidnight(span.Since)) {
		span.Until = model.StartOfDay(now).AddDate(0, 0, 1)
	} else if span.Until.IsZero() {
		span.Until = now
	}
	if span.Since.IsZero() {
		span.Since = UsualPeriod.Since(span.Last())
	}
	span = model.Span{Since: span.Since.Truncate(time.Millisecond), Until: span.Until.Truncate(time.Millisecond)} // as times are stored
	if !span.Since.Before(span.Until) {
		return span, coverage.ErrBackwards
	} else if span.Since.Year() < coverage.FirstYear || span.Last().Year() > coverage.LastYear {
		return span, coverage.ErrDateOutOfRange
	}
	return span, nil
}

// Read gives a customer's figures for a period.
func (s Reader) Read(ctx context.Context, choice Choice) (Report, error) {
	customer, customerErr := s.customers.Find(ctx, cmp.Or(choice.Customer, s.customers.Usual()))
	zone, zoneErr := settings.ReadZone(ctx, s.db)
	if err := cmp.Or(customerErr, zoneErr); err != nil {
		return Report{}, err
	}
	var err error
	if choice.Span, err = choice.span(time.Now().In(zone)); err != nil {
		return Report{}, err
	}
	choice.Tag = strings.Join(strings.Fields(strings.TrimPrefix(choice.Tag, "#")), " ")
	if choice.Tag != "" {
		if err := caller.CheckName(choice.Tag); err != nil {
			return Report{}, err
		}
	}
	if choice.Dossier != "" {
		if choice.dossier, err = coverage.NewReader(s.caller).Dossier(ctx, customer.Name, choice.Dossier); err != nil {
			return Report{}, err
		}
	}
	return Read(ctx, s.db, customer, choice)
}

// Write makes one of a report's files.
func (s Admin) Write(ctx context.Context, w io.Writer, r Report, file File) error {
	return r.Write(ctx, w, s.db, file, MostListed)
}

// Download makes a report and one of its files.
func (s Reader) Download(ctx context.Context, choice Choice, file File) (export.Download, error) {
	if MediaTypes[file.Format] == "" {
		return export.Download{}, ErrFormat
	}
	r, err := s.Read(ctx, choice)
	if err != nil {
		return export.Download{}, err
	}
	content, err := s.exports.PrepareFile(ctx, func(conn *db.DB, w io.Writer) error { return r.Write(ctx, w, conn, file, MostListed) })
	return export.Download{ReadSeekCloser: content, Name: file.Name(r.fileName()), MediaType: MediaTypes[file.Format]}, err
}

// CountUnrated counts the report's own news that may be bad, and is not in it as such because nobody has given it a tone.
func (s Analyst) CountUnrated(ctx context.Context, r Report) (int, error) {
	period, err := newPeriod(ctx, s.db, r.CustomerID, r.choice())
	if err == nil {
		period, err = period.narrowed(ctx, func(f *coverage.Filter) { f.Concerns, f.Tone = true, coverage.NoTone })
	}
	if err != nil {
		return 0, err
	}
	return period.CountArticles(ctx)
}

func (r Report) choice() Choice { return Choice{Span: r.Span, Tag: r.Tag, dossier: r.dossier} }
