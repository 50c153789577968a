package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"medya/internal/words"
)

// largestUnpacked bounds a workbook, whose parts are all held in memory.
const largestUnpacked = 150 << 20

var mergedRange = regexp.MustCompile(`mergeCell ref="([A-Z]+\d+):([A-Z]+\d+)"`)

func isWorkbook(content []byte) bool {
	return bytes.HasPrefix(content, []byte("PK\x03\x04")) || bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0"))
}

// readWorkbook gives the sheets that are neither hidden nor empty. Numbers are as stored, and not as they are shown.
func readWorkbook(content []byte) (grids []grid, err error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: largestUnpacked, UnzipXMLSizeLimit: largestUnpacked})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return nil, words.Errorf("the workbook is over the limit of %d MB when it is unpacked", largestUnpacked>>20)
	} else if err != nil || len(book.GetSheetList()) == 0 {
		return nil, words.Errorf("this workbook is damaged, has a password, or is of another kind: save it as .xlsx")
	}
	defer book.Close()
	grids, cellsLeft := []grid{}, mostCells
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		if sheet.State == "hidden" || sheet.State == "veryHidden" {
			continue
		}
		rows, err := readSheet(book, sheet.Name, &cellsLeft)
		if err != nil {
			return nil, err
		} else if len(rows) > 0 {
			fillMerged(rows, partOf(book, sheet.ID))
			grids = append(grids, grid{sheet.Name, rows})
		}
	}
	return grids, nil
}

func readSheet(book *excelize.File, name string, cellsLeft *int) (rows []Row, err error) {
	unreadable := func(cause error) error { return words.Errorf("the sheet %q cannot be read: %s", name, cause) }
	stored, err := book.Rows(name)
	if err != nil {
		return nil, unreadable(err)
	}
	for line := 1; stored.Next(); line++ {
		cells, err := stored.Columns(excelize.Options{RawCellValue: true})
		if *cellsLeft -= len(cells); err != nil {
			return nil, unreadable(err)
		} else if *cellsLeft < 0 {
			return nil, errTooManyCells
		}
		for i, cell := range cells {
			cells[i] = tidy(norm.NFC.String(cell))
		}
		if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
			rows = append(rows, Row{Line: line, Cells: cells})
		}
	}
	if err := errors.Join(stored.Error(), stored.Close()); err != nil {
		return nil, unreadable(err)
	}
	return rows, nil
}

// partOf gives a sheet's XML. The library's own list of merged cells would first load every cell, at ten times the memory.
func partOf(book *excelize.File, id string) []byte {
	load := func(name string) []byte {
		part, _ := book.Pkg.Load(name)
		content, _ := part.([]byte)
		return content
	}
	var listed struct {
		Parts []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	_ = xml.Unmarshal(load("xl/_rels/workbook.xml.rels"), &listed) // the library has read it already
	for _, part := range listed.Parts {
		if part.ID == id {
			return load(path.Join("xl", strings.TrimPrefix(part.Target, "/xl/")))
		}
	}
	return nil
}

// fillMerged repeats a cell that spans several rows in each of them, as a reader sees it.
func fillMerged(rows []Row, part []byte) {
	const widest = 200
	start := bytes.Index(part, []byte("mergeCells"))
	if start < 0 {
		return
	}
	for _, ends := range mergedRange.FindAllSubmatch(part[start:], MaxRows) {
		column, first, firstErr := excelize.CellNameToCoordinates(string(ends[1]))
		_, last, lastErr := excelize.CellNameToCoordinates(string(ends[2]))
		top, exists := slices.BinarySearchFunc(rows, first, func(row Row, line int) int { return row.Line - line })
		if firstErr != nil || lastErr != nil || !exists || column > min(len(rows[top].Cells), widest) || rows[top].Cells[column-1] == "" {
			continue
		}
		for i := top + 1; i < len(rows) && rows[i].Line <= last; i++ {
			row := &rows[i]
			row.Cells = append(row.Cells, make([]string, max(column-len(row.Cells), 0))...)
			if row.Cells[column-1] != "" { // ranges never overlap in a sound file
				break
			}
			row.Cells[column-1] = rows[top].Cells[column-1]
		}
	}
}
