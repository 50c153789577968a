package event

import (
	"time"
)

const (
	// maxItems bounds the memory. Beyond it the oldest items go before their Window ends.
	maxItems = 1_000_000
	// pageItems is how many entries are allocated, and freed, together.
	pageItems = 1024
)

// position counts the items that an index has held, from 1. Zero is no item.
type position = uint32

// entry is an Outline in memory. Times are in Unix seconds.
type entry struct {
	id, link, event      uint64
	firstSeen, at, began int64
	outlet               uint32
	// previous is the item that joined the event before this one.
	previous position
	postings []posting
}

// posting is a word of an item, and the last item before it that had the word.
type posting struct {
	word     word
	previous position
}

// likelyPlace is where an even spread of hashes puts a stem among sorted postings.
func likelyPlace(stem uint32, postings int) int { return int(stem) * postings / stems }

// find begins at the likely place, which mostly costs one read of memory.
func find(postings []posting, stem uint32) *posting {
	at := likelyPlace(stem, len(postings))
	for at > 0 && postings[at].word.stem() > stem {
		at--
	}
	for ; at < len(postings) && postings[at].word.stem() <= stem; at++ {
		if postings[at].word.stem() == stem {
			return &postings[at]
		}
	}
	return nil
}

// usage is how many events have a word, and the last item that had it.
type usage struct {
	events uint32
	latest position
}

// index holds items in their order of arrival, chained backwards by word and by event.
// A chain needs no mending when items expire: it ends where it points before the oldest.
type index struct {
	// pages begin with the one that has the oldest item. The items held are those from oldest to before next.
	pages        []*[pageItems]entry
	oldest, next position
	usage        []usage
	latestOf     map[uint64]position // by event
}

func newIndex() index {
	return index{oldest: pageItems, next: pageItems, usage: make([]usage, stems), latestOf: map[uint64]position{}}
}

// Len is the number of items held.
func (x *index) Len() int { return int(x.next - x.oldest) }

func (x *index) entry(at position) *entry {
	return &x.pages[at/pageItems-x.oldest/pageItems][at%pageItems]
}

// Remember takes in an item whose event is decided. Outlines must come in the order in which Add made them.
func (x *index) Remember(o Outline) {
	postings := make([]posting, len(o.Words))
	for i, w := range o.Words {
		postings[i].word = word(w)
	}
	x.push(entry{
		id: o.ID, link: o.Link, event: o.Event, outlet: o.Outlet, postings: postings,
		firstSeen: o.FirstSeen.Unix(), at: o.At.Unix(), began: o.Began.Unix(),
	})
}

func (x *index) push(e entry) {
	if x.Len() == maxItems {
		x.pop()
	}
	for i := range e.postings {
		p := &e.postings[i]
		use := &x.usage[p.word.stem()]
		p.previous, use.latest = use.latest, x.next
		if p.word&counted != 0 {
			use.events++
		}
	}
	e.previous, x.latestOf[e.event] = x.latestOf[e.event], x.next
	if x.next%pageItems == 0 {
		x.pages = append(x.pages, new([pageItems]entry))
	}
	*x.entry(x.next) = e
	x.next++
}

// pop takes out the oldest item, and leaves no trace of its words.
func (x *index) pop() entry {
	e := *x.entry(x.oldest)
	for _, p := range e.postings {
		use := &x.usage[p.word.stem()]
		if p.word&counted != 0 {
			use.events--
		}
		if use.latest == x.oldest {
			use.latest = 0
		}
	}
	if x.latestOf[e.event] == x.oldest {
		delete(x.latestOf, e.event)
	}
	*x.entry(x.oldest) = entry{}
	x.oldest++
	if x.oldest%pageItems == 0 {
		x.pages[0], x.pages = nil, x.pages[1:]
	}
	return e
}

// Expire forgets the items first seen before a time.
func (x *index) Expire(before time.Time) {
	for x.Len() > 0 && x.entry(x.oldest).firstSeen < before.Unix() {
		x.pop()
	}
}

// Forget takes out the items whose ID or Link is among the keys, as if they had never come.
func (x *index) Forget(keys map[uint64]bool) {
	isMeant := func(e *entry) bool { return keys[e.id] || e.link != 0 && keys[e.link] }
	held := false
	for at := x.oldest; at < x.next && !held && len(keys) > 0; at++ {
		held = isMeant(x.entry(at))
	}
	if !held {
		return
	}
	for range x.Len() { // chaining the others anew is simpler than mending the chains
		if e := x.pop(); !isMeant(&e) {
			x.push(e)
		}
	}
}
