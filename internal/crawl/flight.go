package crawl

import (
	"context"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/db/batch"
	"medya/internal/model"
	"medya/internal/source"
)

// briefWait is how long FetchBriefly waits for an answer. A pause or a poll by hand cannot reach the workflow meanwhile.
const briefWait = 1500 * time.Millisecond

// usualGap is added for a first poll, which has to read robots.txt and then wait for the server's next turn.
const usualGap = 2 * time.Second

// flight is a feed's request. It runs by itself, so that it can outlast the local activity that began it.
type flight struct {
	download *download
	err      error
	// landed is closed once the two above are final.
	landed chan struct{}
	abort  context.CancelFunc
}

// startFlight is for the holder of the slot.
func (c *Crawler) startFlight(s *slot, d *download, request fetch.Request) {
	ctx, abort := context.WithCancel(c.life)
	started := &flight{download: d, landed: make(chan struct{}), abort: abort}
	s.flight.Store(started)
	go func() {
		defer close(started.landed)
		defer abort()
		started.err = batch.CatchPanic(func() (err error) {
			d.response, err = c.client.Get(ctx, request)
			return err
		})
	}()
}

// await reports whether the flight has ended. It is aborted if the context ends.
func (f *flight) await(ctx context.Context, briefly, isFirst bool) (hasLanded bool) {
	var tooLong <-chan time.Time
	if briefly && isFirst {
		tooLong = time.After(briefWait + usualGap)
	} else if briefly {
		tooLong = time.After(briefWait)
	}
	select {
	case <-tooLong:
		return false
	case <-ctx.Done():
		f.end()
	case <-f.landed:
	}
	return true
}

// end returns once the request, if there is one, is over.
func (f *flight) end() {
	if f != nil {
		f.abort()
		<-f.landed
	}
}

// handOver leaves a failure for the Fetch activity to record, so that its retry policy carries the backoff from the first one.
func handOver(s *slot, d *download, failure *fetch.Failure) (model.Step, error) {
	failed := &flight{download: d, err: failure, landed: make(chan struct{}), abort: func() {}}
	close(failed.landed)
	s.flight.Store(failed)
	return model.Step{HandedOver: true}, nil
}

// Close ends the requests in progress, and stores what waits to be stored.
func (c *Crawler) Close() error {
	c.endLife()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.slots {
		s.flight.Load().end()
	}
	return source.FlushStatuses(c.DB)
}
