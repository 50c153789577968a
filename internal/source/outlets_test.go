package source_test

import (
	"testing"

	"medya/internal/db"
	"medya/internal/db/dbtest"
	"medya/internal/source"
)

func TestAnOutletsNewNameShowsAtOnce(t *testing.T) {
	conn := dbtest.Open(t).DB
	expect := func(want string) {
		t.Helper()
		labels, err := source.ReadOutletLabels(t.Context(), conn.WithPool(db.Pages))
		dbtest.Must(t, err)
		if got := labels.Of("ege.example"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("ege.example")
	dbtest.Must(t, source.SaveOutletNames(t.Context(), conn, source.OutletName{FeedID: 1, Domain: "ege.example", Name: "Ege Postası Spor"}))
	expect("Ege Postası Spor")
	dbtest.Must(t, source.SaveOutletNames(t.Context(), conn, source.OutletName{FeedID: 2, Domain: "ege.example", Name: "Ege Postası"}))
	expect("Ege Postası")
	dbtest.Must(t, source.SaveOutlets(t.Context(), conn, source.Outlet{Domain: "ege.example", Name: "Ege'nin Postası"}))
	expect("Ege'nin Postası")
}
