package feed

import (
	"strconv"
	"time"

	"medya/internal/model/address"
)

// Record is the text-free memory of an item. Times are zero when absent.
type Record struct {
	// Key identifies the item within its feed for good, whatever becomes of its ID and link.
	Key            uint64
	IDKey, LinkKey uint64
	TextKey        uint64
	// Article is shared by the items of a publisher's feeds that have one link.
	Article                     uint64
	FirstSeen, Updated, Expires time.Time
	// Unlisted is when the feed stopped listing the item.
	Unlisted time.Time
	Version  int64
}

// Event is what a listing does to an item.
type Event string

// The events of an item's life.
const (
	Created   Event = "created"
	Updated   Event = "updated"
	TakenDown Event = "taken down"
	Skipped   Event = "skipped"
	// ExpirySet is the event of an entry that only gives a known item a future expiry. The text stays.
	ExpirySet Event = "expiry set"
	// Unlisted is the event of an item that dropped off its feed. The item stays.
	Unlisted Event = "unlisted"
)

// Change is the fate of one item.
type Change struct {
	Event Event
	Item  Item
	// Before is zero for an item not seen before. After differs from it only if it must be stored.
	Before, After Record
}

// Listing is what a feed lists at one moment.
type Listing struct {
	FeedID uint64
	Source string
	Items  []Item
	// Partial is set for a push or a damaged file, where a missing item says nothing.
	Partial bool
	// Reread is set when the feed's charset or zone was overridden, which makes every item an update.
	Reread bool
}

// sharedLinkItems is how many different items must have one link before it is taken for a section's or a
// live page's, and not an article's. Two are usually one article listed twice.
const sharedLinkItems = 3

// Reconcile decides what a listing does to the known items. It gives a change for each listed item, in
// order, then one for each item that has dropped off.
func Reconcile(listing Listing, known []Record, now time.Time) []Change {
	r := newReconciler(listing, known)
	changes := make([]Change, len(listing.Items))
	place := map[uint64]int{}
	for i, item := range listing.Items {
		before, after := r.identify(i)
		changes[i] = decide(item, before, after, listing.Reread, now)
		// Of an item listed twice, the later update counts, else the first listing.
		if twin, listedTwice := place[after.Key]; listedTwice {
			loser := i
			if item.Updated.After(changes[twin].Item.Updated) {
				loser, place[after.Key] = twin, i
			}
			changes[loser] = Change{Event: Skipped, Item: listing.Items[loser]}
			continue
		}
		place[after.Key] = i
	}
	for _, record := range known {
		if _, listed := place[record.Key]; !listed && !listing.Partial && record.Unlisted.IsZero() {
			after := record
			after.Unlisted = now
			changes = append(changes, Change{Event: Unlisted, Before: record, After: after})
		}
	}
	for i := range changes {
		if c := &changes[i]; c.After != c.Before {
			c.After.Version = max(now.UnixMicro(), c.Before.Version+1)
		}
	}
	return changes
}

func decide(item Item, before, after Record, reread bool, now time.Time) Change {
	change := Change{Event: Skipped, Item: item, Before: before, After: after}
	change.After.Unlisted = time.Time{}
	textKey := address.Hash(item.Title, item.Summary)
	expired := passed(item.Expires, now)
	isNew := before.FirstSeen.IsZero()
	undated := item.Updated.IsZero() && before.Updated.IsZero()
	switch {
	case item.OnlyExpiry && !expired:
		if isNew {
			return Change{Event: Skipped, Item: item}
		}
		if item.Updated.After(before.Updated) && !passed(before.Expires, now) {
			change.Event, change.After.Updated, change.After.Expires = ExpirySet, item.Updated, item.Expires
		}
		return change
	case isNew:
		change.After.FirstSeen = now
		if !expired {
			change.Event = Created
		}
	case item.Updated.After(before.Updated), (reread || undated && textKey != before.TextKey) && !passed(before.Expires, now):
		change.Event = Updated
		if expired {
			change.Event = TakenDown
		}
	default:
		return change
	}
	change.After.TextKey, change.After.Updated, change.After.Expires = textKey, item.Updated, item.Expires
	return change
}

func passed(expiry, now time.Time) bool { return !expiry.IsZero() && !expiry.After(now) }

type identity struct{ id, link uint64 }

type reconciler struct {
	listing             Listing
	publisher           string
	identities          []identity
	listedIDs           map[uint64]bool
	byKey, byID, byLink map[uint64]Record
}

func newReconciler(listing Listing, known []Record) reconciler {
	r := reconciler{
		listing: listing, publisher: address.Publisher(listing.Source), identities: usableIdentities(listing.Items),
		listedIDs: map[uint64]bool{}, byKey: map[uint64]Record{}, byID: map[uint64]Record{}, byLink: map[uint64]Record{},
	}
	for _, listed := range r.identities {
		r.listedIDs[listed.id] = listed.id != 0
	}
	for _, record := range known {
		r.byKey[record.Key] = record
		if record.IDKey != 0 && record.Version >= r.byID[record.IDKey].Version {
			r.byID[record.IDKey] = record
		}
		if record.LinkKey != 0 && record.Version >= r.byLink[record.LinkKey].Version {
			r.byLink[record.LinkKey] = record
		}
	}
	return r
}

// usableIdentities leaves out an ID that is on several articles, and a link that is on many items.
func usableIdentities(items []Item) []identity {
	identities := make([]identity, len(items))
	contentOfID, sharedID := map[uint64]uint64{}, map[uint64]bool{}
	type linkAndTitle struct {
		link  uint64
		title string
	}
	titles, titlesOfLink := map[linkAndTitle]bool{}, map[uint64]int{}
	for i, item := range items {
		identities[i].link = address.LinkKey(item.Link)
		if pair := (linkAndTitle{identities[i].link, item.Title}); !titles[pair] {
			titles[pair] = true
			titlesOfLink[pair.link]++
		}
	}
	for i, item := range items {
		it := &identities[i]
		if titlesOfLink[it.link] >= sharedLinkItems {
			it.link = 0
		}
		if item.ID == "" {
			continue
		}
		it.id = address.Hash(item.ID)
		content := it.link
		if content == 0 && item.Updated.IsZero() {
			content = address.Hash(item.Title)
		}
		if item.OnlyExpiry { // it may stand beside the item that it ends
			continue
		}
		if other, met := contentOfID[it.id]; met && other != content {
			sharedID[it.id] = true
		}
		contentOfID[it.id] = content
	}
	for i := range identities {
		if sharedID[identities[i].id] {
			identities[i].id = 0
		}
	}
	return identities
}

// identify finds the record of the i-th item, and returns it as it was and with its present ID and link.
func (r reconciler) identify(i int) (before, after Record) {
	item, listed := r.listing.Items[i], r.identities[i]
	key := listed.id
	if key == 0 {
		key = listed.link
	}
	if key == 0 {
		key = address.Hash(item.Title, item.Link)
	}
	before, found := r.byID[listed.id]
	if !found {
		// The link decides when its former ID has left the feed: IDs that change with each fetch or to https.
		before, found = r.byLink[listed.link]
		if found && listed.id != 0 && r.listedIDs[before.IDKey] {
			before, found = Record{}, false
		}
	}
	if listed == (identity{}) {
		before, found = r.byKey[key]
	}
	after = before
	if !found {
		// A key outlives the ID it was made from, which a feed may since have given to another article.
		for _, taken := r.byKey[key]; taken; _, taken = r.byKey[key] {
			key = address.Hash(strconv.FormatUint(key, 16), strconv.FormatUint(listed.link, 16))
		}
		after.Key, after.Article = key, address.Hash(r.publisher, strconv.FormatUint(listed.link, 16))
		if listed.link == 0 {
			after.Article = address.Hash(strconv.FormatUint(r.listing.FeedID, 16), strconv.FormatUint(key, 16))
		}
	}
	after.IDKey = listed.id
	if listed.link != 0 {
		after.LinkKey = listed.link
	}
	return before, after
}
