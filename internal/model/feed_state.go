package model

import (
	"time"

	"medya/internal/words"
)

// FeedState says whether a feed is polled, and if not, why.
type FeedState string

// Polled reports whether a feed in this state has a next poll.
func (s FeedState) Polled() bool { return s == Active || s == Backoff }

// The states of a feed.
const (
	Active     FeedState = "active"
	Backoff    FeedState = "backoff"
	Stopped    FeedState = "stopped"
	Paused     FeedState = "paused"
	Disallowed FeedState = "disallowed"
	Blocked    FeedState = "blocked"
	Idle       FeedState = "idle"
	// Removed is the last state of a feed's workflow. No list shows it.
	Removed FeedState = "removed"
)

var stateNames = map[FeedState]words.Text{
	Active: "the feed is active", Backoff: "the feed is backoff", Stopped: "the feed is stopped", Paused: "the feed is paused",
	Disallowed: "the feed is disallowed", Blocked: "the feed is blocked", Idle: "the feed is idle", Removed: "the feed is removed",
}

// Message says that a feed is in the state.
func (s FeedState) Message() words.Message { return words.New(stateNames[s]) }

// Retries says how a feed's failures are retried.
type Retries struct {
	Interval, Cap time.Duration
	// Cutoff is 0 for a feed that is never given up.
	Cutoff int
}

// Wait is the wait after that many failures in a row. It is never shorter than the interval.
func (r Retries) Wait(failures int) time.Duration {
	wait := r.Interval
	for ; failures > 0 && wait < r.Cap; failures-- {
		wait *= 2
	}
	return max(min(wait, r.Cap), r.Interval)
}

// The starts of the errors that tell of no failure.
const (
	MovedError      = "moved to "
	DisallowedError = "robots.txt disallows it"
)

// Fault says what kind of answer kept a feed or a home page from being read. It is stored, and empty for any other failure.
type Fault string

// The faults that an operator can do something about.
const (
	// Challenged is a page that only a browser can pass.
	Challenged Fault = "challenged"
	// Refused is a 401, a 403 or a 451, and Throttled a 429.
	Refused   Fault = "refused"
	Throttled Fault = "throttled"
	// Missing is a 404, a 410, or something other than a feed.
	Missing Fault = "missing"
	// Forbidden is a rule in robots.txt, and Unreachable no answer or a server's error. Only a discovery has these two.
	Forbidden   Fault = "forbidden"
	Unreachable Fault = "unreachable"
)
