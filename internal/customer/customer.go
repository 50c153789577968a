package customer

import (
	"time"

	"medya/internal/words"
)

// The plans of a customer.
const (
	Free = "free"
	Pro  = "pro"
	Team = "team"
)

// Customer owns watches and follows feeds.
type Customer struct {
	// ID outlives the name. Unless that was taken, it is the name under which the customer was added.
	ID     string `json:"-"`
	Name   string `json:"name"`
	Plan   string `json:"plan"`
	Active bool   `json:"active"`
	// A paused customer is still matched, but is sent nothing, and its clients cannot sign in.
	Paused    bool      `json:"paused"`
	ResumedAt time.Time `json:"-"`
	Pauses    Pauses    `json:"-"`
	// AnalystID is that of the user who looks after it, who may have been removed since.
	AnalystID string `json:"-"`
	// Timezone is that of its alerts' quiet hours. It is empty for the installation's.
	Timezone string `json:"timezone,omitempty"`
	Removed  bool   `json:"-"`
	Version  int64  `json:"-"`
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

// View is a customer with counts.
type View struct {
	Customer
	Watches uint64 `json:"watches"`
	Follows uint64 `json:"follows"`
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

// Default owns the watches that are added without one.
const Default = "default"

var planNames = map[string]words.Text{Free: "the free plan", Pro: "the pro plan", Team: "the team plan"}

// Zone is the customer's own, or else the usual one.
func (c Customer) Zone(usual *time.Location) *time.Location {
	if zone, err := time.LoadLocation(c.Timezone); err == nil && c.Timezone != "" {
		return zone
	}
	return usual
}
