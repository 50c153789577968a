package web

import (
	"cmp"
	"strings"

	"medya/internal/deliver/report"
)

func archivePage(customer string) string { return link("/reports", nil, "customer", customer) }

var documentLinks = report.Links{PDF: "?format=" + report.PDF, Picture: "?format=" + report.PNG + "&chart="}

func archiveTable(v *visit, archive []report.Published) *table {
	list := &table{Columns: []string{v.say("Report"), v.say("Published on"), ""}, Empty: v.say("No report has been published yet.")}
	if v.IsStaff {
		list.Columns = []string{v.say("Report"), v.say("Published on"), v.say("Link"), ""}
	}
	for _, p := range archive {
		id, detail := p.ID.String(), p.Customer
		if about := cmp.Or(p.Dossier, p.Tag); about != "" {
			detail += " · " + about
		}
		if p.Language != string(v.Language) {
			detail += " · " + strings.ToUpper(p.Language)
		}
		cells := []cell{{Text: p.Period(v.Language), To: "/reports/" + id, Detail: detail}, {Text: v.Moment(p.At), Detail: p.Who}}
		actions := []action{{Text: "PDF", To: "/reports/" + id + documentLinks.PDF}}
		if v.IsStaff && p.Link != "" {
			cells, actions = append(cells, cell{Text: p.Link, IsCode: true}), append(actions, v.asking(v.say("Revoke the link"), "revoke", "id", id))
		} else if v.IsStaff {
			cells, actions = append(cells, cell{Text: v.say("Revoked"), Badge: "idle"}), append(actions, v.asking(v.say("Remove"), "revoke", "id", id))
		}
		list.add(append(cells, cell{Actions: actions})...)
	}
	return list
}

func showArchive(v *visit) error {
	name := v.r.URL.Query().Get("customer")
	archive, err := v.service.Reports.Archive(v.ctx(), name)
	if err != nil {
		return err
	}
	page := screen{Under: "archive", Heading: v.say("Archive"), Lead: name}
	archive, pager := onePage(v, archive, func(p report.Published) string { return p.Customer + " " + p.Tag + " " + p.Dossier })
	list := archiveTable(v, archive)
	if list.Pager, page.Cards = pager, []card{{Table: list}}; v.IsStaff {
		page.Under, page.Up = "report", action{Text: v.say("Report"), To: link("/report", nil, "customer", name)}
		page.Cards[0].Text = v.say("A link opens without signing in. The customer’s clients also find these reports in their own archive.")
	}
	return v.show(page)
}

func publishReport(v *visit) error {
	choice, _, err := reportAsked(v)
	if err != nil {
		return err
	}
	published, err := v.analyst.Reports.Publish(v.ctx(), choice)
	return v.done(err, archivePage(published.Customer), "published")
}

func showArchivedReport(v *visit) error {
	document, err := v.service.Reports.Open(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return sendDocument(v, document, documentLinks)
}

func showLinkedReport(v *visit) error {
	document, err := v.site.Service.Reports.OpenLink(v.ctx(), v.r.PathValue("secret"))
	if err != nil {
		return err
	}
	return sendDocument(v, document, documentLinks)
}

func askToRevokeReport(v *visit) error {
	p, err := v.service.Reports.Find(v.ctx(), v.r.URL.Query().Get("id"))
	if err != nil {
		return err
	}
	what := card{Facts: []fact{{Name: v.say("Customer"), Value: p.Customer}, {Name: v.say("Period"), Value: p.Period(v.Language)}}}
	if p.Link == "" {
		return v.confirm("report", v.say("Take this report out of the archive?"), v.say("Remove for good"), what, hidden("remove", "true"))
	}
	what.Text = v.say("The link stops working for good. The report stays in the customer’s archive.")
	return v.confirm("report", v.say("Revoke this report’s link?"), v.say("Revoke the link"), what,
		checkbox("remove", v.say("Take it out of the archive too"), false))
}

func revokeReport(v *visit) error {
	p, err := v.analyst.Reports.Revoke(v.ctx(), v.r.URL.Query().Get("id"), v.isTicked("remove"))
	return v.done(err, archivePage(p.Customer), "revoked")
}
