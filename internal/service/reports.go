package service

import (
	"cmp"
	"context"
	"io"
	"time"

	"medya/internal/deliver/report"
	"medya/internal/model"
	"medya/internal/store"
)

// UsualReport is the period of a report that is given no start.
var UsualReport = model.Period{Key: "30d", Length: 30 * 24 * time.Hour}

// ReportChoice is what a person asks a report of.
type ReportChoice struct {
	// Customer may be empty for someone who has only one.
	Customer string
	// Either end of the span may be zero.
	model.Span
}

// span fills in what is missing. A period that begins at a midnight runs to the end of today, so that it has whole days to compare.
func (c ReportChoice) span(now time.Time) (model.Span, error) {
	span := c.In(now.Location())
	if span.Until.IsZero() && (span.Since.IsZero() || model.IsMidnight(span.Since)) {
		span.Until = model.StartOfDay(now).AddDate(0, 0, 1)
	} else if span.Until.IsZero() {
		span.Until = now
	}
	if span.Since.IsZero() {
		span.Since = UsualReport.Since(span.Last())
	}
	span = model.Span{Since: span.Since.Truncate(time.Millisecond), Until: span.Until.Truncate(time.Millisecond)} // as times are stored
	if !span.Since.Before(span.Until) {
		return span, ErrBackwards
	} else if span.Since.Year() < firstYear || span.Last().Year() > lastYear {
		return span, ErrDateOutOfRange
	}
	return span, nil
}

// Report gives a customer's figures for a period.
func (s *Service) Report(ctx context.Context, choice ReportChoice) (report.Report, error) {
	customer, customerErr := s.Customer(ctx, cmp.Or(choice.Customer, s.usualCustomer()))
	zone, zoneErr := s.store.Zone(ctx)
	if err := cmp.Or(customerErr, zoneErr); err != nil {
		return report.Report{}, err
	}
	span, err := choice.span(time.Now().In(zone))
	if err != nil {
		return report.Report{}, err
	}
	return report.Read(ctx, s.store, customer, span)
}

// WriteReport lays a report out as report.HTML or report.XLSX, in "tr" or "en".
func (s Admin) WriteReport(ctx context.Context, w io.Writer, r report.Report, format, language string) error {
	return r.Write(ctx, w, s.store, format, language, report.MostListed)
}

// DownloadReport makes a report and one of its files.
func (s *Service) DownloadReport(ctx context.Context, choice ReportChoice, format, language string) (Download, error) {
	if report.MediaTypes[format] == "" {
		return Download{}, ErrReportFormat
	}
	r, err := s.Report(ctx, choice)
	if err != nil {
		return Download{}, err
	}
	file, err := s.prepare(ctx, func(source *store.Store, w io.Writer) error {
		return r.Write(ctx, w, source, format, language, report.MostListed)
	})
	return Download{file, r.FileName(format, language), report.MediaTypes[format]}, err
}

// ErrReportFormat refuses a file that a report does not have.
var ErrReportFormat = invalid("a report's format is html or xlsx")
