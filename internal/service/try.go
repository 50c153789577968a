package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
)

const (
	// TryPeriod is how far back a query is tried, if the retention allows.
	TryPeriod  = 72 * time.Hour
	tryTimeout = 20 * time.Second
	// A query with Plenty of articles in the first look is plainly broad, and counting the rest would only make its author wait.
	firstLook = 6 * time.Hour
	Plenty    = 2000
	// previewExamples is how many articles the preview of an edit shows of those that it would add.
	previewExamples = 10
)

// Trial is what a query finds in the recent items.
type Trial struct {
	Articles, Outlets int
	// Latest has the newest first.
	Latest []model.Mention
	// CountedFor is set when the counts are for less than the TryPeriod.
	CountedFor time.Duration
	// CutShort is set when there was not time to search everything.
	CutShort bool
	Doubt    watch.Doubt
	Tuning   Tuning
}

// TryQuery stores nothing. It counts each article once, and keeps only the latest few however many match.
func (s Analyst) TryQuery(ctx context.Context, query string, keep int) (Trial, error) {
	parsed, err := watch.Parse(query)
	if err != nil {
		return Trial{}, err
	}
	limited, stop, err := s.beginTrying(ctx)
	if err != nil {
		return Trial{}, err
	}
	defer stop()

	known, err := s.store.Outlets(ctx)
	if err != nil {
		return Trial{}, err
	}
	hits := tally{Trial: Trial{Doubt: parsed.Doubt}, keep: keep, known: known, articles: map[uint64]bool{}, outlets: map[string]bool{}}
	now := time.Now()
	border := now.Add(-firstLook)
	err = match.Find(limited, s.store, query, model.TextFilter{Since: border, RecentOnly: true}, hits.add)
	if err == nil && hits.Articles >= Plenty {
		hits.CountedFor = firstLook
	} else if err == nil {
		err = match.Find(limited, s.store, query, model.TextFilter{Since: now.Add(-TryPeriod), Before: border, RecentOnly: true}, hits.add)
	}
	hits.keepLatest()
	hits.CutShort = limited.Err() != nil
	if hits.CutShort {
		err = ctx.Err()
	}
	if err != nil {
		return hits.Trial, err
	}
	hits.Tuning = tune(parsed, hits.examined)
	labels, err := s.store.OutletLabels(ctx)
	if err != nil {
		return hits.Trial, err
	}
	for i, m := range hits.Latest {
		hits.Latest[i].OutletName = labels.Of(m.Outlet)
	}
	return hits.Trial, nil
}

// beginTrying waits for a place among the queries being tried, and gives a context that ends when its time is up.
func (s Analyst) beginTrying(ctx context.Context) (limited context.Context, stop func(), err error) {
	select {
	case s.trying <- struct{}{}:
	case <-ctx.Done():
		return nil, nil, ctx.Err()
	}
	// A deadline would reach ClickHouse as a time limit, whose error could not be told from others.
	limited, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(tryTimeout, cancel)
	return limited, func() { timer.Stop(); cancel(); <-s.trying }, nil
}

// Gaining is what an edit of a watch would add from the recent items.
type Gaining struct {
	Articles int
	Examples []model.Text
	CutShort bool
}

// PreviewGain changes nothing.
func (s Analyst) PreviewGain(ctx context.Context, w model.Watch, edit WatchEdit) (gaining Gaining, err error) {
	if err := edit.apply(&w); err != nil {
		return gaining, err
	}
	met, metErr := s.store.MentionedArticles(ctx, []uint64{w.ID})
	follows, followsErr := s.store.Followers(ctx, w.CustomerID)
	if err := cmp.Or(metErr, followsErr); err != nil {
		return gaining, err
	}
	limited, stop, err := s.beginTrying(ctx)
	if err != nil {
		return gaining, err
	}
	defer stop()
	err = match.Find(limited, s.store, w.Query, model.TextFilter{RecentOnly: true}, func(found match.Found) {
		if met[found.Article] || w.FollowedOnly && !slices.ContainsFunc(follows, func(f model.Follower) bool { return f.FeedID == found.FeedID }) {
			return
		}
		met[found.Article] = true
		gaining.Articles++
		if len(gaining.Examples) < previewExamples {
			gaining.Examples = append(gaining.Examples, found.Text)
		}
	})
	if gaining.CutShort = limited.Err() != nil; gaining.CutShort {
		err = ctx.Err()
	}
	return gaining, err
}

// tally makes a Trial of hits as they come.
type tally struct {
	Trial
	keep     int
	known    model.Outlets
	articles map[uint64]bool
	outlets  map[string]bool
	// examined has the first Plenty of the articles, for the Tuning.
	examined []watch.Text
}

func (t *tally) add(found match.Found) {
	text, hit := found.Text, found.Hit
	if t.articles[text.Article] {
		return
	}
	if len(t.examined) < Plenty {
		t.examined = append(t.examined, found.Matchable)
	}
	outlet := t.known.Of(text.Outlet).Domain
	t.articles[text.Article], t.outlets[outlet] = true, true
	t.Articles, t.Outlets = len(t.articles), len(t.outlets)
	t.Latest = append(t.Latest, model.Mention{
		Source: text.Source, Outlet: outlet, Title: text.Title, Link: text.Link, Published: text.Published, FirstSeen: text.FirstSeen, Words: hit.Words,
	})
	if len(t.Latest) > 10*t.keep {
		t.keepLatest()
	}
}

func (t *tally) keepLatest() {
	slices.SortFunc(t.Latest, func(a, b model.Mention) int {
		return cmp.Or(b.FirstSeen.Compare(a.FirstSeen), cmp.Compare(a.Link, b.Link))
	})
	t.Latest = t.Latest[:min(len(t.Latest), t.keep)]
}
