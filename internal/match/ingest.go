// Package match stores what a feed lists and the mentions in it. Every write may be repeated, and they
// come in an order that loses nothing to a crash: takedowns, text, mentions, and last the seen records.
package match

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/db/batch"
	"medya/internal/feed"
	"medya/internal/match/concern"
	"medya/internal/match/watch"
	"medya/internal/mirror"
)

// Bounds on what is decided and written at one time.
const (
	// stepItems is also the size from which a listing is stored on its own, beside the batches of ordinary ones.
	stepItems = 4000
	stepHits  = 10_000
	// stepTimeout is for one step of a large listing, however many it takes.
	stepTimeout = 2 * time.Minute
)

// Tally counts what a listing changed.
type Tally struct {
	New, Updated, Removed, Mentions int
	// Pushed counts the items known already that were first seen after the last poll.
	Pushed int
}

// Ingester is safe for concurrent use.
type Ingester struct {
	db     *db.DB
	mirror *mirror.Mirror
	// stored is told the sum of each step, once it is on disk.
	stored func(Tally)
	// express has the listings that bring a mention, so that those wait neither for company nor behind an import.
	batcher, express *batch.Batcher[*job]
	// listed holds, by their feeds' IDs, checksums of the items that were listed last.
	listed sync.Map
	// storingLarge lets one large listing through at a time.
	storingLarge sync.Mutex
	// credited holds the outlets whose names aggregators have given since this worker started.
	credited sync.Map
	// longHistories holds the IDs of the feeds that have been seen to have very many records.
	longHistories sync.Map
	// deciding keeps two polls from each making the first mention of one article.
	deciding sync.Mutex
	// Imports have a place of their own, so that a single new watch never waits for one.
	singleLookBacks, importLookBacks *semaphore.Weighted
}

type job struct {
	listing  feed.Listing
	lastPoll time.Time
	tally    Tally
}

// change is what a job's listing does to one item.
type change struct {
	feed.Change
	job *job
}

// candidate is a created or updated item, with the watches that it matches.
type candidate struct {
	text     coverage.Text
	hits     []watch.Hit
	concerns *concern.Item
	isNew    bool
	tags     []string
	// change is nil in a look back.
	change *change
	// keptOut is set if a standing erasure matches it.
	keptOut bool
}

// New makes an Ingester.
func New(conn *db.DB, c *mirror.Mirror, stored func(Tally)) *Ingester {
	in := &Ingester{
		db: conn, mirror: c, stored: stored,
		singleLookBacks: semaphore.NewWeighted(db.MaxLookBacks - 1), importLookBacks: semaphore.NewWeighted(1),
	}
	newBatcher := func() *batch.Batcher[*job] {
		b := batch.New(400*time.Millisecond, in.run)
		b.Size, b.MaxSize, b.HitsAll = func(j *job) int { return len(j.listing.Items) }, 5*stepItems, db.IsOutage
		return b
	}
	in.batcher, in.express = newBatcher(), newBatcher()
	return in
}

// Ingest returns once the listing's changes are on disk.
func (in *Ingester) Ingest(listing feed.Listing, lastPoll time.Time) (Tally, error) {
	return in.IngestWithin(0, listing, lastPoll)
}

// IngestWithin lets a listing wait some time for others. A batch costs a dozen queries, however small it is.
func (in *Ingester) IngestWithin(patience time.Duration, listing feed.Listing, lastPoll time.Time) (Tally, error) {
	j := &job{listing: listing, lastPoll: lastPoll}
	var err error
	if len(listing.Items) <= stepItems && in.bringsMention(listing, lastPoll) {
		err = in.express.Do(j)
	} else if len(listing.Items) <= stepItems {
		err = in.batcher.DoWithin(patience, j)
	} else {
		in.storingLarge.Lock()
		defer in.storingLarge.Unlock()
		err = batch.CatchPanic(func() error { return in.run(context.Background(), []*job{j}) })
	}
	return j.tally, err
}

func (in *Ingester) run(ctx context.Context, jobs []*job) error {
	changes, err := in.reconcile(ctx, jobs)
	if err != nil {
		return err
	}
	for step := range slices.Chunk(changes, stepItems) {
		if err := in.apply(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

// reconcile lists the changes that must be stored.
func (in *Ingester) reconcile(ctx context.Context, jobs []*job) ([]change, error) {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	known, err := in.recordsFor(ctx, jobs)
	if err != nil {
		return nil, err
	}
	// The time comes after the mirror, so that the text is newer than every watch that sees it.
	if err := in.mirror.Refresh(ctx); err != nil {
		return nil, err
	}
	now := time.Now().UTC().Truncate(time.Millisecond)
	changed := map[uint64][]feed.Record{}
	var changes []change
	for _, j := range jobs {
		id := j.listing.FeedID
		j.tally = Tally{}
		for _, record := range known[id] {
			if record.FirstSeen.After(j.lastPoll) {
				j.tally.Pushed++
			}
		}
		for _, c := range feed.Reconcile(j.listing, withChanges(known[id], changed[id]), now) {
			if c.After != c.Before || c.Event == feed.Updated {
				changed[id], changes = append(changed[id], c.After), append(changes, change{c, j})
			}
		}
	}
	return changes, nil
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

func (in *Ingester) apply(ctx context.Context, changes []change) error {
	ctx, cancel := context.WithTimeout(ctx, stepTimeout)
	defer cancel()
	if err := errors.Join(in.keepFormerArticles(ctx, changes), in.learnOutletNames(ctx, changes)); err != nil {
		return err
	}
	var sum Tally
	var texts []candidate
	for i, c := range changes {
		switch c.Event {
		case feed.TakenDown:
			c.job.tally.Removed++
			sum.Removed++
		case feed.Created, feed.Updated:
			texts = append(texts, candidate{text: textOf(c), isNew: c.Event == feed.Created, tags: c.job.listing.Tags, change: &changes[i]})
		case feed.Skipped, feed.ExpirySet, feed.Unlisted:
		}
	}
	if err := errors.Join(in.keepFormerHeadlines(ctx, texts), in.saveTakedowns(ctx, changes)); err != nil {
		return err
	}
	for len(texts) > 0 {
		matched := in.matchSome(texts)
		made, err := in.storeCandidates(ctx, texts[:matched])
		if err != nil {
			return err
		}
		clear(texts[:matched]) // which frees their hits
		sum.Mentions, texts = sum.Mentions+made, texts[matched:]
	}
	in.stored(sum)
	records := map[uint64][]feed.Record{}
	for _, c := range changes {
		records[c.job.listing.FeedID] = append(records[c.job.listing.FeedID], c.After)
	}
	return SaveRecords(ctx, in.db, records)
}

// matchSome matches the first candidates, until they have enough hits for a step, and returns their number.
func (in *Ingester) matchSome(candidates []candidate) (matched int) {
	for hits := 0; matched < len(candidates) && hits < stepHits; matched++ {
		c := &candidates[matched]
		text := coverage.Matchable(c.text, c.tags, in.mirror.Outlets())
		c.hits, c.keptOut = in.mirror.Match(text, c.text.FeedID), in.mirror.IsErased(text)
		c.concerns = concern.Read(c.text.Title, c.text.Summary)
		hits += len(c.hits)
	}
	return matched
}

func textOf(c change) coverage.Text {
	item, record, listing := c.Item, c.After, c.job.listing
	text := coverage.Text{
		FeedID: listing.FeedID, ItemKey: record.Key, Article: record.Article, LinkKey: coverage.LinkKey(item.Link),
		Source: item.SourceIn(listing.Source), Outlet: item.OutletIn(listing.Source), Relayed: item.Relayed(),
		Title: item.Title, Summary: item.Summary, Link: item.Link, Image: item.Image,
		FirstSeen: record.FirstSeen, Revised: c.Event == feed.Updated, StoredAt: time.Now(), Version: record.Version,
	}
	if record.SharesLink() { // or else what happens to one notice would happen to all
		text.LinkKey = 0
	}
	if !item.Published.IsZero() {
		text.Published = &item.Published
	}
	return text
}

// withdrawalKeys lists the keys under which an item may have been erased or taken down.
func (in *Ingester) withdrawalKeys(c candidate) []uint64 {
	keys := append(feed.ErasureKeys(c.change.job.listing, c.change.Change), c.text.Article)
	if c.text.Relayed {
		keys = append(keys, coverage.HeadlineKey(c.text, in.mirror.Outlets(), 0))
	}
	return keys
}

// storeCandidates returns the number of mentions that it made.
func (in *Ingester) storeCandidates(ctx context.Context, candidates []candidate) (made int, err error) {
	if err := in.compareWithOtherFeeds(ctx, candidates); err != nil {
		return 0, err
	}
	var updated []uint64
	var keptOut coverage.Erasure
	keys := make([][]uint64, len(candidates))
	for i, c := range candidates {
		if c.keptOut { // an earlier version may have been stored, and another feed may list it in other words
			keptOut.Add(c.text)
		}
		keys[i] = in.withdrawalKeys(c)
		if !c.isNew {
			updated = append(updated, c.text.Article)
		}
	}
	if err := coverage.AddCopies(ctx, in.db, &keptOut); err != nil {
		return 0, err
	} else if err := coverage.SaveErasedKeys(ctx, in.db, keptOut.Keys); err != nil {
		return 0, err
	}
	withdrawn, err := coverage.ReadWithdrawn(ctx, in.db, slices.Concat(keys...))
	if err != nil {
		return 0, err
	}
	in.deciding.Lock()
	defer in.deciding.Unlock()
	kept, err := readKeptArticles(ctx, in.db, updated)
	if err != nil {
		return 0, err
	}
	mentionSet := newMentionSet(in.mirror, in.mirror.Watch)
	if err := mentionSet.read(ctx, in.db, candidates, nil); err != nil {
		return 0, err
	}
	findings, retention := &mentionSet.findings, in.mirror.Settings().Retention
	for i, c := range candidates {
		age, tally := mentionSet.now.Sub(c.text.FirstSeen), &c.change.job.tally
		if slices.ContainsFunc(keys[i], func(key uint64) bool { return withdrawn[key] }) || age >= retention.Matched {
			continue
		}
		if c.isNew {
			tally.New++
		} else {
			tally.Updated++
		}
		if age < retention.Visible() {
			findings.Recent = append(findings.Recent, c.text)
		}
		if len(c.hits) > 0 || kept[c.text.Article] {
			findings.Kept = append(findings.Kept, c.text)
		}
		mentions := mentionSet.enter(c)
		tally.Mentions, made = tally.Mentions+mentions, made+mentions
		mentionSet.revise(c)
	}
	return made, mentionSet.save(ctx, in.db)
}
