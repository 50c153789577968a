package schedule

import (
	"math"
	"slices"
	"time"
)

const (
	// rateMemory is how long an item takes to fade to 1/e of its weight.
	rateMemory = 24 * time.Hour
	// undatedRate is assumed, weakly, of a feed whose items have no dates.
	undatedRate = 24
)

// Rate estimates how often a feed publishes, from items and time observed that both fade.
type Rate struct {
	Items float64   `json:"items"`
	Days  float64   `json:"days"`
	At    time.Time `json:"at"`
}

// FirstRate estimates the rate from the dates of a feed's items, zero for an item that has none.
func FirstRate(dates []time.Time, now time.Time) Rate {
	var ages []time.Duration
	for _, date := range dates {
		// A wrong zone puts a fresh item some hours ahead. Further than that, the date says nothing.
		if !date.IsZero() && date.Before(now.Add(12*time.Hour)) {
			ages = append(ages, now.Sub(date))
		}
	}
	if len(ages) == 0 {
		days := 1.0 / 24
		return Rate{Items: float64(min(len(dates), 1)) * undatedRate * days, Days: days, At: now}
	}
	slices.Sort(ages)
	// The oldest quarter is left out: feeds pin old items to their ends.
	intervals := len(ages) - 1 - len(ages)/4
	span := max(ages[intervals]-min(ages[0], 0), 10*time.Minute)
	days := inDays(min(span, rateMemory))
	return Rate{Items: float64(intervals) / inDays(span) * days, Days: days, At: now}
}

// After adds what a poll found.
func (r Rate) After(newItems int, now time.Time) Rate {
	elapsed := max(now.Sub(r.At), 0)
	kept := math.Exp(-float64(elapsed) / float64(rateMemory))
	// The items came at any time since the last poll, so they and that time have faded alike.
	observed, weight := inDays(rateMemory)*(1-kept), 1.0
	if elapsed > 0 {
		weight = observed / inDays(elapsed)
	}
	return Rate{Items: r.Items*kept + float64(newItems)*weight, Days: r.Days*kept + observed, At: now}
}

// PerDay is the estimate in items a day.
func (r Rate) PerDay() float64 {
	if r.Days == 0 {
		return 0
	}
	return r.Items / r.Days
}

func inDays(d time.Duration) float64 { return d.Hours() / 24 }
