package watch

import (
	"strings"

	"medya/internal/match/turkish"
)

// mostPatternWords keeps a pattern cheaper than the matching that it spares.
const mostPatternWords = 100

// Pattern returns a regular expression, in RE2's syntax, that is found in the title or the summary of every
// text that the query matches, so that a database can leave most others out. It is empty if there is none.
func (q *Query) Pattern() string {
	anchors := q.root.anchors()
	if len(anchors) > mostPatternWords {
		return ""
	}
	var patterns []string
	for _, anchor := range anchors {
		if anchor.op != opWord {
			return ""
		}
		patterns = append(patterns, anchor.word().Pattern())
	}
	return strings.Join(patterns, "|")
}

func (l leaf) word() *turkish.Term { return turkish.NewTerm(turkish.Split(l.text)[0], l.mode) }
