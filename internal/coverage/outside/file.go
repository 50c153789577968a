package outside

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/sheet"
	"medya/internal/words"
)

// MostRows is the most that one upload may have.
const MostRows = 200_000

var errTooManyRows = caller.Invalid("the file has more than the limit of %d rows", MostRows)

// headingsOf gives those of all of a file's sheets.
func headingsOf(file sheet.File, layout Layout) (headings []string) {
	for _, one := range file.Sheets() {
		for _, heading := range one.Headings(layout.columnsFor(nil)...) {
			if !hasHeading(headings, heading) {
				headings = append(headings, heading)
			}
		}
	}
	return headings
}

// fileReader reads the clippings of a file, and notes in a Result how it did so.
type fileReader struct {
	layout Layout
	medium string
	now    time.Time
	result *Result
}

// read takes every sheet that has headlines and dates. One that is named "Basın" or "TV" gives its rows that medium.
func (f fileReader) read(file sheet.File) (clippings []clipping, err error) {
	sheets, hasTable := file.Sheets(), false
	for _, one := range sheets {
		table, err := one.Read(f.layout.columnsFor(one.Headings(f.layout.columnsFor(nil)...))...)
		if err != nil && !errors.Is(err, sheet.ErrNoHeader) {
			return nil, caller.AsInvalid(err)
		}
		found := cells{Cells: table.Found}
		if err != nil || found.of(Title) == "" || found.of(Date) == "" {
			if len(sheets) > 1 {
				f.result.IgnoredSheets = append(f.result.IgnoredSheets, one.Name)
			} else if err == nil {
				f.noteColumns(table)
			}
			continue
		} else if hasTable = true; f.result.Rows+len(table.Rows) > MostRows {
			return nil, errTooManyRows
		}
		f.noteColumns(table)
		ofName, _ := coverage.ParseMedium(one.Name) // most names are none
		rows := rowReader{dates: sheet.Dates{Order: f.layout.Dates, Zone: f.now.Location(), DayZero: one.DayZero}, medium: cmp.Or(f.medium, ofName), now: f.now}
		if err := rows.learn(table.Rows); err != nil {
			return nil, &QuestionError{words.Of(err), f.result}
		} else if len(sheets) == 1 {
			one.Name = ""
		}
		clippings = f.addRows(slices.Grow(clippings, len(table.Rows)), &rows, one.Name, table.Rows)
	}
	if !hasTable {
		return nil, &QuestionError{words.New("no columns for the headline and the date were found: assign them by hand"), f.result}
	}
	return clippings, nil
}

func (f fileReader) noteColumns(table sheet.Table) {
	for i, heading := range table.Found {
		if heading != "" && f.result.Columns[Fields[i]] == "" {
			f.result.Columns[Fields[i]] = heading
		}
	}
	f.result.IgnoredColumns = caller.WithoutRepeats(append(f.result.IgnoredColumns, table.Ignored...))
}

func (f fileReader) addRows(clippings []clipping, reader *rowReader, sheetName string, rows []sheet.Row) []clipping {
	for _, row := range rows {
		if cells(row).isTotal() {
			continue
		}
		f.result.Rows++
		read, err := reader.read(row)
		if err == nil {
			clippings = append(clippings, read)
			continue
		} else if err = words.Errorf("line %d: %s", row.Line, err); sheetName != "" {
			err = words.Errorf("%s, %s", sheetName, err)
		}
		f.result.Bad, f.result.Problems = f.result.Bad+1, append(f.result.Problems, err)
	}
	return clippings
}
