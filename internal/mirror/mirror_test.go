package mirror

import (
	"errors"
	"testing"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/schedule"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/alert"
	"medya/internal/match/watch"
	"medya/internal/settings"
	"medya/internal/source"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// open returns a mirror that has been filled once, so that what follows is a change.
func open(t *testing.T) (dbtest.Database, *Mirror) {
	t.Helper()
	db := dbtest.Open(t)
	m := New(db.DB)
	dbtest.Must(t, m.Refresh(t.Context()))
	return db, m
}

// catchUp waits only as long as a command does, which must be enough.
func catchUp(t *testing.T, m *Mirror) {
	t.Helper()
	caller.AwaitMirrors()
	dbtest.Must(t, m.Refresh(t.Context()))
}

func hits(m *Mirror, title string) int { return len(m.Match(watch.Text{Title: title}, 1)) }

func TestWatchesFollowTheStore(t *testing.T) {
	db, m := open(t)
	watches := db.PutWatches(customer.Watch{Customer: "kıyı", Name: "su", Query: "baraj"})
	catchUp(t, m)
	dbtest.Equal(t, "hits of a new watch", hits(m, "Baraj doldu"), 1)

	watches[0].Query = "gölet"
	db.PutWatches(watches...)
	catchUp(t, m)
	dbtest.Equal(t, "hits of the old query", hits(m, "Baraj doldu"), 0)
	dbtest.Equal(t, "hits of the new query", hits(m, "Gölet doldu"), 1)

	watches[0].Removed = true
	db.PutWatches(watches...)
	catchUp(t, m)
	dbtest.Equal(t, "hits of a removed watch", hits(m, "Gölet doldu"), 0)
	dbtest.Equal(t, "a removed watch", m.Watch(watches[0].ID), Watch{})
}

func TestAQueryThatCannotBeReadStopsNoOtherWatch(t *testing.T) {
	db, m := open(t)
	watches := db.PutWatches(customer.Watch{Customer: "kıyı", Name: "a", Query: "baraj"})
	catchUp(t, m)
	watches[0].Query = "(baraj"
	db.PutWatches(watches[0], customer.Watch{Customer: "kıyı", Name: "b", Query: "gölet"})
	catchUp(t, m)
	dbtest.Equal(t, "its hits", hits(m, "Baraj doldu"), 0)
	dbtest.Equal(t, "the other's hits", hits(m, "Gölet doldu"), 1)
}

func TestRulesFollowTheStoreWhateverTheWritersClock(t *testing.T) {
	db, m := open(t)
	tomorrow := time.Now().Add(24 * time.Hour).UnixMicro()
	dbtest.Must(t, source.SaveSiteRule(t.Context(), db.DB, source.SiteRule{Domain: "gazete.example", SlowSeconds: 60, Version: tomorrow}))
	catchUp(t, m)
	dbtest.Must(t, source.SaveSiteRule(t.Context(), db.DB, source.SiteRule{Domain: "spor.gazete.example", Blocked: true}))
	catchUp(t, m)
	dbtest.Equal(t, "a subdomain", m.Rule("m.spor.gazete.example"), source.SiteRule{Domain: "spor.gazete.example", Blocked: true, SlowSeconds: 60})
	dbtest.Equal(t, "a longer name", m.Rule("yenigazete.example"), source.SiteRule{})
}

func TestFollowersFollowTheStore(t *testing.T) {
	db, m := open(t)
	ctx := t.Context()
	customers := []customer.Customer{{Name: "pro", Plan: customer.Pro, Active: true}, {Name: "free", Plan: customer.Free, Active: true}}
	follows := []customer.Follow{{CustomerID: "pro", FeedID: 1, Following: true, Boost: true}, {CustomerID: "free", FeedID: 1, Following: true, Boost: true}}
	dbtest.Must(t, errors.Join(customer.SaveCustomers(ctx, db.DB, customers...), customer.SaveFollows(ctx, db.DB, follows...)))
	db.PutWatches(customer.Watch{Customer: "free", Name: "su", Query: "baraj", FollowedOnly: true})
	catchUp(t, m)
	dbtest.Equal(t, "followers", m.Followers(1), schedule.Followers{All: 2, Active: 2, Paying: true, Boosted: true})
	dbtest.Equal(t, "hits in a followed feed", hits(m, "Baraj doldu"), 1)

	customers[0].Active = false
	dbtest.Must(t, customer.SaveCustomers(ctx, db.DB, customers[0]))
	catchUp(t, m)
	dbtest.Equal(t, "with the paying one away", m.Followers(1), schedule.Followers{All: 2, Active: 1})

	follows[1].Following = false
	dbtest.Must(t, customer.SaveFollows(ctx, db.DB, follows[1]))
	catchUp(t, m)
	dbtest.Equal(t, "after an unfollow", m.Followers(1), schedule.Followers{All: 1})
	dbtest.Equal(t, "hits after an unfollow", hits(m, "Baraj doldu"), 0)
}

func TestSettingsAndAlertsFollowTheStore(t *testing.T) {
	db, m := open(t)
	dbtest.Equal(t, "the first retention", m.Settings().Retention, settings.DefaultRetention)
	dbtest.Equal(t, "has alerts at first", m.HasAlerts(), false)
	want := settings.Settings{Retention: settings.Retention{Unmatched: 24 * time.Hour, Matched: 48 * time.Hour}, Zone: time.UTC}
	dbtest.Must(t, errors.Join(settings.Configure(t.Context(), db.DB, want.Retention, want.Zone), alert.SaveAlerts(t.Context(), db.DB, alert.Alert{ID: 1})))
	catchUp(t, m)
	dbtest.Equal(t, "settings", m.Settings().String(), want.String())
	dbtest.Equal(t, "has alerts", m.HasAlerts(), true)
}
