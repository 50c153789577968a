package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/words"
)

var erasedByNames = map[string]words.Text{
	"link": "One article, by its link", "site": "All of a site’s articles, by its domain", "query": "Whatever matches a query",
}

// erasureFields are always posted, because what is typed may be the very name that is to be forgotten.
func erasureFields(v *visit) []field {
	return []field{
		input("select", "by", v.say("What to erase"), "").among(v.named(erasedByNames, "link", "site", "query")),
		text("what", v.say("The link, the domain or the query"), "").required(),
		checkbox("from_now_on", v.say("Keep later articles out too"), false).hint(v.say("For a query. It stands until it is lifted.")),
		reasonField(v),
	}
}

func erasures(v *visit) error {
	standing, standingErr := v.admin.Coverage.StandingErasures(v.ctx())
	records, recordsErr := v.admin.Coverage.ErasureRecords(v.ctx())
	if err := cmp.Or(standingErr, recordsErr); err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Query"), v.say("Since"), v.say("Reason"), ""}, Empty: v.say("No query keeps later articles out.")}
	standing, list.Pager = onePage(v, standing, func(coverage.StandingErasure) string { return "" })
	for _, e := range standing {
		list.add(cell{Text: e.Query, IsCode: true}, cell{Text: v.Moment(e.AddedAt)}, cell{Text: e.Reason},
			cell{Actions: []action{v.asking(v.say("Lift"), "lift", "id", e.ID.String())}})
	}
	if v.refused == "erase" {
		v.refused = "preview"
	}
	return v.show(screen{Under: "admin", Heading: v.say("Erasures"), Lead: v.say("An erasure deletes articles for every customer, and cannot be undone."),
		Tabs: adminTabs(v), Cards: []card{
			{Title: v.say("Erase articles"), Form: v.form("preview", v.say("Show what would go"), erasureFields(v)...)},
			{ID: "standing", Title: v.say("Erasures that stand"), Table: list},
			erasureLogCard(v, records),
		}})
}

func erasurePage(r coverage.ErasureRecord) string { return "/erasures/" + r.ID.String() }

func erasureLogCard(v *visit, records []coverage.ErasureRecord) card {
	list := &table{Columns: []string{v.say("Time"), v.say("What to erase"), v.say("Articles"), v.say("Reason")}, Empty: v.say("Nothing has been erased.")}
	records, list.Pager = onePage(v, records, func(coverage.ErasureRecord) string { return "" })
	for _, r := range records {
		list.add(cell{Text: v.Moment(r.At), To: erasurePage(r), Detail: who(v, r.Who)}, cell{Text: v.say(erasedByNames[r.By]), Detail: r.Site},
			cell{Text: v.Language.Number(r.Erased)}, cell{Text: r.Reason})
	}
	return card{ID: "log", Title: v.say("Past erasures"), Table: list}
}

func planErasure(v *visit) (coverage.PlannedErasure, error) {
	request := coverage.ErasureRequest{FromNowOn: v.isTicked("from_now_on")}
	if shown, err := strconv.ParseInt(v.value("shown"), 10, 64); err == nil {
		request.Shown = time.UnixMilli(shown)
	}
	switch v.value("by") {
	case coverage.ByLink:
		request.Link = v.value("what")
	case coverage.BySite:
		request.Site = v.value("what")
	default:
		request.Query = v.value("what")
	}
	return v.admin.Coverage.PlanErasure(v.ctx(), request)
}

// laterArticles says what an erasure does to them.
func laterArticles(v *visit, by string, stands bool) string {
	switch {
	case stands:
		return v.say("Later articles that match are kept out too, until this is lifted.")
	case by == coverage.BySite:
		return v.say("Later articles are not covered. To stop them, block the site.")
	case by == coverage.ByLink:
		return ""
	}
	return v.say("Later articles are not covered, though they may have the same headline.")
}

func recipientsCard(v *visit, sentTo []coverage.Recipient) card {
	list := &table{
		Columns: []string{v.say("Goes to"), v.say("Customer"), v.say("Articles"), v.say("Last delivered")}, Empty: v.say("No alert or digest has sent any of them."),
	}
	for _, r := range sentTo {
		when := cell{Text: v.Moment(r.LastSent)}
		if r.Guessed {
			when.Detail = v.say("Inferred: recipients were not yet recorded then.")
		}
		to := cell{Text: r.Target, Detail: v.say(cmp.Or(channel.Named(r.Channel).Traits().Label, "Digest"))}
		if r.Retracted {
			to.Detail += " · " + v.say("Gets retractions")
		}
		list.add(to, cell{Text: r.Customer}, cell{Text: v.Language.Number(r.Items)}, when)
	}
	sent := card{ID: "sent", Title: v.say("Who has been sent them"), Table: list}
	if len(sentTo) > 0 {
		sent.Text = v.say("Only a webhook that is still on gets retractions. Tell the others yourself.")
	}
	return sent
}

func previewErasure(v *visit) error {
	plan, err := planErasure(v)
	if err != nil {
		return err
	}
	scope := card{
		Text:  laterArticles(v, v.value("by"), plan.Request.FromNowOn),
		Form:  v.form("erase", v.say("Erase for good"), hidden("shown", fmt.Sprint(plan.Request.Shown.UnixMilli()))),
		Facts: []fact{{Name: v.say(erasedByNames[v.value("by")]), Value: v.value("what")}, countFact(v, v.say("Articles"), len(plan.Items))},
	}
	scope.Form.Buttons[0].Class, scope.Form.Cancel = "danger", "/erasures"
	for _, f := range erasureFields(v) {
		scope.Form.Fields = append(scope.Form.Fields, hidden(f.Name, v.value(f.Name)))
	}
	pageThrough(v, plan.Items, &scope, scope.Form)
	return v.show(screen{Under: "admin", Heading: v.say("Erase these articles?"), IsNarrow: true, Cards: []card{scope, recipientsCard(v, plan.SentTo)}})
}

func erase(v *visit) error {
	plan, err := planErasure(v)
	if err != nil {
		return err
	}
	erased, err := v.admin.Coverage.Erase(v.ctx(), plan, v.value("reason"))
	if err != nil {
		return err
	}
	return v.redirect(erasurePage(erased.ErasureRecord))
}

func erasure(v *visit) error {
	erased, err := v.admin.Coverage.ErasureRecord(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	facts := []fact{
		{Name: v.say("Time"), Value: v.Clock(erased.At)}, {Name: v.say("Who"), Value: who(v, erased.Who)}, {Name: v.say("Reason"), Value: erased.Reason},
		{Name: v.say("Domain"), Value: erased.Site}, {Name: v.say("Articles"), Value: v.Language.Number(erased.Erased)},
	}
	scope := card{Text: laterArticles(v, erased.By, erased.Standing != 0), Facts: slices.DeleteFunc(facts, func(f fact) bool { return f.Value == "" })}
	return v.show(screen{
		Under: "admin", Heading: v.say("Erased"), Up: action{Text: v.say("Erasures"), To: "/erasures"},
		IsNarrow: true, Cards: []card{scope, recipientsCard(v, erased.SentTo)},
	})
}

func askToLiftErasure(v *visit) error {
	standing, err := v.admin.Coverage.StandingErasures(v.ctx())
	at := slices.IndexFunc(standing, func(e coverage.StandingErasure) bool { return e.ID.String() == v.r.URL.Query().Get("id") })
	if at < 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	return v.confirm("admin", v.say("Lift this erasure?"), v.say("Lift"), card{
		Text:  v.say("Later articles come in again, and the query is forgotten. What was erased stays erased."),
		Facts: []fact{{Name: v.say("Query"), Value: standing[at].Query}},
	}, reasonField(v))
}

func liftErasure(v *visit) error {
	_, err := v.admin.Coverage.LiftErasure(v.ctx(), v.r.URL.Query().Get("id"), v.value("reason"))
	return v.done(err, v.here(), "lifted")
}
