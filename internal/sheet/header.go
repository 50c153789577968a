package sheet

import (
	"slices"
	"strings"

	"medya/internal/model"
)

// header has each column's place in its row, or -1.
type header struct {
	Row
	places []int
	found  int
}

func (h header) isBetterThan(other header) bool {
	return h.found > other.found || h.found == other.found && h.found > 0 && len(h.Cells) > len(other.Cells)
}

// findHeader gives the row near the top that names most of the columns.
func findHeader(rows []Row, columns []Column) (best header) {
	for _, row := range rows[:min(len(rows), headerSearch)] {
		if h := locate(row, columns); h.isBetterThan(best) {
			best = h
		}
	}
	return best
}

const separators = ",;\t|"

// separatorOf gives the separator with which CSV has the best header.
func separatorOf(text string, columns []Column) rune {
	best, separator, top := header{}, ',', head(text, headerSearch)
	for _, candidate := range separators {
		if h := findHeader(Split(top, candidate), columns); h.isBetterThan(best) {
			best, separator = h, candidate
		}
	}
	return separator
}

func head(text string, lines int) string {
	parts := strings.SplitAfterN(text, "\n", lines+1)
	return strings.Join(parts[:min(len(parts), lines)], "")
}

// sameName ignores case, Turkish letters, spaces and punctuation.
func sameName(a, b string) bool { return model.BareName(a) == model.BareName(b) }

// IsNameOf reports whether a text is the name of any of some columns.
func IsNameOf(text string, columns ...Column) bool {
	return slices.ContainsFunc(columns, func(column Column) bool {
		return slices.ContainsFunc(column.Names, func(name string) bool { return sameName(text, name) })
	})
}

// locate finds nothing in a row without a key column. Two columns may have a name in common, and the first gets it.
func locate(row Row, columns []Column) header {
	if slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.Contains(cell, "://") }) {
		return header{} // a row of data, although another of its cells may be "rss" or "site"
	}
	names := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		names[i] = model.BareName(cell)
	}
	h, hasKey := header{Row: row}, false
	for _, column := range columns {
		place := -1
		for _, name := range column.Names {
			if place = slices.Index(names, model.BareName(name)); place >= 0 {
				h.found, hasKey, names[place] = h.found+1, hasKey || column.IsKey, ""
				break
			}
		}
		h.places = append(h.places, place)
	}
	if !hasKey {
		return header{}
	}
	return h
}

// Headings gives those of the header. Where no row names a key column, the first of the fullest rows near the top is taken for it.
func (f File) Headings(columns ...Column) (headings []string) {
	var tops [][]Row
	for _, g := range f.grids {
		tops = append(tops, g.rows[:min(len(g.rows), headerSearch)])
	}
	if f.grids == nil {
		for _, separator := range string(separatorOf(f.Text, columns)) + separators {
			tops = append(tops, Split(head(f.Text, headerSearch), separator))
		}
	}
	filled := func(row Row) []string {
		return slices.DeleteFunc(slices.Clone(row.Cells), func(cell string) bool { return cell == "" })
	}
	for _, top := range tops {
		if h := findHeader(top, columns); h.found > 1 {
			return filled(h.Row)
		}
		for _, row := range top {
			if cells := filled(row); len(cells) > len(headings) && !slices.ContainsFunc(cells, startsWithDigit) {
				headings = cells
			}
		}
	}
	return headings
}

func startsWithDigit(cell string) bool { return '0' <= cell[0] && cell[0] <= '9' }
