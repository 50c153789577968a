package watch

import (
	"strings"

	"medya/internal/match/turkish"
)

// Segment is a piece of a text.
type Segment struct {
	Text    string
	Matched bool
}

// Highlight cuts a text where a Hit's words stand in it, as whole words.
func Highlight(text string, matched []string) []Segment {
	var segments []Segment
	words, done := turkish.Split(text), 0
	ends := map[int]bool{}
	for _, word := range words {
		ends[word.Start+len(word.Written)] = true
	}
	for _, word := range words {
		end := word.Start
		for _, m := range matched {
			if strings.HasPrefix(text[word.Start:], m) && ends[word.Start+len(m)] {
				end = max(end, word.Start+len(m))
			}
		}
		if start := max(word.Start, done); end > start {
			segments, done = append(segments, Segment{Text: text[done:start]}, Segment{Text: text[start:end], Matched: true}), end
		}
	}
	return append(segments, Segment{Text: text[done:]})
}

// HasWords reports whether one of a Hit's words stands in a text, as whole words.
func HasWords(text, words string) bool {
	return strings.Contains(text, words) && len(Highlight(text, []string{words})) > 1
}
