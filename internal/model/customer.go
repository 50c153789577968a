package model

import "time"

// The plans of a customer.
const (
	Free = "free"
	Pro  = "pro"
	Team = "team"
)

// Customer owns watches and follows feeds.
type Customer struct {
	// ID outlives the name. Unless that was taken, it is the name under which the customer was added.
	ID     string `ch:"name" json:"-"`
	Name   string `ch:"label" json:"name"`
	Plan   string `ch:"plan" json:"plan"`
	Active bool   `ch:"active" json:"active"`
	// A paused customer is still matched, but is sent nothing, and its clients cannot sign in.
	Paused    bool      `ch:"paused" json:"paused"`
	ResumedAt time.Time `ch:"resumed_at" json:"-"`
	Pauses    Pauses    `ch:"pauses" json:"-"`
	Removed   bool      `ch:"removed" json:"-"`
	Version   int64     `ch:"version" json:"-"`
}

// SetPaused begins or ends a pause.
func (c *Customer) SetPaused(paused bool, now time.Time) {
	if paused {
		c.Pauses = c.Pauses.Begin(now)
	} else if c.Paused {
		c.Pauses, c.ResumedAt = c.Pauses.End(now), now
	}
	c.Paused = paused
}

// CustomerView is a customer with counts.
type CustomerView struct {
	Customer
	Watches uint64 `ch:"watches" json:"watches"`
	Follows uint64 `ch:"follows" json:"follows"`
}

// Follow is a customer's following of a feed.
type Follow struct {
	CustomerID string `ch:"customer"`
	FeedID     uint64 `ch:"feed_id"`
	Following  bool   `ch:"following"`
	Boost      bool   `ch:"boost"`
	Version    int64  `ch:"version"`
}

// Follower is a Follow with its customer's standing.
type Follower struct {
	Follow
	Plan   string `ch:"plan"`
	Active bool   `ch:"active"`
}

// DefaultCustomer owns the watches that are added without one.
const DefaultCustomer = "default"
