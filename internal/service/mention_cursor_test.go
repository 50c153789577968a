package service

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// cursorRig follows one watch's mentions, whose titles are their articles' numbers.
type cursorRig struct {
	t      *testing.T
	db     storetest.DB
	admin  Admin
	watch  model.Watch
	cursor string
	since  time.Time
}

func newCursorRig(t *testing.T) *cursorRig {
	db := storetest.Open(t)
	return &cursorRig{t: t, db: db, admin: New(Servers{Store: db.Store}).As("test", Progress{}), watch: db.PutWatches(model.Watch{Customer: "kıyı", Name: "su", Query: "su"})[0]}
}

func (r *cursorRig) match(article uint64, seenAgo, foundAgo time.Duration) store.Match {
	now := time.Now()
	return store.Match{WatchID: r.watch.ID, Article: article, LinkKey: 100 + article, Title: fmt.Sprint(article), FirstSeen: now.Add(-seenAgo), FoundAt: now.Add(-foundAgo), Version: 1}
}

func (r *cursorRig) save(matches ...store.Match) {
	storetest.Must(r.t, r.db.SaveFindings(r.t.Context(), store.Findings{Matches: matches}))
}

func (r *cursorRig) hide(article uint64, hidden bool) {
	storetest.Must(r.t, r.admin.HideMention(r.t.Context(), model.MentionID(r.watch.ID, article), hidden))
}

// expect reads a page, which is written like "-2 +5 +6 more".
func (r *cursorRig) expect(limit int, want string) {
	r.t.Helper()
	page, err := r.admin.MentionsAfter(r.t.Context(), model.MentionFilter{Customer: "kıyı", Since: r.since}, r.cursor, limit)
	storetest.Must(r.t, err)
	var got []string
	for _, id := range page.Removed {
		key, _ := model.MentionKey(id)
		got = append(got, fmt.Sprint("-", key^r.watch.ID))
	}
	for _, m := range page.Mentions {
		got = append(got, "+"+m.Title)
	}
	if page.More {
		got = append(got, "more")
	}
	storetest.Equal(r.t, "the page", strings.Join(got, " "), want)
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
	var matches []store.Match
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
	ended.Ended, ended.Revised, ended.Version = true, true, 2
	r.save(ended)
	storetest.Must(t, r.db.Erase(t.Context(), []uint64{matches[3].LinkKey}))
	storetest.Must(t, r.db.Sweep(t.Context(), model.DefaultRetention))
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
