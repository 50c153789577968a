package crawl

import (
	"context"
	"errors"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/model"
	"medya/internal/model/address"
)

// followMove remembers a permanent redirect to a working feed. If another feed already has the target,
// it returns that feed's address instead.
func (c *Crawler) followMove(ctx context.Context, f *tracked, response fetch.Response) (mergedInto string, err error) {
	if response.MovedTo == nil || response.MovedTo.String() == f.URL {
		return "", nil
	}
	c.moving.Lock()
	defer c.moving.Unlock()
	moved := f.Feed
	moved.URL = response.MovedTo.String()
	other, err := c.Store.FeedByURL(ctx, moved.URL)
	if err == nil && other.ID != f.ID && address.FeedKey(other.URL) == address.FeedKey(moved.URL) {
		return other.URL, c.handOver(ctx, f.ID, other)
	} else if err != nil && !errors.Is(err, model.ErrNotFound) {
		return "", err
	}
	if err := c.Store.MoveFeeds(ctx, moved); err != nil {
		return "", err
	}
	change := model.Change{Action: "feed move", Subject: f.URL, Detail: moved.URL, Reason: "a permanent redirect"}
	f.Feed, f.location = moved, response.MovedTo
	return "", c.Store.RecordChanges(ctx, change)
}

// handOver gives a feed the followers of one that redirects to it, and resumes it if it has halted, since
// its address has just been seen to work. The Roster then tells its workflow.
func (c *Crawler) handOver(ctx context.Context, from uint64, f model.Feed) error {
	if err := c.Store.CopyFollows(ctx, from, f.ID); err != nil {
		return err
	}
	view, err := c.Store.FeedView(ctx, f.ID)
	if state := model.FeedState(view.State); err != nil || state != model.Stopped && state != model.Disallowed {
		return err
	}
	f.ResumedAt = time.Now()
	return c.Store.SaveFeeds(ctx, f)
}
