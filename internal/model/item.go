package model

import "time"

// Text is a version of an item's content.
type Text struct {
	FeedID  uint64 `ch:"feed_id"`
	ItemKey uint64 `ch:"item_key"`
	Article uint64 `ch:"article"`
	LinkKey uint64 `ch:"link_key"`
	Source  string `ch:"source"`
	// Outlet is the article's registered domain, before any merge.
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

// TextFilter picks items. Its zero value picks all that are still held.
type TextFilter struct {
	// Since and Before go by when the item was first seen.
	Since, Before time.Time
	// RecentOnly leaves out the items that are past the short retention and held only for a mention. That is
	// much faster, because finding those means reading all mentions.
	RecentOnly bool
	// MentionedBy leaves out the items from which that watch has no mention.
	MentionedBy uint64
	// OfCustomer does that for all watches of the customer with that ID.
	OfCustomer string
	// Pattern is a regular expression that the title or the summary must contain.
	Pattern string
}

// Erasure is a set of articles to be taken down for good.
type Erasure struct {
	// Keys holds articles and link keys.
	Keys []uint64
	// Held is how many items with text that covers, and Sample a few of them.
	Held   int
	Sample []Text
}

// Add includes an item's article, wherever its publisher lists it.
func (e *Erasure) Add(text Text) {
	e.Keys = append(e.Keys, text.Article)
	e.Held++
	if len(e.Sample) < 10 {
		e.Sample = append(e.Sample, text)
	}
}
