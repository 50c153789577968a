package service

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/crawl/schedule"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
	"medya/internal/temporal"
)

// FeedChoice picks feeds either by their addresses, or by a tag and whether they are stopped.
type FeedChoice struct {
	URLs    []string
	Tag     string
	Stopped bool
}

func (s Admin) chooseFeeds(ctx context.Context, choice FeedChoice) (feeds []model.Feed, err error) {
	filter := model.FeedFilter{Tag: choice.Tag}
	if choice.Stopped {
		filter.State = string(model.Stopped)
	}
	if filtered := choice.Tag != "" || choice.Stopped; filtered == (len(choice.URLs) > 0) {
		return nil, invalid("name the feeds either by their addresses or with a flag; --help has examples")
	} else if filtered {
		return s.store.Feeds(ctx, filter)
	}
	for _, typed := range choice.URLs {
		f, err := s.Feed(ctx, typed)
		if err != nil {
			return nil, err
		}
		feeds = append(feeds, f)
	}
	return feeds, nil
}

// FeedState is a feed as it is once its workflow has taken up an edit.
type FeedState struct {
	model.FeedView
	// BoostUntil is zero for a feed that no operator has boosted.
	BoostUntil time.Time `json:"boost_until,omitzero"`
}

// saveFeeds reads and changes the chosen feeds in one turn, so that no edit made at the same moment is lost.
func (s Admin) saveFeeds(ctx context.Context, choice FeedChoice, change model.Change, edit func(context.Context, *model.Feed) error) (feeds []model.Feed, err error) {
	err = s.edit(ctx, store.FeedsTurn, func(ctx context.Context) (changes []model.Change, _ error) {
		feeds, err = s.chooseFeeds(ctx, choice)
		if err != nil {
			return nil, err
		}
		for i := range feeds {
			if err := edit(ctx, &feeds[i]); err != nil {
				return nil, err
			}
			change.Subject = feeds[i].URL
			changes = append(changes, change)
		}
		return changes, s.store.SaveFeeds(ctx, feeds...)
	})
	return feeds, err
}

func (s Admin) editFeeds(ctx context.Context, choice FeedChoice, change model.Change, edit func(*model.Feed)) ([]FeedState, error) {
	feeds, err := s.saveFeeds(ctx, choice, change, func(_ context.Context, f *model.Feed) error { edit(f); return nil })
	if err != nil {
		return nil, err
	}
	return s.tellAndShow(ctx, feeds)
}

func (s Admin) tellAndShow(ctx context.Context, feeds []model.Feed) (states []FeedState, err error) {
	if err := s.tell(ctx, feeds); err != nil || len(feeds) == 0 {
		return nil, err
	}
	var ids []uint64
	boosts := map[uint64]time.Time{}
	for _, f := range feeds {
		ids = append(ids, f.ID)
		if f.BoostUntil.After(time.Now()) {
			boosts[f.ID] = f.BoostUntil.UTC()
		}
	}
	views, err := s.store.FeedViews(ctx, model.FeedFilter{IDs: ids})
	for _, view := range views {
		states = append(states, FeedState{view, boosts[view.ID]})
	}
	return states, err
}

// tell returns once the feeds' workflows have read their settings again. With no worker they do when there is one.
func (s Admin) tell(ctx context.Context, feeds []model.Feed) error {
	// A workflow's answer waits for batches of reads and writes, so many must be asked at once.
	const atOnce = 50
	done := s.counting("Telling the feeds' workflows", len(feeds))
	tellAll := func(ctx context.Context, tellOne func(context.Context, model.FeedWorkflow) error) error {
		telling, ctx := errgroup.WithContext(ctx)
		telling.SetLimit(atOnce)
		for _, f := range feeds {
			telling.Go(func() error { return tellOne(ctx, f.Workflow()) })
		}
		return telling.Wait()
	}
	err := s.await(ctx, "Waiting for the feeds' workflows", func(ctx context.Context) error {
		return tellAll(ctx, func(ctx context.Context, f model.FeedWorkflow) error {
			_, err := s.temporal.AskFeed(ctx, f, false)
			if err == nil {
				done(1)
			}
			return err
		})
	})
	if errors.Is(err, ErrNoWorker) {
		err = tellAll(ctx, func(ctx context.Context, f model.FeedWorkflow) error {
			return s.temporal.SignalFeed(ctx, f, temporal.SignalRefresh)
		})
	}
	if err != nil {
		return fmt.Errorf("the change is saved, but not every feed's workflow has taken it up yet: %w", err)
	}
	return nil
}

// PauseFeeds stops polling feeds until they are resumed.
func (s Admin) PauseFeeds(ctx context.Context, choice FeedChoice, reason string) ([]FeedState, error) {
	return s.editFeeds(ctx, choice, model.Change{Action: "feed pause", Reason: reason}, func(f *model.Feed) { f.Paused = true })
}

// ResumeFeeds polls paused, stopped or disallowed feeds again, starting now.
func (s Admin) ResumeFeeds(ctx context.Context, choice FeedChoice, reason string) ([]FeedState, error) {
	return s.editFeeds(ctx, choice, model.Change{Action: "feed resume", Reason: reason}, func(f *model.Feed) { f.Paused, f.ResumedAt = false, time.Now() })
}

// BoostFeeds polls feeds at the shortest interval for a time. 0 ends a boost.
func (s Admin) BoostFeeds(ctx context.Context, choice FeedChoice, span time.Duration, reason string) ([]FeedState, error) {
	if span > 7*24*time.Hour {
		return nil, invalid("a boost lasts at most 7d")
	}
	change := model.Change{Action: "feed boost", Detail: schedule.InWords(span), Reason: reason}
	return s.editFeeds(ctx, choice, change, func(f *model.Feed) { f.BoostUntil = time.Now().Add(span) })
}

// FeedEdit names what to change. A nil field stays, and an empty Charset, Timezone or Schedule ends that override.
type FeedEdit struct {
	Name, Schedule, Charset, Timezone *string
	// Tags replaces the tags. AddTags and RemoveTags leave the others.
	Tags                *[]string
	AddTags, RemoveTags []string
}

func (e FeedEdit) String() string {
	var parts []string
	for name, value := range map[string]*string{"name": e.Name, "schedule": e.Schedule, "charset": e.Charset, "timezone": e.Timezone} {
		if value != nil {
			parts = append(parts, fmt.Sprintf("--%s %q", name, *value))
		}
	}
	if e.Tags != nil {
		parts = append(parts, fmt.Sprintf("--tags %q", *e.Tags))
	}
	for name, tags := range map[string][]string{"add-tag": e.AddTags, "remove-tag": e.RemoveTags} {
		if len(tags) > 0 {
			parts = append(parts, fmt.Sprintf("--%s %q", name, tags))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func (e FeedEdit) check() error {
	if err := checkTagLists(e.Tags, e.AddTags, e.RemoveTags); err != nil {
		return err
	}
	var to model.Feed
	e.apply(&to)
	switch {
	case e.String() == "":
		return invalid("there is nothing to set: give --name, --add-tag, --remove-tag, --tags, --schedule, --charset or --timezone (--tag only picks feeds)")
	case to.Charset != "" && feed.CharsetName(to.Charset) == feed.UnknownCharset:
		return invalid("%q is not a charset such as utf-8 or windows-1254", to.Charset)
	case slices.ContainsFunc(e.AddTags, e.removes):
		return invalid("a tag cannot be both added and removed")
	case to.Timezone != "":
		_, err := model.ParseZone(to.Timezone)
		return asInvalid(err)
	}
	return nil
}

func (e FeedEdit) removes(tag string) bool {
	return slices.ContainsFunc(e.RemoveTags, func(removed string) bool { return model.TagKey(removed) == model.TagKey(tag) })
}

func (e FeedEdit) apply(f *model.Feed) {
	setIfGiven(&f.Name, e.Name)
	setIfGiven(&f.Schedule, e.Schedule)
	setIfGiven(&f.Charset, e.Charset)
	setIfGiven(&f.Timezone, e.Timezone)
	setIfGiven(&f.Tags, e.Tags)
	f.Tags = slices.DeleteFunc(model.Tags(slices.Concat(f.Tags, e.AddTags)), e.removes)
}

// SetFeeds changes feeds' labels and overrides.
func (s Admin) SetFeeds(ctx context.Context, choice FeedChoice, edit FeedEdit, reason string) ([]FeedState, error) {
	if err := edit.check(); err != nil {
		return nil, err
	}
	return s.editFeeds(ctx, choice, model.Change{Action: "feed set", Detail: edit.String(), Reason: reason}, edit.apply)
}

// MoveFeed reads a feed at another address, keeping its items and history.
func (s Admin) MoveFeed(ctx context.Context, typed, typedTarget, reason string) ([]FeedState, error) {
	target, err := address.Parse(typedTarget)
	if err != nil {
		return nil, asInvalid(err)
	}
	change := model.Change{Action: "feed move", Detail: "from " + typed, Reason: reason}
	feeds, err := s.saveFeeds(ctx, FeedChoice{URLs: []string{typed}}, change, func(ctx context.Context, f *model.Feed) error {
		other, err := s.store.FeedByURL(ctx, target.String())
		if err == nil && other.ID != f.ID {
			return invalid("%s is already read as a feed of its own: remove one of the two", target)
		} else if err != nil && !errors.Is(err, model.ErrNotFound) {
			return err
		}
		if former, err := url.Parse(f.URL); err == nil && address.Source(former) == f.Source {
			f.Source = address.Source(target)
		}
		f.URL, f.ResumedAt = target.String(), time.Now()
		return s.store.MoveFeeds(ctx, *f)
	})
	if err != nil {
		return nil, err
	}
	return s.tellAndShow(ctx, feeds)
}

// Removal names what was removed.
type Removal struct {
	URL string
	// OnlyHomePage is set if the address was one to discover from, and no feed.
	OnlyHomePage bool
}

// RemoveFeed stops reading a feed, or discovering from a home page. Its mentions stay.
func (s Admin) RemoveFeed(ctx context.Context, typed, reason string) (removal Removal, err error) {
	u, err := address.Parse(typed)
	if err != nil {
		return removal, asInvalid(err)
	}
	var feeds []model.Feed
	err = s.edit(ctx, store.FeedsTurn, func(ctx context.Context) ([]model.Change, error) {
		wasHomePage, err := s.store.RemoveHomePage(ctx, u.String())
		if err != nil {
			return nil, err
		}
		f, err := s.Feed(ctx, typed)
		switch {
		case wasHomePage && errors.Is(err, model.ErrNotFound):
			removal = Removal{URL: u.String(), OnlyHomePage: true}
		case err != nil:
			return nil, err
		default:
			f.Removed = true
			removal.URL, feeds = f.URL, []model.Feed{f}
		}
		return []model.Change{{Action: "feed remove", Subject: removal.URL, Reason: reason}}, s.store.SaveFeeds(ctx, feeds...)
	})
	if err != nil {
		return removal, err
	}
	return removal, s.tell(ctx, feeds)
}
