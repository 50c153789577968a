package coverage

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/match/concern"
)

// Match is a version of a mention.
type Match struct {
	WatchID   uint64     `ch:"watch_id"`
	Article   uint64     `ch:"article"`
	FeedID    uint64     `ch:"feed_id"`
	ItemKey   uint64     `ch:"item_key"`
	LinkKey   uint64     `ch:"link_key"`
	Source    string     `ch:"source"`
	Outlet    string     `ch:"outlet"`
	Relayed   bool       `ch:"relayed"`
	Title     string     `ch:"title"`
	Link      string     `ch:"link"`
	Words     []string   `ch:"words"`
	Published *time.Time `ch:"published"`
	FirstSeen time.Time  `ch:"first_seen"`
	FoundAt   time.Time  `ch:"found_at"`
	QueryKey  uint64     `ch:"query_key"`
	Story     uint64     `ch:"story"`
	Event     uint64     `ch:"event"`
	Alertable bool       `ch:"alertable"`
	Ended     bool       `ch:"ended"`
	Revised   bool       `ch:"revised"`
	Version   int64      `ch:"version"`
	// Dated is fixed when the article is first stored. It is FirstSeen unless it is given.
	Dated time.Time `ch:"dated"`
	// SwitchedAt is when the mention last ended, came back, or gained a concern by its publisher's edit.
	SwitchedAt  time.Time `ch:"switched_at"`
	NameRemoved bool      `ch:"name_removed"`
	// SetWords sets these with the Words.
	InHeadline   bool   `ch:"in_headline"`
	Concern      string `ch:"concern"`
	ConcernWords string `ch:"concern_words"`
	// The rest is an upload's. Medium is empty for online news, and Value is in hundredths of a lira.
	ImportID uint64 `ch:"import_id"`
	Medium   string `ch:"medium"`
	Place    string `ch:"place"`
	Audience uint64 `ch:"audience"`
	Value    uint64 `ch:"value"`
}

// End makes the version that ends a mention. It stays as a marker, without text.
func (m Match) End(now time.Time) Match {
	m.Title, m.Link, m.Words, m.ConcernWords, m.Ended, m.SwitchedAt = "", "", nil, "", true, now
	m.Revised, m.Version = true, max(now.UnixMicro(), m.Version+1)
	return m
}

// SetWords gives a match the words that its watch has found in an item, and what follows from them.
func (m *Match) SetWords(matched []string, title string, item *concern.Item) {
	found := item.For(matched)
	m.Words, m.Concern, m.ConcernWords = matched, string(found.Kind), found.Words
	m.InHeadline = hasAnyIn(title, matched)
}

// ReadMatchesOfLinks returns the keys of the matches of some links that other sites' feeds brought or analysts typed, and of all
// matches of the relayedLinks among those.
func ReadMatchesOfLinks(ctx context.Context, conn *db.DB, links, relayedLinks []uint64) ([]Match, error) {
	if len(links) == 0 {
		return nil, nil
	}
	return db.All[Match](ctx, conn, `
		SELECT watch_id, article, link_key, any(feed_id) AS feed_id, any(item_key) AS item_key, any(relayed) AS relayed, any(story) AS story,
			any(toString(source)) AS source, max(event) AS event, any(dated) AS dated
		FROM (
			SELECT *
			FROM medya_data.matches
			WHERE link_key IN ? AND medium = '' AND (relayed OR feed_id = 0 OR NOT endsWith('.' || source, '.' || outlet) OR link_key IN ?)
		)
		GROUP BY watch_id, article, link_key
		HAVING NOT argMax(ended, version)`, links, append(relayedLinks, 0))
}

// ReadMatchesOf returns the newest version of each match of the articles, ended ones too, by article and watch.
// With watchIDs it returns only those watches' matches.
func ReadMatchesOf(ctx context.Context, conn *db.DB, articles, watchIDs []uint64) (map[uint64]map[uint64]Match, error) {
	matches := map[uint64]map[uint64]Match{}
	if len(articles) == 0 {
		return matches, nil
	}
	var c db.Conditions
	c.Add(true, "article IN ?", articles)
	// One match of any other watch comes along, for the article's story.
	only := ""
	if watchIDs != nil {
		only, c.Args = "LIMIT 1 BY article, if(watch_id IN ?, (watch_id, version), (0, 0))", append(c.Args, watchIDs)
	}
	return matches, db.Each(ctx, conn, func(m Match) error {
		if matches[m.Article] == nil {
			matches[m.Article] = map[uint64]Match{}
		}
		// A row that has been given its event has the version of the one that had none.
		known := matches[m.Article][m.WatchID]
		if m.Version > known.Version || m.Version == known.Version && known.Event == 0 {
			matches[m.Article][m.WatchID] = m
		}
		return nil
	}, "SELECT * FROM medya_data.matches"+c.Where()+only, c.Args...)
}

// Fingerprint is the text-free outline of a matched article, and the story that it belongs to.
type Fingerprint struct {
	Article   uint64    `ch:"article"`
	Story     uint64    `ch:"story"`
	FirstSeen time.Time `ch:"first_seen"`
	Words     []uint32  `ch:"words"`
	Bands     []uint64  `ch:"bands"`
}

// Findings is text and mentions to be stored.
type Findings struct {
	Recent, Kept []Text
	Matches      []Match
	Fingerprints []Fingerprint
	Revisions    []Revision
	// Decisions and Hidden are what DecideNew says of the new matches.
	Decisions []Decision
	Hidden    []Hiding
}

// SaveFindings stores text before the mentions that refer to it, and what is hidden before an alert can find it.
func SaveFindings(ctx context.Context, conn *db.DB, f Findings) error {
	if err := db.Insert(ctx, conn, "recent_text", f.Recent...); err != nil {
		return err
	}
	if err := db.Insert(ctx, conn, "kept_text", f.Kept...); err != nil {
		return err
	}
	if err := cmp.Or(db.Insert(ctx, conn, "prints", f.Fingerprints...), db.Insert(ctx, conn, "revisions", f.Revisions...)); err != nil {
		return err
	}
	if err := errors.Join(db.Insert(ctx, conn, "decisions", f.Decisions...), db.Insert(ctx, conn, "hidden", f.Hidden...)); err != nil {
		return err
	}
	for i, m := range f.Matches {
		f.Matches[i].Dated = cmp.Or(m.Dated, m.FirstSeen)
	}
	return db.Insert(ctx, conn, "matches", f.Matches...)
}

// EachText visits the items that a filter picks, in no order.
func EachText(ctx context.Context, conn *db.DB, filter TextFilter, visit func(Text) error) error {
	view := "live_text"
	if filter.RecentOnly {
		view = "live_recent_text"
	} else if filter.OfCustomer != "" { // all that was matched is there, and finding it reads no other customer's mentions
		view = "kept_text FINAL"
	}
	var c db.Conditions
	c.Add(!filter.Since.IsZero(), "first_seen >= fromUnixTimestamp64Milli(?)", filter.Since.UnixMilli())
	c.Add(!filter.Before.IsZero(), "first_seen < fromUnixTimestamp64Milli(?)", filter.Before.UnixMilli())
	c.Add(filter.MentionedBy != 0, "(feed_id, item_key) IN (SELECT feed_id, item_key FROM medya_data.held_matches WHERE watch_id = ?)", filter.MentionedBy)
	c.Add(filter.OfCustomer != "", `article IN (SELECT article FROM medya_data.matches
		WHERE watch_id IN (SELECT id FROM medya_data.live_watches WHERE customer = ?))`, filter.OfCustomer)
	c.Add(filter.Pattern != "", "(match(title, ?) OR match(summary, ?))", filter.Pattern, filter.Pattern)
	return db.Each(ctx, conn, visit, "SELECT * FROM medya_data."+view+c.Where(), c.Args...)
}

// Alerts share one cursor, so that looking for their work reads minutes of mentions and not weeks. It moves on
// as far as the oldest thing that is still to be sent. An alert whose receiver fails takes a copy of the cursor
// as its own, and holds up nobody while it catches up. The deliveries tell what of the overlap was sent already.
const (
	// CursorOverlap is for mentions that are dated before they are stored, and for clocks that disagree.
	CursorOverlap = 10 * time.Minute
	// NewsAge is how old an item may be, by its date and since it was first seen, and still be alerted.
	NewsAge = 48 * time.Hour
)

// CursorStart reaches back to erasures that have no time, and is not itself taken for a time that is absent.
var CursorStart = time.Unix(0, 0).Add(CursorOverlap)
