package concern

import (
	"slices"
	"strings"
)

// longestGap is how many words "…" may stand for.
const longestGap = 5

// phrase has the spellings of each of its words. A gap has none.
type phrase [][]string

// phraseList files its phrases under the start of their first words, because every word of every matched item is looked up.
type phraseList struct {
	byStart map[string][]phrase
	// afterGap has those that begin with a gap.
	afterGap []phrase
}

func startOf(word string) string { return word[:min(len(word), 2)] }

// phrases reads a list with commas between its entries. In an entry, / parts a word's spellings, * ends a stem that takes any suffix,
// and … is a gap.
func phrases(entries string) phraseList {
	list := phraseList{byStart: map[string][]phrase{}}
	for entry := range strings.SplitSeq(entries, ",") {
		var p phrase
		for word := range strings.FieldsSeq(entry) {
			if word == "…" {
				p = append(p, nil)
			} else {
				p = append(p, strings.Split(word, "/"))
			}
		}
		if p[0] == nil {
			list.afterGap = append(list.afterGap, p)
		}
		for _, spelling := range p[0] {
			list.byStart[startOf(spelling)] = append(list.byStart[startOf(spelling)], append(phrase{{spelling}}, p[1:]...))
		}
	}
	return list
}

// span is some words of a sentence, from start and before end.
type span struct{ start, end int }

// endIn says where the phrase ends if it begins at a word.
func (p phrase) endIn(words []string, at int) (end int, found bool) {
	switch {
	case len(p) == 0:
		return at, true
	case p[0] == nil:
		for skipped := 0; skipped <= longestGap && !found; skipped++ {
			end, found = p[1:].endIn(words, at+skipped)
		}
		return end, found
	case at >= len(words):
		return 0, false
	}
	if !slices.ContainsFunc(p[0], func(spelling string) bool {
		stem, isStem := strings.CutSuffix(spelling, "*")
		return words[at] == stem || isStem && strings.HasPrefix(words[at], stem)
	}) {
		return 0, false
	}
	return p[1:].endIn(words, at+1)
}

// spansAt appends the phrases that begin at a word.
func (list phraseList) spansAt(spans []span, words []string, at int) []span {
	if at >= len(words) {
		return spans
	}
	for _, some := range [][]phrase{list.byStart[startOf(words[at])], list.afterGap} {
		for _, p := range some {
			if end, found := p.endIn(words, at); found {
				spans = append(spans, span{at, end})
			}
		}
	}
	return spans
}

func beginsAt(list phraseList, words []string, at int) bool {
	return len(list.spansAt(nil, words, at)) > 0
}

func spansOf(list phraseList, words []string) (spans []span) {
	for at := range words {
		spans = list.spansAt(spans, words, at)
	}
	return spans
}
