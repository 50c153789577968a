// Package watch is the query language of watches, and an index that matches a text against many at once.
package watch

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/turkish"
	"medya/internal/model"
	"medya/internal/model/address"
)

// Limits on a query.
const (
	MaxLength   = 100_000 // characters
	MaxDepth    = 100
	MaxDistance = 100
	minPrefix   = 2
	minURLPart  = 3
)

type operator uint8

const (
	opWord operator = iota
	opSite
	opURL
	// opLabel asks for a feed's tag, or an outlet's kind or province.
	opLabel
	opPhrase
	opAnd
	opOr
	opNot
	opNear
	opOrderedNear
)

// leaf is what a node without children looks for.
type leaf struct {
	op   operator
	mode turkish.Mode
	text string
}

type node struct {
	leaf
	titleOnly bool
	distance  uint8
	// term is the leaf's place in an index.
	term     int32
	children []node
}

// Query is a parsed query.
type Query struct {
	root node
	// Doubt is a word that is searched for but was perhaps meant as an operator, as in "faiz or zam".
	Doubt Doubt
}

// Doubt is a word of a query and the operator that it resembles. Both are empty if there is none.
type Doubt struct{ Word, Operator string }

type parser struct {
	query string
	token token
	end   int // of the token
	depth int
	doubt Doubt
}

// scope is what the marks before a word or a bracket have said.
type scope struct {
	op        operator // opWord, opSite, opURL or opLabel
	field     string   // of opLabel
	mode      turkish.Mode
	titleOnly bool
}

var operatorLookAlikes = map[string]string{"and": "AND", "ve": "AND", "or": "OR", "veya": "OR", "not": "NOT", "değil": "NOT"}

var (
	unknownField = regexp.MustCompile(`^\pL+:`)
	miscasedNear = regexp.MustCompile(`^(?i:o?near|w|pre)/\d+$`)
)

// Parse reads a query. A mistake in it is a *SyntaxError.
func Parse(query string) (*Query, error) {
	if len(query) > MaxLength && utf8.RuneCountInString(query) > MaxLength {
		return nil, &SyntaxError{Problem: fmt.Sprintf("the query is longer than the limit of %d characters", MaxLength)}
	}
	p := &parser{query: turkish.Clean(query)}
	if strings.TrimSpace(p.query) == "" {
		return nil, &SyntaxError{Problem: "the query is empty"}
	}
	if err := p.advance(); err != nil {
		return nil, err
	}
	root, err := p.or(scope{})
	switch {
	case err != nil:
		return nil, err
	case p.token.kind != endToken:
		return nil, p.fail(p.token.offset, "this bracket closes nothing")
	case root.anchors() == nil:
		return nil, p.fail(max(strings.Index(p.query, "NOT"), 0), "the query has nothing positive to match: NOT can only narrow what something else finds")
	}
	return &Query{root, p.doubt}, nil
}

func (p *parser) or(s scope) (node, error) {
	return p.list(opOr, func() (node, error) { return p.and(s) }, func() (bool, error) {
		if p.token.kind != orToken {
			return false, nil
		}
		return true, p.advance()
	})
}

func (p *parser) and(s scope) (node, error) {
	return p.list(opAnd, func() (node, error) { return p.not(s) }, func() (bool, error) {
		if p.token.kind == andToken {
			return true, p.advance()
		}
		p.noteDoubt()
		return p.token.kind != endToken && p.token.kind != closeToken && p.token.kind != orToken, nil
	})
}

// noteDoubt is called after an operand. The word cannot be refused: "not" is Turkish for a grade.
func (p *parser) noteDoubt() {
	if p.token.kind != wordToken || p.doubt.Word != "" || strings.TrimSpace(p.query[p.end:]) == "" {
		return
	}
	if operator, found := operatorLookAlikes[strings.ToLower(p.token.text)]; found {
		p.doubt = Doubt{p.token.text, operator}
	}
}

func (p *parser) list(op operator, operand func() (node, error), more func() (bool, error)) (node, error) {
	var operands []node
	for {
		n, err := operand()
		again := false
		if err == nil {
			again, err = more()
		}
		if err != nil || !again && operands == nil {
			return n, err
		}
		operands = append(operands, n)
		if !again {
			return node{leaf: leaf{op: op}, children: operands}, nil
		}
	}
}

// deeper steps over the current token into a nested part.
func (p *parser) deeper() error {
	p.depth++
	if p.depth > MaxDepth {
		return p.fail(p.token.offset, "the query is nested deeper than the limit of %d", MaxDepth)
	}
	return p.advance()
}

func (p *parser) not(s scope) (node, error) {
	defer func(depth int) { p.depth = depth }(p.depth)
	if p.token.kind != notToken {
		return p.near(s)
	}
	if err := p.deeper(); err != nil {
		return node{}, err
	}
	operand, err := p.not(s)
	return node{leaf: leaf{op: opNot}, children: []node{operand}}, err
}

func (p *parser) near(s scope) (node, error) {
	left, err := p.operand(s)
	for err == nil && p.token.kind == nearToken {
		at, n := p.token, node{leaf: leaf{op: opNear}}
		name, digits, _ := strings.Cut(at.text, "/")
		distance, numberErr := strconv.ParseUint(digits, 10, 8)
		if numberErr != nil || distance > MaxDistance {
			return n, p.fail(at.offset, "%s needs the most words between, from 0 to %d, as in %[1]s/3", name, MaxDistance)
		}
		if name == "ONEAR" {
			n.op = opOrderedNear
		}
		var right node
		err = p.deeper()
		if err == nil {
			right, err = p.operand(s)
		}
		if err == nil && (!left.hasPlace() || !right.hasPlace()) {
			err = p.fail(at.offset, "%s joins words, phrases and OR lists of them, but not AND, NOT, or a field such as site:", name)
		}
		n.distance, n.children = uint8(distance), []node{left, right}
		left = n
	}
	return left, err
}

// hasPlace reports whether a node matches particular words, from which a distance can be counted.
func (n *node) hasPlace() bool {
	if n.op == opOr {
		return !slices.ContainsFunc(n.children, func(child node) bool { return !child.hasPlace() })
	}
	return n.op == opWord || n.op == opPhrase || n.op == opNear || n.op == opOrderedNear
}

func (p *parser) operand(s scope) (n node, err error) {
	for p.token.kind == markToken {
		switch p.token.text {
		case "=":
			s.mode |= turkish.Exact
		case "~":
			s.mode |= turkish.Loose
		case "title:":
			s.titleOnly = true
		case "site:":
			s.op = opSite
		case "url:":
			s.op = opURL
		case "tag:", "kind:", "province:":
			s.op, s.field = opLabel, p.token.text
		}
		if s.mode == turkish.Exact|turkish.Loose {
			return n, p.fail(p.token.offset, "a word cannot be both exact (=) and loose (~)")
		} else if err := p.advance(); err != nil {
			return n, err
		}
	}
	switch at := p.token; at.kind {
	case wordToken, phraseToken:
		n, err = p.words(s)
	case openToken:
		defer func(depth int) { p.depth = depth }(p.depth)
		err = p.deeper()
		if err == nil {
			n, err = p.or(s)
		}
		if err == nil && p.token.kind != closeToken {
			err = p.fail(at.offset, "this bracket is not closed")
		}
	case endToken:
		err = p.fail(at.offset, "a word or a phrase is missing at the end")
	default:
		err = p.fail(at.offset, "a word or a phrase is missing before %s", at.text)
	}
	if err != nil {
		return n, err
	}
	return n, p.advance()
}

func (p *parser) words(s scope) (node, error) {
	t := p.token
	switch s.op {
	case opSite:
		source, err := address.ParseSource(t.text)
		if err != nil {
			return node{}, p.fail(t.offset, "site: needs a domain name, as in site:gazete.com.tr")
		}
		return node{leaf: leaf{op: opSite, text: source}}, nil
	case opURL:
		if len(comparableLink(t.text)) < minURLPart {
			return node{}, p.fail(t.offset, "url: needs at least %d characters of the link", minURLPart)
		}
		return node{leaf: leaf{op: opURL, text: comparableLink(t.text)}}, nil
	case opLabel:
		return p.label(s.field)
	}
	words := turkish.Split(t.text)
	if err := p.checkHabits(t, words); err != nil {
		return node{}, err
	}
	nodes := make([]node, len(words))
	stars, isName := 0, false
	for i, word := range words {
		mode := s.mode
		first, _ := utf8.DecodeRuneInString(word.Written)
		// A phrase needs only its first capital, because headlines write "Merkez bankası" too.
		if unicode.IsUpper(first) && !isName && !strings.ContainsFunc(word.Written, unicode.IsDigit) {
			mode |= turkish.NeedsCapital
		}
		isName = isName || unicode.IsUpper(first)
		if i == len(words)-1 {
			mode |= turkish.Inflected | when(isName, turkish.Name) | when(i > 0, turkish.Compound)
		}
		if after := t.text[word.Start+len(word.Written):]; strings.HasPrefix(after, "*") && len(word.Letters) >= minPrefix &&
			(i == len(words)-1 || words[i+1].Start > word.Start+len(word.Written)+1) {
			mode |= turkish.Prefix
			stars++
		}
		nodes[i] = node{leaf: leaf{op: opWord, mode: mode, text: word.Written}, titleOnly: s.titleOnly}
	}
	if stars != strings.Count(t.text, "*") {
		return node{}, p.fail(t.offset, "* may only end a word, after at least %d letters", minPrefix)
	} else if len(nodes) == 1 {
		return nodes[0], nil
	}
	return node{leaf: leaf{op: opPhrase}, children: nodes}, nil
}

func (p *parser) label(field string) (n node, err error) {
	value := p.token.text
	switch field {
	case "kind:":
		value, err = model.ParseKind(value)
	case "province:":
		value = model.SpellProvince(value)
	}
	if err != nil {
		return n, p.fail(p.token.offset, "kind: is one of national, local, trade and agency")
	} else if model.BareName(value) == "" || strings.ContainsAny(value, ",|") {
		return n, p.fail(p.token.offset, "%s needs one name; write OR between alternatives", field)
	}
	return node{leaf: leaf{op: opLabel, text: label(field, value)}}, nil
}

func when(condition bool, mode turkish.Mode) turkish.Mode {
	if condition {
		return mode
	}
	return 0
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
		return p.fail(t.offset, "the fields are title:, site:, url:, tag:, kind: and province:; put anything else with a colon in quotes")
	}
	return nil
}
