package mirror

import (
	"errors"
	"testing"
	"time"

	"medya/internal/crawl/schedule"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// open returns a mirror that has been filled once, so that what follows is a change.
func open(t *testing.T) (storetest.DB, *Mirror) {
	t.Helper()
	db := storetest.Open(t)
	m := New(db.Store)
	storetest.Must(t, m.Refresh(t.Context()))
	return db, m
}

// catchUp waits only as long as a command does, which must be enough.
func catchUp(t *testing.T, m *Mirror) {
	t.Helper()
	AwaitWorkers()
	storetest.Must(t, m.Refresh(t.Context()))
}

func hits(m *Mirror, title string) int { return len(m.Match(watch.Text{Title: title}, 1)) }

func TestWatchesFollowTheStore(t *testing.T) {
	db, m := open(t)
	watches := db.PutWatches(model.Watch{Customer: "kıyı", Name: "su", Query: "baraj"})
	catchUp(t, m)
	storetest.Equal(t, "hits of a new watch", hits(m, "Baraj doldu"), 1)

	watches[0].Query = "gölet"
	db.PutWatches(watches...)
	catchUp(t, m)
	storetest.Equal(t, "hits of the old query", hits(m, "Baraj doldu"), 0)
	storetest.Equal(t, "hits of the new query", hits(m, "Gölet doldu"), 1)

	watches[0].Removed = true
	db.PutWatches(watches...)
	catchUp(t, m)
	storetest.Equal(t, "hits of a removed watch", hits(m, "Gölet doldu"), 0)
	storetest.Equal(t, "a removed watch", m.Watch(watches[0].ID), Watch{})
}

func TestAQueryThatCannotBeReadStopsNoOtherWatch(t *testing.T) {
	db, m := open(t)
	watches := db.PutWatches(model.Watch{Customer: "kıyı", Name: "a", Query: "baraj"})
	catchUp(t, m)
	watches[0].Query = "(baraj"
	db.PutWatches(watches[0], model.Watch{Customer: "kıyı", Name: "b", Query: "gölet"})
	catchUp(t, m)
	storetest.Equal(t, "its hits", hits(m, "Baraj doldu"), 0)
	storetest.Equal(t, "the other's hits", hits(m, "Gölet doldu"), 1)
}

func TestRulesFollowTheStoreWhateverTheWritersClock(t *testing.T) {
	db, m := open(t)
	tomorrow := time.Now().Add(24 * time.Hour).UnixMicro()
	storetest.Must(t, db.SaveSiteRule(t.Context(), model.SiteRule{Domain: "gazete.example", SlowSeconds: 60, Version: tomorrow}))
	catchUp(t, m)
	storetest.Must(t, db.SaveSiteRule(t.Context(), model.SiteRule{Domain: "spor.gazete.example", Blocked: true}))
	catchUp(t, m)
	storetest.Equal(t, "a subdomain", m.Rule("m.spor.gazete.example"), model.SiteRule{Domain: "spor.gazete.example", Blocked: true, SlowSeconds: 60})
	storetest.Equal(t, "a longer name", m.Rule("yenigazete.example"), model.SiteRule{})
}

func TestFollowersFollowTheStore(t *testing.T) {
	db, m := open(t)
	ctx := t.Context()
	customers := []model.Customer{{Name: "pro", Plan: model.Pro, Active: true}, {Name: "free", Plan: model.Free, Active: true}}
	follows := []model.Follow{{CustomerID: "pro", FeedID: 1, Following: true, Boost: true}, {CustomerID: "free", FeedID: 1, Following: true, Boost: true}}
	storetest.Must(t, errors.Join(db.SaveCustomers(ctx, customers...), db.SaveFollows(ctx, follows...)))
	db.PutWatches(model.Watch{Customer: "free", Name: "su", Query: "baraj", FollowedOnly: true})
	catchUp(t, m)
	storetest.Equal(t, "followers", m.Followers(1), schedule.Followers{All: 2, Active: 2, Paying: true, Boosted: true})
	storetest.Equal(t, "hits in a followed feed", hits(m, "Baraj doldu"), 1)

	customers[0].Active = false
	storetest.Must(t, db.SaveCustomers(ctx, customers[0]))
	catchUp(t, m)
	storetest.Equal(t, "with the paying one away", m.Followers(1), schedule.Followers{All: 2, Active: 1})

	follows[1].Following = false
	storetest.Must(t, db.SaveFollows(ctx, follows[1]))
	catchUp(t, m)
	storetest.Equal(t, "after an unfollow", m.Followers(1), schedule.Followers{All: 1})
	storetest.Equal(t, "hits after an unfollow", hits(m, "Baraj doldu"), 0)
}

func TestSettingsAndAlertsFollowTheStore(t *testing.T) {
	db, m := open(t)
	storetest.Equal(t, "the first retention", m.Settings().Retention, model.DefaultRetention)
	storetest.Equal(t, "has alerts at first", m.HasAlerts(), false)
	want := model.Settings{Retention: model.Retention{Unmatched: 24 * time.Hour, Matched: 48 * time.Hour}, Zone: time.UTC}
	storetest.Must(t, errors.Join(db.Configure(t.Context(), want.Retention, want.Zone), db.SaveAlert(t.Context(), model.Alert{ID: 1})))
	catchUp(t, m)
	storetest.Equal(t, "settings", m.Settings().String(), want.String())
	storetest.Equal(t, "has alerts", m.HasAlerts(), true)
}
