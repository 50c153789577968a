package web

import (
	"cmp"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/deliver/report"
)

func dossierPage(d dossier.Dossier) string { return "/dossiers/" + d.ID.String() }

func dossiersTabs(v *visit) []action {
	if !v.IsStaff {
		return nil
	}
	return v.tabs(action{Text: v.say("Dossiers"), To: "/dossiers"}, action{Text: v.say("Early warnings"), To: "/warnings"},
		action{Text: v.say("What publishers changed"), To: "/revisions"})
}

func listDossiers(v *visit) error {
	name := v.r.URL.Query().Get("customer")
	all, err := v.service.Dossiers.List(v.ctx(), name)
	if err != nil {
		return err
	}
	page := screen{Under: "dossiers", Heading: v.say("Dossiers"), Lead: name, Tabs: dossiersTabs(v), Searches: len(all) > 0}
	list := &table{Columns: []string{v.say("Dossier"), v.say("Kind"), v.say("Date"), ""}, Empty: v.say("No dossier is here.")}
	all, list.Pager = onePage(v, all, func(d dossier.Dossier) string { return d.Customer + " " + d.Name })
	for _, d := range all {
		list.add(cell{Text: d.Name, To: dossierPage(d), Detail: d.Customer}, cell{Text: v.say(dossier.KindNames[d.Kind])}, cell{Text: v.Moment(d.Began)},
			cell{Text: dossierState(v, d)})
	}
	if page.Cards = []card{{Table: list}}; v.IsStaff {
		page.Lead = cmp.Or(name, v.say("Who picked up our release? How bad is it now? A dossier gathers the articles by itself."))
		page.Actions = []action{
			{Text: v.say("Follow a press release"), To: link("/dossiers/new", nil, "customer", name, "kind", dossier.Release), Class: "primary"},
			{Text: v.say("Start a crisis file"), To: link("/dossiers/new", nil, "customer", name)},
		}
	}
	return v.show(page)
}

func dossierState(v *visit, d dossier.Dossier) string {
	var states []string
	if v.IsStaff && d.Shared {
		states = append(states, v.say("Shared with the client"))
	} else if v.IsStaff {
		states = append(states, v.say("The agency’s alone"))
	}
	if d.IsOver(time.Now()) {
		states = append(states, v.say("Closed"))
	}
	return strings.Join(states, " · ")
}

func onDossier(page func(*visit, dossier.Dossier) error) handler {
	return func(v *visit) error {
		d, err := v.service.Dossiers.Find(v.ctx(), "", v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, d)
	}
}

func showDossier(v *visit, d dossier.Dossier) error {
	view, err := v.service.ShowDossier(v.ctx(), "", d.ID.String())
	if err != nil {
		return err
	}
	page := screen{
		Under: "dossiers", Heading: d.Name, Up: action{Text: v.say("Dossiers"), To: "/dossiers"},
		Lead: strings.TrimSuffix(d.Customer+" · "+v.say(dossier.KindNames[d.Kind])+" · "+dossierState(v, d), " · "),
		Actions: []action{
			{Text: "PDF", To: dossierPage(d) + "/report?format=" + report.PDF, Class: "primary"},
			{Text: v.say("Mentions"), To: link("/", nil, "customer", d.Customer, "dossier", d.ID.String(), "from",
				view.Span().Since.AddDate(0, 0, -1).Format(time.DateOnly))},
		},
		Cards: []card{overviewCard(v, view)},
	}
	if len(view.Proposed) > 0 {
		page.Cards = append(page.Cards, proposedCard(v, view))
	}
	if d.Kind == dossier.Release {
		page.Cards = append(page.Cards, pickupsCard(v, view))
	} else {
		page.Cards = append(page.Cards, timelineCard(v, view))
	}
	if len(view.Provinces) > 0 {
		page.Cards = append(page.Cards, provincesCard(v, view.Provinces))
	}
	if !v.IsStaff {
		return v.show(page)
	}
	page.Actions = append(page.Actions, v.button(v.say("Publish as a link"), "publish"),
		action{Text: v.say("Add an alert"), To: link("/alerts/new", nil, "customer", d.Customer, "dossier", d.ID.String())},
		action{Text: v.say("Settings"), To: dossierPage(d) + "/settings"})
	revisions, err := v.analyst.Coverage.Revisions(v.ctx(), coverage.Filter{Dossier: d.Ref()}, 0)
	if err != nil {
		return err
	} else if len(revisions) > 0 {
		page.Cards = append(page.Cards, card{Title: v.say("What publishers changed"), Table: revisionsTable(v, revisions)})
	}
	return v.show(page)
}

func dossierReport(v *visit, d dossier.Dossier) error {
	r, err := v.service.Reports.OfDossier(v.ctx(), d.ID.String(), cmp.Or(v.r.URL.Query().Get("language"), string(v.Language)))
	if err != nil {
		return err
	}
	return sendDocument(v, r.Document(), documentLinks)
}

func publishDossier(v *visit, d dossier.Dossier) error {
	_, err := v.analyst.Reports.PublishDossier(v.ctx(), d.ID.String(), string(v.Language))
	return v.done(err, archivePage(d.Customer), "published")
}
