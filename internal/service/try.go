package service

import (
	"cmp"
	"context"
	"maps"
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
	select {
	case s.trying <- struct{}{}:
		defer func() { <-s.trying }()
	case <-ctx.Done():
		return Trial{}, ctx.Err()
	}
	// A deadline would reach ClickHouse as a time limit, whose error could not be told from others.
	limited, stop := context.WithCancel(ctx)
	defer stop()
	defer time.AfterFunc(tryTimeout, stop).Stop()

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
	labels, err := s.store.OutletLabels(ctx, slices.Collect(maps.Keys(hits.outlets)))
	for i, m := range hits.Latest {
		hits.Latest[i].OutletName = cmp.Or(labels[m.Outlet], m.Outlet)
	}
	return hits.Trial, err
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
