package sheet

import (
	"encoding/csv"
	"io"
	"strings"

	"medya/internal/words"
)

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
			row.Cells[i] = tidy(cell)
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

// tidy also takes off the apostrophe that guard has put there.
func tidy(cell string) string {
	cell = strings.TrimSpace(strings.ReplaceAll(cell, "\u00a0", " "))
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
