// Package schedule decides when feeds are polled. It is pure: the time and chance come in as arguments.
package schedule

import (
	"math"
	"time"

	"medya/internal/model/address"
	"medya/internal/words"
)

const (
	quietRate, busyRate            = 5, 300 // items a day
	slowAnswer                     = 5 * time.Second
	jitterShare                    = 0.1
	pushedCause         words.Text = "its hub pushes the news, so polls are a fallback"
	megabyte                       = 1 << 20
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
	Cause             words.Message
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
	interval := Interval{Every: l.Min, Shortest: l.Min, Longest: l.Max, Cause: words.New("an operator boosted it")}
	if now.Before(demands.BoostUntil) {
		return interval
	}
	if demands.Pushed {
		interval.Every, interval.Cause = l.Max, words.New(pushedCause)
		return interval
	}
	if s.Rate.At.IsZero() {
		interval.Cause = words.New("it has not been read yet")
		return interval
	}
	every := float64(logLog(s.Rate.PerDay(), quietRate, busyRate, l.Max, l.Min))
	interval.Cause = rateInWords(s.Rate.PerDay())
	if s.PossibleGap {
		every /= 2
		interval.Cause = also(interval.Cause, "every item was new last time")
	}
	if s.Took > slowAnswer {
		every *= min(1+float64(s.Took)/float64(2*slowAnswer), 3)
		interval.Cause = also(interval.Cause, "it answers slowly")
	}
	if s.Throttle > 0 {
		every *= 1 + s.Throttle
		interval.Cause = also(interval.Cause, "it has answered 429")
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

func (i *Interval) atLeast(floor time.Duration, cause words.Text) {
	if floor > i.Every {
		i.Every, i.Cause = floor, words.New(cause)
	}
	i.Shortest, i.Longest = max(i.Shortest, floor), max(i.Longest, floor)
}

// Jittered picks a wait near the interval and within its bounds, for a chance in [0, 1).
func (i Interval) Jittered(chance float64) time.Duration {
	spread := time.Duration(float64(i.Every) * jitterShare)
	low, high := max(i.Every-spread, i.Shortest), min(i.Every+spread, i.Longest)
	return low + time.Duration(chance*float64(high-low))
}

// Message gives the interval and its cause.
func (i Interval) Message() words.Message {
	if i.Every == 0 {
		return words.New("not polled: %s", i.Cause)
	}
	return words.New("every %s: %s", words.Roughly(i.Every), i.Cause)
}

func (i Interval) String() string { return i.Message().String() }

func also(cause words.Message, further words.Text) words.Message {
	return words.New("%s; %s", cause, further)
}

func rateInWords(perDay float64) words.Message {
	switch {
	case perDay < 0.5:
		return words.New("less than one item a day")
	case perDay < 1.5:
		return words.New("about one item a day")
	}
	return words.New("about %.0f items a day", perDay)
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
