package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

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
func readWorkbook(content []byte, mostRows int) (File, error) {
	book, err := excelize.OpenReader(bytes.NewReader(content), excelize.Options{UnzipSizeLimit: largestUnpacked, UnzipXMLSizeLimit: largestUnpacked})
	if err != nil && strings.Contains(err.Error(), "unzip size") {
		return File{}, words.Errorf("the workbook is over the limit of %d MB when it is unpacked", largestUnpacked>>20)
	} else if err != nil || len(book.GetSheetList()) == 0 {
		return File{}, words.Errorf("this workbook is damaged, has a password, or is of another kind: save it as .xlsx")
	}
	defer book.Close()
	file, cellsLeft, parts := File{grids: []grid{}, DayZero: usualDayZero}, mostCells, relationsOf(book, "xl/workbook.xml")
	if props, err := book.GetWorkbookProps(); err == nil && props.Date1904 != nil && *props.Date1904 {
		file.DayZero = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		name := path.Join("xl", strings.TrimPrefix(parts[sheet.ID], "/xl/"))
		part := partOf(book, name)
		if sheet.State == "hidden" || sheet.State == "veryHidden" {
			continue
		} else if countFilledRows(part) > mostRows+headerSearch {
			return File{}, errOverRows(mostRows)
		}
		rows, err := readSheet(book, sheet.Name, &cellsLeft)
		if err != nil {
			return File{}, err
		} else if len(rows) > 0 {
			fillMerged(rows, part)
			file.grids = append(file.grids, grid{sheet.Name, rows, targetsIn(part, relationsOf(book, name))})
		}
	}
	return file, nil
}

// countFilledRows leaves out those that are only formatted, of which a sheet may have a million.
func countFilledRows(part []byte) (n int) {
	for row := range bytes.SplitSeq(part, []byte("</row>")) {
		if bytes.Contains(row, []byte("</c>")) {
			n++
		}
	}
	return n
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

// partOf gives some of a workbook's XML. The library's own lists of merged and linked cells would first load every cell, at ten times the memory.
func partOf(book *excelize.File, name string) []byte {
	part, _ := book.Pkg.Load(name)
	content, _ := part.([]byte)
	return content
}

// relationsOf gives the parts and addresses that a part refers to, by their IDs.
func relationsOf(book *excelize.File, name string) map[string]string {
	var listed struct {
		Relations []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	_ = xml.Unmarshal(partOf(book, path.Join(path.Dir(name), "_rels", path.Base(name)+".rels")), &listed) // a sheet may have none
	targets := map[string]string{}
	for _, relation := range listed.Relations {
		targets[relation.ID] = relation.Target
	}
	return targets
}

var (
	linkedCell    = regexp.MustCompile(`<hyperlink [^>]*>`)
	cellOfLink    = regexp.MustCompile(` ref="([A-Z]+\d+)`)
	idOfLink      = regexp.MustCompile(`:id="([^"]+)"`)
	linkByFormula = regexp.MustCompile(`<c r="([A-Z]+\d+)"[^>]*><f[^>]*>HYPERLINK\((?:"|&quot;|&#34;)(http.*?)(?:"|&quot;|&#34;)[,)]`)
)

// targetsIn finds the web addresses behind cells such as "Read here".
func targetsIn(part []byte, relations map[string]string) map[int]map[int]string {
	targets := map[int]map[int]string{}
	add := func(cell []byte, target string) {
		if column, line, err := excelize.CellNameToCoordinates(string(cell)); err == nil && strings.HasPrefix(target, "http") {
			if targets[line] == nil {
				targets[line] = map[int]string{}
			}
			targets[line][column-1] = target
		}
	}
	for _, tag := range linkedCell.FindAll(part, -1) {
		if cell, id := cellOfLink.FindSubmatch(tag), idOfLink.FindSubmatch(tag); cell != nil && id != nil {
			add(cell[1], relations[string(id[1])])
		}
	}
	if bytes.Contains(part, []byte("HYPERLINK(")) {
		for _, found := range linkByFormula.FindAllSubmatch(part, -1) {
			add(found[1], html.UnescapeString(string(found[2])))
		}
	}
	return targets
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
