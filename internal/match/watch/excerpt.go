package watch

import (
	"strings"

	"medya/internal/match/turkish"
)

// An excerpt has so many words before its hit, and after it. Turkish has its verb last.
const wordsBefore, wordsAfter = 6, 9

// Excerpt gives the few words around the first place at which any of a Hit's words stands in a text, or "" if there is none.
func Excerpt(text string, matched []string) string {
	segments := Highlight(text, matched)
	if len(segments) == 1 {
		return ""
	}
	hitStart := len(segments[0].Text)
	hitEnd := hitStart + len(segments[1].Text)
	before, after := turkish.Split(text[:hitStart]), turkish.Split(text[hitEnd:])
	start, end, opening, closing := 0, len(text), "", ""
	if len(before) > wordsBefore {
		start, opening = before[len(before)-wordsBefore].Start, "…"
	}
	if len(after) > wordsAfter {
		end, closing = hitEnd+after[wordsAfter-1].End(), "…"
	}
	return opening + strings.TrimSpace(text[start:end]) + closing
}
