package report

import (
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model"
)

// The steps of a timeline.
const (
	hourly  = "hour"
	daily   = "day"
	weekly  = "week"
	monthly = "month"
	yearly  = "year"
)

// Timeline counts articles in steps of the clock or the calendar. Each article is under the first of its roles.
type Timeline struct {
	Step       string      `json:"step" enum:"hour,day,week,month,year"`
	Starts     []time.Time `json:"starts" doc:"The first is the period's own start."`
	Own        []uint64    `json:"own"`
	Competitor []uint64    `json:"competitor"`
	Topic      []uint64    `json:"topic"`
}

func newTimeline(span model.Span) Timeline {
	const day = 24 * time.Hour
	t := Timeline{Step: yearly}
	switch length := span.Until.Sub(span.Since); {
	case length <= 2*day+time.Hour: // a change of clocks may add one
		t.Step = hourly
	case length <= 63*day:
		t.Step = daily
	case length <= 200*day:
		t.Step = weekly
	case length <= 1500*day:
		t.Step = monthly
	}
	for start := span.Since; start.Before(span.Until); start = t.next(start) {
		t.Starts = append(t.Starts, start)
	}
	return t
}

// next is the start of the step after the one that a moment is in. Weeks begin on Monday.
func (t Timeline) next(at time.Time) time.Time {
	year, month, date := at.Date()
	switch t.Step {
	case hourly:
		past := time.Duration(at.Minute())*time.Minute + time.Duration(at.Second())*time.Second + time.Duration(at.Nanosecond())
		return at.Add(time.Hour - past)
	case daily:
		date++
	case weekly:
		date += 7 - (int(at.Weekday())+6)%7
	case monthly:
		month, date = month+1, 1
	default:
		year, month, date = year+1, time.January, 1
	}
	midnight := time.Date(year, month, date, 0, 0, 0, 0, at.Location())
	if midnight.Hour() == 23 { // the clocks skip that midnight
		return midnight.Add(time.Hour)
	}
	return midnight
}

func (t *Timeline) count(all []coverage.Series) {
	t.Own, t.Competitor, t.Topic = make([]uint64, len(t.Starts)), make([]uint64, len(t.Starts)), make([]uint64, len(t.Starts))
	ofRole := map[string][]uint64{customer.Own: t.Own, customer.Competitor: t.Competitor, customer.Topic: t.Topic}
	for _, series := range all {
		for step, articles := range series.Led.Timeline {
			ofRole[series.Role][step] += uint64(articles)
		}
	}
}

func unsigned(counts []int) []uint64 {
	converted := make([]uint64, len(counts))
	for i, n := range counts {
		converted[i] = uint64(n)
	}
	return converted
}
