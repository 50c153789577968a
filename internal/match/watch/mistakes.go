package watch

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"medya/internal/match/turkish"
	"medya/internal/words"
)

// SyntaxError is a mistake in a query, and its place.
type SyntaxError struct {
	// Query is empty where the mistake is the whole query's.
	Query   string
	Offset  int // in bytes
	Problem words.Message
}

func mistake(query string, offset int, text words.Text, args ...any) error {
	return &SyntaxError{Query: query, Offset: offset, Problem: words.New(text, args...)}
}

func (p *parser) fail(offset int, text words.Text, args ...any) error {
	return mistake(p.query, offset, text, args...)
}

// Message implements words.Worded.
func (e *SyntaxError) Message() words.Message {
	return words.New("the query has a mistake: %s", e.Problem)
}

// Error points at the place, in an excerpt of the query.
func (e *SyntaxError) Error() string {
	const context = 40
	if e.Query == "" {
		return e.Problem.String()
	}
	flatten := func(text string) []rune {
		return []rune(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return ' '
			}
			return r
		}, text))
	}
	before, after := flatten(e.Query[:e.Offset]), flatten(e.Query[e.Offset:])
	position := len(before) + 1
	before, after = before[max(0, len(before)-context):], after[:min(len(after), context)]
	return fmt.Sprintf("%s, at character %d:\n  %s%s\n  %s^", e.Problem, position, string(before), string(after), strings.Repeat(" ", len(before)))
}

// Doubt is a word of a query and the operator that it resembles. Both are empty if there is none.
type Doubt struct{ Word, Operator string }

var (
	operatorLookAlikes = map[string]string{
		"and": "AND", "ve": "AND", "or": "OR", "veya": "OR", "ya da": "OR", "yada": "OR", "yahut": "OR", "not": "NOT", "değil": "NOT",
		"near": "NEAR/n", "onear": "ONEAR/n",
	}
	unknownField = regexp.MustCompile(`^\pL+:`)
	miscasedNear = regexp.MustCompile(`^(?i:o?near|w|pre)/\d+$`)
	// gluedList leaves out a comma between digits, which is a decimal sign.
	gluedList = regexp.MustCompile(`\D[,;]|[,;]\D`)
	yaDa      = regexp.MustCompile(`^(?i:ya\s+da)\b`)
)

// noteDoubt is called after an operand. The word cannot be refused: "not" is Turkish for a grade.
func (p *parser) noteDoubt() {
	if p.token.kind != wordToken || p.doubt.Word != "" {
		return
	}
	word, rest := p.token.text, p.query[p.token.offset:]
	if strings.EqualFold(word, "ya") && yaDa.MatchString(rest) {
		word = yaDa.FindString(rest)
	}
	operator, found := operatorLookAlikes[strings.Join(strings.Fields(strings.ToLower(word)), " ")]
	if found && strings.TrimSpace(rest[len(word):]) != "" {
		p.doubt = Doubt{word, operator}
	}
}

// checkHabits refuses what other search languages allow, and what would silently mean something else here.
func (p *parser) checkHabits(t token, words []turkish.Word) error {
	switch {
	case len(words) == 0:
		return p.fail(t.offset, "there is no word here; the operators are AND, OR, NOT and NEAR/n")
	case t.kind == phraseToken:
	case t.text[0] == '-' || t.text[0] == '!':
		return p.fail(t.offset, "write NOT before a word to leave it out")
	case strings.Contains(t.text, "|") || strings.HasSuffix(t.text, ",") || strings.HasSuffix(t.text, ";"):
		return p.fail(t.offset, "write OR between alternatives")
	case strings.Contains(t.text, "/") && miscasedNear.MatchString(t.text):
		return p.fail(t.offset, "write NEAR/n or ONEAR/n, in capitals")
	case strings.Contains(t.text, ":") && unknownField.MatchString(t.text):
		return p.fail(t.offset, "the fields are org:, within:, title:, site:, url:, tag:, kind: and province:; put anything else with a colon in quotes")
	case p.typed && gluedList.MatchString(t.text):
		return p.fail(t.offset, "write OR between alternatives")
	}
	return nil
}
