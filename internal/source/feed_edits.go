package source

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/caller"
	"medya/internal/crawl/schedule"
	"medya/internal/db"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/temporal"
	"medya/internal/words"
)

// FeedChoice picks feeds either by their addresses, or by a tag and whether they are stopped.
type FeedChoice struct {
	URLs    []string
	Tag     string
	Stopped bool
}

// ChooseFeeds returns the feeds that an edit names.
func (s Admin) ChooseFeeds(ctx context.Context, choice FeedChoice) (feeds []Feed, err error) {
	filter := FeedFilter{Tag: choice.Tag}
	if choice.Stopped {
		filter.State = string(model.Stopped)
	}
	if filtered := choice.Tag != "" || choice.Stopped; filtered == (len(choice.URLs) > 0) {
		return nil, caller.Invalid("name the feeds either by their addresses or with a flag; --help has examples")
	} else if filtered {
		return ReadFeeds(ctx, s.db, filter)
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
	FeedView
	// BoostUntil is zero for a feed that no operator has boosted.
	BoostUntil time.Time `json:"boost_until,omitzero"`
}

// saveFeeds reads and changes the chosen feeds under one lock, so that no edit made at the same moment is lost.
func (s Admin) saveFeeds(ctx context.Context, choice FeedChoice, change caller.Change, edit func(context.Context, *Feed) error) (feeds []Feed, err error) {
	err = s.caller.Edit(ctx, db.FeedsLock, func(ctx context.Context) (changes []caller.Change, _ error) {
		feeds, err = s.ChooseFeeds(ctx, choice)
		if err != nil {
			return nil, err
		}
		for i := range feeds {
			if err := edit(ctx, &feeds[i]); err != nil {
				return nil, err
			}
			change.Subject = words.Verbatim(feeds[i].URL)
			changes = append(changes, change)
		}
		return changes, SaveFeeds(ctx, s.db, feeds...)
	})
	return feeds, err
}

func (s Admin) editFeeds(ctx context.Context, choice FeedChoice, change caller.Change, edit func(*Feed)) ([]FeedState, error) {
	feeds, err := s.saveFeeds(ctx, choice, change, func(_ context.Context, f *Feed) error { edit(f); return nil })
	if err != nil {
		return nil, err
	}
	return s.TellAndShow(ctx, feeds)
}

// TellAndShow tells the feeds' workflows of an edit, and returns their states after it.
func (s Admin) TellAndShow(ctx context.Context, feeds []Feed) (states []FeedState, err error) {
	if err := s.TellWorkflows(ctx, feeds); err != nil || len(feeds) == 0 {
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
	views, err := readFeedViews(ctx, s.db, FeedFilter{IDs: ids})
	for _, view := range views {
		states = append(states, FeedState{view, boosts[view.ID]})
	}
	return states, err
}

// TellWorkflows returns once the feeds' workflows have read their settings again. With no worker they do when there is one.
func (s Admin) TellWorkflows(ctx context.Context, feeds []Feed) error {
	// A workflow's answer waits for batches of reads and writes, so many must be asked at once.
	const atOnce = 50
	done := s.caller.CountProgress("Telling the feeds' workflows", len(feeds))
	tellAll := func(ctx context.Context, tellOne func(context.Context, model.FeedWorkflow) error) error {
		telling, ctx := errgroup.WithContext(ctx)
		telling.SetLimit(atOnce)
		for _, f := range feeds {
			telling.Go(func() error { return tellOne(ctx, f.Workflow()) })
		}
		return telling.Wait()
	}
	err := s.caller.Await(ctx, "Waiting for the feeds' workflows", func(ctx context.Context) error {
		return tellAll(ctx, func(ctx context.Context, f model.FeedWorkflow) error {
			_, err := s.caller.Temporal.AskFeed(ctx, f, false)
			if err == nil {
				done(1)
			}
			return err
		})
	})
	if errors.Is(err, caller.ErrNoWorker) {
		err = tellAll(ctx, func(ctx context.Context, f model.FeedWorkflow) error {
			return s.caller.Temporal.SignalFeed(ctx, f, temporal.SignalRefresh)
		})
	}
	if err != nil {
		return fmt.Errorf("the change is saved, but not every feed's workflow has taken it up yet: %w", err)
	}
	return nil
}

// PauseFeeds stops polling feeds until they are resumed.
func (s Admin) PauseFeeds(ctx context.Context, choice FeedChoice, reason string) ([]FeedState, error) {
	return s.editFeeds(ctx, choice, caller.Change{Action: "feed pause", Reason: words.Verbatim(reason)}, func(f *Feed) { f.Paused = true })
}

// ResumeFeeds polls paused, stopped or disallowed feeds again, starting now.
func (s Admin) ResumeFeeds(ctx context.Context, choice FeedChoice, reason string) ([]FeedState, error) {
	return s.editFeeds(ctx, choice, caller.Change{Action: "feed resume", Reason: words.Verbatim(reason)},
		func(f *Feed) { f.Paused, f.ResumedAt = false, time.Now() })
}

// BoostFeeds polls feeds at the shortest interval for a time. 0 ends a boost.
func (s Admin) BoostFeeds(ctx context.Context, choice FeedChoice, span time.Duration, reason string) ([]FeedState, error) {
	if span > 7*24*time.Hour {
		return nil, caller.Invalid("a boost lasts at most 7d")
	}
	change := caller.Change{Action: "feed boost", Detail: words.New("%s", words.Roughly(span)), Reason: words.Verbatim(reason)}
	return s.editFeeds(ctx, choice, change, func(f *Feed) { f.BoostUntil = time.Now().Add(span) })
}

// FeedEdit names what to change. A nil field stays, and an empty Charset, Timezone or Schedule ends that override.
type FeedEdit struct {
	Name, Schedule, Charset, Timezone *string
	// Tags replaces the tags. AddTags and RemoveTags leave the others.
	Tags                *[]string
	AddTags, RemoveTags []string
}

// message is for the log of changes, whose English has the flags.
func (e FeedEdit) message() words.Message {
	var parts []words.Message
	add := func(text words.Text, value words.Message) { parts = append(parts, words.New(text, value)) }
	addText := func(text words.Text, value *string) {
		if value != nil {
			add(text, words.Verbatim(strconv.Quote(*value)))
		}
	}
	if len(e.AddTags) > 0 {
		add("--add-tag %s", words.Quoted(e.AddTags))
	}
	addText("--charset %s", e.Charset)
	addText("--name %s", e.Name)
	if len(e.RemoveTags) > 0 {
		add("--remove-tag %s", words.Quoted(e.RemoveTags))
	}
	if e.Schedule != nil {
		names := map[string]words.Text{"": "the usual one", schedule.News: "by its pace of news", schedule.Audience: "by its followers"}
		add("--schedule %s", words.New("%s", names[*e.Schedule]).WithEnglish(strconv.Quote(*e.Schedule)))
	}
	if e.Tags != nil {
		add("--tags %s", words.Quoted(*e.Tags))
	}
	addText("--timezone %s", e.Timezone)
	return words.Join("%s %s", parts...)
}

func (e FeedEdit) check() error {
	if err := caller.CheckTagLists(e.Tags, e.AddTags, e.RemoveTags); err != nil {
		return err
	}
	var to Feed
	e.apply(&to)
	switch {
	case e.message().IsZero():
		return caller.Invalid("there is nothing to set: give --name, --add-tag, --remove-tag, --tags, --schedule, --charset or --timezone (--tag only picks feeds)")
	case to.Charset != "" && feed.CharsetName(to.Charset) == feed.UnknownCharset:
		return caller.Invalid("%q is not a charset such as utf-8 or windows-1254", to.Charset)
	case len(model.WithoutTags(e.AddTags, e.RemoveTags)) < len(e.AddTags):
		return caller.Invalid("a tag cannot be both added and removed")
	case to.Timezone != "":
		_, err := model.ParseZone(to.Timezone)
		return caller.AsInvalid(err)
	}
	return nil
}

func (e FeedEdit) apply(f *Feed) {
	caller.SetIfGiven(&f.Name, e.Name)
	caller.SetIfGiven(&f.Schedule, e.Schedule)
	caller.SetIfGiven(&f.Charset, e.Charset)
	caller.SetIfGiven(&f.Timezone, e.Timezone)
	caller.SetIfGiven(&f.Tags, e.Tags)
	f.Tags = model.WithoutTags(model.Tags(slices.Concat(f.Tags, e.AddTags)), e.RemoveTags)
}

// SetFeeds changes feeds' labels and overrides.
func (s Admin) SetFeeds(ctx context.Context, choice FeedChoice, edit FeedEdit, reason string) ([]FeedState, error) {
	if err := edit.check(); err != nil {
		return nil, err
	}
	return s.editFeeds(ctx, choice, caller.Change{Action: "feed set", Detail: edit.message(), Reason: words.Verbatim(reason)}, edit.apply)
}

// MoveFeed reads a feed at another address, keeping its items and history.
func (s Admin) MoveFeed(ctx context.Context, typed, typedTarget, reason string) ([]FeedState, error) {
	target, err := address.Parse(typedTarget)
	if err != nil {
		return nil, caller.AsInvalid(err)
	}
	change := caller.Change{Action: "feed move", Detail: words.New("from %s", typed), Reason: words.Verbatim(reason)}
	feeds, err := s.saveFeeds(ctx, FeedChoice{URLs: []string{typed}}, change, func(ctx context.Context, f *Feed) error {
		other, err := ReadFeedByURL(ctx, s.db, target.String())
		if err == nil && other.ID != f.ID {
			return caller.Invalid("%s is already read as a feed of its own: remove one of the two", target)
		} else if err != nil && !errors.Is(err, model.ErrNotFound) {
			return err
		}
		if former, err := url.Parse(f.URL); err == nil && address.Source(former) == f.Source {
			f.Source = address.Source(target)
		}
		f.URL, f.ResumedAt = target.String(), time.Now()
		return MoveFeeds(ctx, s.db, *f)
	})
	if err != nil {
		return nil, err
	}
	return s.TellAndShow(ctx, feeds)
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
		return removal, caller.AsInvalid(err)
	}
	var feeds []Feed
	err = s.caller.Edit(ctx, db.FeedsLock, func(ctx context.Context) ([]caller.Change, error) {
		wasHomePage, err := removeHomePage(ctx, s.db, u.String())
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
			removal.URL, feeds = f.URL, []Feed{f}
		}
		return []caller.Change{{Action: "feed remove", Subject: words.Verbatim(removal.URL), Reason: words.Verbatim(reason)}}, SaveFeeds(ctx, s.db, feeds...)
	})
	if err != nil {
		return removal, err
	}
	return removal, s.TellWorkflows(ctx, feeds)
}
