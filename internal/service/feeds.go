package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
)

// Feed finds the feed that has or had an address.
func (s Analyst) Feed(ctx context.Context, typed string) (model.Feed, error) {
	u, err := address.Parse(typed)
	if err != nil {
		return model.Feed{}, asInvalid(err)
	}
	f, err := s.store.FeedByURL(ctx, u.String())
	if errors.Is(err, model.ErrNotFound) {
		err = &NotFoundError{AFeed, u.String()}
	}
	return f, err
}

// FeedByID finds a feed that has not been removed.
func (s Analyst) FeedByID(ctx context.Context, id uint64) (model.Feed, error) {
	feeds, err := s.store.FeedsByID(ctx, []uint64{id})
	if len(feeds) == 0 || feeds[0].Removed {
		return model.Feed{}, cmp.Or(err, model.ErrNotFound)
	}
	return feeds[0], err
}

// Feeds lists the feeds that a filter picks, by site.
func (s Analyst) Feeds(ctx context.Context, filter model.FeedFilter) ([]model.FeedView, error) {
	return s.store.FeedViews(ctx, filter)
}

// SomeFeeds returns a part of what Feeds does, and the length of the whole.
func (s Analyst) SomeFeeds(ctx context.Context, filter model.FeedFilter, offset, limit int) ([]model.FeedView, int, error) {
	return s.store.SomeFeedViews(ctx, filter, offset, limit)
}

// SearchFeeds lists a page of feeds, those that need attention first.
func (s Analyst) SearchFeeds(ctx context.Context, search model.FeedSearch) (model.FeedPage, error) {
	return s.store.SearchFeeds(ctx, search)
}

// PollPeriod is how far back a feed's polls are shown.
const PollPeriod = 48 * time.Hour

// FeedHealth returns a feed's standing, and its polls of the PollPeriod with the latest first.
func (s Analyst) FeedHealth(ctx context.Context, id uint64) (model.FeedHealth, []model.Poll, error) {
	health, err := s.store.FeedHealth(ctx, id)
	if err != nil {
		return health, nil, err
	}
	polls, err := s.store.Polls(ctx, id, time.Now().Add(-PollPeriod))
	return health, polls, err
}

// SchedulesInUse names the schedules that feeds are set to. An empty name is the workers' default.
func (s *Service) SchedulesInUse(ctx context.Context) ([]string, error) {
	return s.store.SchedulesInUse(ctx)
}

// PolledFeed is a feed with the poll that was waited for.
type PolledFeed struct {
	model.FeedView
	// Poll is nil for a feed that was added before, or whose first poll is not due soon.
	Poll *model.Poll
}

// NotPolledError says why a poll that was asked for did not take place.
type NotPolledError struct{ URL, Cause string }

func (e *NotPolledError) Error() string { return e.URL + " was not polled: " + e.Cause }

// PollFeed polls a feed once, now. A poll that fails is no error.
func (s Admin) PollFeed(ctx context.Context, typed string) (PolledFeed, error) {
	f, err := s.Feed(ctx, typed)
	if err != nil {
		return PolledFeed{}, err
	}
	var step model.Step
	err = s.await(ctx, "Waiting for the server's turn and its answer", func(ctx context.Context) error {
		step, err = s.temporal.AskFeed(ctx, f.Workflow(), true)
		return err
	})
	if err != nil {
		return PolledFeed{}, err
	} else if step.Poll == nil {
		return PolledFeed{}, &NotPolledError{f.URL, cmp.Or(step.Skipped, "the feed is "+string(step.Plan.State))}
	}
	view, err := s.store.FeedView(ctx, f.ID)
	return PolledFeed{view, (*model.Poll)(step.Poll)}, err
}

// Labels are what new feeds are given.
type Labels struct {
	Name, Schedule string
	Tags           []string
}

// Addition is what came of adding an address.
type Addition struct {
	Feeds []PolledFeed
	// PassedOver says of each candidate that is no feed of its own why not.
	PassedOver []string
}

// NoFeedError says why an address or a site gave no feed.
type NoFeedError struct{ Address, Cause string }

func (e *NoFeedError) Error() string { return e.Address + " gave no feed to add: " + e.Cause }

// AddFeed adds a feed, a news sitemap or the feeds of a home page, and waits for their first polls.
func (s Admin) AddFeed(ctx context.Context, typed string, labels Labels) (added Addition, err error) {
	u, err := address.Parse(typed)
	if err != nil {
		return added, asInvalid(err)
	} else if err := checkTagLists(&labels.Tags); err != nil {
		return added, err
	}
	var result model.DiscoveryResult
	known, err := s.store.FeedByURL(ctx, u.String())
	if errors.Is(err, model.ErrNotFound) {
		request := model.DiscoveryRequest{Source: address.Source(u), Address: u.String(), Name: labels.Name, Tags: model.Tags(labels.Tags), Schedule: labels.Schedule}
		result, err = s.discover(ctx, "feed add", request)
	} else {
		result.Known = []model.FeedWorkflow{known.Workflow()}
	}
	added.PassedOver = result.Discovery.PassedOver
	if err != nil {
		return added, fmt.Errorf("%s: %w", u, err)
	} else if len(result.Known)+len(result.Started) == 0 {
		return added, &NoFeedError{u.String(), result.Discovery.Summary}
	}
	for _, f := range result.Known {
		view, err := s.store.FeedView(ctx, f.FeedID)
		if err != nil {
			return added, err
		}
		added.Feeds = append(added.Feeds, PolledFeed{FeedView: view})
	}
	for _, f := range result.Started {
		polled, err := s.awaitFirstPoll(ctx, f.FeedID, result.Discovery.At)
		if err != nil {
			return added, err
		}
		added.Feeds = append(added.Feeds, polled)
	}
	return added, nil
}

// discover waits for a discovery, and logs it if it started a feed.
func (s Admin) discover(ctx context.Context, action string, request model.DiscoveryRequest) (result model.DiscoveryResult, err error) {
	err = s.await(ctx, "Looking for feeds on "+request.Source+", with a pause between requests", func(ctx context.Context) error {
		result, err = s.temporal.Discover(ctx, request)
		return err
	})
	if err != nil || len(result.Started) == 0 {
		return result, err
	}
	return result, s.log(ctx, logged(action, cmp.Or(request.Address, request.Source), result.Discovery.Summary)...)
}

func (s Admin) awaitFirstPoll(ctx context.Context, id uint64, since time.Time) (polled PolledFeed, err error) {
	err = s.await(ctx, "Waiting for the first poll", func(ctx context.Context) error {
		for {
			polled.FeedView, err = s.store.FeedView(ctx, id)
			if err != nil || firstPollIsSettled(polled.FeedView, since) {
				return err
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
	if err != nil {
		return polled, err
	}
	polls, err := s.store.Polls(ctx, id, since)
	if len(polls) > 0 {
		polled.Poll = &polls[len(polls)-1]
	}
	return polled, err
}

func firstPollIsSettled(view model.FeedView, since time.Time) bool {
	state := model.FeedState(view.State) // a feed that is added again is still "removed" at first
	polled := view.LastPoll != nil && !view.LastPoll.Before(since)
	putOff := view.NextPoll != nil && time.Until(*view.NextPoll) > time.Minute
	return polled || putOff || !state.Polled() && state != model.Removed
}
