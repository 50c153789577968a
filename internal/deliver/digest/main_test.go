package digest

import (
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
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
		courier: &Courier{Outbox: db.Outbox()},
	}
}

func (r *rig) mention(article uint64, title string, age time.Duration) coverage.Match {
	return dbtest.Mention(r.watch, article, title, age)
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
