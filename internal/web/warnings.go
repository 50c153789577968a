package web

import (
	"strings"
	"time"

	"medya/internal/coverage/dossier"
)

func warningsMap(v *visit, warnings []dossier.Warning) []tile {
	return provinceMap(func(province string, t *tile) {
		papers := 0
		for _, w := range warnings {
			if w.Province == province {
				papers = max(papers, w.Papers)
				t.Class, t.Figure, t.To, t.Title = "failed", v.Language.Number(papers), "/warnings", t.Title+" · "+w.Customer
			}
		}
	})
}

func showWarnings(v *visit) error {
	warnings, err := v.analyst.Dossiers.Warnings(v.ctx(), time.Now())
	if err != nil {
		return err
	}
	list := &table{
		Columns: []string{v.say("Headline"), v.say("Customer"), v.say("Outlets"), ""},
		Empty:   v.say("There is no warning. Only outlets that have a province can give one."),
	}
	for _, w := range warnings {
		list.add(cell{Text: w.Title, To: "/events/" + w.Event, Detail: w.InWords(v.Language)}, cell{Text: w.Customer, Detail: v.Moment(w.Began)},
			cell{Text: strings.Join(w.Outlets, ", ")},
			cell{Actions: []action{{Text: v.say("Start a crisis file"), To: link("/dossiers/new", nil, "customer", w.Customer, "seed", strings.Join(w.Events, " "))}}})
	}
	return v.show(screen{
		Under: "dossiers", Heading: v.say("Early warnings"), Tabs: dossiersTabs(v),
		Lead:  v.say("What may be bad news for a customer, in the papers of one province and in no national outlet yet."),
		Cards: []card{{ID: "outlets", Table: list}, {Map: warningsMap(v, warnings)}},
	})
}
