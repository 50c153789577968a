package report

import (
	"cmp"
	"context"
	"io"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/settings"
)

// UsualPeriod is the period of a report that is given no start.
var UsualPeriod = model.Period{Key: "30d", Length: 30 * 24 * time.Hour}

// Choice is what a person asks a report of.
type Choice struct {
	// Customer may be empty for someone who has only one.
	Customer string
	// Either end of the span may be zero.
	model.Span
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
	span, err := choice.span(time.Now().In(zone))
	if err != nil {
		return Report{}, err
	}
	return Read(ctx, s.db, customer, span)
}

// Write lays a report out as report.HTML or report.XLSX, in "tr" or "en".
func (s Admin) Write(ctx context.Context, w io.Writer, r Report, format, language string) error {
	return r.Write(ctx, w, s.db, format, language, MostListed)
}

// Download makes a report and one of its files.
func (s Reader) Download(ctx context.Context, choice Choice, format, language string) (export.Download, error) {
	if MediaTypes[format] == "" {
		return export.Download{}, ErrFormat
	}
	r, err := s.Read(ctx, choice)
	if err != nil {
		return export.Download{}, err
	}
	file, err := s.exports.PrepareFile(ctx, func(conn *db.DB, w io.Writer) error {
		return r.Write(ctx, w, conn, format, language, MostListed)
	})
	return export.Download{ReadSeekCloser: file, Name: r.FileName(format, language), MediaType: MediaTypes[format]}, err
}

// ErrFormat refuses a file that a report does not have.
var ErrFormat = caller.Invalid("a report's format is html or xlsx")
