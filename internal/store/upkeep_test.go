package store_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
	"medya/internal/store/storetest"
)

const day = 24 * time.Hour

// TestUpkeep is one test so that its cases share an engine.
func TestUpkeep(t *testing.T) {
	t.Cleanup(storetest.Stop)
	for name, test := range map[string]func(*testing.T, storetest.DB){
		"the sweep deletes hidden text and no other":        sweepDeletesHiddenText,
		"the sweep forgets only records that nothing needs": sweepForgetsRecords,
		"an erased link is gone from every site":            erasureOfLink,
		"an erased site includes subdomains and old items":  erasureOfSite,
		"a feed is untold until its status has caught up":   untoldFeeds,
		"a look back is owed until both passes are over":    owedLookBacks,
		"a feed is overdue only if it should have acted":    overdueFeeds,
	} {
		t.Run(name, func(t *testing.T) { test(t, storetest.Open(t)) })
	}
}

func text(source, title string, age time.Duration) model.Text {
	key, link, at := address.Hash(source, title), "https://"+source+"/"+title, time.Now().Add(-age)
	return model.Text{
		FeedID: 1, ItemKey: key, Article: key, LinkKey: address.LinkKey(link), Source: source, Title: title, Link: link,
		FirstSeen: at, StoredAt: at, Version: 1,
	}
}

// saveMatched stores texts as mentions of a watch.
func saveMatched(t *testing.T, db storetest.DB, w model.Watch, texts ...model.Text) {
	t.Helper()
	found := store.Findings{Kept: texts}
	for _, x := range texts {
		if time.Since(x.FirstSeen) < model.DefaultRetention.Visible() {
			found.Recent = append(found.Recent, x)
		}
		found.Matches = append(found.Matches, store.Match{
			WatchID: w.ID, Article: x.Article, LinkKey: x.LinkKey, Title: x.Title, FirstSeen: x.FirstSeen, Revised: x.Revised, Version: x.Version,
		})
	}
	storetest.Must(t, db.SaveFindings(t.Context(), found))
}

func addWatch(db storetest.DB, name string) model.Watch {
	return db.PutWatches(model.Watch{Customer: "kıyı", Name: name, Query: name})[0]
}

func sweepDeletesHiddenText(t *testing.T, db storetest.DB) {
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
	storetest.Must(t, errors.Join(
		db.SaveTakedowns(ctx, []store.Takedown{
			{Article: takenDown.Article, At: now.Add(-time.Minute), Version: now.UnixMicro()},
			{Article: expiring.Article, At: now.Add(time.Hour), Version: now.UnixMicro()},
		}),
		db.Erase(ctx, []uint64{erased.LinkKey}),
	))

	storetest.Must(t, db.Sweep(ctx, model.DefaultRetention))
	// Without FINAL or a mask, these are the rows on disk.
	onDisk := func(table string) []string {
		return db.Strings("title", "medya_data."+table+" SETTINGS apply_deleted_mask = 0")
	}
	storetest.Same(t, "recent text", onDisk("recent_text"), "expiring", "edited")
	storetest.Same(t, "kept text", onDisk("kept_text"), "expiring", "edited", "old", "just-kept")
	storetest.Same(t, "mentions", onDisk("matches"), "expiring", "edited", "old")
	storetest.Equal(t, "takedowns", db.Count("medya_data.takedowns"), 2)
}

func sweepForgetsRecords(t *testing.T, db storetest.DB) {
	now, mentioned := time.Now(), text("gazete.example", "mentioned", 100*day)
	saveMatched(t, db, addWatch(db, "live"), mentioned)
	const stillListed, latelyUnlisted, longUnlisted, stillMentioned = 1, 2, 3, 4
	storetest.Must(t, db.SaveRecords(t.Context(), map[uint64][]feed.Record{1: {
		{Key: stillListed, FirstSeen: mentioned.FirstSeen},
		{Key: latelyUnlisted, FirstSeen: mentioned.FirstSeen, Unlisted: now.Add(-29 * day)},
		{Key: longUnlisted, FirstSeen: mentioned.FirstSeen, Unlisted: now.Add(-32 * day)},
		{Key: stillMentioned, FirstSeen: mentioned.FirstSeen, Unlisted: now.Add(-32 * day), Article: mentioned.Article},
	}}))
	storetest.Must(t, db.Sweep(t.Context(), model.DefaultRetention))
	storetest.Same(t, "records", db.Strings("item_key", "medya_data.seen"), fmt.Sprint(stillListed), fmt.Sprint(latelyUnlisted), fmt.Sprint(stillMentioned))
}

func erasureOfLink(t *testing.T, db storetest.DB) {
	w, erased := addWatch(db, "live"), text("gazete.example", "erased", 0)
	saveMatched(t, db, w, erased, text("gazete.example", "other", 0))
	erasure, err := db.ErasureOfLink(t.Context(), erased.Link+"?utm_source=mail")
	storetest.Must(t, err)
	storetest.Equal(t, "items covered", len(erasure.Items), 1)
	storetest.Must(t, db.Erase(t.Context(), erasure.Keys))

	later := text("portal.example", "listed-later", 0)
	later.Link, later.LinkKey = erased.Link, erased.LinkKey
	saveMatched(t, db, w, later)
	storetest.Same(t, "items", db.Strings("title", "medya.items"), "other")
	storetest.Same(t, "mentions", db.Strings("title", "medya.mentions"), "other")
}

func erasureOfSite(t *testing.T, db storetest.DB) {
	linking := text("portal.example", "linking", 0)
	linking.Link = "https://gazete.example/haber"
	saveMatched(t, db, addWatch(db, "live"),
		text("gazete.example", "own", 0), text("spor.gazete.example", "subdomain", 100*day), linking, text("yenigazete.example", "longer-name", 0))
	const expired = 7
	f := db.PutFeed("https://gazete.example/rss")
	storetest.Must(t, db.SaveRecords(t.Context(), map[uint64][]feed.Record{f.ID: {{Key: 1, Article: expired}}}))

	erasure, err := db.ErasureOfSite(t.Context(), "gazete.example", time.Now().Add(time.Minute))
	storetest.Must(t, err)
	storetest.Must(t, db.Erase(t.Context(), erasure.Keys))
	storetest.Same(t, "items", db.Strings("title", "medya.items"), "longer-name")
	withdrawn, err := db.Withdrawn(t.Context(), []uint64{expired})
	storetest.Must(t, err)
	storetest.Equal(t, "the item whose text has expired is erased", withdrawn[expired], true)
}

func sources(feeds []model.FeedWorkflow) (names []string) {
	for _, f := range feeds {
		names = append(names, f.Source)
	}
	return names
}

func untoldFeeds(t *testing.T, db storetest.DB) {
	hourAgo := time.Now().Add(-time.Hour).UnixMicro()
	for source, versions := range map[string]struct{ edited, seen int64 }{
		"untold":      {hourAgo, hourAgo - 1},
		"told":        {hourAgo, hourAgo},
		"just-edited": {time.Now().UnixMicro(), hourAgo},
		"schema-1":    {hourAgo, 0},
	} {
		id := address.Hash(source)
		db.Exec("INSERT INTO medya_data.feed_settings (id, source, version) VALUES (?, ?, ?)", id, source, versions.edited)
		db.Exec("INSERT INTO medya_data.feed_status (id, settings_version) VALUES (?, ?)", id, versions.seen)
	}
	untold, err := db.UntoldFeeds(t.Context(), 10*time.Minute, 10)
	storetest.Must(t, err)
	storetest.Same(t, "untold feeds", sources(untold), "untold")
}

func owedLookBacks(t *testing.T, db storetest.DB) {
	ctx := t.Context()
	expect := func(when string, want ...store.OwedLookBack) {
		t.Helper()
		owed, err := db.OwedLookBacks(ctx)
		storetest.Must(t, err)
		storetest.Equal(t, when, fmt.Sprint(owed), fmt.Sprint(want))
	}
	imported := db.PutWatches(
		model.Watch{Customer: "kıyı", Name: "a", Query: "a", LookBackAsked: 100},
		model.Watch{Customer: "kıyı", Name: "b", Query: "b", LookBackAsked: 100})
	db.PutWatches(model.Watch{Customer: "kıyı", Name: "removed", Query: "c", LookBackAsked: 50, Removed: true})
	storetest.Must(t, db.RecordLookBack(ctx, imported[:1], model.FirstPass))
	expect("with one watch of two done", store.OwedLookBack{Asked: 100})
	storetest.Must(t, db.RecordLookBack(ctx, imported, model.FirstPass))
	expect("after the first pass", store.OwedLookBack{Asked: 100, Passes: model.FirstPass})
	storetest.Must(t, db.RecordLookBack(ctx, imported, model.StragglersPass))
	storetest.Must(t, db.RecordLookBack(ctx, imported, model.FirstPass))
	expect("after both passes and a repeat of the first")

	edited := imported[0]
	edited.LookBackAsked, edited.Rematch = 200, true
	db.PutWatches(edited)
	expect("after an edit", store.OwedLookBack{Asked: 200, Rematch: true})
}

func overdueFeeds(t *testing.T, db storetest.DB) {
	ctx, now := t.Context(), time.Now()
	hourAgo := now.Add(-time.Hour)
	var feeds []model.Feed
	for source, c := range map[string]struct {
		feed     model.Feed
		state    model.FeedState
		nextPoll time.Time
	}{
		"late":          {state: model.Backoff, nextPoll: hourAgo},
		"within-grace":  {state: model.Active, nextPoll: now.Add(-time.Minute)},
		"paused":        {feed: model.Feed{Paused: true}, state: model.Active, nextPoll: hourAgo},
		"removed":       {feed: model.Feed{Removed: true}, state: model.Active, nextPoll: hourAgo},
		"stopped":       {feed: model.Feed{ResumedAt: now.Add(-3 * time.Hour)}, state: model.Stopped},
		"resumed":       {feed: model.Feed{ResumedAt: hourAgo}, state: model.Stopped},
		"blocked":       {state: model.Blocked},
		"unblocked":     {state: model.Blocked},
		"unfollowed":    {feed: model.Feed{Schedule: "audience"}, state: model.Idle},
		"followed":      {feed: model.Feed{Schedule: "audience"}, state: model.Idle},
		"idle-but-news": {state: model.Idle},
	} {
		c.feed.ID, c.feed.Source, c.feed.URL = address.Hash(source), source, "https://"+source+"/rss"
		feeds = append(feeds, c.feed)
		db.Exec("INSERT INTO medya_data.feed_status (id, state, next_poll, version) VALUES (?, ?, ?, ?)",
			c.feed.ID, string(c.state), time.Unix(max(c.nextPoll.Unix(), 0), 0).UTC(), now.Add(-2*time.Hour).UnixMicro())
	}
	storetest.Must(t, errors.Join(
		db.AddFeeds(ctx, feeds...),
		db.SaveSiteRule(ctx, model.SiteRule{Domain: "blocked", Blocked: true}),
		db.SaveCustomers(ctx, model.Customer{Name: "active", Active: true}, model.Customer{Name: "away"}),
		db.SaveFollows(ctx,
			model.Follow{CustomerID: "active", FeedID: address.Hash("followed"), Following: true},
			model.Follow{CustomerID: "away", FeedID: address.Hash("unfollowed"), Following: true}),
	))
	overdue, err := db.OverdueFeeds(ctx, 10*time.Minute, "news", 100)
	storetest.Must(t, err)
	storetest.Same(t, "overdue feeds", sources(overdue), "late", "resumed", "unblocked", "followed", "idle-but-news")
}
