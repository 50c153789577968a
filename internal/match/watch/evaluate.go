package watch

import (
	"cmp"
	"slices"

	"medya/internal/match/org"
	"medya/internal/match/turkish"
)

// evaluation is the state of matching one text. Its memory is reused for the next.
type evaluation struct {
	turkish.Splitter
	text       Text
	titleWords int
	terms      []term
	hashtags   []hashtag
	judge      org.Judge
	named      []org.Place
	// aside has the places that the NOT within: around the present node have set aside.
	aside []span

	// These hold the results of one step of Match for the next.
	starts     []start
	candidates []candidate
	anchored   [][]anchored
	guarded    []int32

	// latest has, for each term, 1 + the place in occurrences of its last one. found lists the terms that have any.
	latest      []int32
	occurrences []occurrence
	found       []int32
	// evaluated marks the queries in tried.
	evaluated []bool
	tried     []int32

	hits  []Hit
	words []string
	spans []span
}

type occurrence struct{ position, previous int32 }

// span is a run of words, both ends included, within the title or within the summary.
type span struct{ first, last int32 }

func (e *evaluation) begin(text Text, terms []term, queries int) {
	e.Reset()
	e.Append(text.Title)
	e.text, e.titleWords = text, len(e.Words)
	e.Append(text.Summary)
	e.judge.Begin(text.Title, text.Summary, e.Words, e.titleWords)
	e.terms, e.hashtags = terms, e.hashtags[:0]
	for position := range e.Words {
		if word := &e.Words[position]; word.Hashtag {
			e.hashtags = append(e.hashtags, hashtag{turkish.ReadHashtag(word), int32(position)})
		}
	}
	e.latest = append(e.latest, make([]int32, max(len(terms)-len(e.latest), 0))...)
	e.evaluated = append(e.evaluated, make([]bool, max(queries-len(e.evaluated), 0))...)
}

func (e *evaluation) note(term int32, position int) {
	previous := e.latest[term]
	if previous == 0 {
		e.found = append(e.found, term)
	} else if e.occurrences[previous-1].position == int32(position) {
		return
	}
	e.occurrences = append(e.occurrences, occurrence{int32(position), previous})
	e.latest[term] = int32(len(e.occurrences))
}

func (e *evaluation) evaluate(place int32, query *indexed) {
	if e.evaluated[place] {
		return
	}
	e.evaluated[place], e.tried = true, append(e.tried, place)
	e.spans = e.spans[:0]
	if e.matches(&query.root) {
		e.hits = append(e.hits, Hit{ID: query.id, Words: e.spannedWords()})
	}
}

// spannedWords gives e.spans as the text has them. They are cut from a shared block, which is never reused.
func (e *evaluation) spannedWords() []string {
	e.words = e.words[len(e.words):]
	if cap(e.words) < len(e.spans) {
		e.words = make([]string, 0, max(len(e.spans), 64))
	}
	slices.SortFunc(e.spans, compareSpans)
	for _, s := range e.spans {
		if written := e.written(s); !slices.Contains(e.words, written) {
			e.words = append(e.words, written)
		}
	}
	return slices.Clip(e.words)
}

func compareSpans(a, b span) int {
	return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last))
}

func (e *evaluation) field(position int32) string {
	if e.inTitle(position) {
		return e.text.Title
	}
	return e.text.Summary
}

func (e *evaluation) written(s span) string {
	return e.field(s.first)[e.Words[s.first].Start:e.Words[s.last].End()]
}

// gapBefore is what stands between a word and the one before it, which must be in the same field.
func (e *evaluation) gapBefore(position int32) string {
	return e.field(position)[e.Words[position-1].End():e.Words[position].Start]
}

// finish returns the hits in memory of their own, and clears the evaluation.
func (e *evaluation) finish() []Hit {
	hits := append([]Hit(nil), e.hits...)
	for _, term := range e.found {
		e.latest[term] = 0
	}
	for _, query := range e.tried {
		e.evaluated[query] = false
	}
	e.occurrences, e.found, e.tried, e.hits = e.occurrences[:0], e.found[:0], e.tried[:0], e.hits[:0]
	return hits
}

func (e *evaluation) inTitle(position int32) bool { return int(position) < e.titleWords }

// matches adds the words that made a node match to e.spans, and nothing if it does not.
func (e *evaluation) matches(n *node) (matched bool) {
	start := len(e.spans)
	switch n.op {
	case opSite, opURL, opLabel:
		return e.latest[n.term] != 0
	case opWord, opPhrase:
		e.spans = e.locate(e.spans, n)
		return len(e.spans) > start
	case opNear, opOrderedNear:
		whole := e.locate(nil, n)
		e.addOperands(n, whole)
		return len(whole) > 0
	case opOr:
		for i := range n.children {
			matched = e.matches(&n.children[i]) || matched
		}
		return matched
	case opExcept:
		outer := e.setAside(n)
		matched = e.matches(&n.children[0])
		e.aside = outer
	case opNot:
		outer := e.aside
		e.aside = nil // an exception must not bring back what a NOT keeps out
		matched = !e.matches(&n.children[0])
		e.aside = outer
	case opAnd:
		matched = true
		for i := 0; matched && i < len(n.children); i++ {
			matched = e.matches(&n.children[i])
		}
	}
	if !matched || n.op == opNot {
		e.spans = e.spans[:start]
	}
	return matched
}

// addOperands adds the words of a NEAR's matches without the words between them.
func (e *evaluation) addOperands(n *node, within []span) {
	if len(within) == 0 {
		return
	} else if n.op == opExcept {
		outer := e.setAside(n)
		e.addOperands(&n.children[0], within)
		e.aside = outer
		return
	} else if n.op != opWord && n.op != opPhrase {
		for i := range n.children {
			e.addOperands(&n.children[i], within)
		}
		return
	}
	for _, s := range e.locate(nil, n) {
		if slices.ContainsFunc(within, func(w span) bool { return w.first <= s.first && s.last <= w.last }) {
			e.spans = append(e.spans, s)
		}
	}
}

// locate appends the places of a node that has them.
func (e *evaluation) locate(spans []span, n *node) []span {
	switch n.op {
	case opOr:
		for i := range n.children {
			spans = e.locate(spans, &n.children[i])
		}
		return spans
	case opNear, opOrderedNear:
		return append(spans, e.pairs(n)...)
	case opExcept:
		outer := e.setAside(n)
		spans = e.locate(spans, &n.children[0])
		e.aside = outer
		return spans
	}
	start := len(spans)
	spans = e.locateWords(spans, n)
	if len(spans) == start || !n.org && !n.titleOnly && e.aside == nil {
		return spans
	}
	found := spans[start:]
	if n.org {
		found = e.organisations(n, found)
	}
	found = slices.DeleteFunc(found, func(s span) bool {
		return n.titleOnly && !e.inTitle(s.first) || slices.ContainsFunc(e.aside, s.touches)
	})
	return spans[:start+len(found)]
}

// locateWords appends every place of a word or a phrase.
func (e *evaluation) locateWords(spans []span, n *node) []span {
	first, more := n, []node(nil)
	if n.op == opPhrase {
		first, more = &n.children[0], n.children[1:]
		spans = e.locateInHashtags(spans, n)
	}
	for at := e.latest[first.term]; at != 0; at = e.occurrences[at-1].previous {
		start := e.occurrences[at-1].position
		s := span{start, start + int32(len(more))}
		holds := e.inTitle(s.first) == e.inTitle(s.last)
		for i := 0; holds && i < len(more); i++ {
			position := start + 1 + int32(i)
			holds = e.occursAt(more[i].term, position) && (!more[i].tight || e.gapBefore(position) == " " || e.gapBefore(position) == "-")
		}
		if holds {
			spans = append(spans, s)
		}
	}
	return spans
}

func (e *evaluation) occursAt(term, position int32) bool {
	at := e.latest[term]
	for at != 0 && e.occurrences[at-1].position > position {
		at = e.occurrences[at-1].previous
	}
	return at != 0 && e.occurrences[at-1].position == position
}

func (e *evaluation) pairs(n *node) (pairs []span) {
	lefts := distinct(e.locate(nil, &n.children[0]))
	if len(lefts) == 0 {
		return nil
	}
	near := func(a, b span) bool {
		return a.last < b.first && b.first-a.last-1 <= int32(n.distance) && e.inTitle(a.first) == e.inTitle(b.first)
	}
	for _, right := range distinct(e.locate(nil, &n.children[1])) {
		for _, left := range lefts {
			if near(left, right) {
				pairs = append(pairs, span{left.first, right.last})
			} else if n.op == opNear && near(right, left) {
				pairs = append(pairs, span{right.first, left.last})
			}
		}
	}
	return pairs
}

func distinct(spans []span) []span {
	slices.SortFunc(spans, compareSpans)
	return slices.Compact(spans)
}

func (s span) touches(other span) bool { return s.first <= other.last && other.first <= s.last }

// setAside adds the places of an opExcept's exceptions to e.aside, and returns what that was.
func (e *evaluation) setAside(n *node) (outer []span) {
	outer, e.aside = e.aside, nil
	aside := slices.Clip(outer)
	for i := 1; i < len(n.children); i++ {
		aside = e.locate(aside, &n.children[i])
	}
	e.aside = aside
	return outer
}

// organisations keeps those of a name's places at which it is an organisation's.
func (e *evaluation) organisations(n *node, places []span) []span {
	name := org.Phrase()
	if n.op == opWord {
		name = *e.terms[n.term].name
	}
	e.named = e.named[:0]
	for _, s := range places {
		e.named = append(e.named, org.Place{First: int(s.first), Last: int(s.last)})
	}
	places = places[:0]
	for _, p := range e.judge.Keep(name, e.named) {
		places = append(places, span{int32(p.First), int32(p.Last)})
	}
	return places
}
