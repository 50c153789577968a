package model

import "time"

const day = 24 * time.Hour

// Period is a stretch of time that is counted back from its end.
type Period struct {
	Key, Name string
	Length    time.Duration
}

// Periods are those that the pages and the API offer.
var Periods = []Period{
	{"15m", "Last 15 minutes", 15 * time.Minute}, {"1h", "Last hour", time.Hour}, {"24h", "Last 24 hours", day}, {"7d", "Last 7 days", 7 * day},
	{"30d", "Last 30 days", 30 * day}, {"90d", "Last 90 days", 90 * day}, {"1y", "Last year", 365 * day},
}

// Since counts periods of days in whole days, the last among them.
func (p Period) Since(end time.Time) time.Time {
	if p.Length <= day {
		return end.Add(-p.Length)
	}
	return time.Date(end.Year(), end.Month(), end.Day()+1-int(p.Length/day), 0, 0, 0, 0, end.Location())
}
