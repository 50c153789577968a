package store

import (
	"testing"

	"medya/internal/model"
)

func TestAnOutletsNewNameShowsAtOnce(t *testing.T) {
	s := readyStore(t)
	expect := func(want string) {
		t.Helper()
		labels, err := s.For(Pages).OutletLabels(t.Context())
		must(t, err)
		if got := labels.Of("ege.example"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("ege.example")
	must(t, s.SaveOutletNames(t.Context(), model.OutletName{FeedID: 1, Domain: "ege.example", Name: "Ege Postası Spor"}))
	expect("Ege Postası Spor")
	must(t, s.SaveOutletNames(t.Context(), model.OutletName{FeedID: 2, Domain: "ege.example", Name: "Ege Postası"}))
	expect("Ege Postası")
	must(t, s.SaveOutlets(t.Context(), model.Outlet{Domain: "ege.example", Name: "Ege'nin Postası"}))
	expect("Ege'nin Postası")
}
