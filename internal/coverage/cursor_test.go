package coverage_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service"
	"medya/internal/settings"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// cursorRig follows one watch's mentions, whose titles are their articles' numbers.
type cursorRig struct {
	t      *testing.T
	db     dbtest.Database
	admin  service.Admin
	watch  customer.Watch
	cursor string
	since  time.Time
}

func newCursorRig(t *testing.T) *cursorRig {
	db := dbtest.Open(t)
	return &cursorRig{
		t: t, db: db, admin: service.New(caller.Servers{DB: db.DB}).AsAdmin("test", caller.Progress{}),
		watch: db.PutWatches(customer.Watch{Customer: "kıyı", Name: "su", Query: "su"})[0],
	}
}

func (r *cursorRig) match(article uint64, seenAgo, foundAgo time.Duration) coverage.Match {
	now := time.Now()
	return coverage.Match{
		WatchID: r.watch.ID, Article: article, LinkKey: 100 + article, Title: fmt.Sprint(article),
		FirstSeen: now.Add(-seenAgo), FoundAt: now.Add(-foundAgo), Version: 1,
	}
}

func (r *cursorRig) save(matches ...coverage.Match) {
	dbtest.Must(r.t, coverage.SaveFindings(r.t.Context(), r.db.DB, coverage.Findings{Matches: matches}))
}

func (r *cursorRig) hide(article uint64, hidden bool) {
	chosen := coverage.Selection{Mentions: []string{coverage.MentionID(r.watch.ID, article)}}
	_, err := r.admin.Coverage.Triage(r.t.Context(), coverage.Filter{}, chosen, coverage.TriageEdit{Hidden: &hidden})
	dbtest.Must(r.t, err)
}

// expect reads a page, which is written like "-2 +5 +6 more".
func (r *cursorRig) expect(limit int, want string) {
	r.t.Helper()
	page, err := r.admin.Coverage.MentionsAfter(r.t.Context(), coverage.Filter{Customer: "kıyı", Since: r.since}, r.cursor, limit)
	dbtest.Must(r.t, err)
	var got []string
	for _, id := range page.Removed {
		key, _ := coverage.ParseKey(id)
		got = append(got, fmt.Sprint("-", key^r.watch.ID))
	}
	for _, m := range page.Mentions {
		got = append(got, "+"+m.Title)
	}
	if page.More {
		got = append(got, "more")
	}
	dbtest.Equal(r.t, "the page", strings.Join(got, " "), want)
	r.cursor = page.Next
}

func TestTheCursorGivesLateAndOldMentionsOnce(t *testing.T) {
	r := newCursorRig(t)
	r.expect(2, "")
	r.save(r.match(3, time.Second, time.Second), r.match(1, 300*24*time.Hour, 300*24*time.Hour), r.match(2, time.Hour, time.Hour))
	r.expect(2, "+1 +2 more")
	r.expect(2, "+3")

	storedLate, lookedBack, clockAhead := r.match(4, 5*time.Minute, 5*time.Minute), r.match(5, 48*time.Hour, 0), r.match(6, 0, -time.Hour)
	foundAgain := r.match(2, time.Hour, 0)
	foundAgain.Version = 2
	r.save(storedLate, lookedBack, clockAhead, foundAgain)
	r.expect(10, "+4 +5 +6")
	r.save(r.match(7, 0, 0))
	r.expect(10, "+7")
	r.expect(10, "")
}

func TestTheCursorTellsOfWhatGoesAndComesBack(t *testing.T) {
	r := newCursorRig(t)
	var matches []coverage.Match
	for article := range uint64(4) {
		matches = append(matches, r.match(article+1, time.Hour, time.Hour-time.Duration(article)*time.Second))
	}
	r.save(matches...)
	r.expect(1, "+1 more")
	r.hide(2, true) // it is in the log, and has not been read
	r.expect(10, "-2 +3 +4")
	r.hide(2, false)
	r.expect(10, "+2")

	ended := matches[2]
	ended.Ended, ended.Revised, ended.SwitchedAt, ended.Version = true, true, time.Now(), 2
	r.save(ended)
	dbtest.Must(t, coverage.SaveErasedKeys(t.Context(), r.db.DB, []uint64{matches[3].LinkKey}))
	dbtest.Must(t, coverage.Sweep(t.Context(), r.db.DB, settings.DefaultRetention))
	r.expect(10, "-3 -4")
	ended.Ended, ended.FoundAt, ended.Version = false, time.Now(), 3
	r.save(ended)
	r.expect(10, "+3")

	caughtUp := r.cursor
	r.cursor = ""
	r.expect(10, "-2 -3 -4 +1 +2 +3")
	r.watch.Removed, r.cursor, r.since = true, caughtUp, time.Now() // the reader's period has moved on
	r.db.PutWatches(r.watch)
	r.expect(10, "-1 -2 -3")
}
