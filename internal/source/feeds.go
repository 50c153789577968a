package source

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Feed finds the feed that has or had an address.
func (s Analyst) Feed(ctx context.Context, typed string) (Feed, error) {
	u, err := address.Parse(typed)
	if err != nil {
		return Feed{}, caller.AsInvalid(err)
	}
	f, err := ReadFeedByURL(ctx, s.db, u.String())
	if errors.Is(err, model.ErrNotFound) {
		err = &caller.NotFoundError{Noun: caller.AFeed, Name: u.String()}
	}
	return f, err
}

// FeedByID finds a feed that has not been removed.
func (s Analyst) FeedByID(ctx context.Context, id uint64) (Feed, error) {
	feeds, err := ReadFeedsByID(ctx, s.db, []uint64{id})
	if len(feeds) == 0 || feeds[0].Removed {
		return Feed{}, cmp.Or(err, model.ErrNotFound)
	}
	return feeds[0], err
}

// Feeds lists the feeds that a filter picks, by site.
func (s Analyst) Feeds(ctx context.Context, filter FeedFilter) ([]FeedView, error) {
	return readFeedViews(ctx, s.db, filter)
}

// SomeFeeds returns a part of what Feeds does, and the length of the whole.
func (s Analyst) SomeFeeds(ctx context.Context, filter FeedFilter, offset, limit int) ([]FeedView, int, error) {
	return ReadSomeFeedViews(ctx, s.db, filter, offset, limit)
}

// SearchFeeds lists a page of feeds, those that need attention first.
func (s Analyst) SearchFeeds(ctx context.Context, search FeedSearch) (FeedPage, error) {
	return searchFeeds(ctx, s.db, search)
}

// PollPeriod is how far back a feed's polls are shown.
const PollPeriod = 48 * time.Hour

// FeedHealth returns a feed's standing, and its polls of the PollPeriod with the latest first.
func (s Analyst) FeedHealth(ctx context.Context, id uint64) (FeedHealth, []Poll, error) {
	health, err := readFeedHealth(ctx, s.db, id)
	if err != nil {
		return health, nil, err
	}
	polls, err := ReadPolls(ctx, s.db, id, time.Now().Add(-PollPeriod))
	return health, polls, err
}

// SchedulesInUse names the schedules that feeds are set to. An empty name is the workers' default.
func (s Reader) SchedulesInUse(ctx context.Context) ([]string, error) {
	return readSchedulesInUse(ctx, s.db)
}

// PolledFeed is a feed with the poll that was waited for.
type PolledFeed struct {
	FeedView
	// Poll is nil for a feed that was added before, or whose first poll is not due soon.
	Poll *Poll
}

// NotPolledError says why a poll that was asked for did not take place.
type NotPolledError struct {
	URL   string
	Cause words.Message
}

func (e *NotPolledError) Error() string { return e.URL + " was not polled: " + e.Cause.String() }

// PollFeed polls a feed once, now. A poll that fails is no error.
func (s Admin) PollFeed(ctx context.Context, typed string) (PolledFeed, error) {
	f, err := s.Feed(ctx, typed)
	if err != nil {
		return PolledFeed{}, err
	}
	var step model.Step
	err = s.caller.Await(ctx, "Waiting for the server's turn and its answer", func(ctx context.Context) error {
		step, err = s.caller.Temporal.AskFeed(ctx, f.Workflow(), true)
		return err
	})
	if err != nil {
		return PolledFeed{}, err
	} else if step.Poll == nil {
		return PolledFeed{}, &NotPolledError{f.URL, cmp.Or(step.Skipped.Message(), step.Plan.State.Message())}
	}
	view, err := ReadFeedView(ctx, s.db, f.ID)
	return PolledFeed{view, pollOf(*step.Poll)}, err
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
	PassedOver []words.Message
}

// NoFeedError says why an address or a site gave no feed.
type NoFeedError struct {
	Address string
	Cause   words.Message
}

func (e *NoFeedError) Error() string { return e.Address + " gave no feed to add: " + e.Cause.String() }

// AddFeed adds a feed, a news sitemap or the feeds of a home page, and waits for their first polls.
func (s Admin) AddFeed(ctx context.Context, typed string, labels Labels) (added Addition, err error) {
	u, err := address.Parse(typed)
	if err != nil {
		return added, caller.AsInvalid(err)
	} else if err := caller.CheckTagLists(&labels.Tags); err != nil {
		return added, err
	}
	var result model.DiscoveryResult
	known, err := ReadFeedByURL(ctx, s.db, u.String())
	if errors.Is(err, model.ErrNotFound) {
		request := model.DiscoveryRequest{Source: address.Source(u), Address: u.String(), Name: labels.Name, Tags: model.Tags(labels.Tags), Schedule: labels.Schedule}
		result, err = s.discover(ctx, "feed add", request)
	} else if err == nil {
		result.Known = []model.FeedWorkflow{known.Workflow()}
		added.PassedOver, err = s.labelKnown(ctx, known, labels)
	}
	added.PassedOver = append(words.Messages(result.Discovery.PassedOver), added.PassedOver...)
	if err != nil {
		return added, words.Errorf("%s: %s", u, err)
	} else if len(result.Known)+len(result.Started) == 0 {
		return added, &NoFeedError{u.String(), result.Discovery.Summary.Message()}
	}
	for _, f := range result.Known {
		view, err := ReadFeedView(ctx, s.db, f.FeedID)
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

// labelKnown gives a feed that is added again its tags, and its name unless it has been given another.
func (s Admin) labelKnown(ctx context.Context, f Feed, labels Labels) (passedOver []words.Message, err error) {
	edit := FeedEdit{AddTags: model.WithoutTags(model.Tags(labels.Tags), f.Tags)}
	if labels.Name != "" && f.Name == "" {
		edit.Name = &labels.Name
	} else if labels.Name != "" && labels.Name != f.Name {
		passedOver = append(passedOver, words.New("%s keeps its name, %q", f.URL, f.Name))
	}
	if edit.Name != nil || len(edit.AddTags) > 0 {
		_, err = s.SetFeeds(ctx, FeedChoice{URLs: []string{f.URL}}, edit, "")
	}
	return passedOver, err
}

// discover waits for a discovery, and logs it if it started a feed.
func (s Admin) discover(ctx context.Context, action words.Text, request model.DiscoveryRequest) (result model.DiscoveryResult, err error) {
	err = s.caller.Await(ctx, "Looking for feeds on "+request.Source+", with a pause between requests", func(ctx context.Context) error {
		result, err = s.caller.Temporal.Discover(ctx, request)
		return err
	})
	if err != nil || len(result.Started) == 0 {
		return result, err
	}
	return result, s.caller.Log(ctx, caller.Changes(action, cmp.Or(request.Address, request.Source), result.Discovery.Summary.Message())...)
}

func (s Admin) awaitFirstPoll(ctx context.Context, id uint64, since time.Time) (polled PolledFeed, err error) {
	err = s.caller.Await(ctx, "Waiting for the first poll", func(ctx context.Context) error {
		for {
			polled.FeedView, err = ReadFeedView(ctx, s.db, id)
			if err != nil || firstPollIsSettled(polled.FeedView, since) {
				return err
			}
			time.Sleep(100 * time.Millisecond)
		}
	})
	if err != nil {
		return polled, err
	}
	polls, err := ReadPolls(ctx, s.db, id, since)
	if len(polls) > 0 {
		polled.Poll = &polls[len(polls)-1]
	}
	return polled, err
}

func firstPollIsSettled(view FeedView, since time.Time) bool {
	state := model.FeedState(view.State) // a feed that is added again is still "removed" at first
	polled := view.LastPoll != nil && !view.LastPoll.Before(since)
	putOff := view.NextPoll != nil && time.Until(*view.NextPoll) > time.Minute
	return polled || putOff || !state.Polled() && state != model.Removed
}
