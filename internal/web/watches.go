package web

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/model"
	"medya/internal/service"
)

var watchRoleNames = map[string]string{model.Own: "Own name", model.Competitor: "Competitor", model.Topic: "Topic"}

// WatchRoles are the choices of a menu.
func (v *visit) WatchRoles() []option { return v.named(watchRoleNames, model.WatchRoles...) }

func watchPage(w model.Watch) string { return "/watches/" + formatID(w.ID) }

func mentionsOf(w model.Watch) string { return link("/", nil, "watch", formatID(w.ID)) }

func (v *visit) watch(hexID string) (model.Watch, error) {
	id, err := parseID(hexID)
	if err != nil {
		return model.Watch{}, err
	}
	return v.service.WatchByID(v.ctx(), id)
}

func onWatch(page func(*visit, model.Watch) error) handler {
	return func(v *visit) error {
		w, err := v.watch(v.r.PathValue("id"))
		if err != nil {
			return err
		}
		return page(v, w)
	}
}

func (v *visit) watchScreen(w model.Watch, cards ...card) screen {
	return screen{
		Under: "customers", Heading: w.Name, Up: action{Text: w.Customer, To: customerPage(w.Customer)}, IsNarrow: true, Cards: cards,
		Actions: []action{{Text: v.say("Mentions"), To: mentionsOf(w)}, v.asking(v.say("Remove"), "remove")},
	}
}

func (v *visit) queryForm(query string) *form {
	return v.form("preview", v.say("Preview the change"), input("textarea", "query", v.say("Query"), query).required())
}

func editWatch(v *visit, w model.Watch) error {
	others, err := v.analyst.Customers(v.ctx())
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
	return v.show(v.watchScreen(w,
		card{Title: v.say("What it looks for"), Form: v.queryForm(w.Query)},
		card{Title: v.say("Name and role"), Form: v.form("rename", v.say("Save"),
			text("new_name", v.say("Name"), w.Name).required().short(), menu("role", v.say("Role"), w.Role, v.WatchRoles()))},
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
func previewQuery(v *visit, w model.Watch) error {
	edit := service.WatchEdit{Query: new(v.value("query"))}
	dropping, dropErr := v.analyst.PreviewRematch(v.ctx(), w, edit)
	if dropErr != nil {
		return dropErr
	}
	gaining, err := v.analyst.PreviewGain(v.ctx(), w, edit)
	if err != nil {
		return err
	}
	l, editing := v.Language, v.queryForm(*edit.Query)
	editing.Fields = append(editing.Fields, hidden("previewed", *edit.Query))
	editing.Cancel, editing.Buttons = v.here(), []action{{Text: v.say("Preview again")}, {Text: v.say("Save"), To: v.here("do", "query"), Class: "primary"}}
	gains := card{ID: "gains", Title: v.say("Would be added from the last few days: %s", l.count(gaining.Articles, "article")), Headlines: headlinesOf(gaining.Examples)}
	if gaining.CutShort {
		gains.Text = v.say("There was not time to search everything, so this is only a part. A saved watch looks at it all.")
	}
	losses := card{ID: "losses", Title: v.say("No longer matched: %s of %s", l.number(len(dropping.Items)), l.count(dropping.Of, "mention"))}
	v.pageThrough(dropping.Items, &losses, editing)
	if len(dropping.Items) > 0 {
		editing.Fields = append(editing.Fields, checkbox("rematch", v.say("Also delete the past mentions that no longer match: %d", len(dropping.Items)), false).
			hint(v.say("Otherwise they stay, and only new articles go by the new query.")))
	}
	return v.show(v.watchScreen(w, card{Title: v.say("What it looks for"), Form: editing}, gains, losses))
}

func saveQuery(v *visit, w model.Watch) error {
	edit := service.WatchEdit{Query: new(v.value("query")), Rematch: v.isTicked("rematch")}
	if edit.Rematch && *edit.Query != v.value("previewed") {
		v.Problem = v.say("The query has changed since the preview, so nothing is saved yet. This is what it would delete now.")
		return previewQuery(v, w)
	}
	saved, err := v.analyst.EditWatch(v.ctx(), w, edit)
	if err == nil {
		v.awaitLookBack(saved)
	}
	return v.done(err, mentionsOf(w), "watching")
}

func renameWatch(v *visit, w model.Watch) (err error) {
	if name := v.value("new_name"); name != w.Name {
		_, err = v.analyst.RenameWatch(v.ctx(), w, name)
	}
	if role := cmp.Or(v.value("role"), w.Role); err == nil && role != w.Role {
		_, err = v.analyst.EditWatch(v.ctx(), w, service.WatchEdit{Role: &role})
	}
	return v.done(err, v.here(), "saved")
}

func moveWatch(v *visit, w model.Watch) error {
	to, err := v.service.Customer(v.ctx(), v.value("to")) // a slip must not make a customer
	if err != nil {
		return err
	}
	moved, err := v.analyst.MoveWatch(v.ctx(), w, to.Name)
	if len(moved.EndedAlerts) > 0 || moved.EndedAtom {
		return v.done(err, v.here(), "moved", "n", strconv.Itoa(len(moved.EndedAlerts)))
	}
	return v.done(err, v.here(), "saved")
}

func addArticle(v *visit, w model.Watch) (err error) {
	article := service.MissedArticle{Title: v.value("title"), Link: v.value("link")}
	if typed := v.value("published"); typed != "" {
		article.Published, err = time.ParseInLocation("2006-01-02T15:04", typed, v.zone)
	}
	if err != nil {
		return v.refuse("Times are written like 2026-01-31T08:30.")
	}
	_, err = v.analyst.AddMention(v.ctx(), w, article)
	return v.done(err, mentionsOf(w), "saved")
}

func askToRemoveWatch(v *visit, w model.Watch) error {
	mentions, countErr := v.service.CountMentions(v.ctx(), model.MentionFilter{WatchID: w.ID})
	alerts, alertsErr := v.analyst.Alerts(v.ctx())
	if err := cmp.Or(countErr, alertsErr); err != nil {
		return err
	}
	alerts = slices.DeleteFunc(alerts, func(a model.Alert) bool { return a.WatchID != w.ID })
	return v.confirm("customers", v.say("Remove %s?", w.Name), v.say("Remove for good"), v.whatGoes(card{
		Text: v.say("Its mentions go with it, with their tags and notes. To change what it finds, edit its query instead."),
		Facts: []fact{
			{Name: v.say("Customer"), Value: w.Customer}, {Name: v.say("Mentions"), Value: v.Language.number(mentions)},
			{Name: v.say("Alerts"), Value: v.Language.number(len(alerts))},
		},
	}, "watch", formatID(w.ID)))
}

func removeWatch(v *visit, w model.Watch) error {
	return v.done(v.analyst.RemoveWatch(v.ctx(), w), customerPage(w.Customer), "removed")
}
