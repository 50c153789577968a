package coverage

import (
	"time"

	"medya/internal/model"
)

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
	ID     model.SenderID `json:"id"`
	At     time.Time      `json:"at"`
	Who    string         `json:"who"`
	By     string         `json:"by" enum:"link,site,query"`
	Site   string         `json:"site,omitempty" doc:"The site that was erased, or that of the link."`
	Reason string         `json:"reason"`
	// Standing is the ID of the erasure that keeps later items out, if there is one.
	Standing model.SenderID `json:"standing,omitzero"`
	Keys     []uint64       `json:"-"`
	Erased   uint64         `json:"erased"`
	// Pending is set until nothing can be left to do.
	Pending bool  `json:"-"`
	Version int64 `json:"-"`
}

// StandingErasure keeps out whatever matches its query, until it is lifted.
type StandingErasure struct {
	ID      model.SenderID `json:"id"`
	Query   string         `json:"query"`
	Reason  string         `json:"reason"`
	AddedAt time.Time      `json:"added_at"`
	Lifted  bool           `json:"-"`
	Version int64          `json:"-"`
}
