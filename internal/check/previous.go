package check

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/feed"
	"medya/internal/model/address"
)

// notContent are the elements that are compared on their own, or that change without anyone editing.
var notContent = slices.Concat(updateElements, expiryElements, []string{"guid", "id", "link", "image", "comments"})

// compare runs both copies through the crawler's own rules, so that what it predicts is what would happen.
func (c *checker) compare(previous, current *document) {
	var known []feed.Record
	earlierByKey := map[uint64]item{}
	earlierItems := previous.readItems()
	for i, change := range feed.Reconcile(feed.Listing{Items: previous.Items}, nil, c.Now) {
		if !change.After.FirstSeen.IsZero() {
			known, earlierByKey[change.After.Key] = append(known, change.After), earlierItems[i]
		}
	}
	items := current.readItems()
	changes := feed.Reconcile(feed.Listing{Items: current.Items, Partial: current.Partial}, known, c.Now)
	droppedByTitle := map[string]item{}
	for _, change := range changes[len(items):] {
		dropped := earlierByKey[change.Before.Key]
		droppedByTitle[dropped.Title] = dropped
		c.addFor(dropped, Info, "previous-fate", "Unlisted: the item has dropped off the feed, and stays. Only an expiry takes it down.")
	}
	for i, it := range items {
		c.addFor(it, Info, "previous-fate", c.fate(changes[i]))
		if !changes[i].Before.FirstSeen.IsZero() {
			c.compareItem(earlierByKey[changes[i].Before.Key], it, changes[i].Event)
		} else if twin, met := droppedByTitle[it.Title]; met && it.Title != "" && twin.ID != it.ID && twin.Published.Equal(it.Published) {
			c.warnOfNewID(twin, it)
		}
	}
}

func (c *checker) fate(change feed.Change) string {
	var fate string
	switch {
	case change.Event == feed.Created:
		fate = "Created: the item is new."
	case change.Event == feed.Updated:
		fate = "Updated: the item is stored and matched again."
	case change.Event == feed.TakenDown:
		return "Taken down: the item has changed and its expiry has passed."
	case change.Event == feed.ExpirySet:
		fate = "Expiry set: the entry has no text, so the item's stays."
	case change.After.FirstSeen.IsZero() && change.Item.OnlyExpiry:
		return "Skipped: the entry has only an expiry, and the item is not known."
	case change.After.FirstSeen.IsZero():
		return "Skipped: the item is listed twice, and the other listing counts."
	case change.Before.FirstSeen.IsZero():
		return "Skipped: the item is new but has already expired."
	case change.Item.Updated.IsZero() && change.Before.Updated.IsZero():
		fate = "Skipped: the item has no update date, and no new title or summary to store."
	default:
		fate = "Skipped: the item's update date is no newer."
	}
	if change.After.Expires.After(c.Now) {
		fate += " It is kept until its expiry, then taken down."
	}
	return fate
}

func (c *checker) warnOfNewID(earlier, it item) {
	c.addFor(it, Warning, "previous-id", "The item's ID has changed, so an aggregator would take it for a new article. Keep an ID for good.",
		"it was "+strconv.Quote(earlier.ID))
}

func (c *checker) compareItem(earlier, it item, event feed.Event) {
	if earlier.ID != it.ID {
		c.warnOfNewID(earlier, it)
	}
	edited, expiryMoved := content(earlier) != content(it), !earlier.Expires.Equal(it.Expires)
	if edited && event == feed.Skipped {
		c.addFor(it, Warning, "previous-ignored-edit",
			"The item was edited but its update date did not move forward, so the edit is ignored. Set <dcterms:modified> or <updated> to the time of the edit.")
	}
	// The crawler takes an undated item's expiry along with an edit; an aggregator does not.
	if expiryMoved && !it.Updated.After(earlier.Updated) {
		c.addFor(it, Warning, "previous-ignored-expiry",
			"The expiry changed but the update date did not move forward, so the change is ignored. Move <dcterms:modified> or <updated> too.")
	}
	switch {
	case edited || expiryMoved:
	case !slices.Equal(mediaAddresses(earlier), mediaAddresses(it)):
		c.addFor(it, Warning, "previous-media",
			"A media address changed while the text did not. Unless the file was replaced, keep its address the same, without tokens or timestamps.")
	case !earlier.Updated.Equal(it.Updated):
		c.addFor(it, Warning, "previous-update-date", "The update date changed and nothing else did. Move it only when the item changes.",
			it.Updated.Format(time.RFC3339))
	}
}

// content stands for all that an editor can change, full text included.
func content(it item) uint64 {
	parts := []string{it.Title, it.Summary, strconv.FormatUint(address.LinkKey(it.Link), 16)}
	for _, child := range it.element.Where(func(e *feed.Element) bool { return !isOneOf(e, notContent) }) {
		if text := child.PlainText(); text != "" {
			parts = append(parts, child.LocalName()+" "+text)
		}
	}
	slices.Sort(parts)
	return address.Hash(parts...)
}

func mediaAddresses(it item) []string {
	addresses := []string{it.Image}
	it.element.Walk(func(e *feed.Element) {
		if isOneOf(e, []string{"enclosure", "content", "thumbnail", "player"}) {
			addresses = append(addresses, e.Attributes["url"])
		} else if strings.EqualFold(e.Attributes["rel"], "enclosure") {
			addresses = append(addresses, e.Attributes["href"])
		}
	})
	slices.Sort(addresses)
	return slices.Compact(addresses)
}
