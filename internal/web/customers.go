package web

import (
	"cmp"
	"math"
	"slices"

	"medya/internal/customer"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
)

func customerPage(name string) string { return link("/customer", nil, "name", name) }

func customersTabs(v *visit) []action {
	return v.tabs(action{Text: v.say("Customers"), To: "/customers"}, action{Text: v.say("Alerts and digests"), To: "/alerts"},
		action{Text: v.say("Rules"), To: "/rules"}, action{Text: v.say("Compare a prospect"), To: "/prospect"})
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
		Actions: []action{
			{Text: v.say("Mentions"), To: link("/", nil, "customer", c.Name)}, {Text: v.say("Report"), To: link("/report", nil, "customer", c.Name)},
			{Text: v.say("Upload coverage"), To: importsPage(c.Name)}, {Text: v.say("Dossiers"), To: link("/dossiers", nil, "customer", c.Name)},
		},
		Cards: []card{watchesCard(v, c, watches), alertsCard(v, alerts), digestsCard(v, digests), rulesCard(v, rules)},
	}
	if len(watches) > 0 {
		page.Cards[1].Actions = []action{{Text: v.say("Add an alert"), To: link("/alerts/new", nil, "customer", c.Name)}}
	}
	page.Cards[2].Actions = []action{{Text: v.say("Add a digest"), To: link("/digests/new", nil, "customer", c.Name)}}
	if c.Paused {
		page.Lead = v.say("Paused: it is still matched, but is sent nothing, and its clients cannot sign in.")
	}
	if v.IsAdmin {
		analyst, err := analystFields(v, c)
		if err != nil {
			return err
		}
		page.Cards = append(page.Cards, card{
			Title: v.say("Settings"), Actions: []action{v.asking(v.say("Remove"), "remove")},
			Form: v.form("save", v.say("Save"), text("new_name", v.say("Name"), c.Name).required().short(), analyst[0], analyst[1],
				text("timezone", v.say("Time zone"), c.Timezone).short().hint(v.say("For quiet hours. Leave it empty for %s.", v.Zone())),
				hidden(was+"timezone", c.Timezone),
				checkbox("paused", v.say("Paused"), c.Paused).hint(v.say("It is still matched, but is sent nothing, and its clients cannot sign in."))),
		})
	}
	return v.show(page)
}

func analystFields(v *visit, c customer.Customer) ([2]field, error) {
	users, err := v.admin.Accounts.Users(v.ctx())
	choices, assigned := []option{{"", v.say("Not named")}}, ""
	for _, u := range users {
		if !u.CanLookAfter(c.ID) {
			continue
		} else if choices = append(choices, option{u.Email, u.Email}); u.ID == c.AnalystID {
			assigned = u.Email
		}
	}
	return [2]field{menu("analyst", v.say("Its analyst"), assigned, choices), hidden(was+"analyst", assigned)}, err
}

func watchesCard(v *visit, c customer.Customer, watches []customer.Watch) card {
	list := &table{Columns: []string{v.say("Watch"), v.say("Role"), v.say("Query"), ""}, Empty: v.say("Nothing is being watched yet")}
	watches, list.Pager = onePage(v, watches, func(w customer.Watch) string { return w.Name })
	for _, w := range watches {
		list.add(cell{Text: w.Name, To: watchPage(w)}, standingCell(v, w), cell{Text: w.Query, IsCode: true},
			cell{Actions: []action{{Text: v.say("Mentions"), To: mentionsOf(w)}}})
	}
	return card{ID: "watches", Title: v.say("Watches"), Table: list, Actions: []action{
		{Text: v.say("Proposed exceptions"), To: link("/proposals", nil, "customer", c.Name)},
		{Text: v.say("Add a watch"), To: link("/try", nil, "customer", c.Name)},
	}}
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
	if analyst := v.value("analyst"); analyst != v.value(was+"analyst") {
		_, err = v.admin.Accounts.Assign(v.ctx(), c.Name, analyst)
	}
	if zone := v.value("timezone"); err == nil && zone != v.value(was+"timezone") {
		_, err = v.admin.Customers.Set(v.ctx(), c.Name, customer.Edit{Timezone: &zone})
	}
	if paused := v.isTicked("paused"); err == nil && paused != c.Paused {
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
