package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"medya/internal/model"
	"medya/internal/service"
)

func customerPage(name string) string { return link("/customer", nil, "name", name) }

func (v *visit) customersTabs() []action {
	return v.tabs(action{Text: v.say("Customers"), To: "/customers"}, action{Text: v.say("Alerts and digests"), To: "/alerts"})
}

func customers(v *visit) error {
	all, err := v.analyst.Customers(v.ctx())
	if err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Customer"), v.say("State"), v.say("Watches"), ""}, Empty: v.say("No customer is here.")}
	page := screen{Under: "customers", Heading: v.say("Customers"), Tabs: v.customersTabs(), Searches: len(all) > 0, Cards: []card{{Table: list}}}
	all, list.Pager = onePage(v, all, func(c model.CustomerView) string { return c.Name })
	for _, c := range all {
		state := cell{Text: v.say("Active"), Badge: "active"}
		if c.Paused {
			state = cell{Text: v.say("Paused"), Badge: "paused"}
		}
		list.add(cell{Text: c.Name, To: customerPage(c.Name)}, state, cell{Text: v.Language.number(c.Watches)},
			cell{Actions: []action{{Text: v.say("Mentions"), To: link("/", nil, "customer", c.Name)}}})
	}
	if v.IsAdmin {
		page.Actions = []action{{Text: v.say("Set up a customer"), To: "/set-up", Class: "primary"}}
	}
	return v.show(page)
}

func onCustomer(page func(*visit, model.Customer) error) handler {
	return func(v *visit) error {
		query := v.r.URL.Query()
		c, err := v.service.Customer(v.ctx(), cmp.Or(query.Get("name"), query.Get("customer")))
		if err != nil {
			return err
		}
		return page(v, c)
	}
}

func customer(v *visit, c model.Customer) error {
	watches, watchesErr := v.service.Watches(v.ctx(), c.Name)
	alerts, alertsErr := v.analyst.Alerts(v.ctx())
	digests, digestsErr := v.analyst.Digests(v.ctx())
	rules, rulesErr := v.analyst.Rules(v.ctx(), c.Name)
	if err := cmp.Or(watchesErr, alertsErr, digestsErr, rulesErr); err != nil {
		return err
	}
	alerts = slices.DeleteFunc(alerts, func(a model.Alert) bool { return a.WatchID == 0 || a.CustomerID != c.ID })
	digests = slices.DeleteFunc(digests, func(d model.Digest) bool { return d.CustomerID != c.ID })
	page := screen{
		Under: "customers", Heading: c.Name, Up: action{Text: v.say("Customers"), To: "/customers"},
		Actions: []action{{Text: v.say("Mentions"), To: link("/", nil, "customer", c.Name)}},
		Cards:   []card{v.watchesCard(c, watches), v.alertsCard(alerts), v.digestsCard(digests), v.rulesCard(rules)},
	}
	if len(watches) > 0 {
		page.Cards[1].Actions = []action{{Text: v.say("Add an alert"), To: link("/alerts/new", nil, "customer", c.Name)}}
	}
	page.Cards[2].Actions = []action{{Text: v.say("Add a digest"), To: link("/digests/new", nil, "customer", c.Name)}}
	if c.Paused {
		page.Lead = v.say("Paused: it is still matched, but is sent nothing, and its clients cannot sign in.")
	}
	if v.IsAdmin {
		page.Cards = append(page.Cards, card{
			Title: v.say("Settings"), Actions: []action{v.asking(v.say("Remove"), "remove")},
			Form: v.form("save", v.say("Save"), text("new_name", v.say("Name"), c.Name).required().short(),
				checkbox("paused", v.say("Paused"), c.Paused).hint(v.say("It is still matched, but is sent nothing, and its clients cannot sign in."))),
		})
	}
	return v.show(page)
}

func (v *visit) watchesCard(c model.Customer, watches []model.Watch) card {
	slices.SortStableFunc(watches, func(a, b model.Watch) int {
		return slices.Index(model.WatchRoles, a.Role) - slices.Index(model.WatchRoles, b.Role)
	})
	list := &table{Columns: []string{v.say("Watch"), v.say("Role"), v.say("Query"), ""}, Empty: v.say("Nothing is being watched yet")}
	watches, list.Pager = onePage(v, watches, func(w model.Watch) string { return w.Name })
	for _, w := range watches {
		list.add(cell{Text: w.Name, To: watchPage(w)}, cell{Text: v.say(watchRoleNames[w.Role])}, cell{Text: w.Query, IsCode: true},
			cell{Actions: []action{{Text: v.say("Mentions"), To: mentionsOf(w)}}})
	}
	return card{ID: "watches", Title: v.say("Watches"), Table: list, Actions: []action{{Text: v.say("Add a watch"), To: link("/try", nil, "customer", c.Name)}}}
}

func saveCustomer(v *visit, c model.Customer) error {
	if name := v.value("new_name"); name != c.Name {
		renamed, err := v.admin.RenameCustomer(v.ctx(), c.Name, name)
		if err != nil {
			return err
		}
		c.Name = renamed.Name
	}
	var err error
	if paused := v.isTicked("paused"); paused != c.Paused {
		_, err = v.admin.SetCustomer(v.ctx(), c.Name, service.CustomerEdit{Paused: &paused})
	}
	return v.done(err, customerPage(c.Name), "saved")
}

func askToRemoveCustomer(v *visit, c model.Customer) error {
	held, err := v.admin.Holdings(v.ctx(), c.Name)
	if err != nil {
		return err
	}
	return v.confirm("customers", v.say("Remove %s?", c.Name), v.say("Remove for good"), v.whatGoes(card{
		Text:  v.say("Its alerts, digests and rules go too, and its clients can no longer sign in. Pausing it keeps everything."),
		Facts: []fact{{Name: v.say("Watches"), Value: v.Language.number(held.Watches)}, {Name: v.say("Mentions"), Value: v.Language.number(held.Mentions)}},
	}, "customer", c.Name))
}

func removeCustomer(v *visit, c model.Customer) error {
	return v.done(v.admin.RemoveCustomer(v.ctx(), c), "/customers", "removed")
}

func (v *visit) rulesCard(rules []model.Rule) card {
	list := &table{
		Columns: []string{v.say("Query"), v.say("What it does"), ""},
		Empty:   v.say("A rule tags, sets the tone of or hides the mentions that match its query, past ones too."),
	}
	for _, r := range rules {
		list.add(cell{Text: r.Query, IsCode: true}, cell{Text: v.ruleInWords(r)}, cell{Actions: []action{v.asking(v.say("Remove"), "removerule", "id", r.ID.String())}})
	}
	return card{ID: "rules", Title: v.say("Rules"), Table: list, Form: v.form("rule", v.say("Add the rule"),
		text("query", v.say("Query"), "").required(), text("tag", v.say("Tag"), "").short(),
		menu("tone", v.say("Tone"), "", v.named(toneNames, "", model.Positive, model.Neutral, model.Negative)), checkbox("hide", v.say("Hide"), false))}
}

func (v *visit) ruleInWords(r model.Rule) string {
	var does []string
	if r.Tag != "" {
		does = append(does, v.say("Tag")+": "+r.Tag)
	}
	if r.Tone != "" {
		does = append(does, v.say("Tone")+": "+v.say(toneNames[r.Tone]))
	}
	if r.Hide {
		does = append(does, v.say("Hide"))
	}
	return strings.Join(does, " · ")
}

func addRule(v *visit, c model.Customer) error {
	added, err := v.analyst.AddRule(v.ctx(), model.Rule{Customer: c.Name, Query: v.value("query"), Tag: v.value("tag"), Tone: v.value("tone"), Hide: v.isTicked("hide")})
	return v.done(err, v.here(), "ruled", "n", strconv.Itoa(added.Changed))
}

func askToRemoveRule(v *visit, c model.Customer) error {
	rules, err := v.analyst.Rules(v.ctx(), c.Name)
	at := slices.IndexFunc(rules, func(r model.Rule) bool { return r.ID.String() == v.r.URL.Query().Get("id") })
	if at < 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	return v.confirm("customers", v.say("Remove this rule?"), v.say("Remove"), card{
		Text:  v.say("What it has done to past mentions stays."),
		Facts: []fact{{Name: v.say("Query"), Value: rules[at].Query}, {Name: v.say("What it does"), Value: v.ruleInWords(rules[at])}},
	})
}

func removeRule(v *visit, _ model.Customer) error {
	_, err := v.analyst.RemoveRule(v.ctx(), v.r.URL.Query().Get("id"))
	return v.done(err, v.here(), "removed")
}
