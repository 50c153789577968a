package digest

import (
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/simulator/mailbox"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// rig is a courier and a customer with one watch.
type rig struct {
	t       *testing.T
	db      dbtest.Database
	courier *Courier
	watch   customer.Watch
}

func newRig(t *testing.T) *rig {
	t.Helper()
	db := dbtest.Open(t)
	return &rig{
		t: t, db: db, watch: db.PutWatches(customer.Watch{Customer: "kıyı", Name: "baraj", Query: "baraj"})[0],
		courier: &Courier{Outbox: &deliver.Outbox{DB: db.DB, Zone: func() *time.Location { return time.UTC }, Failed: func(string) {}}},
	}
}

// mention is one of the rig's watch that was found some time ago, and is a story of its own.
func (r *rig) mention(article uint64, title string, age time.Duration) coverage.Match {
	at := time.Now().Add(-age)
	return coverage.Match{
		WatchID: r.watch.ID, Article: article, Story: article, Source: "gazete.example", Outlet: "gazete.example", Title: title, Link: "https://gazete.example/haber",
		FirstSeen: at, FoundAt: at, Alertable: true, Version: 1,
	}
}

func (r *rig) save(mentions ...coverage.Match) {
	r.t.Helper()
	dbtest.Must(r.t, coverage.SaveFindings(r.t.Context(), r.db.DB, coverage.Findings{Matches: mentions}))
}

func (r *rig) mentionAt(article uint64, title string, at time.Time) coverage.Match {
	return r.mention(article, title, time.Since(at))
}

func (r *rig) listenSMTP() *mailbox.Mailbox {
	r.t.Helper()
	box, err := mailbox.ListenSMTP(r.t.Context())
	dbtest.Must(r.t, err)
	r.courier.Sender.SMTP, err = channel.ParseSMTP(box.URL())
	dbtest.Must(r.t, err)
	return box
}
