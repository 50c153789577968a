package customer_test

import (
	"fmt"
	"testing"

	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/model"
)

func TestALookBackIsOwedUntilBothPassesAreOver(t *testing.T) {
	db := dbtest.Open(t)
	ctx := t.Context()
	expect := func(when string, want ...customer.OwedLookBack) {
		t.Helper()
		owed, err := customer.ReadOwedLookBacks(ctx, db.DB)
		dbtest.Must(t, err)
		dbtest.Equal(t, when, fmt.Sprint(owed), fmt.Sprint(want))
	}
	imported := db.PutWatches(
		customer.Watch{Customer: "kıyı", Name: "a", Query: "a", LookBackAsked: 100},
		customer.Watch{Customer: "kıyı", Name: "b", Query: "b", LookBackAsked: 100})
	db.PutWatches(customer.Watch{Customer: "kıyı", Name: "removed", Query: "c", LookBackAsked: 50, Removed: true})
	dbtest.Must(t, customer.RecordLookBack(ctx, db.DB, imported[:1], model.FirstPass))
	expect("with one watch of two done", customer.OwedLookBack{Asked: 100})
	dbtest.Must(t, customer.RecordLookBack(ctx, db.DB, imported, model.FirstPass))
	expect("after the first pass", customer.OwedLookBack{Asked: 100, Passes: model.FirstPass})
	dbtest.Must(t, customer.RecordLookBack(ctx, db.DB, imported, model.StragglersPass))
	dbtest.Must(t, customer.RecordLookBack(ctx, db.DB, imported, model.FirstPass))
	expect("after both passes and a repeat of the first")

	edited := imported[0]
	edited.LookBackAsked, edited.Rematch = 200, true
	db.PutWatches(edited)
	expect("after an edit", customer.OwedLookBack{Asked: 200, Rematch: true})
}
