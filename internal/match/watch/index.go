package watch

import (
	"slices"
	"sync"

	"medya/internal/match/org"
	"medya/internal/match/turkish"
)

// Text is what is matched of an item.
type Text struct {
	Title, Summary, Link, Source string
	// Tags are its feed's, and Kind and Province its outlet's.
	Tags           []string
	Kind, Province string
}

// Hit is a query that matched, with the words of the text that made it. Hits may share their Words.
type Hit struct {
	ID    uint64
	Words []string
}

// Index finds the queries that a text matches, at a cost that follows the queries that could match.
// It looks each start of each word up among the terms, and evaluates only the queries anchored on a term
// that it found. Match may run concurrently with itself, but not with a change.
type Index struct {
	terms   pool[term]
	queries pool[indexed]
	byLeaf  map[leaf]int32
	byID    map[uint64]int32
	byKey   map[turkish.Key][]keyed
	// filter has a bit for each key that was ever in byKey. It fits the processor's cache, where the map does not.
	filter      [1 << filterBits / 64]uint64
	placeTerms  int // terms that are no words, without which links and labels need no reading
	evaluations sync.Pool
}

const filterBits = 21

type term struct {
	word *turkish.Term
	// anchored lists the queries that cannot match without this term or another of their anchors.
	anchored []anchored
	// name is set once a query has org: before the word.
	name *org.Name
	leaf leaf
	uses int
}

// keyed and anchored repeat what is needed most, because at 100,000 queries the time goes to cache misses.
type keyed struct {
	word *turkish.Term
	term int32
}

type anchored struct {
	query int32
	// guard is another term that the query needs, or else the anchor again.
	guard int32
	// alone is set if the query is just the anchor, and then id is the query's and org says if it has org:.
	alone, org bool
	id         uint64
}

type indexed struct {
	root node
	id   uint64
}

// pool hands out small numbers, so that an evaluation can keep its state in slices.
type pool[T any] struct {
	items []T
	free  []int32
}

func (p *pool[T]) add(item T) int32 {
	if n := len(p.free); n > 0 {
		place := p.free[n-1]
		p.items[place], p.free = item, p.free[:n-1]
		return place
	}
	p.items = append(p.items, item)
	return int32(len(p.items) - 1)
}

func (p *pool[T]) remove(place int32) {
	p.items[place], p.free = *new(T), append(p.free, place)
}

// NewIndex makes an empty index.
func NewIndex() *Index {
	ix := &Index{byLeaf: map[leaf]int32{}, byID: map[uint64]int32{}, byKey: map[turkish.Key][]keyed{}}
	ix.evaluations.New = func() any { return new(evaluation) }
	return ix
}

// Set adds or replaces a query.
func (ix *Index) Set(id uint64, q *Query) {
	ix.Remove(id)
	root := ix.intern(q.root)
	place := ix.queries.add(indexed{root, id})
	ix.byID[id] = place
	for _, anchor := range root.anchors() {
		t := &ix.terms.items[anchor.term]
		t.anchored = append(t.anchored, anchored{query: place, guard: root.guard(anchor.term), alone: root.op == opWord && !root.titleOnly, org: root.org, id: id})
	}
}

// Remove drops a query.
func (ix *Index) Remove(id uint64) {
	place, exists := ix.byID[id]
	if !exists {
		return
	}
	root := &ix.queries.items[place].root
	for _, anchor := range root.anchors() {
		t := &ix.terms.items[anchor.term]
		t.anchored = slices.DeleteFunc(t.anchored, func(a anchored) bool { return a.query == place })
	}
	ix.release(root)
	ix.queries.remove(place)
	delete(ix.byID, id)
}

// intern copies a tree, giving each leaf its term.
func (ix *Index) intern(n node) node {
	if n.children != nil {
		n.children = slices.Clone(n.children)
		for i := range n.children {
			n.children[i] = ix.intern(n.children[i])
		}
		return n
	}
	place, exists := ix.byLeaf[n.leaf]
	if !exists {
		t := term{leaf: n.leaf}
		if n.op == opWord {
			t.word = n.word()
		} else {
			ix.placeTerms++
		}
		place = ix.terms.add(t)
		ix.byLeaf[n.leaf] = place
		for _, key := range t.keys() {
			ix.byKey[key] = append(ix.byKey[key], keyed{t.word, place})
			ix.filter[key>>(64-filterBits)/64] |= 1 << (key >> (64 - filterBits) % 64)
		}
	}
	ix.terms.items[place].uses++
	if n.org {
		ix.terms.items[place].name = new(org.Word(n.text))
	}
	n.term = place
	return n
}

func (ix *Index) release(n *node) {
	for i := range n.children {
		ix.release(&n.children[i])
	}
	if n.children != nil {
		return
	}
	t := &ix.terms.items[n.term]
	t.uses--
	if t.uses > 0 {
		return
	}
	for _, key := range t.keys() {
		ix.byKey[key] = slices.DeleteFunc(ix.byKey[key], func(k keyed) bool { return k.term == n.term })
		if len(ix.byKey[key]) == 0 {
			delete(ix.byKey, key)
		}
	}
	if t.word == nil {
		ix.placeTerms--
	}
	delete(ix.byLeaf, t.leaf)
	ix.terms.remove(n.term)
}

func (t *term) keys() []turkish.Key {
	switch text := t.leaf.text; t.leaf.op {
	case opLabel: // it is looked up by its leaf
		return nil
	case opSite:
		return []turkish.Key{keyOfBytes(text)}
	case opURL:
		middle := (len(text) - minURLPart) / 2
		return []turkish.Key{keyOfBytes(text[middle : middle+minURLPart])}
	default:
		return t.word.Keys()
	}
}

func keyOfBytes(text string) (key turkish.Key) {
	for i := range len(text) {
		key = key.Extend(rune(text[i]))
	}
	return key
}

func (ix *Index) mayHave(key turkish.Key) bool {
	bit := key >> (64 - filterBits)
	return ix.filter[bit/64]&(1<<(bit%64)) != 0
}

func (ix *Index) lookUp(key turkish.Key) []keyed {
	if !ix.mayHave(key) {
		return nil
	}
	return ix.byKey[key]
}

// Match returns the queries that the text matches.
func (ix *Index) Match(text Text) []Hit {
	e := ix.evaluations.Get().(*evaluation)
	defer ix.evaluations.Put(e)
	inHashtags := ix.noteTerms(e, text)
	e.anchored, e.guarded = e.anchored[:0], e.guarded[:0]
	for _, place := range e.found {
		e.anchored = append(e.anchored, ix.terms.items[place].anchored)
	}
	for i, place := range e.found {
		var plain, organisation sharedWords
		for _, a := range e.anchored[i] {
			if a.alone && a.org {
				e.hitAlone(a, place, &organisation)
			} else if a.alone {
				e.hitAlone(a, place, &plain)
			} else if e.latest[a.guard] != 0 {
				e.guarded = append(e.guarded, a.query)
			}
		}
	}
	for _, query := range e.guarded {
		e.evaluate(query, &ix.queries.items[query])
	}
	ix.evaluateAnchoredOn(e, inHashtags)
	return e.finish()
}

// sharedWords are found once for all the queries that are just one term.
type sharedWords struct {
	known bool
	words []string
}

func (e *evaluation) hitAlone(a anchored, term int32, shared *sharedWords) {
	if !shared.known {
		e.spans = e.locate(e.spans[:0], &node{term: term, org: a.org})
		shared.known, shared.words = true, e.spannedWords()
	}
	if len(shared.words) > 0 {
		e.hits = append(e.hits, Hit{ID: a.id, Words: shared.words})
	}
}

// start is the key of a word's first letters, and candidate a term that is filed under one.
type start struct {
	key      turkish.Key
	terms    []keyed
	position int
}

type candidate struct {
	keyed
	position int
}

// noteTerms begins an evaluation. It returns the terms that may be part of a phrase inside a hashtag.
func (ix *Index) noteTerms(e *evaluation, text Text) (inHashtags []int32) {
	e.begin(text, ix.terms.items, len(ix.queries.items))
	tags := e.hashtags
	for _, c := range ix.candidates(e) {
		// Occurrences must be noted in the order of the text.
		for ; len(tags) > 0 && int(tags[0].position) <= c.position; tags = tags[1:] {
			inHashtags = ix.noteHashtag(e, tags[0], inHashtags)
		}
		if word := &e.Words[c.position]; c.word.Matches(word) {
			e.note(c.term, c.position)
		}
	}
	for _, tag := range tags {
		inHashtags = ix.noteHashtag(e, tag, inHashtags)
	}
	if ix.placeTerms > 0 {
		ix.notePlaces(e, text)
	}
	return inHashtags
}

// candidates works in short loops whose steps do not depend on each other, so that their cache misses overlap.
func (ix *Index) candidates(e *evaluation) []candidate {
	e.starts, e.candidates = e.starts[:0], e.candidates[:0]
	for position := range e.Words {
		key := turkish.Key(0)
		for _, letter := range e.Words[position].Letters {
			key = key.Extend(letter)
			if ix.mayHave(key) {
				e.starts = append(e.starts, start{key: key, position: position})
			}
		}
	}
	for i := range e.starts {
		e.starts[i].terms = ix.byKey[e.starts[i].key]
	}
	for _, s := range e.starts {
		word := &e.Words[s.position]
		for _, k := range s.terms {
			if k.word != nil && k.word.MayMatch(word) {
				e.candidates = append(e.candidates, candidate{k, s.position})
			}
		}
	}
	return e.candidates
}
