package web

import (
	"medya/internal/coverage"
	"medya/internal/model/address"
	"medya/internal/words"
)

var revisionNames = map[string]words.Text{
	coverage.Edited: "The headline was edited", coverage.Unnamed: "The name was taken out", coverage.Withdrawn: "The article was withdrawn",
}

func revisionsTable(v *visit, revisions []coverage.RevisionView) *table {
	list := &table{Columns: []string{v.say("What happened"), v.say("Outlet"), v.say("Headline")}, Empty: v.say("No change has been seen.")}
	for _, r := range revisions {
		headline := cell{Detail: v.say("First seen on %s. Its text is not kept.", v.Moment(r.FirstSeen))}
		if r.Kind == coverage.Edited {
			headline = cell{Text: r.Title, To: address.WebLink(r.Link), Detail: v.say("Before: %s", r.FormerTitle)}
		}
		list.add(cell{Text: v.say(revisionNames[r.Kind]), Detail: v.Moment(r.At)}, cell{Text: r.OutletName, Detail: r.Customer}, headline)
	}
	return list
}

func showRevisions(v *visit) error {
	filter, err := v.service.Coverage.Filter(v.ctx(), coverage.Choice{Customer: v.r.URL.Query().Get("customer")})
	if err != nil {
		return err
	}
	revisions, err := v.analyst.Coverage.Revisions(v.ctx(), filter, 0)
	if err != nil {
		return err
	}
	searches := len(revisions) > 0
	revisions, pager := onePage(v, revisions, func(r coverage.RevisionView) string {
		return r.Customer + " " + r.OutletName + " " + r.Title + " " + r.FormerTitle
	})
	list := revisionsTable(v, revisions)
	list.Pager = pager
	return v.show(screen{
		Under: "dossiers", Heading: v.say("What publishers changed"), Lead: filter.Customer, Tabs: dossiersTabs(v), Searches: searches, Cards: []card{{Table: list}},
	})
}
