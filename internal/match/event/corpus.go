package event

import (
	"math"
	"time"
)

// Corpus compares a text that no outlet has published with some items, by the measure that gives items their events.
type Corpus struct {
	grouper *Grouper
}

// NewCorpus takes at most a million items, of any age.
func NewCorpus(items []Item) Corpus {
	c := Corpus{NewGrouper()}
	for _, item := range items {
		item.Published, item.FirstSeen = item.FirstSeen, time.Unix(1<<33, 0) // so that none expires
		c.grouper.Add(item)
	}
	return c
}

// LogOdds gives, for each item, the log odds that it reports what a text of some time does. They are lower where the text is like many events.
func (c Corpus) LogOdds(title, summary string, at time.Time) []float64 {
	g := c.grouper
	p, odds, alike := g.newProbe(readWords(title, summary), Outline{At: at}), make([]float64, g.Len()), map[uint64]bool{}
	for i := range odds {
		e := g.entry(g.oldest + position(i))
		p.outlet = ^e.outlet
		score, cosine := g.compare(p, e)
		if odds[i] = score; cosine > alikeCosine {
			alike[e.event] = true
		}
	}
	for i := range odds {
		odds[i] -= perCrowd * math.Log1p(float64(min(len(alike), mostCrowd)))
	}
	return odds
}

// Term is a word of an item, without its ending.
type Term struct {
	Stem            uint32
	InTitle, IsName bool
}

// Terms gives an item's distinct ones, but for numbers.
func Terms(title, summary string) (terms []Term) {
	for _, w := range readWords(title, summary) {
		if w&number == 0 && w.kind() != date && !w.isAlias() {
			terms = append(terms, Term{w.stem(), w&inTitle != 0, w&(name|place) != 0})
		}
	}
	return terms
}
