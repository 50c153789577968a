// Package sheet reads and writes tables as spreadsheets save and open them.
package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"medya/internal/words"
)

// headerSearch is how many rows may stand above the header.
const headerSearch = 20

// MaxRows is the most rows that a file may have.
const MaxRows = 500_000

// Reasons for which a file is not read.
var (
	ErrTooManyRows = words.Errorf("the file has more than the limit of %d rows", MaxRows)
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
	// Ignored names the columns that were left out.
	Ignored []string
}

// File is a workbook, or text: CSV with any separator, or tables in Markdown.
type File struct {
	// Text is empty for a workbook.
	Text string
	// grids are a workbook's sheets or Markdown's tables. CSV has none, as its header decides the separator.
	grids []grid
}

type grid struct {
	sheetName string
	rows      []Row
}

// Open tells the formats apart by their content.
func Open(content []byte) (File, error) {
	if isWorkbook(content) {
		grids, err := readWorkbook(content)
		return File{grids: grids}, err
	}
	text, err := Text(content)
	switch {
	case err != nil:
		return File{}, err
	case strings.Count(text, "\n") > 2*MaxRows: // every other line may be empty
		return File{}, ErrTooManyRows
	case jsonText.MatchString(head(text, headerSearch)):
		return File{}, errJSON
	}
	return File{Text: text, grids: readMarkdown(text)}, nil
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
			table.add(g.rows, h, columns, f.Text != "" && f.grids != nil)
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

func (t *Table) add(rows []Row, h header, columns []Column, isMarkdown bool) {
	for place, name := range h.Cells {
		if name != "" && !slices.Contains(h.places, place) && !slices.Contains(t.Ignored, name) {
			t.Ignored = append(t.Ignored, name)
		}
	}
	for _, row := range rows {
		if row.Line <= h.Line || slices.EqualFunc(row.Cells, h.Cells, sameName) && row.Err == nil { // the header, or a repeat of it
			continue
		}
		picked := Row{Line: row.Line, Err: row.Err, Cells: make([]string, len(columns))}
		for i, place := range h.places {
			if place < 0 || place >= len(row.Cells) || columns[i].MayBeBlank && IsBlank(row.Cells[place]) {
				continue
			}
			if picked.Cells[i] = row.Cells[place]; isMarkdown {
				picked.Cells[i] = withoutLinks(row.Cells[place], columns[i].IsAddress)
			}
			picked.Err = cmp.Or(picked.Err, CheckCell(picked.Cells[i]))
		}
		picked.Extra = slices.DeleteFunc(row.Cells[min(len(h.Cells), len(row.Cells)):], func(cell string) bool { return cell == "" })
		t.Rows = append(t.Rows, picked)
	}
}
