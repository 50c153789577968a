package spike

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// simulated is a watch whose reports come at random, more by day and on weekdays, and are reprinted in clumps.
type simulated struct {
	random  *rand.Rand
	perDay  float64
	stories uint64
}

var (
	hourShape    = [24]float64{.4, .25, .15, .1, .1, .15, .35, .7, 1.2, 1.7, 1.9, 1.9, 1.7, 1.7, 1.7, 1.6, 1.5, 1.4, 1.2, 1.1, 1, .9, .7, .6}
	weekdayShape = [7]float64{.55, 1.2, 1.2, 1.2, 1.15, 1.1, .6}
)

// One report in four is reprinted, by three outlets on average, each about 20 minutes later.
const reprinted, meanReprints, meanDelay = 0.25, 3, 20 * time.Minute

func (s *simulated) usual(at time.Time) float64 {
	return s.perDay / 24 * hourShape[at.Hour()] * weekdayShape[at.Weekday()]
}

func (s *simulated) clump(at time.Time) []Arrival {
	s.stories++
	copies := []Arrival{timely(s.stories, at)}
	for more := s.random.Float64() < reprinted; more; more = s.random.Float64() > 1.0/meanReprints {
		copies = append(copies, timely(s.stories, at.Add(time.Duration(s.random.ExpFloat64()*float64(meanDelay)))))
	}
	return copies
}

// ordinary gives days that are also busier or quieter than their weekday, by a fifth or so.
func (s *simulated) ordinary(from time.Time, days int) (all []Arrival) {
	var mood float64
	for hour := range 24 * days {
		if hour%24 == 0 {
			mood = math.Exp(0.2*s.random.NormFloat64() - 0.02)
		}
		start := from.Add(time.Duration(hour) * time.Hour)
		reports := mood * s.usual(start) / (1 + reprinted*meanReprints)
		for at := s.random.ExpFloat64() / reports; at < 1; at += s.random.ExpFloat64() / reports {
			all = append(all, s.clump(start.Add(time.Duration(at*float64(time.Hour))))...)
		}
	}
	return inOrder(all)
}

// surge brings ten times the usual number within an hour, and at least ten, in clumps like any others.
func (s *simulated) surge(start time.Time) (all []Arrival) {
	size := max(10, int(math.Ceil(10*s.usual(start.Add(Span/2)))))
	for len(all) < size {
		for _, a := range s.clump(start.Add(time.Duration(s.random.Float64() * float64(Span)))) {
			if len(all) < size && a.FirstSeen.Sub(start) < Span {
				all = append(all, a)
			}
		}
	}
	return all
}

func between(all []Arrival, from, until time.Time) []Arrival {
	place := func(t time.Time) int {
		i, _ := slices.BinarySearchFunc(all, t, func(a Arrival, t time.Time) int { return a.FirstSeen.Compare(t) })
		return i
	}
	return all[place(from):place(until)]
}

// simulate gives the false alarms in a month, and the share of surges caught within their hour.
func simulate(perDay float64, sensitivity Sensitivity, seed uint64, watches int) (falseAlarms, caught float64) {
	const surges = 25
	for watch := range watches {
		s := simulated{random: rand.New(rand.NewPCG(seed, uint64(perDay)<<16+uint64(watch))), perDay: perDay}
		all := s.ordinary(monday, 3+30)
		history := historyOf(monday, all)
		fired := firings(history, all, sensitivity, monday, time.Time{})
		falseAlarms += float64(len(fired)) / float64(watches)
		for range surges {
			start := ReadyAt(monday).Add(time.Duration(s.random.Float64() * float64(29*day)))
			var lastFired time.Time // a false alarm just before hides a surge
			for _, at := range fired {
				if at.Before(start) {
					lastFired = at
				}
			}
			with := inOrder(slices.Concat(between(all, start.Add(-Span), start.Add(Span)), s.surge(start)))
			if len(firings(history, with, sensitivity, start, lastFired)) > 0 {
				caught += 1 / float64(watches*surges)
			}
		}
	}
	return falseAlarms, caught
}

func TestSimulatedWatches(t *testing.T) {
	for _, perDay := range []float64{1, 3, 10, 30, 100, 300, 1000} {
		falseAlarms, caught := simulate(perDay, NormalSensitivity, 1, 20)
		t.Logf("%4.0f a day: %.2f false alarms a month, %.1f%% of surges caught", perDay, falseAlarms, 100*caught)
		if falseAlarms > 1 || caught < 0.9 {
			t.Error("want at most one false alarm, and nine surges in ten")
		}
	}
}

func TestSensitivityOrdersTheFalseAlarms(t *testing.T) {
	former := -1.0
	for _, sensitivity := range []Sensitivity{LowSensitivity, NormalSensitivity, HighSensitivity} {
		falseAlarms, caught := simulate(30, sensitivity, 1, 20)
		t.Logf("%s: %.2f false alarms a month, %.1f%% of surges caught", sensitivity, falseAlarms, 100*caught)
		if falseAlarms <= former {
			t.Error("want more than at the sensitivity below")
		}
		former = falseAlarms
	}
}
