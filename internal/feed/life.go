package feed

import (
	"time"
)

// Record is the text-free memory of an item. Times are zero when absent.
type Record struct {
	// Key identifies the item within its feed for good, whatever becomes of its ID and link.
	Key            uint64
	IDKey, LinkKey uint64
	Aliases        Aliases
	TextKey        uint64
	Wording        Wording
	// Article is shared by the items of a publisher's feeds that lead to one page.
	Article                     uint64
	FirstSeen, Updated, Expires time.Time
	// Unlisted is when the feed stopped listing the item.
	Unlisted time.Time
	Version  int64
}

// SharesLink reports whether the feed has other articles under the item's link.
func (r Record) SharesLink() bool {
	return r.LinkKey != 0 && r.Aliases == Aliases{} && r.Wording != Wording{}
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
	// Stale is set for a copy that is older than one already read. It adds what was missed, and changes nothing.
	Stale bool
	// Tags are the feed's.
	Tags []string
}

// Reconcile decides what a listing does to the known items. It gives a change for each listed item, in
// order, then one for each item that has dropped off.
func Reconcile(listing Listing, known []Record, now time.Time) []Change {
	changes := make([]Change, len(listing.Items))
	place := map[uint64]int{}
	for i, found := range identify(listing, known, now) {
		item, before, after := listing.Items[i], found.before, found.after
		changes[i] = decide(item, found, listing.Reread, now)
		if listing.Stale && !before.FirstSeen.IsZero() && !item.Updated.After(before.Updated) {
			changes[i] = Change{Event: Skipped, Item: item, Before: before, After: before}
		}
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
		if _, listed := place[record.Key]; !listed && !listing.Partial && !listing.Stale && record.Unlisted.IsZero() {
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

func decide(item Item, found identified, reread bool, now time.Time) Change {
	before := found.before
	change := Change{Event: Skipped, Item: item, Before: before, After: found.after}
	change.After.Unlisted = time.Time{}
	if before.Wording == (Wording{}) && found.text == before.TextKey {
		change.After.Wording = found.wording
	}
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
		if !expired && !found.wasMergedBefore {
			change.Event = Created
		}
	case item.Updated.After(before.Updated), (reread || undated && found.text != before.TextKey) && !passed(before.Expires, now):
		change.Event = Updated
		if expired {
			change.Event = TakenDown
		}
	default:
		return change
	}
	change.After.TextKey, change.After.Wording, change.After.Updated, change.After.Expires = found.text, found.wording, item.Updated, item.Expires
	return change
}

func passed(expiry, now time.Time) bool { return !expiry.IsZero() && !expiry.After(now) }
