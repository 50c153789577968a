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

// headless reads a file without a header, giving each line's cells as address, name and tags.
func headless(text string) []sheet.Row {
	var rows []sheet.Row
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
		if strings.Trim(line, separators+`" `) == "" || line[0] == '#' {
			continue
		}
		row := sheet.Row{Line: i + 1}
		row.Cells, row.Err = readLine(bullet.ReplaceAllString(line, ""))
		rows = append(rows, row)
	}
	return rows
}

func readLine(line string) ([]string, error) {
	cells := []string{line}
	if !isOneAddress(line) {
		if split := sheet.Split(line, separatorOf(line)); len(split) == 1 && split[0].Err == nil {
			cells = split[0].Cells
		}
	}
	place := addressPlace(cells)
	link, name, err := splitAtSpaces(cells[place])
	others := slices.Delete(cells, place, place+1)
	if slices.ContainsFunc(others, hasScheme) {
		return nil, errManyAddresses
	} else if name != "" || len(others) == 0 {
		others = slices.Insert(others, 0, name)
	}
	return slices.Insert(others, 0, link), err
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
