package caller

import (
	"context"
	"strings"
	"time"

	"medya/internal/caller/guard"
)

// limits is what one process remembers of those who ask.
type limits struct {
	requests           guard.Rate
	working, exporting guard.Places
	// trying holds a token for each query being tried, because each reads days of text.
	trying chan struct{}
	// uploading does the same for spreadsheets of coverage, each of which may take hundreds of megabytes.
	uploading chan struct{}
}

func newLimits() *limits {
	return &limits{
		requests: guard.NewRate(600, time.Second/20), working: guard.NewPlaces(4), exporting: guard.NewPlaces(1),
		trying: make(chan struct{}, 2), uploading: make(chan struct{}, 1),
	}
}

// Patience is how long a request waits for a place.
const Patience = 15 * time.Second

// Admit holds a user or a token to its share, until done is called. A customer's clients have one share between them.
func (c *Caller) Admit(ctx context.Context) (done func(), err error) {
	if _, wait := c.limits.requests.Take(c.Actor.Name, time.Now()); wait > 0 && c.Actor.Name != WebActor.Name {
		return nil, &TooFastError{wait}
	}
	return c.enter(ctx, c.limits.working)
}

// AdmitExport lets an actor make one file at a time, which leaves a connection for others.
func (c *Caller) AdmitExport(ctx context.Context) (done func(), err error) {
	return c.enter(ctx, c.limits.exporting)
}

// AdmitTrial waits for a place among the queries being tried.
func (c *Caller) AdmitTrial(ctx context.Context) (done func(), err error) {
	return await(ctx, c.limits.trying)
}

// AdmitUpload waits until no other large spreadsheet is being read.
func (c *Caller) AdmitUpload(ctx context.Context) (done func(), err error) {
	return await(ctx, c.limits.uploading)
}

func await(ctx context.Context, places chan struct{}) (done func(), err error) {
	select {
	case places <- struct{}{}:
		return func() { <-places }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// enter waits for one of the actor's places.
func (c *Caller) enter(ctx context.Context, places guard.Places) (done func(), err error) {
	share := c.Actor.Name
	if share == WebActor.Name { // any number of people may be behind that
		return func() {}, nil
	} else if c.Actor.Role == Client {
		share = "\n" + strings.Join(c.Actor.CustomerIDs, "\n")
	}
	done, entered := places.Enter(ctx, share, Patience)
	if !entered {
		return nil, &TooFastError{Patience}
	}
	return done, nil
}
