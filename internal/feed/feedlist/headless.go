package feedlist

import (
	"regexp"
	"slices"
	"strings"

	"medya/internal/model/address"
	"medya/internal/sheet"
)

const separators = "\t;|,"

var (
	bullet = regexp.MustCompile(`^(?:[-*•–]|\d+[.)])[\s\x{a0}]+`)
	quoted = regexp.MustCompile(`"[^"]*"`)
)

// headless reads a file without a known header, giving each row's cells in the order of columns.
func headless(file sheet.File) ([]sheet.Row, error) {
	rows, err := file.Headless()
	if rows == nil {
		rows = splitLines(file.Text)
	}
	for i := range rows {
		rows[i].Cells, rows[i].Err = arrange(rows[i].Cells)
	}
	return rows, err
}

func splitLines(text string) (rows []sheet.Row) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if !slices.ContainsFunc(splitLine(line), isError) { // which begins as a comment does
			if line, _, _ = strings.Cut(line, " #"); strings.Trim(line, separators+`" `) == "" || line[0] == '#' {
				continue
			}
		}
		rows = append(rows, sheet.Row{Line: i + 1, Cells: splitLine(bullet.ReplaceAllString(line, ""))})
	}
	return rows
}

func isError(cell string) bool { return sheet.CheckCell(cell) != nil }

func splitLine(line string) []string {
	if !isOneAddress(line) {
		if split := sheet.Split(line, separatorOf(line)); len(split) == 1 && split[0].Err == nil {
			return split[0].Cells
		}
	}
	return []string{line}
}

// arrange takes the first cell that is not the address for the name, and the others for tags.
func arrange(cells []string) ([]string, error) {
	for i, cell := range cells {
		if err := sheet.CheckCell(cell); err != nil {
			return nil, err
		} else if strings.Contains(cell, "](") {
			cells[i] = sheet.SpellOutLinks(cell)
		}
	}
	place := addressPlace(cells)
	link, name, err := splitAtSpaces(cells[place])
	// A margin or a row's number may stand before the address.
	before := slices.DeleteFunc(slices.Clone(cells[:place]), func(cell string) bool { return strings.Trim(cell, "0123456789.") == "" })
	others := slices.Concat(before, cells[place+1:])
	if slices.ContainsFunc(others, hasScheme) {
		return nil, errManyAddresses
	} else if sheet.IsNameOf(name, columns[feedColumn], columns[siteColumn]) { // a key, as in "url: gazete.example/rss"
		name = ""
	}
	if name != "" || len(others) == 0 {
		others = slices.Insert(others, 0, name)
	}
	return slices.Insert(others, 0, link, ""), err
}

// separatorOf prefers a tab, which is in no name or address, to the first mark outside quotes.
func separatorOf(line string) rune {
	line = quoted.ReplaceAllString(line, "")
	if at := strings.IndexAny(line, separators); at >= 0 && !strings.Contains(line, "\t") {
		return rune(line[at])
	}
	return '\t'
}

// splitAtSpaces reads "Gazete: gazete.example/rss" and "gazete.example/rss - Gazete".
func splitAtSpaces(cell string) (link, name string, err error) {
	words := strings.Fields(cell)
	if len(words) < 2 {
		return cell, "", nil
	}
	// Among words a bare domain is too easily an abbreviation or a file's name.
	place := slices.IndexFunc(words, func(word string) bool {
		return (strings.Contains(word, "/") || strings.HasPrefix(word, "www.")) && isAddress(word)
	})
	if place < 0 {
		return cell, "", nil
	}
	link = words[place]
	if slices.ContainsFunc(words[place+1:], isAddress) {
		return "", "", errManyAddresses
	}
	return link, strings.Trim(strings.Join(slices.Delete(words, place, place+1), " "), " -–:"), nil
}

// addressPlace prefers a cell with a scheme, because an outlet's name may be its domain.
func addressPlace(cells []string) int {
	if place := slices.IndexFunc(cells, hasScheme); place >= 0 {
		return place
	}
	return max(slices.IndexFunc(cells, isAddress), 0)
}

func hasScheme(text string) bool { return strings.Contains(text, "://") }

func isAddress(text string) bool {
	_, err := address.Parse(text)
	return err == nil
}

// isOneAddress tells "site.example/rss?cat=1,2" from "site.example/rss,Gazete".
func isOneAddress(line string) bool {
	beforeQuery, _, hasQuery := strings.Cut(line, "?")
	return hasQuery && !strings.ContainsAny(beforeQuery, separators) && !strings.ContainsAny(line, " \t\"") && !strings.ContainsAny(line[len(line)-1:], separators)
}
