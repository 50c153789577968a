package model

import (
	"time"

	"medya/internal/words"
)

const day = 24 * time.Hour

// Period is a stretch of time that is counted back from its end.
type Period struct {
	Key    string
	Name   words.Text
	Length time.Duration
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

// In gives both ends in a zone.
func (s Span) In(zone *time.Location) Span { return Span{s.Since.In(zone), s.Until.In(zone)} }

// IsWholeDays reports whether both ends are midnights.
func (s Span) IsWholeDays() bool { return IsMidnight(s.Since) && IsMidnight(s.Until) }

// Last is the last moment that belongs to the span.
func (s Span) Last() time.Time { return s.Until.Add(-time.Millisecond) }

// Before is the span with which this one is compared: as many calendar months, or else days, or else as long a time.
func (s Span) Before() Span {
	length := s.Until.Sub(s.Since)
	switch {
	case s.IsWholeDays() && s.Since.Day() == 1 && s.Until.Day() == 1:
		months := 12*(s.Until.Year()-s.Since.Year()) + int(s.Until.Month()-s.Since.Month())
		return Span{s.Since.AddDate(0, -months, 0), s.Since}
	case s.IsWholeDays():
		return Span{s.Since.AddDate(0, 0, -int(length.Round(day)/day)), s.Since}
	}
	return Span{s.Since.Add(-length), s.Since}
}

// Span is a stretch of time. Until is exclusive.
type Span struct {
	Since time.Time `json:"since"`
	Until time.Time `json:"until" doc:"Not included."`
}

// IsMidnight goes by the moment's own zone.
func IsMidnight(t time.Time) bool { return t.Equal(StartOfDay(t)) }

// StartOfDay goes by the moment's own zone.
func StartOfDay(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, t.Location())
}

// ParseZone reads a zone's name. It refuses the host's own, on which nothing may depend.
func ParseZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, words.Errorf("%q is not a time zone such as Europe/Istanbul", name)
	}
	return zone, nil
}
