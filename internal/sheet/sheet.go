// Package sheet reads and writes tables as spreadsheets save and open them.
package sheet

import (
	"bytes"
	"encoding/csv"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"medya/internal/words"
)

// headerSearch is how many rows may stand above the header.
const headerSearch = 20

// Text decodes a file in UTF-8, or in the encoding that its byte order mark names.
func Text(content []byte) (string, error) {
	if bytes.HasPrefix(content, []byte("PK\x03\x04")) || bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")) {
		return "", words.Errorf(`this is a workbook: save it as "CSV UTF-8"`)
	}
	if err := checkSize(content); err != nil {
		return "", err
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if at := bytes.IndexAny(decoded, "\x00"+string(utf8.RuneError)); at >= 0 {
		return "", words.Errorf(`line %d is not UTF-8: save the file as "CSV UTF-8" or as UTF-8 text`, bytes.Count(decoded[:at], []byte("\n"))+1)
	}
	return norm.NFC.String(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))), err
}

// A cell costs some 40 bytes however empty it is, so these bound the memory that a file can take.
const longestLine, mostCells = 1 << 20, 8_000_000

func checkSize(content []byte) error {
	cells, length := 0, 0
	for _, b := range content {
		switch length++; b {
		case '\n', '\r':
			cells, length = cells+1, 0
		case ',', ';', '\t', '|':
			cells++
		}
		if length > longestLine {
			return words.Errorf("a line is longer than the limit of %d MB", longestLine>>20)
		} else if cells > mostCells {
			return words.Errorf("the file has more than the limit of %d cells", mostCells)
		}
	}
	return nil
}

// Column is a column to look for under any of its names, given in lower case with "i" for "ı".
type Column struct {
	Names    []string
	Required bool
}

// Row holds a row's cells, in the order of the columns that were asked for.
type Row struct {
	Line  int
	Cells []string
	// Extra holds the cells beyond the header's last column, as an unquoted separator makes them.
	Extra []string
	// Err is set for a row that cannot be split into cells.
	Err error
}

// MaxRows is the most rows that a file may have.
const MaxRows = 500_000

// ErrTooManyRows refuses a file of more than MaxRows.
var ErrTooManyRows = words.Errorf("the file has more than the limit of %d rows", MaxRows)

// ErrNoHeader means that no row near the top names the required columns.
var ErrNoHeader = words.Errorf("no header was found")

// findHeader gives the header with each column's place in it, or no places if there is none.
func findHeader(text string, columns []Column) (header Row, best []int, separator rune) {
	named := 0
	top := head(text, headerSearch)
	for _, candidate := range ",;\t|" {
		for _, row := range Split(top, candidate) {
			if places, found := locate(row.Cells, columns); found > named || found == named && found > 0 && len(row.Cells) > len(header.Cells) {
				header, best, separator, named = row, places, candidate, found
			}
		}
	}
	return header, best, separator
}

// IgnoredColumns names the columns of a file that Read leaves out.
func IgnoredColumns(content []byte, columns ...Column) (ignored []string) {
	text, _ := Text(content) // a file that is no text has no columns
	header, places, _ := findHeader(text, columns)
	for place, name := range header.Cells {
		if name != "" && !slices.Contains(places, place) {
			ignored = append(ignored, name)
		}
	}
	return ignored
}

// YesOrNo reads a cell as people and spreadsheets write that. An empty one gives nil.
func YesOrNo(cell string) (*bool, error) {
	switch nameLetters.Replace(strings.ToLower(cell)) {
	case "":
		return nil, nil
	case "true", "yes", "y", "1", "x", "evet", "e", "doğru":
		return new(true), nil
	case "false", "no", "n", "0", "hayir", "h", "yanliş":
		return new(false), nil
	}
	return nil, words.Errorf("%q is neither yes nor no", cell)
}

// Read finds the header, and with it the separator, and returns the rows below that are not empty.
func Read(text string, columns ...Column) ([]Row, error) {
	header, best, separator := findHeader(text, columns)
	if best == nil {
		return nil, ErrNoHeader
	}
	var rows []Row
	for _, row := range Split(text, separator) {
		if row.Line <= header.Line || slices.EqualFunc(row.Cells, header.Cells, sameName) { // the header, or a repeat of it
			continue
		}
		picked := Row{Line: row.Line, Err: row.Err, Cells: make([]string, len(columns))}
		for i, place := range best {
			if place >= 0 && place < len(row.Cells) {
				picked.Cells[i] = row.Cells[place]
			}
		}
		picked.Extra = slices.DeleteFunc(row.Cells[min(len(header.Cells), len(row.Cells)):], func(cell string) bool { return cell == "" })
		rows = append(rows, picked)
	}
	return rows, nil
}

func head(text string, lines int) string {
	parts := strings.SplitAfterN(text, "\n", lines+1)
	return strings.Join(parts[:min(len(parts), lines)], "")
}

var nameLetters = strings.NewReplacer("ı", "i", "_", " ", "-", " ", "\u00a0", " ")

func sameName(a, b string) bool {
	return nameLetters.Replace(strings.ToLower(a)) == nameLetters.Replace(strings.ToLower(b))
}

// locate gives each column's place in a row, or -1, and how many it found: none if a required one is absent.
func locate(cells []string, columns []Column) (places []int, found int) {
	if slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "://") }) {
		return nil, 0 // a row of data, although another of its cells may be "rss" or "site"
	}
	for _, column := range columns {
		place := -1
		for _, name := range column.Names {
			if place < 0 {
				place = slices.IndexFunc(cells, func(cell string) bool { return sameName(cell, name) })
			}
		}
		places = append(places, place)
		if place >= 0 {
			found++
		} else if column.Required {
			return nil, 0
		}
	}
	return places, found
}

// Split returns the rows that are not empty, with their cells trimmed. A stray quote costs only its line.
func Split(text string, separator rune) []Row {
	var rows []Row
	for line := 1; text != ""; {
		first, _, _ := strings.Cut(text, "\n")
		row, length := Row{Line: line}, min(len(first)+1, len(text))
		if !strings.Contains(first, `"`) {
			row.Cells = strings.Split(first, string(separator))
		} else {
			reader := csv.NewReader(strings.NewReader(text))
			reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
			row.Cells, row.Err = reader.Read()
			if row.Err == nil {
				length = int(reader.InputOffset())
			} else {
				row.Cells, row.Err = splitByHand(first, separator)
			}
		}
		for i, cell := range row.Cells {
			row.Cells[i] = unguard(strings.TrimSpace(cell))
		}
		if row.Err != nil || strings.Join(row.Cells, "") != "" {
			rows = append(rows, row)
		}
		line, text = line+strings.Count(text[:length], "\n"), text[length:]
	}
	return rows
}

// splitByHand reads a line that was typed, where quotes are part of the text: "Merkez Bankası" AND faiz.
func splitByHand(line string, separator rune) ([]string, error) {
	var cells []string
	start, quoted := 0, false
	for i, r := range line {
		quoted = quoted != (r == '"')
		if r == separator && !quoted {
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	if quoted {
		return nil, words.Errorf("a quote is not closed")
	}
	return append(cells, line[start:]), nil
}

const formulaStarts = "=+-@\t\r"

// guard keeps a spreadsheet from running a cell as a formula.
func guard(cell string) string {
	if cell != "" && strings.ContainsRune(formulaStarts, rune(cell[0])) {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if rest, found := strings.CutPrefix(cell, "'"); found && guard(rest) == cell {
		return rest
	}
	return cell
}

// CSV writes a file that Excel opens with its Turkish letters intact and no cell as a formula.
type CSV struct{ writer *csv.Writer }

// NewCSV starts a file. Excel expects ';' as the separator where the decimal mark is a comma, as in Turkey.
func NewCSV(w io.Writer, separator rune) (CSV, error) {
	writer := csv.NewWriter(w)
	writer.Comma, writer.UseCRLF = separator, true
	_, err := io.WriteString(w, "\ufeff")
	return CSV{writer}, err
}

// Write adds a row.
func (c CSV) Write(cells ...string) error {
	guarded := make([]string, len(cells))
	for i, cell := range cells {
		guarded[i] = guard(cell)
	}
	return c.writer.Write(guarded)
}

// Close writes what is buffered.
func (c CSV) Close() error {
	c.writer.Flush()
	return c.writer.Error()
}
