package web

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

func factsOf(lines []dossier.Fact) (facts []fact) {
	for _, line := range lines {
		facts = append(facts, fact{Name: line.Name, Value: line.Text})
	}
	return facts
}

func overviewCard(v *visit, view dossier.View) card {
	c := card{ID: "overview", Text: view.InWords(v.Language), Facts: factsOf(view.Facts(v.Language, math.MaxInt))}
	if len(view.Articles) == 0 {
		return c
	}
	span := view.Span()
	if view.Kind == dossier.Crisis && view.Now.After(span.Until) && view.Now.Sub(span.Until) < day { // so that a lull shows
		span.Until = view.Now
	}
	const fewestHours = 6
	buckets := newHourlyTimeline(span.Since, slices.MaxFunc([]time.Time{span.Until, span.Since.Add(fewestHours * time.Hour)}, time.Time.Compare))
	totals := make([]int, len(buckets.starts))
	var layers []layer
	for position, kind := range append(slices.Clone(model.Kinds), "") {
		key, counts := rank{Name: v.say(model.KindNames[kind]), Class: watchClass(position)}, make([]int, len(totals))
		for _, e := range view.Articles {
			if e.Kind == kind {
				key.Articles++
				counts[buckets.bucket(e.At)]++
				totals[buckets.bucket(e.At)]++
			}
		}
		if kind == "" {
			key.Class = "rest"
		}
		if key.Articles > 0 {
			layers, c.Legend = append(layers, layer{key.Class, counts}), append(c.Legend, key)
		}
	}
	c.Figures = factsOf(view.Totals(v.Language))
	c.Chart = new(newChart(v.Language, buckets, layers, func(bucket int) string { return v.say("%d articles", totals[bucket]) }))
	return c
}

func entryCell(v *visit, view dossier.View, e dossier.Member) cell {
	return cell{Text: cmp.Or(e.Title, v.say("No title")), To: address.WebLink(e.Link), Detail: e.OutletLabel() + " · " + view.When(v.Language, e)}
}

// proposedCard has a row for each of a crisis's events, and for each of a release's articles.
func proposedCard(v *visit, view dossier.View) card {
	const most = 15
	idOf := func(e dossier.Member) string { return e.ID }
	if view.Kind == dossier.Crisis {
		idOf = func(e dossier.Member) string { return e.Event }
	}
	list, proposals := &table{Columns: []string{v.say("Headline"), v.say("Articles"), ""}}, coverage.Fold(view.Proposed, idOf)
	for _, same := range proposals[:min(len(proposals), most)] {
		list.add(entryCell(v, view, same[0]), cell{Text: v.Language.Number(len(same))}, cell{Actions: []action{
			v.button(v.say("Take in"), "take", "id", idOf(same[0])), v.button(v.say("Leave out"), "drop", "id", idOf(same[0])),
		}})
	}
	return card{ID: "proposed", Title: v.say("Do these belong?"), Table: list}
}

func pickupsCard(v *visit, view dossier.View) card {
	list := &table{
		Columns: []string{v.say("Headline"), v.say("After"), v.say("Pick-up"), v.say("Reach"), ""},
		Empty:   v.say("Pick-ups are looked for among the articles that the customer’s watches find."),
	}
	entries, pager := onePage(v, view.Articles, func(e dossier.Member) string { return e.Title })
	for _, e := range entries {
		after, reach, tools := cell{Text: view.Delay(v.Language, e)}, cell{}, cell{}
		if e.BeforeEmbargo {
			after = cell{Text: v.say("Before the embargo"), Badge: "failed", Detail: after.Text}
		}
		if e.Reach > 0 {
			reach.Text = v.Language.Number(e.Reach)
		}
		if v.IsStaff {
			tools.Actions = []action{v.button(v.say("Leave out"), "drop", "id", e.ID)}
		}
		list.add(entryCell(v, view, e), after, cell{Text: v.say(dossier.PickupNames[e.Pickup])}, reach, tools)
	}
	list.Pager = pager
	return card{ID: "articles", Title: v.say("Who ran it"), Table: list}
}

var noteNames = map[string]words.Text{dossier.Statement: "Our statement", dossier.Call: "Our call"}

// timelineCard has the latest first.
func timelineCard(v *visit, view dossier.View) card {
	list, steps := &table{Columns: []string{v.say("Headline"), "", v.say("Outlets"), ""}}, view.Timeline()
	slices.Reverse(steps)
	steps, list.Pager = onePage(v, steps, func(dossier.Step) string { return "" })
	for _, step := range steps {
		cells := make([]cell, len(list.Columns))
		if note := step.Note; note != nil {
			cells[0] = cell{Text: note.Text, Detail: strings.TrimPrefix(note.Who+" · "+v.Moment(note.At), " · ")}
			cells[1], cells[3].Actions = cell{Text: v.say(noteNames[note.Kind]), Badge: "active"}, []action{v.button(v.say("Remove"), "unnote", "id", note.ID.String())}
		} else {
			event := step.Articles[0].Event
			cells[0], cells[2].Text = entryCell(v, view, step.Articles[0]), v.Language.Number(step.Outlets)
			cells[0].To, cells[3].Actions = "/events/"+event, []action{v.button(v.say("Leave out"), "drop", "id", event)}
		}
		if step.IsTurn {
			cells[1] = cell{Text: v.say("A new turn"), Badge: "gap"}
		}
		if !v.IsStaff {
			cells[3] = cell{}
		}
		list.add(cells...)
	}
	c := card{ID: "articles", Title: v.say("Timeline"), Table: list}
	if v.IsStaff {
		c.Form = v.form("note", v.say("Add to the timeline"), text("text", v.say("What we said or did"), "").required(),
			menu("note", v.say("Kind"), dossier.Statement, v.named(noteNames, dossier.Statement, dossier.Call)).hint(v.say("Clients never see a call.")),
			timeField(v, "at", v.say("When"), time.Time{}).hint(v.say("Leave it empty for now.")))
	}
	return c
}

func provincesCard(v *visit, parts []dossier.Part) card {
	return card{Title: v.say("Outlets by province"), Map: provinceMap(func(province string, t *tile) {
		if at := slices.IndexFunc(parts, func(p dossier.Part) bool { return p.Name == province }); at >= 0 {
			t.Class, t.Figure = "series-1", v.Language.Number(parts[at].Outlets)
		}
	})}
}
