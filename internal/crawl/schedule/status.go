package schedule

import (
	"net/http"
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

// Cutoff is the number of failures in a row that stops a feed.
const Cutoff = 10

// MaxRetryAfter bounds how long a publisher's Retry-After is obeyed.
const MaxRetryAfter = 24 * time.Hour

// Status is what a feed's polls have shown so far. It is stored as JSON, so its field names must last.
type Status struct {
	// Halt is Stopped or Disallowed, or empty.
	Halt     model.FeedState `json:"halt,omitempty"`
	Failures int             `json:"failures,omitempty"`
	Error    words.Stored    `json:"error,omitempty"`
	Fault    model.Fault     `json:"fault,omitempty"`

	LastPoll time.Time `json:"last_poll,omitzero"`
	LastItem time.Time `json:"last_item,omitzero"`
	// Chance is the jitter of the wait since LastPoll.
	Chance     float64       `json:"chance"`
	RetryAfter time.Duration `json:"retry_after,omitempty"`
	// Turn is when the feed's server has time for it, after a poll was put off.
	Turn time.Time `json:"turn,omitzero"`
	// Resumed is the time of the last `feed resume` that was acted on, and Hurry is set until its poll.
	Resumed time.Time `json:"resumed,omitzero"`
	Hurry   bool      `json:"hurry,omitempty"`

	Rate        Rate          `json:"rate,omitzero"`
	Month       Month         `json:"month,omitzero"`
	Bytes       int           `json:"bytes,omitempty"`
	Took        time.Duration `json:"took,omitempty"`
	CrawlDelay  time.Duration `json:"crawl_delay,omitempty"`
	PossibleGap bool          `json:"possible_gap,omitempty"`
	// Throttle grows with each 429 and fades with each success.
	Throttle float64 `json:"throttle,omitempty"`
}

// Success describes a poll that was answered with a feed or a 304.
type Success struct {
	Bytes      int // 0 for a 304
	Took       time.Duration
	CrawlDelay time.Duration
	// Dates has an entry for each listed item, if the body was parsed.
	Dates []time.Time
	New   int
	// Pushed counts the items that a hub has delivered since the last poll.
	Pushed int
}

// AfterSuccess resets the failures and learns from the poll.
func (s Status) AfterSuccess(poll Success, now time.Time, chance float64) Status {
	first := s.Rate.At.IsZero()
	s.PossibleGap = !first && poll.New > 1 && poll.New == len(poll.Dates)
	if first {
		s.Rate, s.LastItem = FirstRate(poll.Dates, now), newest(poll.Dates, now)
		for _, date := range poll.Dates {
			s.Month = s.Month.With(1, newest([]time.Time{date}, now), now)
		}
	} else {
		news := poll.New + poll.Pushed
		s.Rate = s.Rate.After(news, now)
		if news > 0 {
			s.LastItem, s.Month = now, s.Month.With(news, now, now)
		}
	}
	if poll.Bytes > 0 {
		s.Bytes = poll.Bytes
	}
	s.Throttle *= 0.9
	if s.Throttle < 0.1 {
		s.Throttle = 0
	}
	s.Took, s.CrawlDelay = poll.Took, poll.CrawlDelay
	s.Failures, s.Error, s.Fault, s.RetryAfter = 0, "", "", 0
	s.LastPoll, s.Chance, s.Turn, s.Hurry = now, chance, time.Time{}, false
	return s
}

// AfterMerge stops a feed that has moved for good to another one that is read already.
func (s Status) AfterMerge(other string, now time.Time) Status {
	s.Halt, s.Error, s.Failures, s.RetryAfter = model.Stopped, words.New(model.MovedError+"%s", other).Stored(), 0, 0
	s.LastPoll, s.Turn, s.Hurry = now, time.Time{}, false
	return s
}

// newest is the latest date, taking now for the future and for a feed without dates.
func newest(dates []time.Time, now time.Time) time.Time {
	var latest time.Time
	for _, date := range dates {
		if date.After(latest) {
			latest = date
		}
	}
	if latest.IsZero() || latest.After(now) {
		return now
	}
	return latest
}

// Failure describes a poll that failed through the publisher's fault.
type Failure struct {
	Status     int // 0 if there was no answer
	Cause      words.Message
	Fault      model.Fault
	RetryAfter time.Duration
	// Bytes is set if the download was stopped at the limit of that size.
	Bytes int
}

// AfterFailure counts the failure, and stops the feed at the cutoff or on a 410.
func (s Status) AfterFailure(failure Failure, retries model.Retries, now time.Time) Status {
	s.Failures++
	s.Error, s.Fault, s.RetryAfter = failure.Cause.Stored(), failure.Fault, min(failure.RetryAfter, MaxRetryAfter)
	s.LastPoll, s.Turn, s.Hurry = now, time.Time{}, false
	s.Bytes = max(s.Bytes, failure.Bytes)
	if failure.Status == http.StatusTooManyRequests {
		s.Throttle = min(2*s.Throttle+1, 7)
	}
	if failure.Status == http.StatusGone || retries.Cutoff > 0 && s.Failures >= retries.Cutoff {
		s.Halt = model.Stopped
	}
	return s
}

// AfterResume lifts a halt. Only a stopped feed starts its count again: pausing resets nothing.
func (s Status) AfterResume(at time.Time) Status {
	if !at.After(s.Resumed) {
		return s
	}
	if s.Halt == model.Stopped {
		s.Failures = 0
	}
	s.Halt, s.Resumed, s.Turn, s.Hurry = "", at, time.Time{}, true
	return s
}

// Plan is what happens to a feed next.
type Plan struct {
	State    model.FeedState
	Interval Interval
	Retries  model.Retries
	Failures int
	Due      time.Time
}

// Plan gives the state and next poll of a feed that no operator has paused or blocked.
func (l Limits) Plan(s Status, demands Demands, now time.Time) Plan {
	interval := l.Interval(s, demands, now)
	plan := Plan{
		State: model.Active, Interval: interval, Failures: s.Failures,
		Retries: model.Retries{Interval: interval.Every, Cap: l.MaxBackoff, Cutoff: Cutoff},
		Due:     s.LastPoll.Add(interval.Jittered(s.Chance)),
	}
	if demands.Schedule == Audience {
		plan.Retries = audienceRetries(s, interval, now)
	}
	if s.Failures > 0 {
		plan.State, plan.Due = model.Backoff, s.LastPoll.Add(max(plan.Retries.Wait(s.Failures), s.RetryAfter))
	}
	switch {
	case s.Halt != "":
		plan.State, plan.Due = s.Halt, time.Time{}
	case interval.Every == 0:
		plan.State, plan.Due = model.Idle, time.Time{}
	case !s.Turn.IsZero():
		plan.Due = s.Turn
	case s.Hurry && now.Sub(s.LastPoll) < demands.OwnerFloor:
		plan.Due = s.LastPoll.Add(demands.OwnerFloor)
	case s.LastPoll.IsZero() || s.Hurry:
		plan.Due = now
	}
	return plan
}
