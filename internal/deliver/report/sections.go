package report

import (
	"slices"

	"medya/internal/coverage"
	"medya/internal/model"
)

// hasRivals is false where a share of voice could only be all or nothing.
func (l layout) hasRivals() bool {
	return len(l.ShareOfVoice) > 1 && slices.ContainsFunc(l.ShareOfVoice, func(w VoiceFigures) bool { return w.Articles > 0 })
}

func (l layout) voices() table {
	if !l.hasRivals() {
		return table{}
	}
	t := newTable(l.Say("Share of voice"), l.Say("Voice"), l.Say("Articles"), l.Say("Share"), l.Say("Before"), l.Say("Share before"))
	for i, w := range l.ShareOfVoice {
		before := unknown
		if w.PreviousShare != nil {
			before = l.shareCell(share(*w.PreviousShare))
		}
		t.add(barOf(segment{Width: share(*w.Share), Colour: l.voiceColour(i)}),
			cell{Text: w.Label}, l.countCell(w.Articles), l.shareCell(share(*w.Share)), l.countCell(w.PreviousArticles), before)
	}
	return l.compared(t, 2)
}

func (l layout) topics() table {
	t := newTable(l.Say("Topics"), l.Say("Watch"), l.Say("Articles"), l.Say("Before"), l.Say("Change"))
	if len(l.Topics) == 0 || l.Topics[0].Articles == 0 {
		return table{}
	}
	for _, w := range l.Topics {
		now, before := l.countCell(w.Articles), l.countCell(w.PreviousArticles)
		t.add(barOf(segment{Width: shareOf(w.Articles, l.Topics[0].Articles), Colour: grey}), cell{Text: w.Label}, now, before, l.changeCell(now, before))
	}
	return l.compared(t, 2)
}

// tones has a row for each voice and topic in which any tone was set.
func (l layout) tones() table {
	t := newTable(l.Say("Tone"), l.Say("Watch"), l.Say("Positive"), l.Say("Neutral"), l.Say("Negative"), l.Say("No tone"), l.Say("Share without"))
	if l.Tone.None == l.Articles {
		return table{}
	}
	add := func(name string, n coverage.ToneCounts, articles uint64) {
		bar := barOf(segment{Width: shareOf(n.Positive, articles), Colour: green}, segment{Width: shareOf(n.Neutral, articles), Colour: slate},
			segment{Width: shareOf(n.Negative, articles), Colour: red})
		t.add(bar, cell{Text: name}, l.countCell(n.Positive), l.countCell(n.Neutral), l.countCell(n.Negative),
			l.countCell(n.None), l.shareCell(shareOf(n.None, articles)))
	}
	for _, w := range slices.Concat(l.ShareOfVoice, l.Topics) {
		if n := w.PeriodTones; n.Positive+n.Neutral+n.Negative > 0 {
			add(w.Label, n, n.Positive+n.Neutral+n.Negative+n.None)
		}
	}
	add(l.Say("All articles"), l.Tone, l.Articles)
	return t
}

func (l layout) kinds() table {
	t := newTable(l.Say("National and local"), l.Say("Kind"), l.Say("Articles"), l.Say("Share"), l.Say("Outlets"))
	if !slices.ContainsFunc(l.Kinds, hasKey) {
		return table{}
	}
	for _, f := range l.Kinds {
		part := shareOf(f.Articles, l.Articles)
		t.add(barOf(segment{Width: part, Colour: l.agency.Fill()}), cell{Text: l.Say(model.KindNames[f.Key])}, l.countCell(f.Articles), l.shareCell(part),
			l.countCell(f.Outlets))
	}
	return t
}

func (l layout) provinces(most int) table {
	t := newTable(l.Say("Provinces"), l.Say("Province"), l.Say("Articles"), l.Say("Share"), l.Say("Outlets"))
	for _, f := range l.Provinces[:min(len(l.Provinces), most)] {
		t.add(barOf(segment{Width: shareOf(f.Articles, l.Provinces[0].Articles), Colour: l.agency.Fill()}),
			cell{Text: f.Name}, l.countCell(f.Articles), l.shareCell(shareOf(f.Articles, l.Articles)), l.countCell(f.Outlets))
	}
	t.Note = l.cutShort(t, uint64(len(l.Provinces)))
	return t
}

func (l layout) outlets() table {
	t := newTable(l.Say("Top outlets"), l.Say("Outlet"), l.Say("Articles"), l.Say("Events"), l.Say("Reach"))
	for _, f := range l.TopOutlets {
		t.add(barOf(segment{Width: shareOf(f.Articles, l.TopOutlets[0].Articles), Colour: l.agency.Fill()}),
			cell{Text: f.Name}, l.countCell(f.Articles), l.countCell(f.Events), l.reachCell(f.Coverage))
	}
	t.Note = l.cutShort(t, l.Outlets)
	return withoutUnknown(t)
}

func (l layout) cutShort(t table, all uint64) string {
	if shown := uint64(len(t.Rows)); shown < all {
		return l.Say("These are the first %s of %s.", l.Number(shown), l.Number(all))
	}
	return ""
}

func hasKey(f Figures) bool { return f.Key != "" }

// withoutUnknown drops a table's last column if none of its figures is known.
func withoutUnknown(t table) table {
	last := len(t.Columns) - 1
	if slices.ContainsFunc(t.Rows, func(r row) bool { return r.Cells[last].IsKnown() }) {
		return t
	}
	t.Columns = t.Columns[:last]
	for i := range t.Rows {
		t.Rows[i].Cells = t.Rows[i].Cells[:last]
	}
	return t
}

func (l layout) eventTable(title string, events []ReportEvent) table {
	t := newTable(title, l.Say("Headline"), l.Say("Outlets"), l.Say("Articles"))
	t.Columns = slices.Insert(t.Columns, 1, column{Name: l.Say("Published first by"), IsDetail: true}, column{Name: l.Say("Date"), IsDetail: true})
	for _, e := range events {
		outlet := e.First.OutletName
		if where := e.First.Whereabouts(l.wording.Language); where != "" {
			outlet += " (" + where + ")"
		}
		t.add(nil, l.headlineCell(e.First), cell{Text: outlet}, l.timeCell(e.First), l.countCell(e.Outlets), l.countCell(e.Articles))
	}
	return t
}

func (r Report) eventsOf(role string, most int) []ReportEvent {
	events := slices.DeleteFunc(slices.Clone(r.LargestEvents), func(e ReportEvent) bool { return e.Role != role })
	return events[:min(len(events), most)]
}

func (l layout) events(role string, most int) table {
	title := l.Say("Largest events")
	if len(l.ShareOfVoice) > 0 && len(l.ShareOfVoice)+len(l.Topics) > 1 {
		title += " · " + l.Say(roleNames[role])
	}
	return l.eventTable(title, l.eventsOf(role, most))
}

// picked lists by event some articles, of which there are so many in all.
func (l layout) picked(section Section, events []ReportEvent, articles uint64) table {
	t, listed := l.eventTable(l.Say(SectionNames[section]), events), uint64(0)
	for _, e := range events {
		listed += e.Articles
	}
	if listed < articles && len(events) >= mostPicked {
		t.Note = l.Say("These are the largest events, with %s of %s articles.", l.Number(listed), l.Number(articles))
	}
	return t
}

func (l layout) mediumName(key string) string { return l.Say(coverage.MediumNames[key]) }
