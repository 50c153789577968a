package event

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Bounds on the work for one item.
const (
	// The item's leadWords weightiest words each lead to the latest itemsPerWord items that have them.
	leadWords, itemsPerWord = 16, 24
	// An item whose lead words are less than leastLead of the new one is no candidate.
	leastLead = 0.04
	// The candidateEvents that share most with it are compared, each by its latest sampleItems members.
	candidateEvents, sampleItems = 10, 16
)

// candidates lists the open events that have an item with most of the probe's weightiest words.
func (g *Grouper) candidates(p *probe) []uint64 {
	var leads []int
	for i, w := range p.words {
		if g.usage[w.stem()].latest != 0 {
			leads = append(leads, i)
		}
	}
	slices.SortStableFunc(leads, func(a, b int) int { return cmp.Compare(p.weights[b], p.weights[a]) })
	sharers := g.sharers(p, leads[:min(len(leads), leadWords)])
	sharers = slices.DeleteFunc(sharers, func(s sharer) bool { return s.mass < leastLead*p.mass.all })
	slices.SortFunc(sharers, func(a, b sharer) int { return cmp.Or(cmp.Compare(b.mass, a.mass), cmp.Compare(b.at, a.at)) })
	var events []uint64
	for _, s := range sharers {
		e := g.entry(s.at)
		if apart(p.at, e.began) <= Window && !slices.Contains(events, e.event) {
			events = append(events, e.event)
		}
		if len(events) == candidateEvents {
			break
		}
	}
	return events
}

// sharer is an item, and the squared weights of the lead words that it has.
type sharer struct {
	at   position
	mass float64
}

// sharers follows the chains of the lead words, which are given by their places in the probe. Nearly all of the time
// goes into waiting for memory, so the chains take each step together: the processor then waits for all at once.
func (g *Grouper) sharers(p *probe, leads []int) []sharer {
	type chain struct {
		sharer
		stem     uint32
		postings []posting
		guess    posting
	}
	chains := make([]chain, len(leads))
	for i, lead := range leads {
		stem := p.words[lead].stem()
		chains[i] = chain{sharer: sharer{g.usage[stem].latest, p.weights[lead] * p.weights[lead]}, stem: stem}
	}
	met := g.met[:0]
	for range itemsPerWord {
		chains = slices.DeleteFunc(chains, func(c chain) bool { return c.at < g.oldest })
		for i := range chains {
			chains[i].postings = g.entry(chains[i].at).postings
		}
		for i := range chains {
			c := &chains[i]
			c.guess = c.postings[likelyPlace(c.stem, len(c.postings))]
		}
		for i := range chains {
			c := &chains[i]
			met = append(met, c.sharer)
			if c.guess.word.stem() != c.stem {
				c.guess = *find(c.postings, c.stem)
			}
			c.at = c.guess.previous
		}
	}
	g.met = met
	clear(g.places)
	sharers, places := met[:0], g.places
	for _, s := range met {
		if place, known := places[s.at]; known {
			sharers[place].mass += s.mass
		} else {
			places[s.at], sharers = len(sharers), append(sharers, s)
		}
	}
	return sharers
}

func apart(a, b int64) time.Duration {
	return time.Duration(min(max(a-b, b-a), math.MaxInt32)) * time.Second
}

func (g *Grouper) sample(event uint64) (members []*entry) {
	for at := g.latestOf[event]; at >= g.oldest && len(members) < sampleItems; at = g.entry(at).previous {
		members = append(members, g.entry(at))
	}
	return members
}
