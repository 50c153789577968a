package coverage

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/caller"
	"medya/internal/model"
)

// ClickHouse counts days from 1970.
const FirstYear, LastYear = 1971, 2100

// Errors of Dates.
var (
	ErrUnknownPeriod  = caller.Invalid("the period is not one of 15m, 1h, 24h, 7d, 30d, 90d and 1y")
	ErrUnreadDate     = caller.Invalid("dates are written like 2026-01-31")
	ErrDateOutOfRange = caller.Invalid("a date must be in the years %s to %s", strconv.Itoa(FirstYear), strconv.Itoa(LastYear))
	ErrBackwards      = caller.Invalid("the period ends before it begins")
)

// Dates gives the bounds of a period's key, and of two dates in now's zone, both included. Each may be empty.
// from overrides the period, and to moves its end.
func Dates(period, from, to string, now time.Time) (since, until time.Time, err error) {
	place := slices.IndexFunc(model.Periods, func(p model.Period) bool { return p.Key == period })
	first, fromErr := parseDate(from, now.Location())
	last, toErr := parseDate(to, now.Location())
	if place < 0 && period != "" {
		return since, until, ErrUnknownPeriod
	} else if err := cmp.Or(fromErr, toErr); err != nil {
		return since, until, err
	}
	since, end := first, now
	if to != "" {
		until = last.AddDate(0, 0, 1)
	}
	if to != "" && until.Before(now) { // a short period that ends today ends now, and not at midnight
		end = until.Add(-time.Millisecond)
	}
	if from == "" && place >= 0 {
		since = model.Periods[place].Since(end)
	}
	if since.After(end) && (to == "" || !since.Before(until)) {
		err = ErrBackwards
	}
	return since, until, err
}

func parseDate(text string, zone *time.Location) (time.Time, error) {
	date, err := time.ParseInLocation(time.DateOnly, text, zone)
	if text != "" && err != nil {
		return date, ErrUnreadDate
	} else if text != "" && (date.Year() < FirstYear || date.Year() > LastYear) {
		return date, ErrDateOutOfRange
	}
	return date, nil
}
