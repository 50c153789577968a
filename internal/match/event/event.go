package event

import (
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Window is how long an item is compared with new ones, and how long after its first item an event takes in more.
const Window = 48 * time.Hour

// Item is an article as it arrives.
type Item struct {
	// ID is not 0. An event has the ID of its first item.
	ID uint64
	// Link is a second key under which the item may have to be forgotten.
	Link                   uint64
	Outlet, Title, Summary string
	FirstSeen              time.Time
	// Published may be zero.
	Published time.Time
}

// Outline is all that a Grouper keeps of an item. It holds no letters.
type Outline struct {
	ID, Link, Event uint64
	Outlet          uint32
	// At is when the item was published, if it says so, and Began the same of its event's first item.
	FirstSeen, At, Began time.Time
	Words                []uint32
}

// Grouper decides each item's event from the items before it.
//
// Items are compared by the cosine of their words, each weighted by its rarity among the items of the Window.
// An item's rarest words lead to a few events, and it joins the one with whose members it most probably shares an occurrence.
// Every step looks at a bounded number of items, so an item costs the same however many there are.
//
// A Grouper's state is a function of the outlines that it holds. One that is given another's outlines through
// Remember decides as that one would. It is not safe for concurrent use.
type Grouper struct {
	index
	// met and places are the room in which sharers works. Made anew for each item, they would be half of its garbage.
	met    []sharer
	places map[position]int
}

// NewGrouper makes a Grouper that holds nothing.
func NewGrouper() *Grouper { return &Grouper{index: newIndex(), places: map[position]int{}} }

// Add decides an item's event, and remembers the item.
func (g *Grouper) Add(item Item) Outline {
	g.Expire(item.FirstSeen.Add(-Window))
	at := item.FirstSeen
	if !item.Published.IsZero() && item.Published.Before(at) {
		at = item.Published
	}
	outline := Outline{
		ID: item.ID, Link: item.Link, Event: item.ID, Outlet: uint32(xxhash.Sum64String(item.Outlet)),
		FirstSeen: item.FirstSeen, At: at, Began: at,
	}
	words := readWords(item.Title, item.Summary)
	members := g.closestEvent(g.newProbe(words, outline))
	if len(members) > 0 {
		outline.Event, outline.Began = members[0].event, time.Unix(members[0].began, 0)
	}
	// What one outlet repeats may be its boilerplate, which should come to look common.
	repeats := slices.ContainsFunc(members, func(e *entry) bool { return e.outlet == outline.Outlet })
	outline.Words = make([]uint32, len(words))
	for i, w := range words {
		if repeats || !anyHas(members, w) {
			w |= counted
		}
		outline.Words[i] = uint32(w)
	}
	g.Remember(outline)
	return outline
}

func anyHas(members []*entry, w word) bool {
	for _, member := range members {
		if find(member.postings, w.stem()) != nil {
			return true
		}
	}
	return false
}
