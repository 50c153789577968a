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
	type sharer struct {
		at   position
		mass float64
	}
	sharers, places := make([]sharer, 0, leadWords*itemsPerWord), make(map[position]int, leadWords*itemsPerWord)
	for _, i := range leads[:min(len(leads), leadWords)] {
		stem := p.words[i].stem()
		at := g.usage[stem].latest
		for n := 0; n < itemsPerWord && at >= g.oldest; n++ {
			place, met := places[at]
			if !met {
				place = len(sharers)
				places[at], sharers = place, append(sharers, sharer{at: at})
			}
			sharers[place].mass += p.weights[i] * p.weights[i]
			at = g.entry(at).find(stem).previous
		}
	}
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

func apart(a, b int64) time.Duration {
	return time.Duration(min(max(a-b, b-a), math.MaxInt32)) * time.Second
}

func (g *Grouper) sample(event uint64) (members []*entry) {
	for at := g.latestOf[event]; at >= g.oldest && len(members) < sampleItems; at = g.entry(at).previous {
		members = append(members, g.entry(at))
	}
	return members
}
