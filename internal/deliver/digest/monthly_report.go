package digest

import (
	"context"
	"time"

	"medya/internal/customer"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/report"
	"medya/internal/model"
)

// reportFiles are what a digest that ends at a time carries, if anything: the report on the calendar month before.
func (c *Courier) reportFiles(ctx context.Context, d Digest, until time.Time) (channel.Attached, error) {
	if !d.Report {
		return channel.Attached{}, nil
	}
	times, err := d.Times()
	if err != nil {
		return channel.Attached{}, err
	}
	// The digest's zone says which month has begun, and the stored one cuts it, as in every report.
	year, month, _ := until.In(times.Zone).Date()
	end := time.Date(year, month, 1, 0, 0, 0, 0, c.Zone())
	return report.Attachments(ctx, c.DB, customer.Customer{ID: d.CustomerID, Name: d.Customer}, model.Span{Since: end.AddDate(0, -1, 0), Until: end}, d.Language)
}
