package web

import (
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

const day = 24 * time.Hour

// usualPeriod is the week, or less while the mentions would all fall into one of its bars.
func usualPeriod(begin, now time.Time) model.Period {
	const week = 3
	for _, p := range model.Periods[:week] {
		if !begin.IsZero() && now.Sub(begin) < p.Length {
			return p
		}
	}
	return model.Periods[week]
}

// timeline is a period cut into a chart's buckets.
type timeline struct {
	starts []time.Time
	step   time.Duration
}

// newTimeline cuts on the clock and the calendar of since's zone, so a day may have 23 or 25 hours.
func newTimeline(since, until time.Time) timeline {
	return cutInto(since, until, time.Minute, 30*time.Minute)
}

// newHourlyTimeline has no step under an hour.
func newHourlyTimeline(since, until time.Time) timeline { return cutInto(since, until) }

func cutInto(since, until time.Time, finer ...time.Duration) timeline {
	const mostBuckets = 92
	var t timeline
	for _, t.step = range append(finer, time.Hour, 6*time.Hour, day, 7*day, 28*day, 364*day) {
		if until.Sub(since) <= mostBuckets*t.step {
			break
		}
	}
	year, month, date := since.Date()
	minutes := int(t.step.Minutes())
	for minute := (since.Hour()*60 + since.Minute()) / minutes * minutes; ; minute += minutes {
		start := time.Date(year, month, date, 0, minute, 0, 0, since.Location())
		if len(t.starts) > 0 && !start.Before(until) {
			return t
		} else if len(t.starts) == 0 || start.After(t.starts[len(t.starts)-1]) { // a change of clocks skips some times
			t.starts = append(t.starts, start)
		}
	}
}

// layouts says how a bucket's start is written on the axis, and in full.
func (t timeline) layouts() (axis, full string) {
	switch {
	case t.step < time.Minute:
		return "15:04:05", "2 Jan 15:04:05"
	case t.step < time.Hour:
		return "15:04", "2 Jan 15:04"
	case t.step < 6*time.Hour:
		return "2 Jan 15:04", "2 Jan 15:04"
	case t.step < day:
		return "2 Jan", "2 Jan 15:04"
	case t.step == day:
		return "2 Jan", "2 Jan 2006"
	}
	return "Jan 2006", "2 Jan 2006"
}

// name gives both ends of a bucket that is longer than a day.
func (t timeline) name(l words.Language, bucket int) string {
	_, full := t.layouts()
	start := t.starts[bucket]
	if t.step <= day {
		return l.Date(start, full)
	}
	return l.Date(start, "2 Jan") + " – " + l.Date(start.AddDate(0, 0, int(t.step/day)-1), full)
}

// bucket finds a moment's bucket, or the nearest.
func (t timeline) bucket(at time.Time) int {
	i, isStart := slices.BinarySearchFunc(t.starts, at, time.Time.Compare)
	if isStart {
		return i
	}
	return max(i-1, 0)
}
