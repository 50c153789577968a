// Package caller is whoever is asking, with what every subject needs to act for them: their rights and limits,
// the locks and the log of an edit, and the errors that refuse one.
package caller

import (
	"slices"
	"time"

	"medya/internal/db"
	"medya/internal/temporal"
)

// Servers are connections to both servers.
type Servers struct {
	DB       *db.DB
	Temporal temporal.Client
}

// Caller acts for one actor, who at first is nobody and sees no customer.
type Caller struct {
	Servers
	Actor    Actor
	progress Progress
	limits   *limits
}

// Progress is told of long work. Either function may be nil.
type Progress struct {
	// Waiting is called now and then while a worker is awaited.
	Waiting func(what string, soFar time.Duration)
	// Counting is called when work of a known size begins. Its result is told of each part that is done.
	Counting func(what string, total int) (done func(n int))
}

// New makes a Caller. All that are made from it share its limits.
func New(servers Servers) *Caller { return &Caller{Servers: servers, limits: newLimits()} }

// WithActor returns a Caller that acts for an actor.
func (c *Caller) WithActor(actor Actor) *Caller {
	other := *c
	other.Actor = actor
	return &other
}

// WithProgress returns a Caller that tells of its long work.
func (c *Caller) WithProgress(progress Progress) *Caller {
	other := *c
	other.progress = progress
	return &other
}

// WithPool returns a Caller that uses other connections to ClickHouse.
func (c *Caller) WithPool(pool db.Pool) *Caller {
	other := *c
	other.DB = c.DB.WithPool(pool)
	return &other
}

// Require refuses an actor that has none of some roles.
func (c *Caller) Require(roles ...string) error {
	if !slices.Contains(roles, c.Actor.Role) {
		return ErrForbidden
	}
	return nil
}

// Sees reports whether a customer is one of the actor's.
func (c *Caller) Sees(customerID string) bool { return c.Actor.Scope().Has(customerID) }

// Visible keeps what belongs to the actor's customers.
func Visible[T any](c *Caller, all []T, customerID func(T) string) []T {
	return slices.DeleteFunc(all, func(one T) bool { return !c.Sees(customerID(one)) })
}
