// Package watch is the query language of watches, and an index that matches a text against many at once.
package watch

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"medya/internal/match/turkish"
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
	// opExcept is its first child, without the occurrences that touch one of the others.
	opExcept
	// opWithin is a NOT within: that has yet to become part of an opExcept.
	opWithin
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
	// org asks that a word or a phrase name an organisation.
	org bool
	// tight allows only a space or a hyphen before a word of a phrase.
	tight    bool
	distance uint8
	// term is the leaf's place in an index.
	term     int32
	children []node
}

// Query is a parsed query.
type Query struct {
	root node
	text string
	// names has the offsets in text of the names that the query is about, or hasOrg.
	names []int
	// alternatives is set if an OR stands outside all brackets.
	alternatives bool
	// Doubt is a word that is searched for but was perhaps meant as an operator, as in "faiz or zam".
	Doubt Doubt
}

const hasOrg = -1

type parser struct {
	query string
	token token
	end   int // of the token
	depth int
	doubt Doubt
	// typed is unset for a stored query.
	typed, alternatives bool
	names               []int
	// operandStart is where the marks of the latest operand begin.
	operandStart int
}

// scope is what the marks before a word or a bracket have said.
type scope struct {
	// looseUnasked is set where the mode is Loose without a ~.
	looseUnasked bool
	op           operator // opWord, opSite, opURL or opLabel
	field        string   // of opLabel
	mode         turkish.Mode
	titleOnly    bool
	org          bool
}

// Parse reads a query. A mistake in it is a *SyntaxError.
func Parse(query string) (*Query, error) { return parse(query, true, scope{}) }

// ParseStored reads a saved watch's query. It accepts a,b as a phrase, so that a watch saved so goes on working.
func ParseStored(query string) (*Query, error) { return parse(query, false, scope{}) }

// ParseErasure reads the query of an erasure, whose words are loose unless they are marked as exact: a name must not
// get through for being written without Turkish letters.
func ParseErasure(query string) (*Query, error) {
	return parse(query, false, scope{mode: turkish.Loose, looseUnasked: true})
}

func parse(query string, typed bool, whole scope) (*Query, error) {
	if len(query) > MaxLength && utf8.RuneCountInString(query) > MaxLength {
		return nil, mistake("", 0, "the query is longer than the limit of %d characters", MaxLength)
	}
	p := &parser{query: turkish.Clean(query), typed: typed}
	if strings.TrimSpace(p.query) == "" {
		return nil, mistake("", 0, "the query is empty")
	}
	if err := p.advance(); err != nil {
		return nil, err
	}
	root, err := p.or(whole)
	switch {
	case err != nil:
		return nil, err
	case p.token.kind != endToken:
		return nil, p.fail(p.token.offset, "this bracket closes nothing")
	case root.anchors() == nil:
		return nil, p.fail(max(strings.Index(p.query, "NOT"), 0), "the query has nothing positive to match: NOT can only narrow what something else finds")
	}
	return &Query{root: root, text: p.query, names: p.names, alternatives: p.alternatives, Doubt: p.doubt}, nil
}

func (p *parser) or(s scope) (node, error) {
	return p.list(opOr, func() (node, error) { return p.and(s) }, func() (bool, error) {
		if p.token.kind != orToken {
			return false, nil
		}
		p.alternatives = p.alternatives || p.depth == 0
		return true, p.advance()
	})
}

func (p *parser) and(s scope) (node, error) {
	start, earlierNames := p.token.offset, len(p.names)
	operand := func() (node, error) {
		if len(p.names) > earlierNames { // the first name is the subject, and the others narrow it
			defer p.keepNames(len(p.names))
		}
		return p.not(s)
	}
	n, err := p.list(opAnd, operand, func() (bool, error) {
		if p.token.kind == andToken {
			return true, p.advance()
		}
		p.noteDoubt()
		return p.token.kind != endToken && p.token.kind != closeToken && p.token.kind != orToken, nil
	})
	if err != nil || n.op != opAnd && n.op != opWithin {
		return n, err
	}
	var wanted, exceptions []node
	for _, child := range n.children {
		if child.op == opWithin {
			exceptions = append(exceptions, child.children[0])
		} else {
			wanted = append(wanted, child)
		}
	}
	switch {
	case n.op == opWithin || wanted == nil:
		return n, p.fail(start, "NOT within: needs the word that it narrows, as in %s", withinExample)
	case exceptions == nil:
		return n, nil
	case len(wanted) == 1:
		n = wanted[0]
	default:
		n.children = wanted
	}
	return node{leaf: leaf{op: opExcept}, children: append([]node{n}, exceptions...)}, nil
}

const withinExample = `Yeşil NOT within:"Yeşil Vatan"`

func (p *parser) keepNames(count int) { p.names = p.names[:count] }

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
	defer p.keepNames(len(p.names))
	if s.looseUnasked { // a wider exception would let more through
		s.mode, s.looseUnasked = s.mode&^turkish.Loose, false
	}
	if p.token.kind == markToken && p.token.text == "within:" {
		return p.within(s)
	}
	at := p.token
	operand, err := p.not(s)
	if err == nil && operand.op == opWithin {
		err = p.fail(at.offset, "within: comes right after one NOT, as in %s", withinExample)
	}
	return node{leaf: leaf{op: opNot}, children: []node{operand}}, err
}

func (p *parser) within(s scope) (node, error) {
	at := p.token
	if err := p.advance(); err != nil {
		return node{}, err
	}
	s.org = false // the longer name is just what org: would turn down
	operand, err := p.near(s)
	if err == nil && !operand.hasPlace() {
		err = p.fail(at.offset, "within: takes a phrase, a NEAR or an OR list of them")
	}
	return node{leaf: leaf{op: opWithin}, children: []node{operand}}, err
}

func (p *parser) near(s scope) (node, error) {
	earlierNames := len(p.names)
	left, err := p.operand(s)
	if len(p.names) > earlierNames {
		defer p.keepNames(len(p.names))
	}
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
	if n.op == opOr || n.op == opExcept {
		return !slices.ContainsFunc(n.children, func(child node) bool { return !child.hasPlace() })
	}
	return n.op == opWord || n.op == opPhrase || n.op == opNear || n.op == opOrderedNear
}

func (p *parser) operand(s scope) (n node, err error) {
	p.operandStart = p.token.offset
	for p.token.kind == markToken {
		switch p.token.text {
		case "=":
			s.mode = s.mode&^when(s.looseUnasked, turkish.Loose) | turkish.Exact
		case "~":
			s.mode, s.looseUnasked = s.mode|turkish.Loose, false
		case "title:":
			s.titleOnly = true
		case "org:":
			s.org = true
		case "within:":
			return n, p.fail(p.token.offset, "within: comes right after one NOT, as in %s", withinExample)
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
