package crawl

import (
	"context"
	"errors"
	"net/url"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/fetch"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/words"
)

// followMove remembers a permanent redirect to a working feed. If another feed already has the target,
// it returns that feed's address instead.
func (c *Crawler) followMove(ctx context.Context, f *tracked, response fetch.Response) (mergedInto string, err error) {
	if response.MovedTo == nil || response.MovedTo.String() == f.URL {
		return "", nil
	}
	err = c.DB.WithLock(ctx, db.FeedsLock, func(ctx context.Context) error {
		mergedInto, err = c.move(ctx, f, response.MovedTo)
		return err
	})
	return mergedInto, err
}

func (c *Crawler) move(ctx context.Context, f *tracked, target *url.URL) (mergedInto string, err error) {
	moved, _, err := source.LoadFeed(c.DB, f.ID)
	if err != nil || moved.URL != f.URL { // an operator has moved it meanwhile
		return "", err
	}
	moved.URL = target.String()
	other, err := source.ReadFeedByURL(ctx, c.DB, moved.URL)
	if err == nil && other.ID != f.ID && address.FeedKey(other.URL) == address.FeedKey(moved.URL) {
		return other.URL, c.handOver(ctx, f.ID, other)
	} else if err != nil && !errors.Is(err, model.ErrNotFound) {
		return "", err
	}
	if err := source.MoveFeeds(ctx, c.DB, moved); err != nil {
		return "", err
	}
	change := caller.Change{
		Action: "feed move", Subject: words.Verbatim(f.URL), Detail: words.Verbatim(moved.URL),
		Reason: words.New("a permanent redirect"), Who: caller.ByWorker,
	}
	f.URL, f.location = moved.URL, target
	return "", caller.RecordChanges(ctx, c.DB, change)
}

// handOver gives a feed the followers of one that redirects to it, and resumes it if it has halted, since
// its address has just been seen to work. The Roster then tells its workflow.
func (c *Crawler) handOver(ctx context.Context, from uint64, f source.Feed) error {
	if err := customer.CopyFollows(ctx, c.DB, from, f.ID); err != nil {
		return err
	}
	view, err := source.ReadFeedView(ctx, c.DB, f.ID)
	if state := model.FeedState(view.State); err != nil || state != model.Stopped && state != model.Disallowed {
		return err
	}
	f.ResumedAt = time.Now()
	return source.SaveFeeds(ctx, c.DB, f)
}
