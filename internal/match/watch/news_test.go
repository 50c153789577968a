package watch

import (
	"slices"
	"strings"
	"testing"

	"medya/internal/simulator/shareddata"
)

// labelled is a row of a file of names in news.
type labelled struct {
	name, kind, tags, text string
	meant                  bool
}

func readLabelled(t *testing.T, file string) (rows []labelled) {
	for _, line := range linesOf(shareddata.Read(t, "news/"+file))[1:] {
		cells := strings.Split(line, "\t")
		rows = append(rows, labelled{name: cells[1], kind: cells[2], meant: cells[3] == "1", tags: cells[4], text: cells[5]})
	}
	return rows
}

func only(rows []labelled, keep func(labelled) bool) []labelled {
	return slices.DeleteFunc(slices.Clone(rows), func(row labelled) bool { return !keep(row) })
}

func score(t *testing.T, title, mark string, rows []labelled) (precision, recall float64) {
	var right, found, meant float64
	for _, row := range rows {
		hit := len(match(t, mark+`"`+row.name+`"`, Text{Title: row.text})) > 0
		if hit {
			found++
		}
		if row.meant {
			meant++
		}
		if hit && row.meant {
			right++
		}
	}
	t.Logf("%s: precision %.3f (%.0f of %.0f), recall %.3f (of %.0f)", title, right/found, right, found, right/meant, meant)
	return right / found, right / meant
}

func TestNamesInNews(t *testing.T) {
	rows := readLabelled(t, "names.tsv")
	if _, recall := score(t, "plain", "", rows); recall < 0.995 {
		t.Error("want a recall of 0.995")
	}
}

func TestOrganisationsInNews(t *testing.T) {
	organisations := only(readLabelled(t, "names.tsv"), func(row labelled) bool { return row.kind == "ORG" })
	if _, recall := score(t, "plain names", "org:", organisations); recall < 0.93 {
		t.Error("want a recall of 0.93")
	}
	brands := readLabelled(t, "brands.tsv")
	score(t, "brands without org:", "", brands)
	if precision, recall := score(t, "brands", "org:", brands); precision < 0.88 || recall < 0.85 {
		t.Error("want a precision of 0.88 and a recall of 0.85")
	}
	general := only(brands, func(row labelled) bool { return strings.Contains(row.tags, "general") })
	score(t, "general news without org:", "", general)
	if precision, _ := score(t, "general news", "org:", general); precision < 0.75 {
		t.Error("want a precision of 0.75")
	}
}
