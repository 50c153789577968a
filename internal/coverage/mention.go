package coverage

import (
	"cmp"
	"time"

	"medya/internal/match/concern"
	"medya/internal/model"
)

// Mention is one watch's hit on an article, as a customer is shown it. It has no summary.
type Mention struct {
	ID        string     `json:"id"`
	Customer  string     `json:"customer"`
	Watch     string     `json:"watch"`
	Source    string     `json:"source"`
	Title     string     `json:"title"`
	Link      string     `json:"link"`
	Published *time.Time `json:"published"`
	FirstSeen time.Time  `json:"first_seen"`
	Words     []string   `json:"words"`
	// Outlet is the publication's domain, after merges, and OutletName what people call that.
	Outlet     string `json:"outlet"`
	OutletName string `json:"outlet_name"`
	// Story is shared by the watch's mentions that are copies of one report.
	Story string `json:"story"`
	// Event is shared by the customer's articles that report one occurrence. For its first moments an article is with its copies only.
	Event string `json:"event"`
	// Appeared is when it was published, where that is believable and recent, and else when it was first seen.
	Appeared    time.Time `json:"appeared"`
	NameRemoved bool      `json:"name_removed,omitempty" doc:"Set if it is kept for its mark, although the publisher has edited the matched words out."`
	InHeadline  bool      `json:"in_headline" doc:"Whether the title has any of the matched words."`
	// A topic has no Concern, and a tone that is not negative ends one.
	Concern concern.Kind `json:"concern,omitempty" doc:"The kind of bad news that this may be for the watch's voice. It is a guess, and not for clients."`
	Triage
	Clipping

	WatchID uint64 `json:"-"`
	// Number is the article's, and Report that of the first of its copies. Both are the same for all customers.
	Number uint64 `json:"-"`
	Report uint64 `json:"-"`
	// Dated is on the article's day, and Updated is when the publisher's last change was read.
	Dated    time.Time `json:"-"`
	FoundAt  time.Time `json:"-"`
	Updated  time.Time `json:"-"`
	SetBy    SetBy     `json:"-"`
	LookedAt bool      `json:"-"`
	// FeedID and ItemKey find the item that it came from.
	FeedID  uint64 `json:"-"`
	ItemKey uint64 `json:"-"`
	// ConcernWords and Excerpt are from the summary, and so for the staff's pages alone. Only AddExcerpts and a Trial set the latter.
	ConcernWords string `json:"-"`
	Excerpt      string `json:"-"`
}

// OutletLabel is what a person reads of where a mention is from.
func (m Mention) OutletLabel() string { return cmp.Or(m.OutletName, m.Outlet, m.Source) }

// HasNoTime reports whether only its day is known.
func (m Mention) HasNoTime(zone *time.Location) bool {
	return m.FeedID == 0 && model.IsMidnight(m.Dated.In(zone))
}
