package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"medya/internal/model"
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

func (l layout) countCell(n uint64) cell { return cell{Text: l.number(n), Value: n} }

func (l layout) shareCell(s share) cell { return cell{Text: l.percent(float64(s)), Value: s} }

func (l layout) timeCell(t time.Time) cell {
	t = t.In(l.Since.Location())
	return cell{Text: l.date(t, "2 Jan 2006 15:04"), Value: t}
}

func (l layout) reachCell(t model.Coverage) cell {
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
	return cell{Text: sign + l.percent(math.Abs(growth)), Value: change(growth)}
}

func (l layout) headlineCell(a model.Article) cell {
	return cell{Text: cmp.Or(a.Title, l.say("No title")), Link: address.WebLink(a.Link)}
}

// totals has the customer's own news first, unless that is all there is.
func (l layout) totals() []table {
	isAllOwn := l.Own == l.Coverage && l.Previous.Own == l.Previous.Coverage
	if !l.HasOwn() || isAllOwn {
		return []table{l.totalsOf(l.say("All articles"), l.Coverage, l.Previous.Coverage)}
	}
	return []table{l.totalsOf(l.say("Own news"), l.Own, l.Previous.Own), l.totalsOf(l.say("All articles"), l.Coverage, l.Previous.Coverage)}
}

func (l layout) totalsOf(title string, now, before model.Coverage) table {
	t := newTable(title, "", l.say("This period"), l.say("Before"), l.say("Change"))
	figure := func(name string, now, before cell) {
		t.add(nil, cell{Text: name}, now, before, l.changeCell(now, before))
	}
	figure(l.say("Articles"), l.countCell(now.Articles), l.countCell(before.Articles))
	figure(l.say("Events"), l.countCell(now.Events), l.countCell(before.Events))
	figure(l.say("Outlets"), l.countCell(now.Outlets), l.countCell(before.Outlets))
	figure(l.say("Reach"), l.reachCell(now), l.reachCell(before))
	return l.compared(t, 2)
}

// caveats say what a reader must know to trust the totals.
func (l layout) caveats() (notes []string) {
	if l.Articles == 0 {
		notes = append(notes, l.say("Nothing was found in this period."))
	}
	if l.Until.After(l.MadeAt) {
		notes = append(notes, l.say("The period has not ended yet."))
	}
	if !l.Previous.Complete && !l.RecordsBegin.IsZero() {
		notes = append(notes, l.say("Records begin on %s, so there is no comparison with the period before.", l.date(l.RecordsBegin, "2 January 2006")))
	}
	if l.OutletsWithoutReach > 0 {
		notes = append(notes, l.say("Reach leaves out the outlets whose audience is not known: %s of %s.", l.number(l.OutletsWithoutReach), l.number(l.Outlets)))
	}
	return notes
}

// hasRivals is false where a share of voice could only be all or nothing.
func (l layout) hasRivals() bool {
	return len(l.ShareOfVoice) > 1 && slices.ContainsFunc(l.ShareOfVoice, func(w model.WatchFigures) bool { return w.Articles > 0 })
}

func (l layout) voices() table {
	if !l.hasRivals() {
		return table{}
	}
	t := newTable(l.say("Share of voice"), l.say("Watch"), l.say("Articles"), l.say("Share"), l.say("Before"), l.say("Share before"))
	for i, w := range l.ShareOfVoice {
		before := unknown
		if w.PreviousShare != nil {
			before = l.shareCell(share(*w.PreviousShare))
		}
		t.add(barOf(segment{Width: share(*w.Share), Colour: voiceColour(i)}),
			cell{Text: w.Watch}, l.countCell(w.Articles), l.shareCell(share(*w.Share)), l.countCell(w.PreviousArticles), before)
	}
	return l.compared(t, 2)
}

func (l layout) topics() table {
	t := newTable(l.say("Topics"), l.say("Watch"), l.say("Articles"), l.say("Before"), l.say("Change"))
	for _, w := range l.Topics {
		now, before := l.countCell(w.Articles), l.countCell(w.PreviousArticles)
		t.add(barOf(segment{Width: shareOf(w.Articles, l.Topics[0].Articles), Colour: grey}), cell{Text: w.Watch}, now, before, l.changeCell(now, before))
	}
	return l.compared(t, 2)
}

// tones has a row for each watch in which any tone was set.
func (l layout) tones() table {
	t := newTable(l.say("Tone"), l.say("Watch"), l.say("Positive"), l.say("Neutral"), l.say("Negative"), l.say("No tone"), l.say("Share without"))
	if l.Tone.None == l.Articles {
		return table{Title: t.Title, Note: l.say("No article has been given a tone.")}
	}
	add := func(name string, n model.ToneCounts, articles uint64) {
		bar := barOf(segment{Width: shareOf(n.Positive, articles), Colour: green}, segment{Width: shareOf(n.Neutral, articles), Colour: slate},
			segment{Width: shareOf(n.Negative, articles), Colour: red})
		t.add(bar, cell{Text: name}, l.countCell(n.Positive), l.countCell(n.Neutral), l.countCell(n.Negative), l.countCell(n.None), l.shareCell(shareOf(n.None, articles)))
	}
	for _, w := range slices.Concat(l.ShareOfVoice, l.Topics) {
		if w.None < w.Articles {
			add(w.Watch, w.ToneCounts, w.Articles)
		}
	}
	add(l.say("All articles"), l.Tone, l.Articles)
	return t
}

func (l layout) kinds() table {
	t := newTable(l.say("National and local"), l.say("Kind"), l.say("Articles"), l.say("Share"), l.say("Outlets"))
	for _, f := range l.Kinds {
		part := shareOf(f.Articles, l.Articles)
		t.add(barOf(segment{Width: part, Colour: teal}), cell{Text: l.say(kindNames[f.Key])}, l.countCell(f.Articles), l.shareCell(part), l.countCell(f.Outlets))
	}
	return t
}

func (l layout) provinces(most int) table {
	t := newTable(l.say("Provinces"), l.say("Province"), l.say("Articles"), l.say("Share"), l.say("Outlets"))
	for _, f := range l.Provinces[:min(len(l.Provinces), most)] {
		t.add(barOf(segment{Width: shareOf(f.Articles, l.Provinces[0].Articles), Colour: teal}),
			cell{Text: f.Name}, l.countCell(f.Articles), l.shareCell(shareOf(f.Articles, l.Articles)), l.countCell(f.Outlets))
	}
	t.Note = l.cutShort(t, uint64(len(l.Provinces)))
	return t
}

func (l layout) outlets() table {
	t := newTable(l.say("Top outlets"), l.say("Outlet"), l.say("Articles"), l.say("Events"), l.say("Reach"))
	for _, f := range l.TopOutlets {
		t.add(barOf(segment{Width: shareOf(f.Articles, l.TopOutlets[0].Articles), Colour: teal}),
			cell{Text: f.Name}, l.countCell(f.Articles), l.countCell(f.Events), l.reachCell(f.Coverage))
	}
	t.Note = l.cutShort(t, l.Outlets)
	return t
}

func (l layout) cutShort(t table, all uint64) string {
	if shown := uint64(len(t.Rows)); shown < all {
		return l.say("These are the first %s of %s.", l.number(shown), l.number(all))
	}
	return ""
}

// events has a table for each role, with up to most of the events that are not the customer's own.
func (l layout) events(most int) (tables []table) {
	for _, role := range model.WatchRoles {
		t := newTable(l.say("Largest events"), l.say("Headline"), l.say("Outlets"), l.say("Articles"))
		t.Columns = slices.Insert(t.Columns, 1, column{Name: l.say("Published first by"), IsDetail: true}, column{Name: l.say("Date"), IsDetail: true})
		if len(l.ShareOfVoice) > 0 {
			t.Title += " · " + l.say(roleNames[role])
		}
		for _, e := range l.LargestEvents {
			if e.Role == role && (len(t.Rows) < most || role == model.Own || !l.HasOwn()) {
				t.add(nil, l.headlineCell(e.First), cell{Text: e.First.OutletName}, l.timeCell(e.First.Appeared), l.countCell(e.Outlets), l.countCell(e.Articles))
			}
		}
		tables = append(tables, t)
	}
	return tables
}

func (l layout) marked() table {
	t := table{Title: l.say("Selected articles"), Columns: []column{
		{Name: l.say("Headline")}, {Name: l.say("Outlet"), IsDetail: true}, {Name: l.say("Date"), IsDetail: true}, {Name: l.say("Tone")},
	}}
	for _, a := range l.Marked {
		t.add(nil, l.headlineCell(a), cell{Text: a.OutletName}, l.timeCell(a.Appeared), cell{Text: l.say(toneNames[a.Tone])})
	}
	t.Note = l.cutShort(t, l.MarkedArticles)
	return t
}

func (l layout) comparison() string {
	if !l.Previous.Complete {
		return ""
	}
	return l.say("Compared with %s", l.span(l.Previous.Span))
}

func (l layout) imprint() string {
	return l.say("Made on %s. Times are in %s.", l.date(l.MadeAt, "2 January 2006 15:04"), l.Timezone)
}
