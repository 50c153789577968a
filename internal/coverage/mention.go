package coverage

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"time"

	"medya/internal/caller"
)

// Mention is what a customer is shown of a matched item. It has no summary.
type Mention struct {
	ID        string     `ch:"id" json:"id"`
	Customer  string     `ch:"customer" json:"customer"`
	Watch     string     `ch:"watch" json:"watch"`
	Source    string     `ch:"source" json:"source"`
	Title     string     `ch:"title" json:"title"`
	Link      string     `ch:"link" json:"link"`
	Published *time.Time `ch:"published" json:"published"`
	FirstSeen time.Time  `ch:"first_seen" json:"first_seen"`
	Words     []string   `ch:"words" json:"words"`
	// Outlet is the publication's domain, after merges, and OutletName what people call that.
	Outlet     string `ch:"outlet" json:"outlet"`
	OutletName string `ch:"outlet_name" json:"outlet_name"`
	// Story is shared by the watch's mentions that are copies of one report.
	Story string `ch:"story" json:"story"`
	// Event is shared by the watch's mentions that report one occurrence. For its first moments a mention has its Story's ID.
	Event string `ch:"event" json:"event"`
	// Appeared is when it was published, where that is believable, and else when it was first seen.
	Appeared time.Time `ch:"appeared" json:"appeared"`
	FoundAt  time.Time `ch:"found_at" json:"-"`
	Triage
}

// OutletLabel is what a person reads of where a mention is from.
func (m Mention) OutletLabel() string { return cmp.Or(m.OutletName, m.Outlet, m.Source) }

// Key is the mention's ID as a number.
func (m Mention) Key() uint64 {
	key, _ := MentionKey(m.ID)
	return key
}

// MentionID gives the ID of a watch's mention of an article.
func MentionID(watchID, article uint64) string { return FormatKey(watchID ^ article) }

// MentionKey reads a mention's or a story's ID.
func MentionKey(id string) (key uint64, ok bool) {
	digits, err := hex.DecodeString(id)
	if err != nil || len(digits) != 8 {
		return 0, false
	}
	return binary.LittleEndian.Uint64(digits), true
}

// MentionFilter picks mentions. Its zero value picks all.
type MentionFilter struct {
	// Scope is set by the service, to the customers that the asker may see.
	Scope            caller.Scope
	WatchID          uint64
	Customer, Source string
	// Tag is the mention's, or its feed's unless OwnTagsOnly is set.
	Tag         string
	OwnTagsOnly bool
	// Tone may be NoTone. Search has words that must all be in the title.
	Tone, Search string
	// Unread picks those that nobody has looked at. Hidden picks the hidden ones, in place of the others.
	Marked, Unread, Hidden bool
	// Outlet is a domain that is not merged into another.
	Outlet, Kind, Province string
	// Since and Until go by when the item was first seen. Until is exclusive.
	Since, Until time.Time
	// FoundSince goes by when the mention was made, which for a look back is much later.
	FoundSince time.Time
	// Limit keeps only that many of the latest.
	Limit int
}

// Overview counts the mentions of a period.
type Overview struct {
	// Timeline has a count for each bucket.
	Timeline                   []int
	Mentions, Watches, Outlets int
	// Articles counts each once, and Voices adds up the mentions of own and competitor watches. Only one customer's overview has them.
	Articles, Voices int
	// TopWatches and TopOutlets have the most mentioned first. For one customer, own watches lead, and then competitors.
	TopWatches []WatchCount
	TopOutlets []OutletCount
}

// WatchCount is a watch's part of an Overview.
type WatchCount struct {
	WatchID  uint64
	Mentions int
	Timeline []int
}

// OutletCount is an outlet's part of an Overview.
type OutletCount struct {
	Outlet, Name string
	Mentions     int
}

// Story is a watch's mentions that are copies of one report.
type Story struct {
	WatchID           uint64
	Mentions, Outlets int
	LastSeen          time.Time
	// Copies are the earliest mentions, oldest first. There is at least one.
	Copies []Mention
}

// FormatKey writes the key of a mention, a story or an event as people see it. MentionKey reads it back.
func FormatKey(key uint64) string {
	return hex.EncodeToString(binary.LittleEndian.AppendUint64(nil, key))
}
