package coverage_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func onlyID(t *testing.T, a *servicetest.Agency, choice coverage.Choice) string {
	t.Helper()
	found := a.Mentions(choice)
	if len(found) != 1 {
		t.Fatalf("%+v picks %d mentions, want 1", choice, len(found))
	}
	return found[0].ID
}

func triage(t *testing.T, a *servicetest.Agency, id string, edit coverage.TriageEdit) error {
	_, err := a.Admin.Coverage.Triage(t.Context(), coverage.Filter{}, coverage.Named(id), edit)
	return err
}

func TestWhatAnAnalystSaysOutlivesAnEdit(t *testing.T) {
	a := servicetest.Open(t)
	a.Watch("Liman", "liman", "liman")
	story := servicetest.Story("kiyi.example", "Limanda grev başladı")
	a.List("kiyi.example", story, servicetest.Story("kiyi.example", "Liman genişliyor"))
	id := onlyID(t, a, coverage.Choice{Customer: "Liman", Search: "grev"})
	for _, edit := range []coverage.TriageEdit{{AddTags: []string{"İşçi"}}, {Tone: new("olumsuz")}, {Note: new("gizlinot")}, {Marked: new(true)}} {
		dbtest.Must(t, triage(t, a, id, edit))
	}
	dbtest.Refused(t, triage(t, a, id, coverage.TriageEdit{Tone: new("kötü")}), "positive, neutral, negative")

	story.Title, story.Updated = "Limanda grev bitti", time.Now()
	a.List("kiyi.example", story)
	a.Expect(1, "mentions WHERE title = 'Limanda grev bitti' AND tags = ['İşçi'] AND tone = 'negative' AND marked AND note = 'gizlinot'")
	for _, choice := range []coverage.Choice{{Tag: "işçi"}, {Tone: "negative"}, {Marked: true}} {
		dbtest.Equal(t, fmt.Sprint(choice), onlyID(t, a, choice), id)
	}
	other := onlyID(t, a, coverage.Choice{Unread: true})
	dbtest.Must(t, triage(t, a, other, coverage.TriageEdit{Hidden: new(true)}))
	dbtest.Equal(t, "the hidden one", onlyID(t, a, coverage.Choice{Hidden: true}), other)

	client := a.WithToken("liman", servicetest.As("client", "Liman"))
	for _, path := range []string{"/mentions", "/events", "/mentions/export"} {
		client.Get("/api/v1" + path).Is(http.StatusOK).Has(story.Title).Lacks("gizlinot")
	}
	a.Expect(0, "changes WHERE detail LIKE '%gizlinot%'")
}

func TestRulesReachPastAndLaterMentions(t *testing.T) {
	a := servicetest.Open(t)
	w := a.Watch("Vinç", "vinç", "vinç")
	a.Watch("Başkası", "vinç", "vinç")
	a.Publish("kiyi.example", "Vinç devrildi")
	told := a.Webhook(w)
	added, err := a.Admin.Coverage.AddRule(t.Context(), coverage.Rule{Customer: "Vinç", Query: "devril*", Tag: "kaza", Tone: "negative"})
	dbtest.Must(t, err)
	dbtest.Equal(t, "past mentions that it changed", added.Changed, 1)
	_, err = a.Admin.Coverage.AddRule(t.Context(), coverage.Rule{Customer: "Vinç", Query: "kiralık", Hide: true})
	dbtest.Must(t, err)

	a.Publish("kiyi.example", "Kiralık vinç", "İkinci vinç de devrildi")
	dbtest.Same(t, "what was alerted", told(), "mention İkinci vinç de devrildi")
	a.Expect(2, "mentions WHERE customer = 'Vinç'")
	a.Expect(2, "mentions WHERE customer = 'Vinç' AND tags = ['kaza'] AND tone = 'negative'")
	a.Expect(3, "mentions WHERE customer = 'Başkası' AND empty(tags)")
	dbtest.Must(t, triage(t, a, onlyID(t, a, coverage.Choice{Customer: "Vinç", Hidden: true}), coverage.TriageEdit{Hidden: new(false)}))
	a.Expect(3, "mentions WHERE customer = 'Vinç'")
}
