// Package schedule decides when feeds are polled. It is pure: the time and chance come in as arguments.
package schedule

import (
	"fmt"
	"math"
	"strings"
	"time"

	"medya/internal/model/address"
)

const (
	quietRate, busyRate = 5, 300 // items a day
	slowAnswer          = 5 * time.Second
	jitterShare         = 0.1
	pushedCause         = "its hub pushes the news, so polls are a fallback"
	megabyte            = 1 << 20
)

// Limits are the operator's settings.
type Limits struct {
	Min, Max, MaxBackoff time.Duration
}

// Demands are what operators and site owners have asked of a feed.
type Demands struct {
	// Schedule is Audience, or anything else for News.
	Schedule  string
	Followers Followers
	// Pushed is set while a hub that can be relied on pushes the feed.
	Pushed     bool
	BoostUntil time.Time
	// OwnerFloor comes from `site slow`.
	OwnerFloor time.Duration
}

// Interval is the time between a feed's polls.
type Interval struct {
	Every time.Duration
	// Jitter stays within Shortest and Longest.
	Shortest, Longest time.Duration
	Cause             string
}

// Interval gives the schedule's interval, or the longest floor above it.
func (l Limits) Interval(s Status, demands Demands, now time.Time) Interval {
	interval := l.news(s, demands, now)
	if demands.Schedule == Audience {
		interval = audience(s, demands, now)
	}
	switch {
	case interval.Every == 0:
		return interval
	case s.Bytes > 5*megabyte:
		interval.atLeast(time.Hour, "the feed is over 5 MB")
	case s.Bytes > 2*megabyte:
		interval.atLeast(30*time.Minute, "the feed is over 2 MB")
	}
	interval.atLeast(s.CrawlDelay, "robots.txt sets a Crawl-delay")
	interval.atLeast(demands.OwnerFloor, "the site's owner asked for it")
	return interval
}

func (l Limits) news(s Status, demands Demands, now time.Time) Interval {
	interval := Interval{Every: l.Min, Shortest: l.Min, Longest: l.Max, Cause: "an operator boosted it"}
	if now.Before(demands.BoostUntil) {
		return interval
	}
	if demands.Pushed {
		interval.Every, interval.Cause = l.Max, pushedCause
		return interval
	}
	if s.Rate.At.IsZero() {
		interval.Cause = "it has not been read yet"
		return interval
	}
	every := float64(logLog(s.Rate.PerDay(), quietRate, busyRate, l.Max, l.Min))
	interval.Cause = rateInWords(s.Rate.PerDay())
	if s.PossibleGap {
		every /= 2
		interval.Cause += "; every item was new last time"
	}
	if s.Took > slowAnswer {
		every *= min(1+float64(s.Took)/float64(2*slowAnswer), 3)
		interval.Cause += "; it answers slowly"
	}
	if s.Throttle > 0 {
		every *= 1 + s.Throttle
		interval.Cause += "; it has answered 429"
	}
	interval.Every = min(max(time.Duration(every).Round(time.Second), l.Min), l.Max)
	return interval
}

// logLog is the straight line on log-log axes from (low, atLow) to (high, atHigh), flat beyond them.
// Polling in proportion to the rate would be no quicker on average than a fixed interval.
func logLog(x, low, high float64, atLow, atHigh time.Duration) time.Duration {
	position := math.Log(min(max(x, low), high)/low) / math.Log(high/low)
	return time.Duration(float64(atLow) * math.Pow(float64(atHigh)/float64(atLow), position)).Round(time.Millisecond)
}

func (i *Interval) atLeast(floor time.Duration, cause string) {
	if floor > i.Every {
		i.Every, i.Cause = floor, cause
	}
	i.Shortest, i.Longest = max(i.Shortest, floor), max(i.Longest, floor)
}

// Jittered picks a wait near the interval and within its bounds, for a chance in [0, 1).
func (i Interval) Jittered(chance float64) time.Duration {
	spread := time.Duration(float64(i.Every) * jitterShare)
	low, high := max(i.Every-spread, i.Shortest), min(i.Every+spread, i.Longest)
	return low + time.Duration(chance*float64(high-low))
}

// String gives the interval and its cause in words.
func (i Interval) String() string {
	if i.Every == 0 {
		return "not polled: " + i.Cause
	}
	return "every " + InWords(i.Every) + ": " + i.Cause
}

func rateInWords(perDay float64) string {
	switch {
	case perDay < 0.5:
		return "less than one item a day"
	case perDay < 1.5:
		return "about one item a day"
	}
	return fmt.Sprintf("about %.0f items a day", perDay)
}

// InWords gives a duration in its two largest units, such as "1 h 30 min".
func InWords(d time.Duration) string {
	switch {
	case d >= 24*time.Hour:
		d = d.Round(time.Hour)
	case d >= 5*time.Minute:
		d = d.Round(time.Minute)
	}
	d = max(d.Round(time.Second), 0)
	var parts []string
	for _, unit := range []struct {
		size time.Duration
		name string
	}{{24 * time.Hour, "d"}, {time.Hour, "h"}, {time.Minute, "min"}, {time.Second, "s"}} {
		if n := d / unit.size; n > 0 || unit.size == time.Second && parts == nil {
			parts = append(parts, fmt.Sprintf("%d %s", n, unit.name))
			d %= unit.size
		}
	}
	return strings.Join(parts, " ")
}

// NextDiscovery is a site's first monthly turn that is at least a week after the last. A site keeps its
// moment within the month, which its name picks, so that sites are spread over the month.
func NextDiscovery(source string, last time.Time) time.Time {
	const everyMonthHas = 28 * 24 * 3600
	offset := time.Duration(address.Hash(source)%everyMonthHas) * time.Second
	year, month, _ := last.UTC().Date()
	for ; ; month++ {
		if turn := time.Date(year, month, 1, 0, 0, 0, 0, time.UTC).Add(offset); turn.Sub(last) >= 7*24*time.Hour {
			return turn
		}
	}
}
