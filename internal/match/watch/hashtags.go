package watch

import "medya/internal/match/turkish"

type hashtag struct {
	turkish.Hashtag
	position int32
}

// noteHashtag notes the terms that are words of a hashtag. It adds to inside all terms that may start anywhere
// in it, because a phrase needs no borders between its words: #kestanebank.
func (ix *Index) noteHashtag(e *evaluation, tag hashtag, inside []int32) []int32 {
	letters := tag.Searchable()
	for from := range letters {
		key := turkish.Key(0)
		for _, letter := range letters[from:] {
			key = key.Extend(letter)
			for _, k := range ix.lookUp(key) {
				inside = append(inside, k.term)
				if k.word != nil && tag.Holds(k.word) {
					e.note(k.term, int(tag.position))
				}
			}
		}
	}
	return inside
}

// evaluateAnchoredOn asks no guard, which would not have been noted inside a hashtag.
func (ix *Index) evaluateAnchoredOn(e *evaluation, terms []int32) {
	for _, term := range terms {
		for _, a := range ix.terms.items[term].anchored {
			if !a.alone {
				e.evaluate(a.query, &ix.queries.items[a.query])
			}
		}
	}
}

// locateInHashtags appends the hashtags that hold a whole phrase.
func (e *evaluation) locateInHashtags(spans []span, phrase *node) []span {
	if len(e.hashtags) == 0 {
		return spans
	}
	words := make([]*turkish.Term, len(phrase.children))
	for i, child := range phrase.children {
		words[i] = e.terms[child.term].word
	}
	for _, tag := range e.hashtags {
		if tag.Holds(words...) {
			spans = append(spans, span{tag.position, tag.position})
		}
	}
	return spans
}
