package coverage_test

import (
	"net/http"
	"testing"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
)

func TestUndoTakesBackOneEditAlone(t *testing.T) {
	a := airline(t)
	a.Publish("bir.example", crash)
	a.Publish("iki.example", crash)
	first, second := a.Articles(coverage.Choice{})[0], a.Articles(coverage.Choice{})[1]
	dbtest.Must(t, triage(t, a, first.ID, coverage.TriageEdit{Tone: new(coverage.Neutral), AddTags: []string{"eski"}}))
	result, err := a.Admin.Coverage.Triage(t.Context(), coverage.Filter{}, coverage.Selection{Events: []string{first.Event}},
		coverage.TriageEdit{Tone: new(coverage.Positive), Marked: new(true), AddTags: []string{"eski", "yeni"}})
	dbtest.Must(t, err)
	a.Publish("uc.example", crash)
	a.Expect(3, "coverage WHERE marked AND tone = 'positive'")
	dbtest.Must(t, triage(t, a, second.ID, coverage.TriageEdit{Tone: new(coverage.Negative), AddTags: []string{"sonra"}}))

	a.Watch("Başkası", "lodos", "hiçyok")
	a.WithAccount("b@example.com", servicetest.As("analyst", "Başkası")).Post("/row?do=undo", "undo", result.Undo.String()).Is(http.StatusOK)
	a.Expect(3, "coverage WHERE marked")

	dbtest.Must(t, a.Admin.Coverage.Undo(t.Context(), result.Undo.String()))
	a.Expect(0, "coverage WHERE marked OR has(tags, 'yeni') OR tone = 'positive'")
	a.Expect(1, "coverage WHERE outlet = 'bir.example' AND tone = 'neutral' AND tags = ['eski']")
	a.Expect(1, "coverage WHERE outlet = 'iki.example' AND tone = 'negative' AND tags = ['sonra']")
	dbtest.Refused(t, a.Admin.Coverage.Undo(t.Context(), "{"), "cannot be undone")
}
