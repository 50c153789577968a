package match

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/mirror"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const customerName = "kıyı"

// rig is an ingester on an empty database.
type rig struct {
	t        *testing.T
	db       dbtest.Database
	ingester *Ingester
	watches  []customer.Watch
}

// newRig adds a watch for each query, named as the query is.
func newRig(t *testing.T, queries ...string) *rig {
	t.Helper()
	r := &rig{t: t, db: dbtest.Open(t)}
	for _, query := range queries {
		r.watches = append(r.watches, watchFor(query))
	}
	r.db.PutWatches(r.watches...)
	r.ingester = New(r.db.DB, mirror.New(r.db.DB), func(Tally) {})
	return r
}

func watchFor(query string) customer.Watch {
	return customer.Watch{Customer: customerName, Name: query, Query: query}
}

// save returns once the watches are in force.
func (r *rig) save(watches ...customer.Watch) []customer.Watch {
	r.t.Helper()
	defer caller.AwaitMirrors()
	return r.db.PutWatches(watches...)
}

func item(id, title string) feed.Item {
	return feed.Item{ID: id, Title: title, Link: "https://gazete.example/haber/" + id}
}

func listing(feedID uint64, items ...feed.Item) feed.Listing {
	return feed.Listing{FeedID: feedID, Source: "gazete.example", Items: items}
}

func (r *rig) ingest(feedID uint64, items ...feed.Item) Tally {
	r.t.Helper()
	tally, err := r.ingester.Ingest(listing(feedID, items...), time.Now())
	dbtest.Must(r.t, err)
	return tally
}

func (r *rig) mentions() []string { return r.db.Strings("watch || ': ' || title", "medya.mentions") }

func TestAnArticleInSeveralFeedsIsOneMention(t *testing.T) {
	r := newRig(t, "baraj")
	var polls errgroup.Group
	var made atomic.Int32
	for feedID := range uint64(3) {
		polls.Go(func() error {
			tally, err := r.ingester.Ingest(listing(1+feedID, item("1", "Baraj doldu")), time.Now())
			made.Add(int32(tally.Mentions))
			return err
		})
	}
	dbtest.Must(t, polls.Wait())
	later := feed.Item{ID: "another", Title: "Baraj doldu!", Link: "https://gazete.example/haber/1?utm_source=rss"}
	dbtest.Equal(t, "a later feed's tally", r.ingest(4, later), Tally{New: 1})
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj doldu")
	dbtest.Equal(t, "mentions made by the polls together", made.Load(), 1)
}

func TestAnEditIsMatchedAgain(t *testing.T) {
	r := newRig(t, "baraj", "gölet", "doldu")
	r.ingest(1, item("1", "Baraj doldu"))
	dbtest.Equal(t, "tally", r.ingest(1, item("1", "Gölet doldu")), Tally{Updated: 1, Mentions: 1})
	dbtest.Same(t, "mentions", r.mentions(), "gölet: Gölet doldu", "doldu: Gölet doldu")
	dbtest.Same(t, "the text of the ended mention", r.db.Strings("title || link", "medya_data.matches FINAL WHERE ended"), "")
}

func TestAnEditEndsNoMentionOfAWatchThatHasChangedSince(t *testing.T) {
	r := newRig(t, "baraj")
	r.ingest(1, item("1", "Baraj doldu"))
	r.watches[0].Query = "orman"
	r.save(r.watches...)
	r.ingest(1, item("1", "Baraj taştı"))
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj taştı")
}

func TestATakedownNeedsOnlyTheIDAndCoversEveryFeed(t *testing.T) {
	r, now := newRig(t, "baraj"), time.Now()
	article := item("1", "Baraj doldu")
	r.ingest(1, article, item("2", "Baraj kaldı"))
	r.ingest(2, article)
	takedown := feed.Item{ID: "1", Updated: now.Add(-time.Hour), Expires: now.Add(-time.Hour), OnlyExpiry: true}
	dbtest.Equal(t, "tally", r.ingest(2, takedown), Tally{Removed: 1})
	dbtest.Equal(t, "the tally of a feed that lists it later", r.ingest(3, article), Tally{})
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj kaldı")
	dbtest.Same(t, "items", r.db.Strings("title", "medya.items"), "Baraj kaldı")

	article.Updated = now
	r.ingest(2, article)
	dbtest.Same(t, "mentions after a newer version", r.mentions(), "baraj: Baraj doldu", "baraj: Baraj kaldı")
}

func TestRepeatingAnIngestStoresNothingTwice(t *testing.T) {
	for _, table := range []string{"kept_text", "matches", "seen"} {
		t.Run("after a failure to write "+table, func(t *testing.T) {
			r := newRig(t, "baraj")
			items := []feed.Item{item("1", "Baraj doldu"), item("2", "Hava açık")}
			allow := r.db.RefuseWrites(table)
			if _, err := r.ingester.Ingest(listing(1, items...), time.Now()); err == nil {
				t.Fatal("the ingest ended well")
			}
			allow()
			r.ingest(1, items...)
			dbtest.Equal(t, "the tally of a third time", r.ingest(1, items...), Tally{})
			dbtest.Same(t, "items", r.db.Strings("title", "medya.items"), "Baraj doldu", "Hava açık")
			dbtest.Same(t, "kept text", r.db.Strings("title", "medya_data.kept_text FINAL"), "Baraj doldu")
			dbtest.Same(t, "mentions to alert", r.db.Strings("title", "medya_data.live_matches WHERE alertable"), "Baraj doldu")
		})
	}
}

func TestAListingLargerThanAStepIsStoredWhole(t *testing.T) {
	r := newRig(t, "baraj")
	items := make([]feed.Item, stepItems+2)
	for i := range items {
		items[i] = item(fmt.Sprint(i), fmt.Sprint("Haber ", i))
	}
	for _, i := range []int{0, stepItems - 1, stepItems, stepItems + 1} {
		items[i].Title += " baraj"
	}
	dbtest.Equal(t, "tally", r.ingest(1, items...), Tally{New: len(items), Mentions: 4})
	dbtest.Equal(t, "items", r.db.Count("medya.items"), len(items))
	dbtest.Equal(t, "records", r.db.Count("medya_data.seen"), len(items))
	dbtest.Equal(t, "mentions", r.db.Count("medya.mentions"), 4)
}

// crowd gives watches and items that together have more hits than a step takes.
func crowd() (watches []customer.Watch, items []feed.Item) {
	for i := range 500 {
		watches = append(watches, customer.Watch{Customer: customerName, Name: fmt.Sprint(i), Query: "baraj"})
	}
	for i := range stepHits/len(watches) + 3 {
		items = append(items, item(fmt.Sprint(i), fmt.Sprint("Baraj ", i)))
	}
	return watches, items
}

func TestMoreHitsThanAStepAreAllStored(t *testing.T) {
	r := newRig(t)
	watches, items := crowd()
	r.save(watches...)
	want := len(watches) * len(items)
	dbtest.Equal(t, "tally", r.ingest(1, items...), Tally{New: len(items), Mentions: want})
	dbtest.Equal(t, "mentions", r.db.Count("medya.mentions"), want)
}

func TestAFollowedOnlyWatchSeesOnlyItsCustomersFeeds(t *testing.T) {
	r := newRig(t)
	r.ingest(1, item("1", "Baraj eski izlenen"))
	r.ingest(2, item("2", "Baraj eski yabancı"))
	dbtest.Must(t, customer.SaveCustomers(t.Context(), r.db.DB, customer.Customer{Name: "başkası", Plan: customer.Free, Active: true}))
	dbtest.Must(t, customer.SaveFollows(t.Context(), r.db.DB,
		customer.Follow{CustomerID: customerName, FeedID: 1, Following: true}, customer.Follow{CustomerID: "başkası", FeedID: 2, Following: true}))
	w := watchFor("baraj")
	w.FollowedOnly = true
	r.lookBack(false, r.save(w)...)
	r.ingest(1, item("3", "Baraj yeni izlenen"))
	r.ingest(2, item("4", "Baraj yeni yabancı"))
	dbtest.Same(t, "mentions", r.mentions(), "baraj: Baraj eski izlenen", "baraj: Baraj yeni izlenen")
}
