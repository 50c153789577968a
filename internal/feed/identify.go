package feed

import (
	"cmp"
	"slices"
	"time"

	"medya/internal/model/address"
)

// identified is a listed item's record as it was, which is zero for a new item, and with its present keys.
type identified struct {
	identity
	before, after Record
	// wasMergedBefore marks an item that an earlier release took for another one. It gets a record, and is no news.
	wasMergedBefore bool
}

// finder gives each listed item its record. The surest signs are tried first, for all items, and a record goes to one
// item only. So an item that moves down a list whose IDs are places keeps its record, and the one that took its place is new.
type finder struct {
	listing Listing
	items   []identified
	known   []Record
	// byKey has places in known, under each of a record's keys. The newest record comes first.
	byKey map[uint64][]int
	// holder has the item that has taken a record, by the record's key.
	holder map[uint64]int
}

// sign reports whether a record that shares some key with an item is that item's.
type sign func(item Item, it identity, known Record, e evidence) bool

var signs = []sign{
	func(_ Item, it identity, known Record, e evidence) bool { // a takedown needs only the ID
		return hasID(it, known) && (e.link == same && !it.address.IsHome() || it.isTakedown || e.sameText && e.date != differs && e.link != differs)
	},
	func(_ Item, it identity, known Record, e evidence) bool {
		return e.link == same && e.sameText || isUnlinked(it, known) && e.sameText && e.date == same
	},
	func(_ Item, it identity, known Record, e evidence) bool {
		return hasID(it, known) && e.title == same && !e.outweighsID(it)
	},
	func(_ Item, it identity, known Record, _ evidence) bool { return hasAlias(it, known, byFragment) },
	func(item Item, it identity, known Record, e evidence) bool {
		return hasLink(item, it, known, e) && !e.outweighsLink(it, known) && !isAnotherEntry(it, known, e)
	},
	func(item Item, it identity, known Record, e evidence) bool {
		return hasID(it, known) && !e.outweighsID(it) && (e.link != same || item.ID != item.Link || !e.outweighsLink(it, known))
	},
	func(_ Item, it identity, known Record, e evidence) bool {
		return hasAlias(it, known, byNumber) && e.link != same && !e.outweighsNumber(it)
	},
	func(item Item, it identity, known Record, e evidence) bool {
		return e.link != same && (hasAlias(it, known, byText) || hasAlias(it, known, byEnding) && !e.outweighsEnding(it)) ||
			e.isSameReport(item) && !item.Relayed()
	},
	hasHeadlineOfDay,
	func(_ Item, _ identity, known Record, e evidence) bool { // the first release kept no aliases
		return known.Aliases == Aliases{} && known.Wording == Wording{} && known.LinkKey != 0 && known.Unlisted.IsZero() && e.sameText && e.date == same
	},
}

func hasID(it identity, known Record) bool { return agreementOf(it.id, known.IDKey) == same }

func hasAlias(it identity, known Record, place int) bool {
	return agreementOf(it.aliases[place], known.Aliases[place]) == same
}

func hasLink(item Item, it identity, known Record, e evidence) bool {
	return e.link == same || it.link != 0 && item.Wrapper != "" && address.LinkKey(item.Wrapper) == known.LinkKey
}

// isUnlinked reports whether neither has a link of its own, or they have the one that others have too.
func isUnlinked(it identity, known Record) bool {
	return it.link == 0 && (known.LinkKey == 0 || known.LinkKey == it.sharedLink)
}

// isAnotherEntry recognises a live page's next entry in a feed that lists only one of them at a time.
func isAnotherEntry(it identity, known Record, e evidence) bool {
	return agreementOf(it.aliases[byFragment], known.Aliases[byFragment]) == differs && hasAlias(it, known, byPlainAddress) && !e.sameText
}

// hasHeadlineOfDay is for an item that has no key of its own. Another summary at another time is another report under a stock headline.
func hasHeadlineOfDay(item Item, it identity, known Record, e evidence) bool {
	if it.link != 0 || item.Title == "" {
		return false
	}
	isOfDay := known.Key == dayKey(item) || isUnlinked(it, known) && e.title == same && (e.date == same || e.sameText && !e.daysApart) ||
		known.Key == address.Hash(item.Title, item.Link) && !e.daysApart
	return isOfDay && (e.sameText || it.id == 0 && (e.summary != differs || e.date == same && !e.onlyDay))
}

// identify gives a result for each listed item, in order.
func identify(listing Listing, known []Record, now time.Time) []identified {
	f := newFinder(listing, known)
	var unfound []int
	for i, item := range listing.Items {
		f.items[i].isTakedown = item.OnlyExpiry || !item.Expires.IsZero() && !item.Expires.After(now)
		if !f.try(i, signs[0]) {
			unfound = append(unfound, i)
		}
	}
	for _, next := range signs[1:] {
		unfound = slices.DeleteFunc(unfound, func(i int) bool { return f.try(i, next) })
	}
	for _, i := range unfound {
		f.create(i)
	}
	for i := range f.items {
		f.items[i].takeKeys()
	}
	return f.items
}

func newFinder(listing Listing, known []Record) *finder {
	f := &finder{listing: listing, known: slices.Clone(known), byKey: map[uint64][]int{}, holder: map[uint64]int{}}
	slices.SortFunc(f.known, func(a, b Record) int { return cmp.Or(cmp.Compare(b.Version, a.Version), cmp.Compare(a.Key, b.Key)) })
	sharedLinks := map[uint64]bool{}
	for _, record := range f.known {
		if record.SharesLink() {
			sharedLinks[record.LinkKey] = true
		}
	}
	for i, it := range usableIdentities(listing.Items, sharedLinks) {
		f.items = append(f.items, identified{identity: it})
		for _, key := range f.keysOf(i) {
			f.byKey[key] = nil
		}
	}
	delete(f.byKey, 0)
	for place, record := range f.known {
		f.holder[record.Key] = nobody
		for _, key := range append(record.Aliases[:], record.Key, record.IDKey, record.LinkKey, record.TextKey) {
			if places, isAsked := f.byKey[key]; isAsked && len(places) < mostCandidates && !slices.Contains(places, place) {
				f.byKey[key] = append(places, place)
			}
		}
	}
	return f
}

const (
	// mostCandidates bounds the records that are weighed under one key, which a feed may have on thousands.
	mostCandidates = 200
	nobody         = -1
)

func (f *finder) keysOf(i int) []uint64 {
	item, it := f.listing.Items[i], f.items[i].identity
	keys := append(append(make([]uint64, 0, 12), it.id, it.link, it.text, it.sharedLink), it.aliases[:]...)
	if item.Wrapper != "" {
		keys = append(keys, address.LinkKey(item.Wrapper))
	}
	if it.link == 0 {
		keys = append(keys, dayKey(item), address.Hash(item.Title, item.Link))
	}
	if it.id == 0 && item.ID != "" {
		keys = append(keys, address.Hash(item.ID))
	}
	return keys
}

// try gives an item the newest record that has a sign, and that no other item holds.
func (f *finder) try(i int, isIts sign) bool {
	item, it := f.listing.Items[i], &f.items[i]
	for _, key := range f.keysOf(i) {
		for _, place := range f.byKey[key] {
			known := f.known[place]
			if f.isFree(known.Key, i) && isIts(item, it.identity, known, weigh(item, it.identity, known)) {
				it.before, it.after, f.holder[known.Key] = known, known, i
				return true
			}
		}
	}
	return false
}

// isFree also holds for a record whose item is listed twice, as two versions are, or an item and its takedown.
func (f *finder) isFree(key uint64, i int) bool {
	holder, exists := f.holder[key]
	if !exists || holder == nobody {
		return true
	}
	a, b := f.items[holder].identity, f.items[i].identity
	if a.id != 0 && b.id != 0 {
		return a.id == b.id
	} else if a.link != 0 || b.link != 0 {
		return a.link == b.link
	}
	return a.text == b.text && a.wording.Published == b.wording.Published && a.sharedLink == b.sharedLink
}

// create gives a new item its key and its article, which must not be those of a known item that it only resembles.
func (f *finder) create(i int) {
	item, it := f.listing.Items[i], &f.items[i]
	for _, key := range f.keysOf(i) {
		for _, place := range f.byKey[key] {
			it.partFrom(item, f.known[place])
		}
	}
	// A key outlives the ID it was made from, which a feed may since have given to another article.
	key := cmp.Or(it.id, it.link, dayKey(item))
	for f.isTaken(key, i) {
		key = address.Hash(hex(key), hex(it.link), hex(it.text), hex(uint64(it.wording.Published)))
	}
	it.after.Key, f.holder[key] = key, i
	switch {
	case it.wasMergedBefore:
	case it.article != 0:
		it.after.Article = articleID(f.listing.Source, it.article)
	case it.sharedLink != 0:
		it.after.Article = sharedLinkArticle(f.listing, it.identity)
	default:
		it.after.Article = address.Hash(hex(f.listing.FeedID), hex(key))
	}
}

func (f *finder) isTaken(key uint64, i int) bool {
	holder, exists := f.holder[key]
	return exists && (holder == nobody || f.items[holder].before.Key != 0 || !f.isFree(key, i))
}

func (it *identified) partFrom(item Item, known Record) {
	switch e := weigh(item, it.identity, known); {
	case isAnotherEntry(it.identity, known, e):
		it.standAlone()
	case e.link == same && e.outweighsLink(it.identity, known):
		it.shareLink()
	case e.link != same && hasAlias(it.identity, known, byNumber) && e.outweighsNumber(it.identity):
		it.article = it.aliases[byPlainAddress]
	case it.id == 0 && it.link == 0 && known.Wording == Wording{} && wasListedWith(item, it.identity, known):
		it.wasMergedBefore, it.after.Article = true, known.Article
	}
}

// wasListedWith reports whether an item without a record was there already when one with its headline, link or ID was last written.
func wasListedWith(item Item, it identity, known Record) bool {
	sharesKey := agreementOf(it.sharedLink, known.LinkKey) == same || item.ID != "" && address.Hash(item.ID) == known.IDKey
	return (known.Key == dayKey(item) || sharesKey && !item.Published.IsZero()) && !item.Published.After(time.UnixMicro(known.Version))
}

// takeKeys lets the record follow an item whose ID or link has changed.
func (it *identified) takeKeys() {
	if fragment := it.aliases[byFragment]; fragment != 0 && it.before.LinkKey == fragment {
		it.standAlone()
	}
	it.after.IDKey = it.id
	if link := cmp.Or(it.link, it.sharedLink); link != 0 {
		it.after.LinkKey, it.after.Aliases = link, it.aliases
	}
}
