package match

import (
	"context"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/feed"
	"medya/internal/match/story"
)

type seenRow struct {
	FeedID    uint64    `ch:"feed_id"`
	ItemKey   uint64    `ch:"item_key"`
	IDKey     uint64    `ch:"id_key"`
	LinkKey   uint64    `ch:"link_key"`
	Aliases   []uint64  `ch:"aliases"`
	Article   uint64    `ch:"article"`
	TextKey   uint64    `ch:"text_key"`
	Title     uint32    `ch:"title_key"`
	Summary   uint32    `ch:"summary_key"`
	Shape     uint32    `ch:"shape_key"`
	Published int64     `ch:"published"`
	FirstSeen time.Time `ch:"first_seen"`
	Updated   time.Time `ch:"updated"`
	Expires   time.Time `ch:"expires"`
	Unlisted  time.Time `ch:"unlisted"`
	Version   int64     `ch:"version"`
}

// records returns the text-free records of the feeds' items, by feed.
func records(ctx context.Context, conn *db.DB, feedIDs []uint64) (map[uint64][]feed.Record, error) {
	return queryRecords(ctx, conn, "feed_id IN ?", feedIDs)
}

// recordsWithKeys is Records, but of the items that have left their feeds it returns only those that have one of the keys.
func recordsWithKeys(ctx context.Context, conn *db.DB, feedIDs, keys []uint64) (map[uint64][]feed.Record, error) {
	return queryRecords(ctx, conn,
		"feed_id IN ? AND (toUnixTimestamp64Milli(unlisted) <= 0 OR arrayExists(key -> key IN ?, arrayConcat([item_key, id_key, link_key, text_key], aliases)))",
		feedIDs, append(keys, 1)) // the list must not be empty, and 0 stands for an absent key
}

func queryRecords(ctx context.Context, conn *db.DB, condition string, feedIDs []uint64, args ...any) (map[uint64][]feed.Record, error) {
	records := map[uint64][]feed.Record{}
	if len(feedIDs) == 0 {
		return records, nil
	}
	return records, db.Each(ctx, conn, func(r seenRow) error {
		var aliases feed.Aliases
		copy(aliases[:], r.Aliases)
		records[r.FeedID] = append(records[r.FeedID], feed.Record{
			Aliases: aliases, Key: r.ItemKey, IDKey: r.IDKey, LinkKey: r.LinkKey, TextKey: r.TextKey, Article: r.Article, FirstSeen: r.FirstSeen,
			Wording: feed.Wording{Title: r.Title, Summary: r.Summary, Shape: r.Shape, Published: r.Published},
			Updated: db.TimeOrZero(r.Updated), Expires: db.TimeOrZero(r.Expires), Unlisted: db.TimeOrZero(r.Unlisted), Version: r.Version,
		})
		return nil
	}, "SELECT * FROM medya_data.seen FINAL WHERE "+condition, append([]any{feedIDs}, args...)...)
}

// SaveRecords stores records, given by feed.
func SaveRecords(ctx context.Context, conn *db.DB, records map[uint64][]feed.Record) error {
	var rows []seenRow
	for feedID, ofFeed := range records {
		for _, r := range ofFeed {
			rows = append(rows, seenRow{
				feedID, r.Key, r.IDKey, r.LinkKey, r.Aliases[:], r.Article, r.TextKey, r.Wording.Title, r.Wording.Summary, r.Wording.Shape, r.Wording.Published,
				r.FirstSeen, r.Updated, r.Expires, r.Unlisted, r.Version,
			})
		}
	}
	return db.Insert(ctx, conn, "seen", rows...)
}

// readArticlesInUse returns those of the articles that have a match, or are taken down or erased.
func readArticlesInUse(ctx context.Context, conn *db.DB, articles []uint64) (map[uint64]bool, error) {
	return conn.KeysAmong(ctx, `
		SELECT article AS value
		FROM medya_data.matches
		WHERE article IN $1
		UNION ALL
		SELECT key
		FROM medya_data.withdrawn
		WHERE key IN $1`, articles)
}

// readKeptArticles returns those of the articles whose text has a copy among the matched.
func readKeptArticles(ctx context.Context, conn *db.DB, articles []uint64) (map[uint64]bool, error) {
	return conn.KeysAmong(ctx, "SELECT article AS value FROM medya_data.kept_text WHERE article IN ?", articles)
}

// readKeptLike returns the matched items that have one of the articles, or lately had one of the titles.
func readKeptLike(ctx context.Context, conn *db.DB, articles []uint64, titles []string) ([]coverage.Text, error) {
	if len(articles) == 0 {
		return nil, nil
	}
	return db.All[coverage.Text](ctx, conn, `
		SELECT *
		FROM (
			SELECT * FROM medya_data.kept_text WHERE article IN `+db.Keys(articles)+`
			UNION ALL
			SELECT * FROM medya_data.kept_text WHERE title IN `+db.Lines(titles)+` AND first_seen > now() - INTERVAL 7 DAY
		)
		ORDER BY version DESC
		LIMIT 1 BY feed_id, item_key`)
}

// FingerprintsPerBand bounds the prints that are read for one band.
const FingerprintsPerBand = story.PerBand

// readFingerprintsSharing returns the latest prints that have any of the bands, oldest first.
func readFingerprintsSharing(ctx context.Context, conn *db.DB, bands []uint64) ([]coverage.Fingerprint, error) {
	if len(bands) == 0 {
		return nil, nil
	}
	return db.All[coverage.Fingerprint](ctx, conn, `
		SELECT *
		FROM medya_data.prints
		WHERE article IN (
			SELECT arrayJoin(groupArraySorted($2)((-toUnixTimestamp64Milli(first_seen), article))).2
			FROM medya_data.prints
			ARRAY JOIN bands AS band
			WHERE band IN $1
			GROUP BY band
		)
		ORDER BY first_seen`, bands, FingerprintsPerBand)
}
