package report

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// workbook keeps its first error, so that laying it out reads as a list of what it holds.
type workbook struct {
	layout
	file   *excelize.File
	styles styles
	err    error
}

type styles struct{ heading, title, note, names, numbers, link, count, share, change, lira, time, unknown int }

// sheet is written from the top down.
type sheet struct {
	*workbook
	name string
	// row is the last that is used, counted from 1.
	row int
}

// articleSource visits the articles that a workbook lists.
type articleSource func(visit func(Article) error) error

func (r Report) writeWorkbook(w io.Writer, most int, articles articleSource) error {
	b := &workbook{layout: r.layout(), file: excelize.NewFile()}
	b.addStyles()
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), b.Say("Summary")))
	b.check(b.file.SetDocProps(&excelize.DocProperties{
		Title: r.Customer + " · " + b.heading(), Creator: r.agency.Name, Created: r.MadeAt.UTC().Format(time.RFC3339),
	}))
	summary := b.sheet(b.Say("Summary"), 26, 13, 15, 13, 15, 14, 3)
	voices := summary.summarise(most)
	if r.Articles > 0 && (b.shows(OverTime) || voices.rows > 0) {
		summary.addCharts(voices, b.sheet(b.Say("Over time"), 18, 16, 16, 16, 16, 16, 16, 16, 16))
	}
	headlines := slices.DeleteFunc(b.tables(Starred, Negative, Events, Competitors, Topics), table.HasBars)
	if len(headlines) > 0 {
		b.sheet(b.Say("Largest events"), 110, 26, 17, 10, 10).add(headlines...)
	}
	if outlets := b.tables(Outlets, Provinces); len(outlets) > 0 {
		b.sheet(b.Say("Top outlets"), 36, 13, 13, 15).add(outlets...)
	}
	return errors.Join(b.writeWithList(w, most, articles), b.file.Close())
}

func (b *workbook) tables(sections ...Section) (tables []table) {
	for _, section := range sections {
		tables = append(tables, b.tablesOf(section, false)...)
	}
	return tables
}

func (b *workbook) check(err error) { b.err = cmp.Or(b.err, err) }

func (b *workbook) addStyles() {
	add := func(style excelize.Style) int {
		id, err := b.file.NewStyle(&style)
		b.check(err)
		return id
	}
	font := func(f excelize.Font) *excelize.Font {
		f.Family, f.Size = "Calibri", cmp.Or(f.Size, 11)
		return &f
	}
	left, right := &excelize.Alignment{Horizontal: "left"}, &excelize.Alignment{Horizontal: "right"}
	header := excelize.Style{Font: font(excelize.Font{Bold: true, Color: b.agency.Ink()}), Fill: solid(b.agency.Fill())}
	dates := b.Say("yyyy-mm-dd hh:mm")
	b.styles = styles{
		heading: add(excelize.Style{Font: font(excelize.Font{Bold: true, Size: 18})}),
		title:   add(excelize.Style{Font: font(excelize.Font{Bold: true, Size: 12, Color: ink})}),
		note:    add(excelize.Style{Font: font(excelize.Font{Size: 10, Color: muted}), Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}),
		names:   add(header),
		numbers: add(excelize.Style{Font: header.Font, Fill: header.Fill, Alignment: right}),
		link:    add(excelize.Style{Font: font(excelize.Font{Color: "0B57D0", Underline: "single"})}),
		count:   add(excelize.Style{CustomNumFmt: new("#,##0")}),
		share:   add(excelize.Style{CustomNumFmt: new(b.WithPercentSign("0.0"))}),
		change:  add(excelize.Style{CustomNumFmt: new("+" + b.WithPercentSign("0.0") + ";-" + b.WithPercentSign("0.0") + ";" + b.WithPercentSign("0.0"))}),
		lira:    add(excelize.Style{CustomNumFmt: new(`#,##0.00 "TL"`)}),
		time:    add(excelize.Style{CustomNumFmt: &dates, Alignment: left}),
		unknown: add(excelize.Style{Alignment: right}),
	}
}

func solid(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

// sheet adds one that prints a page wide, with columns of some widths in characters.
func (b *workbook) sheet(name string, widths ...float64) *sheet {
	const a4 = 9
	_, err := b.file.NewSheet(name)
	b.check(err)
	b.check(b.file.SetSheetView(name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}))
	b.check(b.file.SetSheetProps(name, &excelize.SheetPropsOptions{FitToPage: new(true)}))
	b.check(b.file.SetPageLayout(name, &excelize.PageLayoutOptions{Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}))
	for i, width := range widths {
		letter, _ := excelize.ColumnNumberToName(i + 1)
		b.check(b.file.SetColWidth(name, letter, letter, width))
	}
	return &sheet{workbook: b, name: name}
}

// at names a cell. Both numbers count from 1.
func at(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column, row) // no sheet here has more than fit
	return name
}

// styled gives what a workbook stores for a cell. Text is stored as a string, which is never evaluated.
func (b *workbook) styled(c cell) excelize.Cell {
	switch value := c.Value.(type) {
	case uint64:
		return excelize.Cell{StyleID: b.styles.count, Value: value}
	case share:
		return excelize.Cell{StyleID: b.styles.share, Value: float64(value)}
	case change:
		return excelize.Cell{StyleID: b.styles.change, Value: float64(value)}
	case lira:
		return excelize.Cell{StyleID: b.styles.lira, Value: float64(value)}
	case time.Time:
		return excelize.Cell{StyleID: b.styles.time, Value: value.Truncate(time.Second)}
	}
	if !c.IsKnown() {
		return excelize.Cell{StyleID: b.styles.unknown, Value: c.Text}
	}
	return excelize.Cell{Value: c.Text}
}

func (b *workbook) header(c column) excelize.Cell {
	if c.IsNumber {
		return excelize.Cell{StyleID: b.styles.numbers, Value: c.Name}
	}
	return excelize.Cell{StyleID: b.styles.names, Value: c.Name}
}

func (s *sheet) set(column int, c excelize.Cell) {
	name := at(column, s.row)
	s.check(s.file.SetCellValue(s.name, name, c.Value))
	s.check(s.file.SetCellStyle(s.name, name, name, c.StyleID))
}

func (s *sheet) line(style int, text string) {
	s.row++
	s.set(1, excelize.Cell{StyleID: style, Value: text})
}

// note wraps a text over the first columns. A merged row does not grow by itself.
func (s *sheet) note(text string) {
	const columns, lettersInLine, lineHeight = 6, 95, 14
	if text == "" {
		return
	}
	s.line(s.styles.note, text)
	s.check(s.file.MergeCell(s.name, at(1, s.row), at(columns, s.row)))
	s.check(s.file.SetRowHeight(s.name, s.row, float64(lineHeight*(1+len([]rune(text))/lettersInLine))))
}

// place is where a table's rows were written.
type place struct {
	sheet        string
	header, rows int
}

// add writes tables one below the other, and returns the place of the last.
func (s *sheet) add(tables ...table) (last place) {
	for _, t := range tables {
		if s.row > 0 {
			s.row++
		}
		s.line(s.styles.title, t.Title)
		last = s.addRows(t)
		s.note(t.Note)
	}
	return last
}

func (s *sheet) addRows(t table) place {
	s.row++
	written := place{s.name, s.row, len(t.Rows)}
	for i, c := range t.Columns {
		s.set(i+1, s.header(c))
	}
	for _, r := range t.Rows {
		s.row++
		for i, c := range r.Cells {
			stored := s.styled(c)
			if c.Link != "" && len(c.Link) <= longestLink {
				stored.StyleID = s.styles.link
				s.check(s.file.SetCellHyperLink(s.name, at(i+1, s.row), c.Link, "External"))
			}
			s.set(i+1, stored)
		}
	}
	return written
}

// summarise returns the place of the share of voice.
func (s *sheet) summarise(mostListed int) (voices place) {
	s.line(s.styles.heading, s.Customer)
	s.line(s.styles.title, strings.TrimPrefix(s.agency.Name+" · "+s.heading()+" · "+s.span(s.Span), " · "))
	s.note(s.comparison())
	if s.shows(TheSummary) {
		for paragraph := range strings.SplitSeq(s.Summary, "\n\n") {
			s.note(paragraph)
		}
	}
	s.add(s.tables(Totals)...)
	notes := s.caveats()
	if s.Articles > uint64(mostListed) {
		notes = append(notes, s.Say("The list has the first %s of %s articles.", s.Number(uint64(mostListed)), s.Number(s.Articles)))
	}
	for _, note := range notes {
		s.note(note)
	}
	voices = s.add(s.tables(Voices)...)
	s.add(slices.DeleteFunc(s.tables(Media, Tiers, Headlines, Messages, Value, Tone, Topics, Kinds), func(t table) bool { return !t.HasBars() })...)
	if s.row++; s.shows(Method) {
		s.line(s.styles.title, s.Say("How this is counted"))
		for _, d := range s.definitions() {
			s.note(d.Term + ": " + d.Meaning)
		}
	}
	s.note(s.imprint())
	return voices
}
