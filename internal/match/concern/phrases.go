package concern

import (
	"slices"
	"strings"
)

// longestGap is how many words "…" may stand for.
const longestGap = 5

// phrase has the spellings of each of its words. A gap has none.
type phrase [][]string

// phrases reads a list with commas between its entries. In an entry, / parts a word's spellings, * ends a stem that takes any suffix,
// and … is a gap.
func phrases(list string) (all []phrase) {
	for entry := range strings.SplitSeq(list, ",") {
		var p phrase
		for word := range strings.FieldsSeq(entry) {
			if word == "…" {
				p = append(p, nil)
			} else {
				p = append(p, strings.Split(word, "/"))
			}
		}
		all = append(all, p)
	}
	return all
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

func beginsAt(list []phrase, words []string, at int) bool {
	return slices.ContainsFunc(list, func(p phrase) bool { _, found := p.endIn(words, at); return found })
}

func spansOf(list []phrase, words []string) (spans []span) {
	for at := range words {
		for _, p := range list {
			if end, found := p.endIn(words, at); found {
				spans = append(spans, span{at, end})
			}
		}
	}
	return spans
}
