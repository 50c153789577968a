package web

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/alert"
	"medya/internal/words"
)

var watchRoleNames = map[string]words.Text{customer.Own: "Own name", customer.Competitor: "Competitor", customer.Topic: "Topic"}

// WatchRoles are the choices of a menu.
func (v *visit) WatchRoles() []option { return v.named(watchRoleNames, customer.WatchRoles...) }

func watchPage(w customer.Watch) string { return "/watches/" + formatID(w.ID) }

func mentionsOf(w customer.Watch) string { return link("/", nil, "watch", formatID(w.ID)) }

func (v *visit) watch(hexID string) (customer.Watch, error) {
	id, err := parseID(hexID)
	if err != nil {
		return customer.Watch{}, err
	}
	return v.service.Customers.WatchByID(v.ctx(), id)
}

func onWatch(page func(*visit, customer.Watch) error) handler {
	return func(v *visit) error {
		w, err := v.watch(v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, w)
	}
}

func watchScreen(v *visit, w customer.Watch, cards ...card) screen {
	return screen{
		Under: "customers", Heading: w.Name, Up: action{Text: w.Customer, To: customerPage(w.Customer)}, IsNarrow: true, Cards: cards,
		Actions: []action{{Text: v.say("Mentions"), To: mentionsOf(w)}, v.asking(v.say("Remove"), "remove")},
	}
}

func queryForm(v *visit, query string) *form {
	return v.form("preview", v.say("Preview the change"), input("textarea", "query", v.say("Query"), query).required())
}

func editWatch(v *visit, w customer.Watch) error {
	others, err := v.analyst.Customers.List(v.ctx())
	if err != nil {
		return err
	}
	var names []string
	for _, c := range others[:min(len(others), mostChoices)] {
		names = append(names, c.Name)
	}
	if v.refused == "query" {
		v.refused = "preview"
	}
	return v.show(watchScreen(v, w,
		card{Title: v.say("What it looks for"), Form: queryForm(v, w.Query)},
		card{Title: v.say("Name and role"), Form: v.form("rename", v.say("Save"),
			text("new_name", v.say("Name"), w.Name).required().short(), menu("role", v.say("Role"), w.Role, v.WatchRoles()),
			text("voice", v.say("Voice"), w.Voice).hint(v.say("Give all watches of one competitor its name here, and they count as one.")),
			checkbox("internal", v.say("Internal"), w.Internal).hint(v.say("For the agency’s own work. Its name, and what it alone finds, reach no client.")),
			hidden(was+"role", w.Role), hidden(was+"voice", w.Voice), hidden(was+"internal", strconv.FormatBool(w.Internal)))},
		card{ID: "missed", Title: v.say("Add a missed article"), Form: v.form("article", v.say("Add the article"),
			text("title", v.say("Headline"), "").required(),
			text("link", v.say("Link"), "").required().hint(v.say("The page is never fetched, and no alert is sent.")),
			input("datetime-local", "published", v.say("Published, if you know when"), "").short())},
		card{Title: v.say("Move to another customer"), Form: v.form("move", v.say("Move"),
			text("to", v.say("Customer"), "").required().short().among(optionsOf(slices.DeleteFunc(names, func(name string) bool { return name == w.Customer }))).
				hint(v.say("Its mentions go along. Its alerts and its Atom address end, because they lead to the present customer.")))},
	))
}

// previewQuery keeps the query in an open box, so that whatever is saved is what stands there.
func previewQuery(v *visit, w customer.Watch) error {
	edit := customer.WatchEdit{Query: new(v.value("query"))}
	dropping, dropErr := v.analyst.Coverage.PreviewRematch(v.ctx(), w, edit)
	if dropErr != nil {
		return dropErr
	}
	gaining, err := v.analyst.Coverage.PreviewGain(v.ctx(), w, edit)
	if err != nil {
		return err
	}
	l, editing := v.Language, queryForm(v, *edit.Query)
	editing.Fields = append(editing.Fields, hidden("previewed", *edit.Query))
	editing.Cancel, editing.Buttons = v.here(), []action{{Text: v.say("Preview again")}, {Text: v.say("Save"), To: v.here("do", "query"), Class: "primary"}}
	gains := card{
		ID: "gains", Title: v.say("Would be added from the last few days: %s", l.Say("%d articles", gaining.Articles)), Headlines: headlinesOf(gaining.Examples),
	}
	if gaining.CutShort {
		gains.Text = v.say("There was not time to search everything, so this is only a part. A saved watch looks at it all.")
	}
	losses := card{ID: "losses", Title: v.say("No longer matched: %s of %s", l.Number(len(dropping.Items)), l.Say("%d mentions", dropping.Of))}
	pageThrough(v, dropping.Items, &losses, editing)
	if len(dropping.Items) > 0 {
		editing.Fields = append(editing.Fields, checkbox("rematch", v.say("Also delete the past mentions that no longer match: %d", len(dropping.Items)), false).
			hint(v.say("Otherwise they stay, and only new articles go by the new query.")))
	}
	return v.show(watchScreen(v, w, card{Title: v.say("What it looks for"), Form: editing}, gains, losses))
}

func saveQuery(v *visit, w customer.Watch) error {
	edit := customer.WatchEdit{Query: new(v.value("query")), Rematch: v.isTicked("rematch")}
	if edit.Rematch && *edit.Query != v.value("previewed") {
		v.Problem = v.say("The query has changed since the preview, so nothing is saved yet. This is what it would delete now.")
		return previewQuery(v, w)
	}
	saved, err := v.analyst.Customers.EditWatch(v.ctx(), w, edit)
	if err == nil {
		awaitLookBack(v, saved)
	}
	return v.done(err, mentionsOf(w), "watching")
}

func renameWatch(v *visit, w customer.Watch) (err error) {
	if name := v.value("new_name"); name != w.Name {
		_, err = v.analyst.Customers.RenameWatch(v.ctx(), w, name)
	}
	var edit customer.WatchEdit
	if role := v.value("role"); role != "" && role != v.value(was+"role") {
		edit.Role = &role
	}
	if voice := v.value("voice"); voice != v.value(was+"voice") {
		edit.Voice = &voice
	}
	if internal := v.isTicked("internal"); internal != v.isTicked(was+"internal") {
		edit.Internal = &internal
	}
	if err == nil && edit != (customer.WatchEdit{}) {
		_, err = v.analyst.Customers.EditWatch(v.ctx(), w, edit)
	}
	return v.done(err, v.here(), "saved")
}

func moveWatch(v *visit, w customer.Watch) error {
	to, err := v.service.Customers.Find(v.ctx(), v.value("to")) // a slip must not make a customer
	if err != nil {
		return err
	}
	moved, err := v.analyst.Lifecycle.MoveWatch(v.ctx(), w, to.Name)
	if len(moved.EndedAlerts) > 0 || moved.EndedAtom {
		return v.done(err, v.here(), "moved", "n", strconv.Itoa(len(moved.EndedAlerts)))
	}
	return v.done(err, v.here(), "saved")
}

func addArticle(v *visit, w customer.Watch) (err error) {
	article := coverage.MissedArticle{Title: v.value("title"), Link: v.value("link")}
	if typed := v.value("published"); typed != "" {
		article.Published, err = time.ParseInLocation("2006-01-02T15:04", typed, v.zone)
	}
	if err != nil {
		return v.refuse("Times are written like 2026-01-31T08:30.")
	}
	_, err = v.analyst.Coverage.AddMention(v.ctx(), w, article)
	return v.done(err, mentionsOf(w), "saved")
}

func askToRemoveWatch(v *visit, w customer.Watch) error {
	mentions, countErr := v.service.Coverage.CountMentions(v.ctx(), coverage.Filter{WatchID: w.ID})
	alerts, alertsErr := v.analyst.Alerts.List(v.ctx())
	if err := cmp.Or(countErr, alertsErr); err != nil {
		return err
	}
	alerts = slices.DeleteFunc(alerts, func(a alert.Alert) bool { return a.WatchID != w.ID })
	return v.confirm("customers", v.say("Remove %s?", w.Name), v.say("Remove for good"), whatGoes(v, card{
		Text: v.say("Its mentions go with it, and so do the articles that no other watch found. To change what it finds, edit its query instead."),
		Facts: []fact{
			{Name: v.say("Customer"), Value: w.Customer}, {Name: v.say("Mentions"), Value: v.Language.Number(mentions)},
			{Name: v.say("Alerts"), Value: v.Language.Number(len(alerts))},
		},
	}, "watch", formatID(w.ID)))
}

func removeWatch(v *visit, w customer.Watch) error {
	return v.done(v.analyst.Customers.RemoveWatch(v.ctx(), w), customerPage(w.Customer), "removed")
}
