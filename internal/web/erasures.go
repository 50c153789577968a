package web

import (
	"cmp"
	"slices"
	"strconv"

	"medya/internal/model"
	"medya/internal/service"
)

var erasedByNames = map[string]string{"link": "One article, by its link", "site": "All of a site’s articles, by its domain", "query": "Whatever matches a query"}

// erasureFields are always posted, because what is typed may be the very name that is to be forgotten.
func (v *visit) erasureFields() []field {
	return []field{
		input("select", "by", v.say("What to erase"), "").among(v.named(erasedByNames, "link", "site", "query")),
		text("what", v.say("The link, the domain or the query"), "").required(),
		checkbox("from_now_on", v.say("Keep later articles out too"), false).hint(v.say("For a query. It stands until it is lifted.")),
		v.reasonField(),
	}
}

func erasures(v *visit) error {
	standing, err := v.admin.StandingErasures(v.ctx())
	if err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Query"), v.say("Since"), v.say("Reason"), ""}, Empty: v.say("No query keeps later articles out.")}
	standing, list.Pager = onePage(v, standing, func(model.StandingErasure) string { return "" })
	for _, e := range standing {
		list.add(cell{Text: e.Query, IsCode: true}, cell{Text: v.Moment(e.AddedAt)}, cell{Text: e.Reason}, cell{Actions: []action{v.asking(v.say("Lift"), "lift", "id", e.ID.String())}})
	}
	if v.refused == "erase" {
		v.refused = "preview"
	}
	return v.show(screen{Under: "admin", Heading: v.say("Erasures"), Lead: v.say("An erasure deletes articles for every customer, and cannot be undone."), Tabs: v.adminTabs(), Cards: []card{
		{Title: v.say("Erase articles"), Form: v.form("preview", v.say("Show what would go"), v.erasureFields()...)},
		{ID: "standing", Title: v.say("Erasures that stand"), Table: list},
	}})
}

func (v *visit) planErasure() (service.PlannedErasure, error) {
	request := service.ErasureRequest{FromNowOn: v.isTicked("from_now_on")}
	switch v.value("by") {
	case "link":
		request.Link = v.value("what")
	case "site":
		request.Site = v.value("what")
	default:
		request.Query = v.value("what")
	}
	return v.admin.PlanErasure(v.ctx(), request)
}

// erasureCards say how far an erasure reaches, and who has had the articles already.
func (v *visit) erasureCards(held int, sentTo []model.Recipient) (scope, sent card) {
	scope.Facts = []fact{{Name: v.say(erasedByNames[v.value("by")]), Value: v.value("what")}, v.counted(v.say("Articles"), held)}
	switch {
	case v.isTicked("from_now_on"):
		scope.Text = v.say("Later articles that match are kept out too, until this is lifted.")
	case v.value("by") == "site":
		scope.Text = v.say("Later articles are not covered. To stop them, block the site.")
	case v.value("by") != "link":
		scope.Text = v.say("Later articles are not covered, though they may have the same headline.")
	}
	list := &table{Columns: []string{v.say("Goes to"), v.say("Customer"), v.say("Articles")}, Empty: v.say("No alert or digest has sent any of them.")}
	for _, r := range sentTo {
		list.add(cell{Text: r.Target, Detail: v.say(cmp.Or(channelNames[r.Channel], "Digest"))}, cell{Text: r.Customer}, cell{Text: strconv.Itoa(r.Items)})
	}
	sent = card{ID: "sent", Title: v.say("Who has been sent them"), Table: list}
	if len(sentTo) > 0 {
		sent.Text = v.say("Webhooks get retractions. Mail and Slack messages cannot be called back, so tell their readers.")
	}
	return scope, sent
}

func previewErasure(v *visit) error {
	plan, err := v.planErasure()
	if err != nil {
		return err
	}
	scope, sent := v.erasureCards(plan.Held, plan.SentTo)
	scope.Headlines, scope.Form = headlinesOf(plan.Sample), v.form("erase", v.say("Erase for good"))
	scope.Form.Buttons[0].Class, scope.Form.Cancel = "danger", v.here()
	for _, f := range v.erasureFields() {
		scope.Form.Fields = append(scope.Form.Fields, hidden(f.Name, v.value(f.Name)))
	}
	return v.show(screen{Under: "admin", Heading: v.say("Erase these articles?"), IsNarrow: true, Cards: []card{scope, sent}})
}

func erase(v *visit) error {
	plan, err := v.planErasure()
	if err != nil {
		return err
	}
	erased, err := v.admin.Erase(v.ctx(), plan, v.value("reason"))
	if err != nil {
		return err
	}
	scope, sent := v.erasureCards(erased.Erased, erased.SentTo)
	scope.Facts = scope.Facts[1:]
	return v.show(screen{Under: "admin", Heading: v.say("Erased"), Up: action{Text: v.say("Erasures"), To: v.here()}, IsNarrow: true, Cards: []card{scope, sent}})
}

func askToLiftErasure(v *visit) error {
	standing, err := v.admin.StandingErasures(v.ctx())
	at := slices.IndexFunc(standing, func(e model.StandingErasure) bool { return e.ID.String() == v.r.URL.Query().Get("id") })
	if at < 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	return v.confirm("admin", v.say("Lift this erasure?"), v.say("Lift"), card{
		Text: v.say("Later articles come in again, and the query is forgotten. What was erased stays erased."), Facts: []fact{{Name: v.say("Query"), Value: standing[at].Query}},
	}, v.reasonField())
}

func liftErasure(v *visit) error {
	_, err := v.admin.LiftErasure(v.ctx(), v.r.URL.Query().Get("id"), v.value("reason"))
	return v.done(err, v.here(), "lifted")
}
