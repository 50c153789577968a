package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
)

func dossierFields(v *visit, d dossier.Dossier) []field {
	name := text("title", v.say("The dossier’s name"), d.Name).required()
	messages := input("textarea", "messages", v.say("Key messages"), customer.MessageLines(d.Messages)).
		hint(v.say("One on each line, as a name and the words that show it: New routes = hat OR sefer"))
	if d.Kind == dossier.Crisis {
		return []field{
			name, text("query", v.say("Query"), d.Query).hint(v.say("All of the customer’s articles that it finds are taken in, and so are the affair’s later events.")),
			timeField(v, "began", v.say("From"), d.Began).hint(v.say("Leave it empty to begin with the chosen news, or else a week ago.")), messages,
		}
	}
	release := input("textarea", "release", v.say("The release"), d.Release).required().hint(v.say("Paste it with its headline on the first line."))
	release.IsProse = true
	return []field{
		name, release, timeField(v, "began", v.say("Sent out at"), d.Began).required(), timeField(v, "embargo", v.say("Under embargo until"), d.Embargo), messages,
		input("textarea", "sent_to", v.say("Sent to"),
			strings.Join(d.SentTo, "\n")).hint(v.say("One outlet on each line, by its name, its site or its mail address.")),
	}
}

// typedDossier has only the fields that differ from what the form was opened with.
func typedDossier(v *visit) (edit dossier.Edit, err error) {
	isChanged := func(name string) bool { return v.value(name) != v.value(was+name) }
	for name, target := range map[string]**string{"title": &edit.Name, "query": &edit.Query, "release": &edit.Release} {
		if isChanged(name) {
			*target = new(v.value(name))
		}
	}
	for name, target := range map[string]**time.Time{"began": &edit.Began, "embargo": &edit.Embargo} {
		if t, timeErr := typedTime(v, name); isChanged(name) {
			*target, err = &t, cmp.Or(err, timeErr)
		}
	}
	for name, target := range map[string]**bool{"shared": &edit.Shared, "closed": &edit.Closed} {
		if v.isTicked(name) != v.isTicked(was+name) {
			*target = new(v.isTicked(name))
		}
	}
	if isChanged("messages") {
		edit.Messages = new(customer.ParseMessages(v.list("messages", "")))
	}
	if isChanged("sent_to") {
		edit.SentTo = new(dossier.ParseOutlets(v.value("sent_to")))
	}
	return edit, err
}

// newDossier may have a seed, which is an event or an article. That can also go into a dossier that is there.
func newDossier(v *visit) error {
	query, blank := v.r.URL.Query(), dossier.Dossier{Kind: dossier.Crisis, Query: v.r.URL.Query().Get("q")}
	page := screen{Under: "dossiers", Heading: v.say("Start a crisis file"), Up: action{Text: v.say("Dossiers"), To: "/dossiers"}, IsNarrow: true}
	if query.Get("kind") == dossier.Release {
		page.Heading, blank.Kind, blank.Began = v.say("Follow a press release"), dossier.Release, time.Now()
	}
	fields := dossierFields(v, blank)
	if page.Lead = query.Get("customer"); page.Lead == "" {
		customers, err := v.service.Customers.Choices(v.ctx(), mostChoices)
		if err != nil {
			return err
		}
		fields = slices.Insert(fields, 0, input("select", "owner", v.say("Customer"), "").among(optionsOf(customers)))
	}
	page.Cards = []card{{Form: v.form("add", v.say("Start the dossier"), fields...)}}
	ids := strings.Fields(query.Get("seed"))
	if len(ids) == 0 {
		return v.show(page)
	}
	seeds, seedsErr := v.analyst.Dossiers.Seeds(v.ctx(), query.Get("customer"), ids[0])
	all, err := v.service.Dossiers.List(v.ctx(), query.Get("customer"))
	if err := cmp.Or(seedsErr, err); err != nil {
		return err
	}
	page.Cards[0].Headlines = []coverage.Mention{seeds[0].Mention}
	var choices []option
	for _, d := range all {
		choices = append(choices, option{d.ID.String(), d.Name})
	}
	if len(choices) > 0 {
		placing := v.form("take", v.say("Take in"), input("select", "dossier", v.say("Dossier"), "").among(choices))
		placing.Buttons = append(placing.Buttons, action{Text: v.say("Leave out"), To: v.here("do", "drop")})
		page.Cards = append(page.Cards, card{Title: v.say("Or choose a dossier that is there"), Form: placing})
	}
	return v.show(page)
}

func addDossier(v *visit) error {
	edit, err := typedDossier(v)
	query := v.r.URL.Query()
	if err != nil {
		return err
	} else if query.Get("kind") == dossier.Release {
		edit.Release = new(v.value("release"))
	}
	d, err := v.analyst.Dossiers.Add(v.ctx(), cmp.Or(query.Get("customer"), v.value("owner")), edit, strings.Fields(query.Get("seed")))
	return v.done(err, dossierPage(d), "saved")
}

// place serves the buttons of a dossier's own page, and those of newDossier.
func place(isIn bool) handler {
	return func(v *visit) error {
		query := v.r.URL.Query()
		d, err := v.service.Dossiers.Find(v.ctx(), "", cmp.Or(v.r.PathValue("id"), v.value("dossier")))
		if err != nil {
			return err
		}
		n, err := v.analyst.Dossiers.Place(v.ctx(), d.ID.String(), strings.Fields(cmp.Or(query.Get("id"), query.Get("seed"))), isIn)
		return v.done(err, dossierPage(d), "changed", "n", strconv.Itoa(n), "page", query.Get("page"))
	}
}

func dossierSettings(v *visit, d dossier.Dossier) error {
	fields := append(dossierFields(v, d),
		checkbox("shared", v.say("Shared with the client"), d.Shared).hint(v.say("The customer’s clients see it, but for calls and doubtful articles.")),
		checkbox("closed", v.say("Closed"), d.Closed).hint(v.say("It takes in no more by itself.")))
	for _, shown := range fields {
		fields = append(fields, hidden(was+shown.Name, shown.Value()))
	}
	return v.show(screen{
		Under: "dossiers", Heading: v.say("Settings"), Up: action{Text: d.Name, To: dossierPage(d)}, IsNarrow: true,
		Actions: []action{v.asking(v.say("Remove"), "remove")}, Cards: []card{{Form: v.form("save", v.say("Save"), fields...)}},
	})
}

func saveDossier(v *visit, d dossier.Dossier) error {
	edit, err := typedDossier(v)
	if err == nil {
		_, err = v.analyst.Dossiers.Set(v.ctx(), d.ID.String(), edit)
	}
	return v.done(err, dossierPage(d), "saved")
}

func askToRemoveDossier(v *visit, d dossier.Dossier) error {
	return v.confirm("dossiers", v.say("Remove this dossier?"), v.say("Remove"), card{
		Text:  v.say("Its notes and its alerts go with it. The articles stay the customer’s, and published links go on working."),
		Facts: []fact{{Name: v.say("Dossier"), Value: d.Name}, {Name: v.say("Customer"), Value: d.Customer}},
	})
}

func removeDossier(v *visit, d dossier.Dossier) error {
	return v.done(v.analyst.Dossiers.Remove(v.ctx(), d.ID.String()), "/dossiers", "removed")
}

func addDossierNote(v *visit, d dossier.Dossier) error {
	at, err := typedTime(v, "at")
	if err == nil {
		_, err = v.analyst.Dossiers.AddNote(v.ctx(), d.ID.String(), dossier.Note{At: at, Kind: v.value("note"), Text: v.value("text")})
	}
	return v.done(err, dossierPage(d), "saved")
}

func removeDossierNote(v *visit, d dossier.Dossier) error {
	return v.done(v.analyst.Dossiers.RemoveNote(v.ctx(), d.ID.String(), v.r.URL.Query().Get("id")), dossierPage(d), "removed")
}
