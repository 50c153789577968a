// Package ingest stores what a feed lists and the mentions in it. Every write may be repeated, and they
// come in an order that loses nothing to a crash: takedowns, text, mentions, and last the seen records.
package ingest

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"medya/internal/address"
	"medya/internal/batch"
	"medya/internal/catalog"
	"medya/internal/feed"
	"medya/internal/store"
	"medya/internal/watch"
)

// Tally counts what a listing changed.
type Tally struct {
	New, Updated, Removed, Mentions int
	// Pushed counts the items known already that were first seen after the last poll.
	Pushed int
}

// Ingester is safe for concurrent use.
type Ingester struct {
	store     *store.Store
	catalog   *catalog.Catalog
	retention store.Retention
	// stored is told the sum of each batch, once it is on disk.
	stored  func(Tally)
	batcher *batch.Batcher[*job]
	// deciding keeps two batches from each making the first mention of one article.
	deciding sync.Mutex
}

type job struct {
	listing  feed.Listing
	lastPoll time.Time
	tally    Tally
}

// candidate is a created or updated item, with the watches that it matches.
type candidate struct {
	text  store.Text
	hits  []watch.Hit
	isNew bool
	tally *Tally
}

// New makes an Ingester.
func New(s *store.Store, c *catalog.Catalog, retention store.Retention, stored func(Tally)) *Ingester {
	in := &Ingester{store: s, catalog: c, retention: retention, stored: stored}
	in.batcher = batch.New(400*time.Millisecond, in.run)
	return in
}

// Ingest returns once the listing's changes are on disk.
func (in *Ingester) Ingest(listing feed.Listing, lastPoll time.Time) (Tally, error) {
	j := &job{listing: listing, lastPoll: lastPoll}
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
		for _, record := range known[id] {
			if record.FirstSeen.After(j.lastPoll) {
				j.tally.Pushed++
			}
		}
		for _, change := range feed.Reconcile(j.listing, withChanges(known[id], records[id]), now) {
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
				candidates = append(candidates, candidate{text, in.catalog.Match(Matchable(text), id), change.Event == feed.Created, &j.tally})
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
	var sum Tally
	for _, j := range jobs {
		sum.Mentions, sum.Removed = sum.Mentions+j.tally.Mentions, sum.Removed+j.tally.Removed
	}
	in.stored(sum)
	return in.store.SaveRecords(ctx, records)
}

// withChanges is for a push and a poll of one feed that fall into the same batch.
func withChanges(known, changed []feed.Record) []feed.Record {
	if len(changed) == 0 {
		return known
	}
	byKey := map[uint64]feed.Record{}
	for _, record := range slices.Concat(known, changed) {
		byKey[record.Key] = record
	}
	return slices.Collect(maps.Values(byKey))
}

func textOf(listing feed.Listing, change feed.Change, now time.Time) store.Text {
	item, record := change.Item, change.After
	text := store.Text{
		FeedID: listing.FeedID, ItemKey: record.Key, Article: record.Article, LinkKey: address.LinkKey(item.Link), Source: listing.Source,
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
	var keys, updated []uint64
	for _, c := range candidates {
		keys = append(keys, c.text.Article, c.text.LinkKey)
		if !c.isNew {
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
	book, err := in.openBook(ctx, candidates, in.catalog.Watch)
	if err != nil {
		return err
	}
	findings := &book.findings
	for _, c := range candidates {
		age := now.Sub(c.text.FirstSeen)
		if withdrawn[c.text.Article] || withdrawn[c.text.LinkKey] || age >= in.retention.Matched {
			continue
		}
		if c.isNew {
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
	return in.store.SaveFindings(ctx, *findings)
}
