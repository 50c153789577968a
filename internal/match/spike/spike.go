// Package spike says when a watch runs far above its own normal. docs/alerts.md gives the rule.
package spike

import (
	"math"
	"time"
)

const (
	// Span is the stretch of time whose mentions are judged.
	Span = time.Hour
	// LeastHistory is how much a watch must have before it is judged, and MostHistory how much is used.
	LeastHistory, MostHistory = 3 * day, 28 * day
	// LeastMentions is the fewest in a Span that any sensitivity takes for a spike.
	LeastMentions = 5
	// calmAfter is how long a watch must stay near its normal for a surge to be over. It outlasts a night.
	calmAfter = 12 * time.Hour

	// longestSurge is how long a surge may last before it is the new normal.
	longestSurge = 7 * day

	day = 24 * time.Hour
)

// Count is what a watch found in an hour.
type Count struct{ Mentions, Stories int }

// weight counts a reprint as part of a report, because reprints come in clumps on any day.
func (c Count) weight() float64 { return float64(c.Stories) + 0.25*float64(c.Mentions-c.Stories) }

// bar is what a Span must reach.
type bar struct {
	mentions int
	// times is a multiple of the usual number of mentions, and plus what chance adds to a small one.
	times, plus float64
	// rise is between the square roots of the weight and of the usual weight. On that scale chance moves
	// a quiet watch as far as a busy one.
	rise float64
}

var bars = map[Sensitivity]bar{
	LowSensitivity:    {mentions: 15, times: 8, plus: 5, rise: 2.5},
	NormalSensitivity: {mentions: 8, times: 5, plus: 3, rise: 1.85},
	HighSensitivity:   {mentions: LeastMentions, times: 3.5, plus: 2, rise: 1.5},
}

func (b bar) isReached(c Count, usual rate) bool {
	return c.Mentions >= b.mentions && float64(c.Mentions) >= b.times*usual.mentions+b.plus && math.Sqrt(c.weight())-math.Sqrt(usual.weight) >= b.rise
}

// ReadyAt is when a history that begins at a time is long enough.
func ReadyAt(since time.Time) time.Time { return since.Add(LeastHistory) }

// Watch judges one watch.
type Watch struct {
	History     History
	Sensitivity Sensitivity
	// LastFired is zero if no spike has been told of.
	LastFired time.Time

	// normal is what the history taught in the hour that began at learned.
	normal  normal
	learned time.Time
}

// Judge holds the Span that ends now to the watch's normal, and gives the number of mentions that is usual.
// It fires once for one surge.
func (w *Watch) Judge(latest Count, now time.Time) (fire bool, usual float64) {
	if now.Before(ReadyAt(w.History.Since)) {
		return false, 0
	}
	if hour := now.Truncate(time.Hour); !hour.Equal(w.learned) {
		w.normal, w.learned = w.History.normal(now), hour
	}
	expected := w.normal.at(now.Add(-Span / 2))
	if !bars[w.Sensitivity].isReached(latest, expected) || w.surgeLasts(now) {
		return false, expected.mentions
	}
	w.LastFired = now
	return true, expected.mentions
}

// surgeLasts reports whether the watch has not been calm since it fired, by what was normal then.
// Half the bar keeps a surge going, so that one which wavers around the bar fires once.
func (w *Watch) surgeLasts(now time.Time) bool {
	since := now.Sub(w.LastFired)
	if since < calmAfter || since > longestSurge {
		return since < calmAfter
	}
	b, before := bars[w.Sensitivity], w.History.normal(w.LastFired)
	half := bar{mentions: b.mentions / 2, times: b.times / 2, plus: b.plus, rise: b.rise * 0.75}
	lastHigh := w.LastFired
	for hour := lastHigh.Truncate(time.Hour); hour.Sub(lastHigh) < calmAfter && hour.Before(now.Add(-Span-time.Hour)); hour = hour.Add(time.Hour) {
		if half.isReached(w.History.Hours[hour.Unix()], before.at(hour.Add(time.Hour/2))) {
			lastHigh = hour.Add(time.Hour)
		}
	}
	return now.Sub(lastHigh) < calmAfter
}

// Sensitivity is how far above its normal a watch must run for a spike.
type Sensitivity string

// The sensitivities.
const (
	LowSensitivity    Sensitivity = "low"
	NormalSensitivity Sensitivity = "normal"
	HighSensitivity   Sensitivity = "high"
)
