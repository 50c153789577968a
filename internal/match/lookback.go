package match

import (
	"context"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/concern"
	"medya/internal/match/watch"
	"medya/internal/mirror"
)

// lookBack shares no lock and no connection with the polls. Where both make one mention, the rows are alike.
type lookBack struct {
	db       *db.DB
	mirror   *mirror.Mirror
	index    *watch.Index
	watches  map[uint64]mirror.Watch
	ids      []uint64
	since    time.Time
	progress func(items int)
}

// LookBack runs watches over the held items first seen since a time, keeps those that match, and returns
// the number of mentions made. With rematch it first ends the mentions that their items no longer bear out.
func (in *Ingester) LookBack(ctx context.Context, watches []customer.Watch, since time.Time, rematch bool, progress func(items int)) (made int, err error) {
	places := in.singleLookBacks
	if len(watches) > 1 {
		places = in.importLookBacks
	}
	if err := places.Acquire(ctx, 1); err != nil {
		return 0, err
	}
	defer places.Release(1)
	l := lookBack{
		db: in.db.WithPool(db.LookBacks), mirror: in.mirror,
		index: watch.NewIndex(), watches: map[uint64]mirror.Watch{}, since: since, progress: progress,
	}
	for _, w := range watches {
		query, err := watch.ParseStored(w.Query)
		if err != nil {
			return 0, err
		}
		l.index.Set(w.ID, query)
		l.watches[w.ID], l.ids = mirror.Describe(w), append(l.ids, w.ID)
	}
	if err := in.mirror.Refresh(ctx); err != nil || l.ids == nil {
		return 0, err
	}
	if rematch {
		mentioned, err := customer.ReadMentionedArticles(ctx, l.db, l.ids)
		if err == nil {
			err = l.pass(ctx, func(c candidate) bool { return mentioned[c.text.Article] }, func(b *mentionSet, c candidate) { b.rematch(c, l.ids) })
		}
		if err != nil {
			return 0, err
		}
	}
	err = l.pass(ctx, func(c candidate) bool { return len(c.hits) > 0 }, func(b *mentionSet, c candidate) {
		// The copy keeps its version, so an update that came meanwhile outranks it.
		c.text.StoredAt = b.now
		b.findings.Kept = append(b.findings.Kept, c.text)
		made += b.enter(c)
	})
	return made, err
}

func (l lookBack) pass(ctx context.Context, wanted func(candidate) bool, decide func(*mentionSet, candidate)) error {
	var batch []candidate
	batchHits := 0
	flush := func() error {
		slices.SortFunc(batch, func(a, b candidate) int { return a.text.FirstSeen.Compare(b.text.FirstSeen) })
		b := newMentionSet(l.mirror, func(id uint64) mirror.Watch { return l.watches[id] })
		if err := b.read(ctx, l.db, batch, l.ids); err != nil {
			return err
		}
		for _, c := range batch {
			c.concerns = concern.Read(c.text.Title, c.text.Summary)
			decide(b, c)
		}
		batch, batchHits = nil, 0
		return b.save(ctx, l.db)
	}
	labels, err := coverage.ReadLabels(ctx, l.db, l.index.AsksForPlaces() || l.mirror.HasRules())
	if err != nil {
		return err
	}
	items := 0
	err = coverage.EachText(ctx, l.db, coverage.TextFilter{Since: l.since}, func(text coverage.Text) error {
		items++
		if items%10_000 == 0 {
			l.progress(items)
		}
		hits := slices.DeleteFunc(l.index.Match(labels.Matchable(text)), func(hit watch.Hit) bool { return !l.mirror.Covers(l.watches[hit.ID], text.FeedID) })
		if c := (candidate{text: text, hits: hits, tags: labels.Tags[text.FeedID]}); wanted(c) {
			batch, batchHits = append(batch, c), batchHits+len(hits)
		}
		if len(batch) < stepItems && batchHits < stepHits {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}
