package coverage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/customer"
	"medya/internal/match/watch"
	"medya/internal/source"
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
	Latest []Mention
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

	known, err := source.ReadOutlets(ctx, s.db)
	if err != nil {
		return Trial{}, err
	}
	hits := tally{Trial: Trial{Doubt: parsed.Doubt}, keep: keep, known: known, articles: map[uint64]bool{}, outlets: map[string]bool{}}
	now := time.Now()
	border := now.Add(-firstLook)
	err = Find(limited, s.db, query, TextFilter{Since: border, RecentOnly: true}, hits.add)
	if err == nil && hits.Articles >= Plenty {
		hits.CountedFor = firstLook
	} else if err == nil {
		err = Find(limited, s.db, query, TextFilter{Since: now.Add(-TryPeriod), Before: border, RecentOnly: true}, hits.add)
	}
	hits.finish()
	hits.CutShort = limited.Err() != nil
	if hits.CutShort {
		err = ctx.Err()
	}
	if err != nil {
		return hits.Trial, err
	}
	hits.Tuning = tune(parsed, hits.examined)
	labels, err := source.ReadOutletLabels(ctx, s.db)
	if err != nil {
		return hits.Trial, err
	}
	for i, m := range hits.Latest {
		hits.Latest[i].OutletName = labels.Of(m.Outlet)
	}
	return hits.Trial, nil
}

// TryQueries gives each of some queries its Articles and its Latest, in one reading of the recent items.
func (s Analyst) TryQueries(ctx context.Context, queries []string, keep int) ([]Trial, error) {
	index, tallies := watch.NewIndex(), make([]tally, len(queries))
	for i, query := range queries {
		parsed, err := watch.Parse(query)
		if err != nil {
			return nil, err
		}
		index.Set(uint64(i), parsed)
		tallies[i] = tally{keep: keep, articles: map[uint64]bool{}, outlets: map[string]bool{}}
	}
	labels, err := ReadLabels(ctx, s.db, index.AsksForPlaces())
	if err != nil {
		return nil, err
	}
	limited, stop, err := s.beginTrying(ctx)
	if err != nil {
		return nil, err
	}
	defer stop()
	err = EachText(limited, s.db, TextFilter{RecentOnly: true}, func(text Text) error {
		for _, hit := range index.Match(labels.Matchable(text)) {
			tallies[hit.ID].add(Found{Text: text, Hit: hit})
		}
		return nil
	})
	trials := make([]Trial, len(tallies))
	for i := range tallies {
		tallies[i].finish()
		trials[i] = tallies[i].Trial
		if trials[i].CutShort = limited.Err() != nil; trials[i].CutShort {
			err = ctx.Err()
		}
	}
	return trials, err
}

// beginTrying waits for a place among the queries being tried, and gives a context that ends when its time is up.
func (s Analyst) beginTrying(ctx context.Context) (limited context.Context, stop func(), err error) {
	leave, err := s.caller.AdmitTrial(ctx)
	if err != nil {
		return nil, nil, err
	}
	// A deadline would reach ClickHouse as a time limit, whose error could not be told from others.
	limited, cancel := context.WithCancel(ctx)
	timer := time.AfterFunc(tryTimeout, cancel)
	return limited, func() { timer.Stop(); cancel(); leave() }, nil
}

// Gaining is what an edit of a watch would add from the recent items.
type Gaining struct {
	Articles int
	Examples []Text
	CutShort bool
}

// PreviewGain changes nothing.
func (s Analyst) PreviewGain(ctx context.Context, w customer.Watch, edit customer.WatchEdit) (gaining Gaining, err error) {
	if err := edit.Apply(&w); err != nil {
		return gaining, err
	}
	met, metErr := customer.ReadMentionedArticles(ctx, s.db, []uint64{w.ID})
	follows, followsErr := customer.ReadFollowers(ctx, s.db, w.CustomerID)
	if err := cmp.Or(metErr, followsErr); err != nil {
		return gaining, err
	}
	limited, stop, err := s.beginTrying(ctx)
	if err != nil {
		return gaining, err
	}
	defer stop()
	err = Find(limited, s.db, w.Query, TextFilter{RecentOnly: true}, func(found Found) {
		if met[found.Article] || w.FollowedOnly && !slices.ContainsFunc(follows, func(f customer.Follower) bool { return f.FeedID == found.FeedID }) {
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
	known    source.Outlets
	articles map[uint64]bool
	outlets  map[string]bool
	// examined has the first Plenty of the articles, for the Tuning.
	examined []watch.Text
	// latest has at least the newest that are to be kept.
	latest []Found
}

func (t *tally) add(found Found) {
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
	if t.latest = append(t.latest, Found{Text: text, Hit: hit}); len(t.latest) > 10*t.keep {
		t.keepLatest()
	}
}

func (t *tally) keepLatest() {
	slices.SortFunc(t.latest, func(a, b Found) int { return cmp.Or(b.FirstSeen.Compare(a.FirstSeen), cmp.Compare(a.Link, b.Link)) })
	t.latest = t.latest[:min(len(t.latest), t.keep)]
}

// finish fills in the Latest.
func (t *tally) finish() {
	t.keepLatest()
	for _, found := range t.latest {
		t.Latest = append(t.Latest, Mention{
			Source: found.Source, Outlet: t.known.Of(found.Outlet).Domain, Title: found.Title, Link: found.Link, Published: found.Published,
			FirstSeen: found.FirstSeen, Words: found.Hit.Words, InHeadline: hasAnyIn(found.Title, found.Hit.Words), Excerpt: excerptOf(found.Text, found.Hit.Words),
		})
	}
}

// Dropping is what a rematch would do.
type Dropping struct {
	// Items are those whose mentions it drops, the newest first, and Of counts all of the watch's.
	Items []Text
	Of    int
}

// PreviewRematch changes nothing.
func (s Analyst) PreviewRematch(ctx context.Context, w customer.Watch, edit customer.WatchEdit) (dropping Dropping, err error) {
	if err := edit.Apply(&w); err != nil {
		return dropping, err
	}
	mentioned, err := customer.ReadMentionedArticles(ctx, s.db, []uint64{w.ID})
	if err != nil {
		return dropping, err
	}
	dropping.Of = len(mentioned)
	err = NoLongerMatched(ctx, s.db, w, func(text Text) { dropping.Items = append(dropping.Items, text.Listed()) })
	slices.SortFunc(dropping.Items, NewestFirst)
	return dropping, err
}
