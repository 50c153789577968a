// Package sheet reads and writes tables as spreadsheets save and open them.
package sheet

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"medya/internal/words"
)

// headerSearch is how many rows may stand above the header.
const headerSearch = 20

// MaxRows is the most rows that any file may have.
const MaxRows = 500_000

func errOverRows(most int) error {
	return words.Errorf("the file has more than the limit of %d rows", most)
}

// Reasons for which a file is not read.
var (
	ErrTooManyRows = errOverRows(MaxRows)
	// ErrNoHeader means that no row near the top names a key column.
	ErrNoHeader = words.Errorf("no header was found")
	errJSON     = words.Errorf("this is JSON, which is not read: give a workbook or a CSV file")
)

var jsonText = regexp.MustCompile(`\A\s*(?:\{\s*["'}\n]|\[\s*[\[\]{"'])|(?m:^\s*\{?\s*"[^"\n]+"\s*:\s*["\[{])`)

// Column is a column to look for under any of its names, the best first.
type Column struct {
	Names []string
	// IsKey marks the columns of which a header must have at least one.
	IsKey bool
	// MayBeBlank reads a dash, or the #N/A of a look-up that found nothing, as an empty cell.
	MayBeBlank bool
	// IsAddress takes a link's target in place of its text.
	IsAddress bool
}

// Row holds a row's cells. From Read, they are in the order of the columns that were asked for.
type Row struct {
	Line  int
	Cells []string
	// Extra holds the cells beyond the header's last column, as an unquoted separator makes them.
	Extra []string
	// Target is where the row's first linked cell leads, in a workbook.
	Target string
	// Err is set for a row that cannot be split into cells, or has a spreadsheet's error in one.
	Err error
}

// CheckWidth refuses a row that has cells beyond the header's.
func (r Row) CheckWidth() error {
	if len(r.Extra) > 0 {
		return words.Errorf("the row has more cells than the header: put a cell that holds the separator in quotes")
	}
	return nil
}

// Table is what Read makes of a file.
type Table struct {
	Rows []Row
	// Found has the heading of each column that was asked for, or "". Ignored names the columns that were left out.
	Found   []string
	Ignored []string
}

// File is a workbook, or text: CSV with any separator, or tables in Markdown.
type File struct {
	// Text is empty for a workbook.
	Text string
	// grids are a workbook's sheets or Markdown's tables. CSV has none, as its header decides the separator.
	grids []grid
	// DayZero is the day from which a workbook counts the dates that it stores as numbers.
	DayZero time.Time
}

type grid struct {
	sheetName string
	rows      []Row
	// targets has where the linked cells of a line lead, by their places.
	targets map[int]map[int]string
}

// Open tells the formats apart by their content.
func Open(content []byte) (File, error) { return OpenUpTo(content, MaxRows) }

// OpenUpTo refuses a file that has clearly more than some rows before it reads them.
func OpenUpTo(content []byte, mostRows int) (File, error) {
	if isWorkbook(content) {
		return readWorkbook(content, mostRows)
	} else if bytes.Count(content, []byte("\n")) > 2*mostRows { // every other line may be empty
		return File{}, errOverRows(mostRows)
	}
	text, err := Text(content)
	switch {
	case err != nil:
		return File{}, err
	case jsonText.MatchString(head(text, headerSearch)):
		return File{}, errJSON
	}
	return File{Text: text, grids: readMarkdown(text), DayZero: usualDayZero}, nil
}

// Sheet is a part of a file that can be read by itself.
type Sheet struct {
	Name string
	File
}

// Sheets gives each of a workbook's, and any other file whole.
func (f File) Sheets() (sheets []Sheet) {
	if f.Text != "" || len(f.grids) == 0 {
		return []Sheet{{File: f}}
	}
	for _, g := range f.grids {
		sheets = append(sheets, Sheet{g.sheetName, File{grids: []grid{g}, DayZero: f.DayZero}})
	}
	return sheets
}

// Read opens a file and reads its table.
func Read(content []byte, columns ...Column) (Table, error) {
	file, err := Open(content)
	if err != nil {
		return Table{}, err
	}
	return file.Read(columns...)
}

// Read finds the header, and returns the rows below that are not empty.
func (f File) Read(columns ...Column) (table Table, err error) {
	grids := f.grids
	if grids == nil {
		grids = []grid{{rows: Split(f.Text, separatorOf(f.Text, columns))}}
	}
	var read []string
	for _, g := range grids {
		if h := findHeader(g.rows, columns); h.found > 0 {
			table.add(g, h, columns, f.Text != "" && f.grids != nil)
			read = append(read, g.sheetName)
		} else if f.Text != "" && len(g.rows) > 0 {
			table.Rows = append(table.Rows, Row{Line: g.rows[0].Line, Cells: make([]string, len(columns)), Err: errOutsideTable})
		}
	}
	switch {
	case len(read) == 0:
		return Table{}, ErrNoHeader
	case len(read) > 1 && f.Text == "":
		return Table{}, errTwoSheets(read[0], read[1])
	case len(table.Rows) > MaxRows:
		return Table{}, ErrTooManyRows
	}
	return table, nil
}

var errOutsideTable = words.Errorf("this is not in a table with a header that is known")

func errTwoSheets(first, second string) error {
	return words.Errorf("the sheets %q and %q both hold a list: put all rows on one sheet, or hide the other", first, second)
}

// Headless gives the rows of a workbook or of Markdown's tables as they stand, and none for other text.
func (f File) Headless() (rows []Row, err error) {
	if f.Text == "" && len(f.grids) > 1 {
		return nil, errTwoSheets(f.grids[0].sheetName, f.grids[1].sheetName)
	}
	for _, g := range f.grids {
		rows = append(rows, g.rows...)
	}
	return rows, nil
}

func (t *Table) add(g grid, h header, columns []Column, isMarkdown bool) {
	t.Found = make([]string, len(columns))
	for i, place := range h.places {
		if place >= 0 {
			t.Found[i] = h.Cells[place]
		}
	}
	for place, name := range h.Cells {
		if name != "" && !slices.Contains(h.places, place) && !slices.Contains(t.Ignored, name) {
			t.Ignored = append(t.Ignored, name)
		}
	}
	for _, row := range g.rows {
		if row.Line <= h.Line || slices.EqualFunc(row.Cells, h.Cells, sameName) && row.Err == nil { // the header, or a repeat of it
			continue
		}
		picked := Row{Line: row.Line, Err: row.Err, Cells: make([]string, len(columns))}
		targets := g.targets[row.Line]
		if len(targets) > 0 {
			picked.Target = targets[slices.Min(slices.Collect(maps.Keys(targets)))]
		}
		for i, place := range h.places {
			if place < 0 || place >= len(row.Cells) || columns[i].MayBeBlank && IsBlank(row.Cells[place]) {
				continue
			}
			if picked.Cells[i] = row.Cells[place]; isMarkdown {
				picked.Cells[i] = withoutLinks(row.Cells[place], columns[i].IsAddress)
			} else if columns[i].IsAddress && targets[place] != "" && !strings.Contains(row.Cells[place], "://") {
				picked.Cells[i] = targets[place]
			}
			picked.Err = cmp.Or(picked.Err, CheckCell(picked.Cells[i]))
		}
		picked.Extra = slices.DeleteFunc(row.Cells[min(len(h.Cells), len(row.Cells)):], func(cell string) bool { return cell == "" })
		t.Rows = append(t.Rows, picked)
	}
}
