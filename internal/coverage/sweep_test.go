package coverage_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/feed"
	"medya/internal/match"
	"medya/internal/model/address"
	"medya/internal/settings"
)

const day = 24 * time.Hour

func text(source, title string, age time.Duration) coverage.Text {
	key, link, at := address.Hash(source, title), "https://"+source+"/"+title, time.Now().Add(-age)
	return coverage.Text{
		FeedID: 1, ItemKey: key, Article: key, LinkKey: address.LinkKey(link), Source: source, Title: title, Link: link,
		FirstSeen: at, StoredAt: at, Version: 1,
	}
}

// saveMatched stores texts as mentions of a watch.
func saveMatched(t *testing.T, db dbtest.Database, w customer.Watch, texts ...coverage.Text) {
	t.Helper()
	found := coverage.Findings{Kept: texts}
	for _, x := range texts {
		if time.Since(x.FirstSeen) < settings.DefaultRetention.Visible() {
			found.Recent = append(found.Recent, x)
		}
		found.Matches = append(found.Matches, coverage.Match{
			WatchID: w.ID, Article: x.Article, LinkKey: x.LinkKey, Title: x.Title, FirstSeen: x.FirstSeen, Revised: x.Revised, Version: x.Version,
		})
	}
	dbtest.Must(t, coverage.SaveFindings(t.Context(), db.DB, found))
}

func addWatch(db dbtest.Database, name string) customer.Watch {
	return db.PutWatches(customer.Watch{Customer: "kıyı", Name: name, Query: name})[0]
}

func TestTheSweepDeletesHiddenTextAndNoOther(t *testing.T) {
	db := dbtest.Open(t)
	const site = "gazete.example"
	ctx, now := t.Context(), time.Now()
	live, removed := addWatch(db, "live"), addWatch(db, "removed")
	takenDown, expiring, erased, draft := text(site, "taken-down", 0), text(site, "expiring", 0), text(site, "erased", 0), text(site, "draft", 0)
	saveMatched(t, db, live, takenDown, expiring, erased, draft, text(site, "old", 100*day))
	edited := draft
	edited.Title, edited.Revised, edited.Version = "edited", true, 2
	saveMatched(t, db, live, edited)
	// The mention of a copy that has just been made may be on its way.
	justKept := text(site, "just-kept", 4*day)
	justKept.StoredAt = now
	saveMatched(t, db, removed, text(site, "unmatched-again", 4*day), justKept)
	removed.Removed = true
	db.PutWatches(removed)
	dbtest.Must(t, errors.Join(
		coverage.SaveTakedowns(ctx, db.DB, []coverage.Takedown{
			{Article: takenDown.Article, At: now.Add(-time.Minute), Version: now.UnixMicro()},
			{Article: expiring.Article, At: now.Add(time.Hour), Version: now.UnixMicro()},
		}),
		coverage.SaveErasedKeys(ctx, db.DB, []uint64{erased.LinkKey}),
	))

	dbtest.Must(t, coverage.Sweep(ctx, db.DB, settings.DefaultRetention))
	// Without FINAL or a mask, these are the rows on disk.
	onDisk := func(table string) []string {
		return db.Strings("title", "medya_data."+table+" SETTINGS apply_deleted_mask = 0")
	}
	dbtest.Same(t, "recent text", onDisk("recent_text"), "expiring", "edited")
	dbtest.Same(t, "kept text", onDisk("kept_text"), "expiring", "edited", "old", "just-kept")
	dbtest.Same(t, "mentions", onDisk("matches"), "expiring", "edited", "old")
	dbtest.Equal(t, "takedowns", db.Count("medya_data.takedowns"), 2)
}

func TestTheSweepForgetsOnlyRecordsThatNothingNeeds(t *testing.T) {
	db := dbtest.Open(t)
	now, mentioned := time.Now(), text("gazete.example", "mentioned", 100*day)
	saveMatched(t, db, addWatch(db, "live"), mentioned)
	const stillListed, latelyUnlisted, longUnlisted, stillMentioned = 1, 2, 3, 4
	dbtest.Must(t, match.SaveRecords(t.Context(), db.DB, map[uint64][]feed.Record{1: {
		{Key: stillListed, FirstSeen: mentioned.FirstSeen},
		{Key: latelyUnlisted, FirstSeen: mentioned.FirstSeen, Unlisted: now.Add(-29 * day)},
		{Key: longUnlisted, FirstSeen: mentioned.FirstSeen, Unlisted: now.Add(-32 * day)},
		{Key: stillMentioned, FirstSeen: mentioned.FirstSeen, Unlisted: now.Add(-32 * day), Article: mentioned.Article},
	}}))
	dbtest.Must(t, coverage.Sweep(t.Context(), db.DB, settings.DefaultRetention))
	dbtest.Same(t, "records", db.Strings("item_key", "medya_data.seen"), fmt.Sprint(stillListed), fmt.Sprint(latelyUnlisted), fmt.Sprint(stillMentioned))
}

func TestAnErasedLinkIsGoneFromEverySite(t *testing.T) {
	db := dbtest.Open(t)
	w, erased := addWatch(db, "live"), text("gazete.example", "erased", 0)
	saveMatched(t, db, w, erased, text("gazete.example", "other", 0))
	erasure, err := coverage.ReadErasureOfLink(t.Context(), db.DB, erased.Link+"?utm_source=mail")
	dbtest.Must(t, err)
	dbtest.Equal(t, "items covered", len(erasure.Items), 1)
	dbtest.Must(t, coverage.SaveErasedKeys(t.Context(), db.DB, erasure.Keys))

	later := text("portal.example", "listed-later", 0)
	later.Link, later.LinkKey = erased.Link, erased.LinkKey
	saveMatched(t, db, w, later)
	dbtest.Same(t, "items", db.Strings("title", "medya.items"), "other")
	dbtest.Same(t, "mentions", db.Strings("title", "medya.mentions"), "other")
}

func TestAnErasedSiteIncludesSubdomainsAndOldItems(t *testing.T) {
	db := dbtest.Open(t)
	linking := text("portal.example", "linking", 0)
	linking.Link = "https://gazete.example/haber"
	saveMatched(t, db, addWatch(db, "live"),
		text("gazete.example", "own", 0), text("spor.gazete.example", "subdomain", 100*day), linking, text("yenigazete.example", "longer-name", 0))
	const expired = 7
	f := db.PutFeed("https://gazete.example/rss")
	dbtest.Must(t, match.SaveRecords(t.Context(), db.DB, map[uint64][]feed.Record{f.ID: {{Key: 1, Article: expired}}}))

	erasure, err := coverage.ReadErasureOfSite(t.Context(), db.DB, "gazete.example", time.Now().Add(time.Minute))
	dbtest.Must(t, err)
	dbtest.Must(t, coverage.SaveErasedKeys(t.Context(), db.DB, erasure.Keys))
	dbtest.Same(t, "items", db.Strings("title", "medya.items"), "longer-name")
	withdrawn, err := coverage.ReadWithdrawn(t.Context(), db.DB, []uint64{expired})
	dbtest.Must(t, err)
	dbtest.Equal(t, "the item whose text has expired is erased", withdrawn[expired], true)
}
