package report

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
	"time"

	"medya/internal/coverage/dossier"
	"medya/internal/deliver/export"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

// OfDossier makes a dossier's one page. It has only what a client may see, whoever asks.
func (s Reader) OfDossier(ctx context.Context, id, language string) (Report, error) {
	view, viewErr := dossier.NewReader(s.caller).Show(ctx, "", id)
	profile, profileErr := readProfile(ctx, s.db, view.CustomerID)
	agency, agencyErr := settings.ReadAgency(ctx, s.db)
	if err := cmp.Or(viewErr, profileErr, agencyErr); err != nil {
		return Report{}, err
	}
	r := newReport(view.Customer, Choice{Span: view.Span(), Language: language, dossier: view.Ref()}, view.Now, agency)
	r.CustomerID, r.profile, r.file, r.quoted = view.CustomerID, profile, &view, map[uint64]Article{}
	for _, e := range view.Articles {
		r.quoted[e.Number] = articleOf(e.Article)
	}
	return r, nil
}

// dossierLayout lays out the report's file.
type dossierLayout struct{ layout }

// rowsOfDossier is more than a sheet of paper has room for. The PDF takes off the rest.
const rowsOfDossier = 20

func (l dossierLayout) dossierPage(d Document) Document {
	v := l.file
	days := model.Span{Since: model.StartOfDay(l.Since), Until: model.StartOfDay(l.Last()).AddDate(0, 0, 1)}
	d.Heading, d.Period, d.IsOnePage = l.Say(dossier.KindNames[v.Kind])+" · "+v.Name, l.span(days), true
	d.FileName = strings.TrimSuffix(export.FileName(l.Customer, v.Name, days, ""), ".")
	d.Blocks = []block{{Section: TheSummary, Title: l.Say("Summary"), Paragraphs: [][]cell{plainCells(v.InWords(l.wording.Language))}}}
	if len(v.Articles) > 0 {
		d.Blocks = append(d.Blocks, block{Section: Totals, Title: l.Say("Totals"), Tiles: l.dossierTiles()})
	}
	list := l.pickups()
	if v.Kind == dossier.Crisis && len(v.Articles) > 0 {
		list = l.turns()
		pace := l.pace()
		d.Blocks = append(d.Blocks, block{Section: OverTime, Title: pace.Title, Chart: new(l.draw(pace))})
	}
	if len(list.Rows) > 0 {
		d.Blocks = append(d.Blocks, block{Section: Events, Title: list.Title, Table: &list, Note: l.rest(list)})
	}
	if facts := l.dossierFacts(); len(facts) > 0 {
		d.Blocks = append(d.Blocks, block{Section: Method, Title: l.Say("In detail"), Definitions: facts})
	}
	return d
}

func (l dossierLayout) dossierTiles() (tiles []tile) {
	for _, figure := range l.file.Totals(l.wording.Language) {
		tiles = append(tiles, tile{Name: figure.Name, Figure: figure.Text})
	}
	return tiles
}

func (l dossierLayout) dossierFacts() (facts []definition) {
	const mostNamed = 12
	for _, fact := range l.file.Facts(l.wording.Language, mostNamed) {
		facts = append(facts, definition{fact.Name, fact.Text})
	}
	return facts
}

func (l dossierLayout) moment(t time.Time) cell {
	return cell{Text: l.Date(t.In(l.Since.Location()), "2 January 15:04")}
}

// pickups has those of the widest reach first.
func (l dossierLayout) pickups() table {
	t := newTable(l.Say("Who ran it"), l.Say("Headline"), l.Say("After"))
	t.Columns = slices.Insert(t.Columns, 1, column{Name: l.Say("Outlet"), IsDetail: true}, column{Name: l.Say("Pick-up"), IsDetail: true})
	entries := slices.SortedStableFunc(slices.Values(l.file.Articles), func(a, b dossier.Member) int { return cmp.Compare(b.Reach, a.Reach) })
	for _, e := range entries[:min(len(entries), rowsOfDossier)] {
		t.add(nil, l.headlineCell(l.quoted[e.Number]), cell{Text: e.OutletLabel()}, cell{Text: l.Say(dossier.PickupNames[e.Pickup])},
			cell{Text: l.file.Delay(l.wording.Language, e)})
	}
	t.Whole = len(entries)
	return t
}

// turns has the first event, the largest and the latest statements, in their order.
func (l dossierLayout) turns() table {
	const mostEvents, mostStatements = 5, 3
	t := newTable(l.Say("Timeline"), l.Say("Headline"), l.Say("Outlets"))
	t.Columns = slices.Insert(t.Columns, 1, column{Name: l.Say("Date"), IsDetail: true}, column{Name: l.Say("Outlet"), IsDetail: true})
	steps := l.file.Timeline()
	events := slices.DeleteFunc(slices.Clone(steps), func(s dossier.Step) bool { return s.Note != nil })
	statements := slices.DeleteFunc(slices.Clone(steps), func(s dossier.Step) bool { return s.Note == nil })
	slices.SortStableFunc(events[1:], func(a, b dossier.Step) int { return b.Outlets - a.Outlets })
	shown := slices.Concat(events[:min(len(events), mostEvents)], statements[max(len(statements)-mostStatements, 0):])
	slices.SortStableFunc(shown, func(a, b dossier.Step) int { return a.At.Compare(b.At) })
	for _, step := range shown {
		if step.Note != nil {
			t.add(nil, cell{Text: words.Shorten(step.Note.Text, 200)}, l.moment(step.At), cell{Text: l.Say("Our statement")}, cell{})
		} else {
			first := step.Articles[0]
			t.add(nil, l.headlineCell(l.quoted[first.Number]), cell{Text: l.file.When(l.wording.Language, first)}, cell{Text: first.OutletLabel()},
				cell{Text: l.Number(step.Outlets)})
		}
	}
	t.Whole = len(steps)
	return t
}

// pace stacks the articles by their outlets' kinds.
func (l dossierLayout) pace() stack {
	s := stack{Title: l.Say("Articles %s", l.Say(stepNames[l.Timeline.Step]))}
	for place, kind := range append(slices.Clone(model.Kinds), "") {
		one := series{l.Say(model.KindNames[kind]), l.voiceColour(place), make([]uint64, len(l.Timeline.Starts))}
		for _, e := range l.file.Articles {
			if after := sort.Search(len(one.counts), func(step int) bool { return l.Timeline.Starts[step].After(e.At) }); e.Kind == kind {
				one.counts[max(after-1, 0)]++
			}
		}
		if kind == "" {
			one.Colour = grey
		}
		if slices.Max(one.counts) > 0 {
			s.Series = append(s.Series, one)
		}
	}
	return s
}
