package store

import (
	"context"
	"errors"
	"time"

	"medya/internal/feed"
	"medya/internal/match/story"
	"medya/internal/model"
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
}

type seenRow struct {
	FeedID    uint64    `ch:"feed_id"`
	ItemKey   uint64    `ch:"item_key"`
	IDKey     uint64    `ch:"id_key"`
	LinkKey   uint64    `ch:"link_key"`
	Aliases   []uint64  `ch:"aliases"`
	Article   uint64    `ch:"article"`
	TextKey   uint64    `ch:"text_key"`
	FirstSeen time.Time `ch:"first_seen"`
	Updated   time.Time `ch:"updated"`
	Expires   time.Time `ch:"expires"`
	Unlisted  time.Time `ch:"unlisted"`
	Version   int64     `ch:"version"`
}

// Records returns the text-free records of the feeds' items, by feed.
func (s *Store) Records(ctx context.Context, feedIDs []uint64) (map[uint64][]feed.Record, error) {
	return s.records(ctx, "feed_id IN ?", feedIDs)
}

// RecordsWithKeys is Records, but of the items that have left their feeds it returns only those that have one of the keys.
func (s *Store) RecordsWithKeys(ctx context.Context, feedIDs, keys []uint64) (map[uint64][]feed.Record, error) {
	return s.records(ctx, "feed_id IN ? AND (toUnixTimestamp64Milli(unlisted) <= 0 OR arrayExists(key -> key IN ?, arrayConcat([item_key, id_key, link_key], aliases)))",
		feedIDs, append(keys, 1)) // the list must not be empty, and 0 stands for an absent key
}

func (s *Store) records(ctx context.Context, condition string, feedIDs []uint64, args ...any) (map[uint64][]feed.Record, error) {
	records := map[uint64][]feed.Record{}
	if len(feedIDs) == 0 {
		return records, nil
	}
	return records, each(ctx, s, func(r seenRow) error {
		var aliases feed.Aliases
		copy(aliases[:], r.Aliases)
		records[r.FeedID] = append(records[r.FeedID], feed.Record{
			Aliases: aliases, Key: r.ItemKey, IDKey: r.IDKey, LinkKey: r.LinkKey, TextKey: r.TextKey, Article: r.Article, FirstSeen: r.FirstSeen,
			Updated: orZero(r.Updated), Expires: orZero(r.Expires), Unlisted: orZero(r.Unlisted), Version: r.Version,
		})
		return nil
	}, "SELECT * FROM medya_data.seen FINAL WHERE "+condition, append([]any{feedIDs}, args...)...)
}

// SaveRecords stores records, given by feed.
func (s *Store) SaveRecords(ctx context.Context, records map[uint64][]feed.Record) error {
	var rows []seenRow
	for feedID, ofFeed := range records {
		for _, r := range ofFeed {
			rows = append(rows, seenRow{feedID, r.Key, r.IDKey, r.LinkKey, r.Aliases[:], r.Article, r.TextKey, r.FirstSeen, r.Updated, r.Expires, r.Unlisted, r.Version})
		}
	}
	return insert(ctx, s, "seen", rows...)
}

// ArticlesInUse returns those of the articles that have a match, or are taken down or erased.
func (s *Store) ArticlesInUse(ctx context.Context, articles []uint64) (map[uint64]bool, error) {
	return s.among(ctx, `SELECT article AS value FROM medya_data.matches WHERE article IN $1
		UNION ALL SELECT key FROM medya_data.withdrawn WHERE key IN $1`, articles)
}

// MatchesOfLinks returns the keys of the matches that aggregators brought of some links, and of all matches of the relayedLinks among those.
func (s *Store) MatchesOfLinks(ctx context.Context, links, relayedLinks, watchIDs []uint64) ([]Match, error) {
	if len(links) == 0 {
		return nil, nil
	}
	var c conditions
	c.add(true, "link_key IN ? AND (relayed OR link_key IN ?)", links, append(relayedLinks, 0))
	c.add(watchIDs != nil, "watch_id IN ?", watchIDs)
	return all[Match](ctx, s, "SELECT watch_id, article, link_key, any(feed_id) AS feed_id, any(relayed) AS relayed FROM (SELECT * FROM medya_data.matches"+c.where()+
		") GROUP BY watch_id, article, link_key HAVING NOT argMax(ended, version)", c.args...)
}

// KeptArticles returns those of the articles whose text has a copy among the matched.
func (s *Store) KeptArticles(ctx context.Context, articles []uint64) (map[uint64]bool, error) {
	return s.among(ctx, "SELECT article AS value FROM medya_data.kept_text WHERE article IN ?", articles)
}

// among spares ClickHouse a query about no keys.
func (s *Store) among(ctx context.Context, sql string, keys []uint64) (map[uint64]bool, error) {
	if len(keys) == 0 {
		return map[uint64]bool{}, nil
	}
	return s.keySet(ctx, sql, keys)
}

func (s *Store) keySet(ctx context.Context, sql string, args ...any) (map[uint64]bool, error) {
	set := map[uint64]bool{}
	found, err := column[uint64](ctx, s, sql, args...)
	for _, key := range found {
		set[key] = true
	}
	return set, err
}

// MatchesOf returns the newest version of each match of the articles, ended ones too, by article and watch.
// With watchIDs it returns only those watches' matches.
func (s *Store) MatchesOf(ctx context.Context, articles, watchIDs []uint64) (map[uint64]map[uint64]Match, error) {
	matches := map[uint64]map[uint64]Match{}
	if len(articles) == 0 {
		return matches, nil
	}
	var c conditions
	c.add(true, "article IN ?", articles)
	// One match of any other watch comes along, for the article's story.
	only := ""
	if watchIDs != nil {
		only, c.args = "LIMIT 1 BY article, if(watch_id IN ?, (watch_id, version), (0, 0))", append(c.args, watchIDs)
	}
	return matches, each(ctx, s, func(m Match) error {
		if matches[m.Article] == nil {
			matches[m.Article] = map[uint64]Match{}
		}
		// A row that has been given its event has the version of the one that had none.
		known := matches[m.Article][m.WatchID]
		if m.Version > known.Version || m.Version == known.Version && known.Event == 0 {
			matches[m.Article][m.WatchID] = m
		}
		return nil
	}, "SELECT * FROM medya_data.matches"+c.where()+only, c.args...)
}

// Fingerprint is the text-free outline of a matched article, and the story that it belongs to.
type Fingerprint struct {
	Article   uint64    `ch:"article"`
	Story     uint64    `ch:"story"`
	FirstSeen time.Time `ch:"first_seen"`
	Words     []uint32  `ch:"words"`
	Bands     []uint64  `ch:"bands"`
}

// FingerprintsPerBand bounds the prints that are read for one band.
const FingerprintsPerBand = story.PerBand

// FingerprintsSharing returns the latest prints that have any of the bands, oldest first.
func (s *Store) FingerprintsSharing(ctx context.Context, bands []uint64) ([]Fingerprint, error) {
	if len(bands) == 0 {
		return nil, nil
	}
	return all[Fingerprint](ctx, s, `SELECT * FROM medya_data.prints WHERE article IN (
		SELECT arrayJoin(groupArraySorted($2)((-toUnixTimestamp64Milli(first_seen), article))).2
		FROM medya_data.prints ARRAY JOIN bands AS band WHERE band IN $1 GROUP BY band)
		ORDER BY first_seen`, bands, FingerprintsPerBand)
}

// Findings is text and mentions to be stored.
type Findings struct {
	Recent, Kept []model.Text
	Matches      []Match
	Fingerprints []Fingerprint
	// Triage and Hidden are what rules say of the new matches.
	Triage, Hidden []Triaged
}

// SaveFindings stores text before the mentions that refer to it, and what rules hide before an alert can find it.
func (s *Store) SaveFindings(ctx context.Context, f Findings) error {
	if err := insert(ctx, s, "recent_text", f.Recent...); err != nil {
		return err
	}
	if err := insert(ctx, s, "kept_text", f.Kept...); err != nil {
		return err
	}
	if err := insert(ctx, s, "prints", f.Fingerprints...); err != nil {
		return err
	}
	if err := errors.Join(insert(ctx, s, "triage", f.Triage...), insert(ctx, s, "hidden", f.Hidden...)); err != nil {
		return err
	}
	return insert(ctx, s, "matches", f.Matches...)
}

// EachText visits the items that a filter picks, in no order.
func (s *Store) EachText(ctx context.Context, filter model.TextFilter, visit func(model.Text) error) error {
	view := "live_text"
	if filter.RecentOnly {
		view = "live_recent_text"
	}
	var c conditions
	c.add(!filter.Since.IsZero(), "first_seen >= fromUnixTimestamp64Milli(?)", filter.Since.UnixMilli())
	c.add(!filter.Before.IsZero(), "first_seen < fromUnixTimestamp64Milli(?)", filter.Before.UnixMilli())
	c.add(filter.MentionedBy != 0, "(feed_id, item_key) IN (SELECT feed_id, item_key FROM medya_data.held_matches WHERE watch_id = ?)", filter.MentionedBy)
	c.add(filter.OfCustomer != "", `article IN (SELECT article FROM medya_data.matches
		WHERE watch_id IN (SELECT id FROM medya_data.live_watches WHERE customer = ?))`, filter.OfCustomer)
	c.add(filter.Pattern != "", "(match(title, ?) OR match(summary, ?))", filter.Pattern, filter.Pattern)
	return each(ctx, s, visit, "SELECT * FROM medya_data."+view+c.where(), c.args...)
}
