package coverage_test

import (
	"errors"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func TestWhatIsListedAsInForceIsCarriedOut(t *testing.T) {
	db, ctx, now := servicetest.Open(t), t.Context(), time.Now()
	w := db.PutWatches(customer.Watch{Customer: "kıyı", Name: "lodos", Query: "lodos"})[0]
	var found coverage.Findings
	for i, title := range []string{"Lodos ilanı", "Lodos ve Karayel davası", "Lodos esti", "Lodos silinen"} {
		key := uint64(1 + i)
		text := coverage.Text{FeedID: 1, ItemKey: key, Article: key, Title: title, FirstSeen: now, Version: 1}
		found.Recent, found.Kept = append(found.Recent, text), append(found.Kept, text)
		found.Matches = append(found.Matches, coverage.Match{WatchID: w.ID, FeedID: 1, ItemKey: key, Article: key, Title: title, FirstSeen: now, Version: 1})
	}
	// This is all that a command has stored when it is killed at the worst moment.
	dbtest.Must(t, errors.Join(
		coverage.SaveFindings(ctx, db.DB, found),
		coverage.SaveRules(ctx, db.DB, coverage.Rule{ID: 1, CustomerID: w.CustomerID, Query: "ilan", Hide: true, Pending: true}),
		coverage.SaveErasureRecord(ctx, db.DB, &coverage.ErasureRecord{ID: 2, Standing: 2, At: now.Add(-coverage.SettlesWithin), Pending: true}),
		coverage.SaveStandingErasure(ctx, db.DB, coverage.StandingErasure{ID: 2, Query: "Karayel"}),
		coverage.SaveErasureRecord(ctx, db.DB, &coverage.ErasureRecord{ID: 3, At: now, Keys: []uint64{4}, Pending: true}),
	))
	dbtest.Must(t, db.Admin.Coverage.FinishEdits(ctx))
	dbtest.Same(t, "mentions", db.Strings("title", "medya.mentions"), "Lodos esti")
	isOwed, err := coverage.HasUnfinishedEdits(ctx, db.DB)
	dbtest.Equal(t, "anything is left", isOwed || err != nil, false)
}
