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
