package coverage

import (
	"cmp"
	"time"
)

// Text is a version of an item's content.
type Text struct {
	FeedID  uint64 `ch:"feed_id"`
	ItemKey uint64 `ch:"item_key"`
	Article uint64 `ch:"article"`
	LinkKey uint64 `ch:"link_key"`
	Source  string `ch:"source"`
	// Outlet is as address.OutletOf names it, before any merge.
	Outlet string `ch:"outlet"`
	// Relayed marks an item that came through an aggregator.
	Relayed   bool       `ch:"relayed"`
	Title     string     `ch:"title"`
	Summary   string     `ch:"summary"`
	Link      string     `ch:"link"`
	Image     string     `ch:"image"`
	Published *time.Time `ch:"published"`
	FirstSeen time.Time  `ch:"first_seen"`
	// Revised marks a row that may have an older version for the sweep to delete.
	Revised  bool      `ch:"revised"`
	StoredAt time.Time `ch:"stored_at"`
	Version  int64     `ch:"version"`
}

// Listed keeps what a list of headlines needs, and what finds the item's copies.
func (t Text) Listed() Text {
	t.Summary, t.Image = "", ""
	return t
}

// NewestFirst orders items the same way each time, so that a list can be read page by page.
func NewestFirst(a, b Text) int {
	return cmp.Or(b.FirstSeen.Compare(a.FirstSeen), cmp.Compare(a.FeedID, b.FeedID), cmp.Compare(a.ItemKey, b.ItemKey), cmp.Compare(a.Article, b.Article))
}

// TextFilter picks items. Its zero value picks all that are still held.
type TextFilter struct {
	// Since and Before go by when the item was first seen.
	Since, Before time.Time
	// RecentOnly leaves out the items that are past the short retention and held only for a mention. That is
	// much faster, because finding those means reading all mentions.
	RecentOnly bool
	// MentionedBy leaves out the items from which that watch has no mention.
	MentionedBy uint64
	// OfCustomer does that for all watches of the customer with that ID, but may give text that is waiting to be swept.
	OfCustomer string
	// Pattern is a regular expression that the title or the summary must contain.
	Pattern string
}
