package model

import (
	"time"
)

// DigestTimes are the moments at which a digest is due: once on each of its days, whatever the clocks do.
type DigestTimes struct {
	Every string
	// At has the local hour and minute.
	At   time.Time
	Zone *time.Location
}

// Next is the first of them that is not before a moment.
func (t DigestTimes) Next(moment time.Time) time.Time {
	for day := t.dayOf(moment); ; day = day.AddDate(0, 0, 1) {
		if due, _ := t.on(day); t.isDueOn(day) && !due.Before(moment) {
			return due
		}
	}
}

// String is the note of a digest's Schedule, so its form must last.
func (t DigestTimes) String() string { return t.Every + t.At.Format(" 15:04 ") + t.Zone.String() }

// Last is the latest of them that is not after now.
func (t DigestTimes) Last(now time.Time) time.Time {
	for day := t.dayOf(now); ; day = day.AddDate(0, 0, -1) {
		if due, _ := t.on(day); t.isDueOn(day) && !due.After(now) {
			return due
		}
	}
}

// Skipped lists those of this year and the next whose local time does not exist, because the clocks jump over it.
func (t DigestTimes) Skipped(now time.Time) (moments []time.Time) {
	for day := time.Date(now.Year(), time.January, 1, 0, 0, 0, 0, time.UTC); day.Year() <= now.Year()+1; day = day.AddDate(0, 0, 1) {
		if due, exists := t.on(day); !exists && t.isDueOn(day) {
			moments = append(moments, due)
		}
	}
	return moments
}

// dayOf gives a moment's local date in UTC, where days can be counted.
func (t DigestTimes) dayOf(moment time.Time) time.Time {
	return wallClock(moment.In(t.Zone)).Truncate(24 * time.Hour)
}

func (t DigestTimes) isDueOn(day time.Time) bool {
	switch t.Every {
	case Weekly:
		return day.Weekday() == time.Monday
	case Monthly:
		return day.Day() == 1
	}
	return true
}

// on takes the first of a local time that comes twice, and for one that does not exist, the moment of the jump.
func (t DigestTimes) on(day time.Time) (due time.Time, exists bool) {
	wanted := time.Date(day.Year(), day.Month(), day.Day(), t.At.Hour(), t.At.Minute(), 0, 0, time.UTC)
	due = time.Date(day.Year(), day.Month(), day.Day(), t.At.Hour(), t.At.Minute(), 0, 0, t.Zone)
	changed, changes := due.ZoneBounds()
	if wallClock(due).After(wanted) {
		return changed, false
	} else if wallClock(due).Before(wanted) {
		return changes, false
	}
	_, formerOffset := changed.Add(-time.Second).In(t.Zone).Zone()
	if first := wanted.Add(-time.Duration(formerOffset) * time.Second); first.Before(changed) {
		return first.In(t.Zone), true
	}
	return due, true
}

func wallClock(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// How often a digest is sent.
const (
	Daily   = "daily"
	Weekly  = "weekly"
	Monthly = "monthly"
)
