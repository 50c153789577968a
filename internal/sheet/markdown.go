package sheet

import (
	"regexp"
	"strings"
)

var (
	// markdownRule stands under a table's header.
	markdownRule = regexp.MustCompile(`(?m)^[ \t]*(?:\|[ \t]*:?-+:?[ \t]*|:?-+:?[ \t]*\|[ \t]*:?-+:?[ \t]*)(?:\|[ \t]*:?-+:?[ \t]*)*\|?[ \t]*$`)
	markdownLink = regexp.MustCompile(`\[([^\]]*)\]\(<?((?:[^\s>()]|\([^\s()]*\))+)>?(?: "[^"]*")?\)`)
	picture      = regexp.MustCompile(`!\[([^\]]*)\]\([^)]*\)`)
	lineBreak    = regexp.MustCompile(`(?i)<br ?/?>`)
	wrapped      = regexp.MustCompile(`\*\*([^*]+\*?)\*\*|^__(.+)__$|<(https?://[^\s>]+)>` + "|`([^`]+)`")
	escaped      = regexp.MustCompile(`\\([[:punct:]])`)
)

// readMarkdown gives a text's tables, each with its header. A line beside them that has an address is a table of its own, so that it is not lost.
func readMarkdown(text string) (grids []grid) {
	if !strings.Contains(text, "|") || !markdownRule.MatchString(text) {
		return nil
	}
	lines, inTable := strings.Split(text, "\n"), false
	for i, line := range lines {
		isHeader := i+1 < len(lines) && markdownRule.MatchString(lines[i+1])
		inTable = (inTable || isHeader) && (strings.Contains(line, "|") || strings.TrimSpace(line) == "")
		row := Row{Line: i + 1, Cells: markdownCells(line)}
		switch {
		case isHeader || !inTable && strings.Contains(line, "://"):
			grids = append(grids, grid{rows: []Row{row}})
		case inTable && !markdownRule.MatchString(line) && strings.Join(row.Cells, "") != "":
			last := &grids[len(grids)-1]
			last.rows = append(last.rows, row)
		}
	}
	return grids
}

func markdownCells(line string) []string {
	line = strings.ReplaceAll(strings.TrimSpace(line), `\|`, "\x00")
	cells := strings.Split(strings.TrimSuffix(strings.TrimPrefix(line, "|"), "|"), "|")
	for i, cell := range cells {
		cell = lineBreak.ReplaceAllString(picture.ReplaceAllString(strings.ReplaceAll(cell, "\x00", "|"), "$1"), " ")
		cells[i] = escaped.ReplaceAllString(wrapped.ReplaceAllString(strings.TrimSpace(cell), "$1$2$3$4"), "$1")
	}
	return cells
}

func withoutLinks(cell string, wantsTarget bool) string {
	if wantsTarget {
		return markdownLink.ReplaceAllString(cell, "$2")
	}
	return markdownLink.ReplaceAllString(cell, "$1")
}

// SpellOutLinks writes each of Markdown's links as its text and its target.
func SpellOutLinks(line string) string {
	return markdownLink.ReplaceAllStringFunc(line, func(link string) string {
		if parts := markdownLink.FindStringSubmatch(link); !strings.Contains(parts[2], parts[1]) {
			return parts[1] + " " + parts[2]
		}
		return withoutLinks(link, true)
	})
}
