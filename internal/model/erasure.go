package model

import "time"

// Erasure is a set of articles to be taken down for good.
type Erasure struct {
	// Keys holds articles, link keys and headline keys.
	Keys []uint64
	// Items are those with text that it covers.
	Items []Text
}

// Add includes an item's article, wherever its publisher lists it.
func (e *Erasure) Add(text Text) {
	e.Keys, e.Items = append(e.Keys, text.Article), append(e.Items, text.Listed())
}

// What an erasure goes by.
const (
	ByLink  = "link"
	BySite  = "site"
	ByQuery = "query"
)

// ErasureRecord is an erasure that someone has ordered. A link or a query may hold the very name that is to be
// forgotten, so it has neither.
type ErasureRecord struct {
	ID     SenderID  `ch:"id" json:"id"`
	At     time.Time `ch:"at" json:"at"`
	Who    string    `ch:"who" json:"who"`
	By     string    `ch:"kind" json:"by" enum:"link,site,query"`
	Site   string    `ch:"site" json:"site,omitempty" doc:"The site that was erased, or that of the link."`
	Reason string    `ch:"reason" json:"reason"`
	// Standing is the ID of the erasure that keeps later items out, if there is one.
	Standing SenderID `ch:"standing" json:"standing,omitzero"`
	Keys     []uint64 `ch:"keys" json:"-"`
	Erased   uint64   `ch:"items" json:"erased"`
	// Pending is set until nothing can be left to do.
	Pending bool  `ch:"pending" json:"-"`
	Version int64 `ch:"version" json:"-"`
}

// StandingErasure keeps out whatever matches its query, until it is lifted.
type StandingErasure struct {
	ID      SenderID  `ch:"id" json:"id"`
	Query   string    `ch:"query" json:"query"`
	Reason  string    `ch:"reason" json:"reason"`
	AddedAt time.Time `ch:"added_at" json:"added_at"`
	Lifted  bool      `ch:"lifted" json:"-"`
	Version int64     `ch:"version" json:"-"`
}
