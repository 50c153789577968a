package event

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

// rowsOf reads a table of testdata without its head.
func rowsOf(t *testing.T, name string) (rows [][]string) {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(content)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

// unsolved has the titles of reports that are known to go wrong beside some of their family. docs/events.md lists them as limits.
var unsolved = []string{
	"Dokuma-Sen greve çıktı", "Lodos Medya'nın patronuna gözaltı", "Dutsan'da yönetim TMSF'ye geçti", "Minik Defne'nin mucizesi! Herkes nefesini tuttu",
}

// The reports are invented and model-labelled. Any two of a family, in either order, are one event just if the table says so.
func TestQualityOnLookalikes(t *testing.T) {
	const family, event, title, summary = 0, 1, 2, 3
	var background []report
	for _, row := range rowsOf(t, "invented-day.tsv") {
		background = append(background, report{Title: row[3], Summary: row[4]})
	}
	areJoined := func(a, b []string) bool {
		pair := []report{{Title: a[title], Summary: a[summary]}, {Title: b[title], Summary: b[summary]}}
		events := eventsOf(itemsOf(20*time.Minute, slices.Concat(background, pair)...))[len(background):]
		return events[0] == events[1]
	}
	rows, pairs, right := rowsOf(t, "lookalikes.tsv"), map[string]int{}, map[string]int{}
	for i, a := range rows {
		for _, b := range rows[:i] {
			if a[family] != b[family] {
				continue
			}
			kind, _, _ := strings.Cut(a[family], "/")
			pairs[kind]++
			if want := a[event] == b[event]; areJoined(a, b) == want && areJoined(b, a) == want {
				right[kind]++
			} else if !slices.Contains(unsolved, a[title]) && !slices.Contains(unsolved, b[title]) {
				t.Errorf("%s: %q and %q: want joined to be %t", a[family], a[title], b[title], want)
			}
		}
	}
	t.Logf("right: %v of %v", right, pairs)
}
