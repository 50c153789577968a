// Package ingest stores what a feed lists and the mentions in it. Every write may be repeated, and they
// come in an order that loses nothing to a crash: takedowns, text, mentions, and last the seen records.
package ingest

import (
	"context"
	"sync"
	"time"

	"medya/internal/batch"
	"medya/internal/catalog"
	"medya/internal/feed"
	"medya/internal/store"
	"medya/internal/watch"
)

// Tally counts what a listing changed.
type Tally struct {
	New, Updated, Removed, Mentions int
}

// Ingester is safe for concurrent use, but a feed's listings must come one at a time.
type Ingester struct {
	store     *store.Store
	catalog   *catalog.Catalog
	retention store.Retention
	batcher   *batch.Batcher[*job]
	// deciding keeps two batches from each making the first mention of one article.
	deciding sync.Mutex
}

type job struct {
	listing feed.Listing
	tally   Tally
}

// candidate is a created or updated item, with the watches that it matches.
type candidate struct {
	text  store.Text
	hits  []watch.Hit
	event feed.Event
	tally *Tally
}

// New makes an Ingester.
func New(s *store.Store, c *catalog.Catalog, retention store.Retention) *Ingester {
	in := &Ingester{store: s, catalog: c, retention: retention}
	in.batcher = batch.New(200*time.Millisecond, in.run)
	return in
}

// Ingest returns once the listing's changes are on disk.
func (in *Ingester) Ingest(listing feed.Listing) (Tally, error) {
	j := &job{listing: listing}
	err := in.batcher.Do(j)
	return j.tally, err
}

func (in *Ingester) run(ctx context.Context, jobs []*job) error {
	var feedIDs []uint64
	for _, j := range jobs {
		feedIDs = append(feedIDs, j.listing.FeedID)
	}
	known, err := in.store.Records(ctx, feedIDs)
	if err != nil {
		return err
	}
	if err := in.catalog.Refresh(ctx); err != nil {
		return err
	}
	now := time.Now().UTC().Truncate(time.Millisecond)
	records := map[uint64][]feed.Record{}
	var takedowns []store.Takedown
	var candidates []candidate
	for _, j := range jobs {
		id := j.listing.FeedID
		for _, change := range feed.Reconcile(j.listing, known[id], now) {
			record := change.After
			if record != change.Before {
				records[id] = append(records[id], record)
			}
			if change.Event != feed.Skipped && !record.Expires.Equal(change.Before.Expires) {
				takedowns = append(takedowns, store.Takedown{
					Article: record.Article, FeedID: id, ItemKey: record.Key,
					At: record.Expires, Lifted: record.Expires.IsZero(), Version: record.Version,
				})
			}
			switch change.Event {
			case feed.TakenDown:
				j.tally.Removed++
			case feed.Created, feed.Updated:
				text := textOf(j.listing, change, now)
				candidates = append(candidates, candidate{text, in.catalog.Match(Matchable(text)), change.Event, &j.tally})
			case feed.Skipped, feed.Unlisted:
			}
		}
	}
	if err := in.store.SaveTakedowns(ctx, takedowns); err != nil {
		return err
	}
	if err := in.storeCandidates(ctx, candidates, now); err != nil {
		return err
	}
	return in.store.SaveRecords(ctx, records)
}

func textOf(listing feed.Listing, change feed.Change, now time.Time) store.Text {
	item, record := change.Item, change.After
	text := store.Text{
		FeedID: listing.FeedID, ItemKey: record.Key, Article: record.Article, LinkKey: record.LinkKey, Source: listing.Source,
		Title: item.Title, Summary: item.Summary, Link: item.Link, Image: item.Image,
		FirstSeen: record.FirstSeen, Revised: change.Event == feed.Updated, StoredAt: now, Version: record.Version,
	}
	if !item.Published.IsZero() {
		text.Published = &item.Published
	}
	return text
}

// Matchable is the part of an item that watches see.
func Matchable(text store.Text) watch.Text {
	return watch.Text{Title: text.Title, Summary: text.Summary, Link: text.Link, Source: text.Source}
}

func (in *Ingester) storeCandidates(ctx context.Context, candidates []candidate, now time.Time) error {
	var keys, mentioned, updated []uint64
	for _, c := range candidates {
		keys = append(keys, c.text.Article, c.text.LinkKey)
		if len(c.hits) > 0 || c.event == feed.Updated {
			mentioned = append(mentioned, c.text.Article)
		}
		if c.event == feed.Updated {
			updated = append(updated, c.text.Article)
		}
	}
	withdrawn, err := in.store.Withdrawn(ctx, keys)
	if err != nil {
		return err
	}
	in.deciding.Lock()
	defer in.deciding.Unlock()
	kept, err := in.store.KeptArticles(ctx, updated)
	if err != nil {
		return err
	}
	book, err := in.openBook(ctx, mentioned, now)
	if err != nil {
		return err
	}
	var findings store.Findings
	for _, c := range candidates {
		age := now.Sub(c.text.FirstSeen)
		if withdrawn[c.text.Article] || withdrawn[c.text.LinkKey] || age >= in.retention.Matched {
			continue
		}
		if c.event == feed.Created {
			c.tally.New++
		} else {
			c.tally.Updated++
		}
		if age < in.retention.Visible() {
			findings.Recent = append(findings.Recent, c.text)
		}
		if len(c.hits) > 0 || kept[c.text.Article] {
			findings.Kept = append(findings.Kept, c.text)
		}
		c.tally.Mentions += book.enter(c.text, c.hits)
		book.revise(c.text, c.hits)
	}
	findings.Matches = book.changed
	return in.store.SaveFindings(ctx, findings)
}
