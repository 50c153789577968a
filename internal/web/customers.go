package web

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
	"medya/internal/model"
)

func customerPage(name string) string { return link("/customer", nil, "name", name) }

func customersTabs(v *visit) []action {
	return v.tabs(action{Text: v.say("Customers"), To: "/customers"}, action{Text: v.say("Alerts and digests"), To: "/alerts"})
}

func customers(v *visit) error {
	all, err := v.analyst.Customers.List(v.ctx())
	if err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Customer"), v.say("State"), v.say("Watches"), ""}, Empty: v.say("No customer is here.")}
	page := screen{Under: "customers", Heading: v.say("Customers"), Tabs: customersTabs(v), Searches: len(all) > 0, Cards: []card{{Table: list}}}
	all, list.Pager = onePage(v, all, func(c customer.View) string { return c.Name })
	for _, c := range all {
		state := cell{Text: v.say("Active"), Badge: "active"}
		if c.Paused {
			state = cell{Text: v.say("Paused"), Badge: "paused"}
		}
		list.add(cell{Text: c.Name, To: customerPage(c.Name)}, state, cell{Text: v.Language.Number(c.Watches)},
			cell{Actions: []action{{Text: v.say("Mentions"), To: link("/", nil, "customer", c.Name)}}})
	}
	if v.IsAdmin {
		page.Actions = []action{{Text: v.say("Set up a customer"), To: "/set-up", Class: "primary"}}
	}
	return v.show(page)
}

func onCustomer(page func(*visit, customer.Customer) error) handler {
	return func(v *visit) error {
		query := v.r.URL.Query()
		c, err := v.service.Customers.Find(v.ctx(), cmp.Or(query.Get("name"), query.Get("customer")))
		if err != nil {
			return err
		}
		return page(v, c)
	}
}

func showCustomer(v *visit, c customer.Customer) error {
	watches, watchesErr := v.service.Customers.WatchChoices(v.ctx(), c.Name, math.MaxInt)
	alerts, alertsErr := v.analyst.Alerts.List(v.ctx())
	digests, digestsErr := v.analyst.Digests.List(v.ctx())
	rules, rulesErr := v.analyst.Coverage.Rules(v.ctx(), c.Name)
	if err := cmp.Or(watchesErr, alertsErr, digestsErr, rulesErr); err != nil {
		return err
	}
	alerts = slices.DeleteFunc(alerts, func(a alert.Alert) bool { return a.CustomerID != c.ID })
	digests = slices.DeleteFunc(digests, func(d digest.Digest) bool { return d.CustomerID != c.ID })
	page := screen{
		Under: "customers", Heading: c.Name, Up: action{Text: v.say("Customers"), To: "/customers"},
		Actions: []action{{Text: v.say("Mentions"), To: link("/", nil, "customer", c.Name)}},
		Cards:   []card{watchesCard(v, c, watches), alertsCard(v, alerts), digestsCard(v, digests), rulesCard(v, rules)},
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

func watchesCard(v *visit, c customer.Customer, watches []customer.Watch) card {
	list := &table{Columns: []string{v.say("Watch"), v.say("Role"), v.say("Query"), ""}, Empty: v.say("Nothing is being watched yet")}
	watches, list.Pager = onePage(v, watches, func(w customer.Watch) string { return w.Name })
	for _, w := range watches {
		list.add(cell{Text: w.Name, To: watchPage(w)}, standingCell(v, w), cell{Text: w.Query, IsCode: true},
			cell{Actions: []action{{Text: v.say("Mentions"), To: mentionsOf(w)}}})
	}
	return card{ID: "watches", Title: v.say("Watches"), Table: list, Actions: []action{{Text: v.say("Add a watch"), To: link("/try", nil, "customer", c.Name)}}}
}

func standingCell(v *visit, w customer.Watch) cell {
	standing := cell{Text: v.say(watchRoleNames[w.Role]), Detail: w.Voice}
	if w.Internal {
		standing.Detail = v.say("Internal")
	}
	return standing
}

func saveCustomer(v *visit, c customer.Customer) error {
	if name := v.value("new_name"); name != c.Name {
		renamed, err := v.admin.Customers.Rename(v.ctx(), c.Name, name)
		if err != nil {
			return err
		}
		c.Name = renamed.Name
	}
	var err error
	if paused := v.isTicked("paused"); paused != c.Paused {
		_, err = v.admin.Customers.Set(v.ctx(), c.Name, customer.Edit{Paused: &paused})
	}
	return v.done(err, customerPage(c.Name), "saved")
}

func askToRemoveCustomer(v *visit, c customer.Customer) error {
	held, err := v.admin.Lifecycle.Holdings(v.ctx(), c.Name)
	if err != nil {
		return err
	}
	return v.confirm("customers", v.say("Remove %s?", c.Name), v.say("Remove for good"), whatGoes(v, card{
		Text:  v.say("Its alerts, digests and rules go too, and its clients can no longer sign in. Pausing it keeps everything."),
		Facts: []fact{{Name: v.say("Watches"), Value: v.Language.Number(held.Watches)}, {Name: v.say("Mentions"), Value: v.Language.Number(held.Mentions)}},
	}, "customer", c.Name))
}

func removeCustomer(v *visit, c customer.Customer) error {
	return v.done(v.admin.Lifecycle.Remove(v.ctx(), c), "/customers", "removed")
}

func rulesCard(v *visit, rules []coverage.Rule) card {
	list := &table{
		Columns: []string{v.say("Query"), v.say("What it does"), ""},
		Empty:   v.say("A rule tags, sets the tone of or hides the mentions that match its query, past ones too."),
	}
	for _, r := range rules {
		list.add(cell{Text: r.Query, IsCode: true}, cell{Text: ruleInWords(v, r)},
			cell{Actions: []action{v.asking(v.say("Remove"), "removerule", "id", r.ID.String())}})
	}
	return card{ID: "rules", Title: v.say("Rules"), Table: list, Form: v.form("rule", v.say("Add the rule"),
		text("query", v.say("Query"), "").required(), text("tag", v.say("Tag"), "").short(),
		menu("tone", v.say("Tone"), "", v.named(toneNames, "", coverage.Positive, coverage.Neutral, coverage.Negative)), checkbox("hide", v.say("Hide"), false))}
}

func ruleInWords(v *visit, r coverage.Rule) string {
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

func addRule(v *visit, c customer.Customer) error {
	added, err := v.analyst.Coverage.AddRule(v.ctx(), coverage.Rule{
		Customer: c.Name, Query: v.value("query"), Tag: v.value("tag"), Tone: v.value("tone"), Hide: v.isTicked("hide"),
	})
	return v.done(err, v.here(), "ruled", "n", strconv.Itoa(added.Changed))
}

func askToRemoveRule(v *visit, c customer.Customer) error {
	rules, err := v.analyst.Coverage.Rules(v.ctx(), c.Name)
	at := slices.IndexFunc(rules, func(r coverage.Rule) bool { return r.ID.String() == v.r.URL.Query().Get("id") })
	if at < 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	return v.confirm("customers", v.say("Remove this rule?"), v.say("Remove"), card{
		Text:  v.say("What it has done to past mentions stays."),
		Facts: []fact{{Name: v.say("Query"), Value: rules[at].Query}, {Name: v.say("What it does"), Value: ruleInWords(v, rules[at])}},
	})
}

func removeRule(v *visit, _ customer.Customer) error {
	_, err := v.analyst.Coverage.RemoveRule(v.ctx(), v.r.URL.Query().Get("id"))
	return v.done(err, v.here(), "removed")
}
