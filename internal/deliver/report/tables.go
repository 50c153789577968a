package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model/address"
)

// layout turns a report into tables. The HTML and the workbook both show these, so they cannot disagree.
type layout struct {
	Report
	wording
}

type table struct {
	Title   string
	Columns []column
	Rows    []row
	Note    string
}

type column struct {
	Name     string
	IsNumber bool
	// IsDetail has HTML set the cell in small print under the row's first.
	IsDetail bool
}

type row struct {
	Cells []cell
	// Bar is drawn in HTML only.
	Bar []segment
}

type cell struct {
	Text, Link string
	// Value stands for the text in a workbook: a uint64, a share, a change or a time.Time.
	Value any
}

// A share is from 0 to 1, and a change is a share of what there was before.
type (
	share  float64
	change float64
)

var unknown = cell{Text: "–"}

func shareOf(part, whole uint64) share { return share(part) / share(max(whole, 1)) }

func (t *table) add(bar []segment, cells ...cell) { t.Rows = append(t.Rows, row{cells, bar}) }

// newTable has a column of names, and then columns of numbers.
func newTable(title, names string, numbers ...string) table {
	t := table{Title: title, Columns: []column{{Name: names}}}
	for _, name := range numbers {
		t.Columns = append(t.Columns, column{Name: name, IsNumber: true})
	}
	return t
}

// compared drops a table's last columns, which are about the period before, if too little is known of that.
func (l layout) compared(t table, columns int) table {
	if l.Previous.Complete {
		return t
	}
	t.Columns = t.Columns[:len(t.Columns)-columns]
	for i := range t.Rows {
		t.Rows[i].Cells = t.Rows[i].Cells[:len(t.Columns)]
	}
	return t
}

func (l layout) countCell(n uint64) cell { return cell{Text: l.Number(n), Value: n} }

func (l layout) shareCell(s share) cell { return cell{Text: l.Percent(float64(s), 1), Value: s} }

func (l layout) timeCell(t time.Time) cell {
	t = t.In(l.Since.Location())
	return cell{Text: l.Date(t, "2 Jan 2006 15:04"), Value: t}
}

func (l layout) reachCell(t Coverage) cell {
	if t.Reach == 0 && t.Outlets > 0 {
		return unknown
	}
	return l.countCell(t.Reach)
}

func (l layout) changeCell(now, before cell) cell {
	n, isKnown := now.Value.(uint64)
	former, _ := before.Value.(uint64)
	if !isKnown || former == 0 {
		return unknown
	}
	growth := float64(shareOf(n, former)) - 1
	sign := map[int]string{1: "+", -1: "−"}[cmp.Compare(n, former)]
	return cell{Text: sign + l.Percent(math.Abs(growth), 1), Value: change(growth)}
}

func (l layout) headlineCell(a Article) cell {
	return cell{Text: cmp.Or(a.Title, l.Say("No title")), Link: address.WebLink(a.Link)}
}

// totals has the customer's own news first, unless that is all there is.
func (l layout) totals() []table {
	isAllOwn := l.Own == l.Coverage && l.Previous.Own == l.Previous.Coverage
	if !l.HasOwn() || isAllOwn {
		return []table{l.totalsOf(l.Say("All articles"), l.Coverage, l.Previous.Coverage)}
	}
	return []table{l.totalsOf(l.Say("Own news"), l.Own, l.Previous.Own), l.totalsOf(l.Say("All articles"), l.Coverage, l.Previous.Coverage)}
}

func (l layout) totalsOf(title string, now, before Coverage) table {
	t := newTable(title, "", l.Say("This period"), l.Say("Before"), l.Say("Change"))
	figure := func(name string, now, before cell) {
		t.add(nil, cell{Text: name}, now, before, l.changeCell(now, before))
	}
	figure(l.Say("Articles"), l.countCell(now.Articles), l.countCell(before.Articles))
	figure(l.Say("Events"), l.countCell(now.Events), l.countCell(before.Events))
	figure(l.Say("Outlets"), l.countCell(now.Outlets), l.countCell(before.Outlets))
	figure(l.Say("Reach"), l.reachCell(now), l.reachCell(before))
	return l.compared(t, 2)
}

// caveats say what a reader must know to trust the totals.
func (l layout) caveats() (notes []string) {
	if l.Articles == 0 {
		notes = append(notes, l.Say("Nothing was found in this period."))
	}
	if l.OutletsWatched > 0 {
		notes = append(notes, l.Say("%d outlets were watched in this period.", l.OutletsWatched))
	}
	if l.Until.After(l.MadeAt) {
		notes = append(notes, l.Say("The period has not ended yet."))
	}
	if !l.Previous.Complete && l.WatchedSince.After(l.RecordsBegin) {
		notes = append(notes, l.Say("Not all watches reach back before %s, so there is no comparison with the period before.",
			l.Date(l.WatchedSince, "2 January 2006")))
	} else if !l.Previous.Complete && !l.RecordsBegin.IsZero() {
		notes = append(notes, l.Say("Records begin on %s, so there is no comparison with the period before.", l.Date(l.RecordsBegin, "2 January 2006")))
	}
	if len(l.ShareOfVoice) > 1 && l.ComparedSince.After(l.Since) {
		notes = append(notes, l.Say("Share of voice is counted from %s, since when all voices have been watched.", l.Date(l.ComparedSince, "2 January 2006 15:04")))
	}
	if l.OutletsWithoutReach > 0 {
		notes = append(notes, l.Say("Reach leaves out the outlets whose audience is not known: %s of %s.", l.Number(l.OutletsWithoutReach), l.Number(l.Outlets)))
	}
	return notes
}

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
		t.add(barOf(segment{Width: share(*w.Share), Colour: voiceColour(i)}),
			cell{Text: w.Label}, l.countCell(w.Articles), l.shareCell(share(*w.Share)), l.countCell(w.PreviousArticles), before)
	}
	return l.compared(t, 2)
}

func (l layout) topics() table {
	t := newTable(l.Say("Topics"), l.Say("Watch"), l.Say("Articles"), l.Say("Before"), l.Say("Change"))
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
		return table{Title: t.Title, Note: l.Say("No article has been given a tone.")}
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
	for _, f := range l.Kinds {
		part := shareOf(f.Articles, l.Articles)
		t.add(barOf(segment{Width: part, Colour: teal}), cell{Text: l.Say(kindNames[f.Key])}, l.countCell(f.Articles), l.shareCell(part), l.countCell(f.Outlets))
	}
	return t
}

func (l layout) provinces(most int) table {
	t := newTable(l.Say("Provinces"), l.Say("Province"), l.Say("Articles"), l.Say("Share"), l.Say("Outlets"))
	for _, f := range l.Provinces[:min(len(l.Provinces), most)] {
		t.add(barOf(segment{Width: shareOf(f.Articles, l.Provinces[0].Articles), Colour: teal}),
			cell{Text: f.Name}, l.countCell(f.Articles), l.shareCell(shareOf(f.Articles, l.Articles)), l.countCell(f.Outlets))
	}
	t.Note = l.cutShort(t, uint64(len(l.Provinces)))
	return t
}

func (l layout) outlets() table {
	t := newTable(l.Say("Top outlets"), l.Say("Outlet"), l.Say("Articles"), l.Say("Events"), l.Say("Reach"))
	for _, f := range l.TopOutlets {
		t.add(barOf(segment{Width: shareOf(f.Articles, l.TopOutlets[0].Articles), Colour: teal}),
			cell{Text: f.Name}, l.countCell(f.Articles), l.countCell(f.Events), l.reachCell(f.Coverage))
	}
	t.Note = l.cutShort(t, l.Outlets)
	return t
}

func (l layout) cutShort(t table, all uint64) string {
	if shown := uint64(len(t.Rows)); shown < all {
		return l.Say("These are the first %s of %s.", l.Number(shown), l.Number(all))
	}
	return ""
}

// events has a table for each role, with up to most of the events that are not the customer's own.
func (l layout) events(most int) (tables []table) {
	for _, role := range customer.WatchRoles {
		t := newTable(l.Say("Largest events"), l.Say("Headline"), l.Say("Outlets"), l.Say("Articles"))
		t.Columns = slices.Insert(t.Columns, 1, column{Name: l.Say("Published first by"), IsDetail: true}, column{Name: l.Say("Date"), IsDetail: true})
		if len(l.ShareOfVoice) > 0 {
			t.Title += " · " + l.Say(roleNames[role])
		}
		for _, e := range l.LargestEvents {
			if e.Role == role && (len(t.Rows) < most || role == customer.Own || !l.HasOwn()) {
				t.add(nil, l.headlineCell(e.First), cell{Text: e.First.OutletName}, l.timeCell(e.First.Dated), l.countCell(e.Outlets), l.countCell(e.Articles))
			}
		}
		tables = append(tables, t)
	}
	return tables
}

func (l layout) marked() table {
	t := table{Title: l.Say("Selected articles"), Columns: []column{
		{Name: l.Say("Headline")}, {Name: l.Say("Outlet"), IsDetail: true}, {Name: l.Say("Date"), IsDetail: true}, {Name: l.Say("Tone")},
	}}
	for _, a := range l.Marked {
		t.add(nil, l.headlineCell(a), cell{Text: a.OutletName}, l.timeCell(a.Dated), cell{Text: l.Say(toneNames[a.Tone])})
	}
	t.Note = l.cutShort(t, l.MarkedArticles)
	return t
}

func (l layout) comparison() string {
	if !l.Previous.Complete {
		return ""
	}
	return l.Say("Compared with %s", l.span(l.Previous.Span))
}

func (l layout) imprint() string {
	return l.Say("Made on %s. Times are in %s.", l.Date(l.MadeAt, "2 January 2006 15:04"), l.Timezone)
}
