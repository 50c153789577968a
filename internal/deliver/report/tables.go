package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/model/address"
)

// layout turns a report into tables. The HTML and the workbook both show these, so they cannot disagree.
type layout struct {
	Report
	wording
}

func (r Report) layout() layout { return layout{r, newWording(r.Language)} }

type table struct {
	Title   string
	Columns []column
	Rows    []row
	Note    string
	// Whole, if it is set, counts the things of which the rows are the first.
	Whole int `json:",omitempty"`
}

type column struct {
	Name     string
	IsNumber bool
	// IsDetail has HTML set the cell in small print under the row's first.
	IsDetail bool
}

type row struct {
	Cells []cell
	// Bar is not in a workbook.
	Bar []segment `json:",omitempty"`
}

type cell struct {
	Text string
	Link string `json:",omitempty"`
	// Article is set where both are an article's.
	Article uint64 `json:",omitempty"`
	// Value stands for the text in a workbook: a uint64, a share, a change, lira or a time.Time.
	Value any `json:"-"`
}

// A share is from 0 to 1, and a change is a share of what there was before.
type (
	share  float64
	change float64
	lira   float64
)

var unknown = cell{Text: "–"}

// IsKnown is false for a figure that cannot be given.
func (c cell) IsKnown() bool { return c != unknown }

// HasBars reports whether the table needs a column for them.
func (t table) HasBars() bool { return len(t.Rows) > 0 && t.Rows[0].Bar != nil }

// IsShort reports whether the table is best kept on one sheet of paper.
func (t table) IsShort() bool { return t.HasBars() && len(t.Rows) <= topOutlets }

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

func (l layout) timeCell(a Article) cell {
	t := a.Dated.In(l.Since.Location())
	if a.IsTyped && model.IsMidnight(t) {
		return cell{Text: l.Date(t, "2 Jan 2006"), Value: t}
	}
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
	return cell{Text: cmp.Or(a.Title, l.Say("No title")), Link: address.WebLink(a.Link), Article: a.ID}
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
	if medium := l.Previous.unlikeMedium; medium != "" {
		notes = append(notes, l.Say("One medium (%s) is in only one of the two periods, so there is no comparison with the period before.",
			l.Say(coverage.MediumNames[medium])))
	} else if !l.Previous.Complete && l.WatchedSince.After(l.RecordsBegin) {
		notes = append(notes, l.Say("Not all watches reach back before %s, so there is no comparison with the period before.",
			l.Date(l.WatchedSince, "2 January 2006")))
	} else if !l.Previous.Complete && !l.RecordsBegin.IsZero() {
		notes = append(notes, l.Say("Records begin on %s, so there is no comparison with the period before.", l.Date(l.RecordsBegin, "2 January 2006")))
	}
	if len(l.ShareOfVoice) > 1 && l.ComparedSince.After(l.Since) {
		notes = append(notes, l.Say("Share of voice is counted from %s, since when all voices have been watched.", l.Date(l.ComparedSince, "2 January 2006 15:04")))
	}
	if l.hasUnevenUploads && l.hasRivals() {
		notes = append(notes, l.Say("Print and broadcast news was not collected for every competitor, which lowers their share of voice."))
	}
	if l.OutletsWithoutReach > 0 && l.Reach > 0 {
		notes = append(notes, l.Say("Reach leaves out the outlets whose audience is not known: %s of %s.", l.Number(l.OutletsWithoutReach), l.Number(l.Outlets)))
	}
	return notes
}

func (l layout) heading() string {
	return strings.Join(slices.DeleteFunc([]string{l.Say("Media report"), l.Dossier, l.Tag}, func(part string) bool { return part == "" }), " · ")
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
