package org

import (
	"os"
	"slices"
	"strings"
	"testing"

	"medya/internal/match/turkish"
)

// means reports whether any place of a name in an item is taken for the organisation.
func means(t *testing.T, name, title, summary string) bool {
	var text turkish.Splitter
	text.Append(title)
	titleWords := len(text.Words)
	text.Append(summary)
	var places []Place
	for i, word := range text.Words {
		if strings.HasPrefix(turkish.Plain(word.Written), turkish.Plain(name)) {
			places = append(places, Place{First: i, Last: i})
		}
	}
	if len(places) == 0 {
		t.Fatalf("%s is not in %q", name, title)
	}
	var judge Judge
	judge.Begin(title, summary, text.Words, titleWords)
	return len(judge.Keep(Word(name), places)) > 0
}

// The headlines are invented and model-labelled. They guard against a change for the worse, and say nothing of real news.
func TestQualityOnInventedHeadlines(t *testing.T) {
	content, err := os.ReadFile("testdata/invented.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var right, kept, meant float64
	for _, line := range slices.Collect(strings.Lines(string(content)))[1:] {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		isMeant, isKept := cells[1] == "1", means(t, cells[0], cells[2], cells[3])
		switch {
		case isMeant && isKept:
			right, kept, meant = right+1, kept+1, meant+1
		case isKept:
			kept++
			t.Logf("wrongly kept: %s", cells[2])
		case isMeant:
			meant++
			t.Logf("missed: %s", cells[2])
		}
	}
	if precision, recall := right/kept, right/meant; precision < 0.93 || recall < 0.93 {
		t.Errorf("precision %.2f and recall %.2f, want 0.93 of each", precision, recall)
	}
}
