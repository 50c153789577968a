package crawl

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/crawl/websub"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/words"
)

// wantedTopic is the zero Topic for a feed that should not be subscribed.
func (f *tracked) wantedTopic(state model.FeedState) websub.Topic {
	if !state.Polled() {
		return websub.Topic{}
	}
	return f.memory.Topic
}

// AskHub subscribes, renews or unsubscribes, if one of those is due. A hub that refuses is asked again
// later, and that is no failure of the feed.
func (c *Crawler) AskHub(ctx context.Context, id uint64) (model.Step, error) {
	return c.withFeed(ctx, id, func(s *slot, f *tracked) (model.Step, error) {
		now := time.Now()
		want := f.wantedTopic(c.plan(f, now).State)
		if due := c.WebSub.Due(f.subscription, want, now); due.IsZero() || due.Sub(now) > timerSlack {
			return model.Step{Plan: c.forWorkflow(f, c.plan(f, now))}, nil
		}
		// Noted first, because only a feed with this mark has its subscription read.
		if !f.memory.HasSubscription {
			f.memory.HasSubscription = true
			if _, err := c.save(s, nil); err != nil {
				return model.Step{}, err
			}
		}
		next, form := c.WebSub.Next(f.subscription, want, now)
		next.FeedID = id
		if err := websub.SaveSubscription(ctx, c.DB, &next); err != nil {
			s.feed = nil
			return model.Step{}, err
		}
		var step model.Step
		err := c.post(ctx, f, next, form)
		if fetch.IsVerdict(err) || errors.As(err, new(*fetch.OutageError)) {
			step.Skipped, err = words.Of(err).Stored(), nil
		}
		step.Plan = c.forWorkflow(f, c.plan(f, time.Now()))
		return step, err
	})
}

// post sends a form to the hub. If the hub's server is busy with others for long, it stores the subscription as
// it was before and notes when to come back, because the feed is not polled while it waits.
func (c *Crawler) post(ctx context.Context, f *tracked, next websub.Subscription, form url.Values) error {
	before, maxWait := f.subscription, fetch.ShortWait
	if !f.hubTurn.IsZero() {
		maxWait = fetch.ReservedWait
	}
	f.subscription, f.hubTurn = next, time.Time{}
	hub, err := url.Parse(next.Hub)
	if err != nil {
		return err
	}
	err = c.client.Post(ctx, hub, form, maxWait)
	if deferred := new(fetch.DeferredError); errors.As(err, &deferred) {
		before.FeedID, before.Version = next.FeedID, next.Version
		f.subscription, f.hubTurn = before, deferred.Until
		return websub.SaveSubscription(ctx, c.DB, &f.subscription)
	}
	return err
}

// Push stores what a hub delivered, by the path that polled items take, and reports whether the feed
// should be polled now as well. It needs no lane.
func (c Config) Push(ctx context.Context, id uint64, body []byte, contentType string) (pollNow bool, err error) {
	started := time.Now()
	f, status, err := source.LoadFeed(c.DB, id)
	if err != nil {
		return false, err
	}
	location, err := url.Parse(f.URL)
	if err != nil {
		return false, err
	}
	remembered, err := memoryOf(status)
	err = cmp.Or(err, c.Mirror.Refresh(ctx))
	if err != nil {
		return false, err
	}
	rule := c.Mirror.Rule(f.Source, location.Hostname())
	if f.Paused || f.Removed || rule.Blocked {
		return false, nil
	}
	poll := source.Poll{FeedID: id, At: started, Outcome: source.Pushed, Bytes: uint32(len(body))}
	push := schedule.Push{Unread: true}
	if doc, err := feed.Parse(body, c.options(f, location, contentType)); err != nil {
		poll.Error = words.Of(err)
	} else if tally, err := c.Ingester.Ingest(feed.Listing{FeedID: id, Source: f.Source, Tags: f.Tags, Items: doc.Items, Partial: true}, started); err != nil {
		return false, err
	} else {
		poll.New, poll.Updated, poll.Removed = uint32(tally.New), uint32(tally.Updated), uint32(tally.Removed)
		push = schedule.Push{Unread: doc.Partial || len(doc.Items) == 0, New: tally.New}
	}
	poll.DurationMS = uint32(time.Since(started).Milliseconds())
	c.Polled(poll)
	demands := schedule.Demands{Schedule: cmp.Or(f.Schedule, c.Schedule), OwnerFloor: time.Duration(rule.SlowSeconds) * time.Second}
	return c.Limits.PollsAfter(push, remembered.Schedule, demands, started), source.SavePush(c.DB, poll)
}
