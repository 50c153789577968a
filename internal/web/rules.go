package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model"
)

func rulesCard(v *visit, rules []coverage.Rule) card {
	list := &table{
		Columns: []string{v.say("Query"), v.say("What it does"), ""},
		Empty:   v.say("A rule tags, sets the tone of or hides the mentions that match its query, past ones too."),
	}
	for _, r := range rules {
		does := cell{Text: ruleInWords(v, r)}
		actions := []action{{Text: v.say("Give to others"), To: rulePage(r)}, v.asking(v.say("Remove"), "removerule", "id", r.ID.String())}
		if r.AllCustomers {
			does.Detail, actions = v.say("All customers"), []action{{Text: v.say("Edit"), To: rulePage(r)}}
		}
		list.add(cell{Text: r.Query, IsCode: true}, does, cell{Actions: actions})
	}
	return card{ID: "rules", Title: v.say("Rules"), Table: list, Form: ruleForm(v)}
}

func rulePage(r coverage.Rule) string { return "/rules/" + r.ID.String() }

func ruleForm(v *visit, more ...field) *form {
	return v.form("rule", v.say("Add the rule"), append([]field{
		text("query", v.say("Query"), "").required(), text("tag", v.say("Tag"), "").short(),
		menu("tone", v.say("Tone"), "", append(v.named(toneNames, ""), v.Tones()...)), checkbox("hide", v.say("Hide"), false),
	}, more...)...)
}

func typedRule(v *visit) coverage.Rule {
	return coverage.Rule{AllCustomers: v.isTicked("all"), Query: v.value("query"), Tag: v.value("tag"), Tone: v.value("tone"), Hide: v.isTicked("hide")}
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
	added, err := v.analyst.Coverage.AddRules(v.ctx(), typedRule(v), []string{c.Name})
	return toRuled(v, err, v.here(), added)
}

func toRuled(v *visit, editErr error, to string, added []coverage.NewRule) error {
	changed := 0
	for _, r := range added {
		changed += r.Changed
	}
	return v.done(editErr, to, "ruled", "n", strconv.Itoa(changed))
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

func holdersOf(rules []coverage.Rule) (names []string) {
	for _, r := range rules {
		names = append(names, r.Customer)
	}
	return slices.Sorted(slices.Values(names))
}

func holdersInWords(v *visit, rules []coverage.Rule) string {
	if rules[0].AllCustomers {
		return v.say("All customers")
	}
	return strings.Join(holdersOf(rules), ", ")
}

func customerTicks(v *visit, ticked []string) (field, error) {
	names, err := v.service.Customers.Choices(v.ctx(), mostChoices)
	options := optionsOf(caller.WithoutRepeats(slices.Concat(names, ticked)))
	return field{Type: "checkboxes", Name: "customers", Label: v.say("Customers"), Values: ticked, Options: options}, err
}

func listRules(v *visit) error {
	all, rulesErr := v.analyst.Coverage.Rules(v.ctx(), "")
	ticks, ticksErr := customerTicks(v, nil)
	if err := cmp.Or(rulesErr, ticksErr); err != nil {
		return err
	}
	shown := rulesCard(v, nil)
	shown.Title, shown.Table.Columns[2], shown.Form = "", v.say("Customers"), ruleForm(v, ticks)
	if v.Actor.AllCustomers {
		shown.Form.Fields = append(shown.Form.Fields, checkbox("all", v.say("All customers, also those that are added later"), false))
	}
	var shared [][]coverage.Rule
	shared, shown.Table.Pager = onePage(v, coverage.Fold(all, coverage.Rule.Gist), func(alike []coverage.Rule) string {
		return alike[0].Query + " " + holdersInWords(v, alike)
	})
	for _, alike := range shared {
		shown.Table.add(cell{Text: alike[0].Query, To: rulePage(alike[0])}, cell{Text: ruleInWords(v, alike[0])}, cell{Text: holdersInWords(v, alike)})
	}
	return v.show(screen{Under: "customers", Heading: v.say("Rules"), Tabs: customersTabs(v), Searches: len(all) > 0, Cards: []card{shown}})
}

func addSharedRule(v *visit) error {
	added, err := v.analyst.Coverage.AddRules(v.ctx(), typedRule(v), v.r.PostForm["customers"])
	return toRuled(v, err, "/rules", added)
}

// onRule gives a page the rule that its address names, and then those of the visitor's other customers that are alike.
func onRule(page func(*visit, []coverage.Rule) error) handler {
	return func(v *visit) error {
		named, namedErr := v.analyst.Coverage.Rule(v.ctx(), v.r.PathValue("id"))
		all, err := v.analyst.Coverage.Rules(v.ctx(), "")
		if err := cmp.Or(namedErr, err); err != nil {
			return err
		}
		return page(v, append([]coverage.Rule{named}, slices.DeleteFunc(all, func(r coverage.Rule) bool { return r.ID == named.ID || !r.Alike(named) })...))
	}
}

func sharedRuleCard(v *visit, alike []coverage.Rule) card {
	return card{Facts: []fact{
		{Name: v.say("Query"), Value: alike[0].Query}, {Name: v.say("What it does"), Value: ruleInWords(v, alike[0])},
		{Name: v.say("Customers"), Value: holdersInWords(v, alike)},
	}}
}

func showRule(v *visit, alike []coverage.Rule) error {
	shown := sharedRuleCard(v, alike)
	if !alike[0].AllCustomers {
		ticks, err := customerTicks(v, holdersOf(alike))
		if err != nil {
			return err
		}
		shown.Form = v.form("share", v.say("Save"), ticks, hidden(was+"customers", strings.Join(holdersOf(alike), "\n")))
	}
	return v.show(screen{
		Under: "customers", Heading: v.say("Rule"), Up: action{Text: v.say("Rules"), To: "/rules"}, IsNarrow: true, Cards: []card{shown},
		Actions: []action{v.asking(v.say("Remove"), "remove")},
	})
}

func shareRule(v *visit, alike []coverage.Rule) (err error) {
	ticked, former := v.r.PostForm["customers"], v.list(was+"customers", "")
	var added []coverage.NewRule
	if further := slices.DeleteFunc(slices.Clone(ticked), func(name string) bool { return slices.Contains(former, name) }); len(further) > 0 {
		added, err = v.analyst.Coverage.ShareRule(v.ctx(), alike[0].ID.String(), further)
	}
	for _, r := range alike {
		if err == nil && slices.Contains(former, r.Customer) && !slices.Contains(ticked, r.Customer) {
			_, err = v.analyst.Coverage.RemoveRule(v.ctx(), r.ID.String())
		}
	}
	return toRuled(v, err, "/rules", added)
}

func askToRemoveSharedRule(v *visit, alike []coverage.Rule) error {
	what := sharedRuleCard(v, alike)
	what.Text = v.say("What it has done to past mentions stays.")
	return v.confirm("customers", v.say("Remove this rule?"), v.say("Remove"), what, hidden(was+"customers", strings.Join(holdersOf(alike), "\n")))
}

// removeSharedRule leaves the rule with a customer who has been given it since the question was asked.
func removeSharedRule(v *visit, alike []coverage.Rule) (err error) {
	for _, r := range alike {
		if err == nil && (r.AllCustomers || slices.Contains(v.list(was+"customers", ""), r.Customer)) {
			_, err = v.analyst.Coverage.RemoveRule(v.ctx(), r.ID.String())
		}
	}
	return v.done(err, "/rules", "removed")
}
