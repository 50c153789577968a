package watch

import (
	"unicode/utf8"

	"medya/internal/match/turkish"
)

// guard finds a term, other than the anchor if it can, without which the node cannot match.
func (n *node) guard(anchor int32) int32 {
	if n.children == nil {
		return n.term
	}
	if n.op == opExcept {
		return n.children[0].guard(anchor)
	}
	for i := 0; i < len(n.children) && n.op != opOr && n.op != opNot; i++ {
		if guard := n.children[i].guard(anchor); guard != anchor {
			return guard
		}
	}
	return anchor
}

// anchors returns leaves of which one must be in any text that the node matches, or nil if there are none.
// Where there is a choice it takes those that should be rarest.
func (n *node) anchors() []*node {
	if n.op == opExcept {
		return n.children[0].anchors()
	}
	var chosen []*node
	for i := range n.children {
		switch anchors := n.children[i].anchors(); {
		case n.op == opNot, n.op == opOr && anchors == nil:
			return nil
		case n.op == opOr:
			chosen = append(chosen, anchors...)
		case anchors != nil && (chosen == nil || commonness(anchors) < commonness(chosen)):
			chosen = anchors
		}
	}
	if n.children == nil {
		return []*node{n}
	}
	return chosen
}

// commonness guesses how often leaves occur: long words and names are rare, a site or a part of a link is not.
func commonness(leaves []*node) (sum float64) {
	for _, n := range leaves {
		rarity := 1.0
		if n.op == opWord {
			rarity += float64(min(utf8.RuneCountInString(n.text), 10))
		}
		if n.mode&(turkish.NeedsCapital|turkish.Exact) != 0 {
			rarity *= 2
		}
		sum += 1 / (rarity * rarity * rarity)
	}
	return sum
}
