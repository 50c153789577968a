package coverage

import (
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
)

// ReadErasureOfLink covers a link on every site, under any of its addresses, whether or not it has been met yet.
func ReadErasureOfLink(ctx context.Context, conn *db.DB, link string) (Erasure, error) {
	keys := address.LinkKeys(link)
	const ofRecord = "link_key IN $1 OR arrayExists(alias -> alias IN $1, aliases)"
	return widenErasure(ctx, conn, Erasure{Keys: keys}, "link_key IN $1 OR article IN (SELECT article FROM medya_data.seen WHERE "+ofRecord+")", ofRecord, keys)
}

// ReadErasureOfSite covers every item met before a time from a domain's feeds, or that links to the domain.
func ReadErasureOfSite(ctx context.Context, conn *db.DB, domain string, before time.Time) (Erasure, error) {
	const wasMet = " AND first_seen < fromUnixTimestamp64Milli($2)"
	return widenErasure(ctx, conn, Erasure{}, "(endsWith('.' || source, $1) OR endsWith('.' || domain(link), $1))"+wasMet,
		"feed_id IN (SELECT id FROM medya_data.feed_settings WHERE endsWith('.' || source, $1))"+wasMet, "."+domain, before.UnixMilli())
}

// widenErasure also takes in items whose text has expired, because an update would bring it back.
func widenErasure(ctx context.Context, conn *db.DB, e Erasure, ofText, ofRecord string, args ...any) (Erasure, error) {
	if err := db.Each(ctx, conn, func(text Text) error { e.Add(text); return nil }, "SELECT * FROM medya_data.live_text WHERE "+ofText, args...); err != nil {
		return e, err
	}
	expired, err := db.Column[uint64](ctx, conn, "SELECT DISTINCT article AS value FROM medya_data.seen WHERE "+ofRecord, args...)
	e.Keys = append(e.Keys, expired...)
	return e, err
}

// SaveErasedKeys hides the articles at once. The next sweep deletes their text.
func SaveErasedKeys(ctx context.Context, conn *db.DB, keys []uint64) error {
	type row struct {
		Key uint64    `ch:"key"`
		At  time.Time `ch:"at"`
	}
	rows := make([]row, len(keys))
	for i, key := range keys {
		rows[i] = row{key, time.Now()}
	}
	return db.Insert(ctx, conn, "erasures", rows...)
}

// ReadStandingErasures lists those that have not been lifted, oldest first.
func ReadStandingErasures(ctx context.Context, conn *db.DB) ([]StandingErasure, error) {
	return db.AllAs[standingRow](ctx, conn, "SELECT * FROM medya_data.standing_erasures FINAL WHERE NOT lifted ORDER BY added_at")
}

// SaveStandingErasure stores a new or a lifted one.
func SaveStandingErasure(ctx context.Context, conn *db.DB, e StandingErasure) error {
	e.Version = db.NextVersion(e.Version)
	return db.InsertAs(ctx, conn, "standing_erasures", newStandingRow, e)
}

// readTextsWithoutItem returns the headlines that were typed or uploaded, and those that only a published report still has.
// withFormer adds those that publishers have since edited, which only a query needs.
func readTextsWithoutItem(ctx context.Context, conn *db.DB, withFormer bool) ([]Text, error) {
	return db.All[Text](ctx, conn, `
		SELECT article, link_key, source, outlet, title, link, published, first_seen
		FROM medya_data.held_matches
		WHERE feed_id = 0
		LIMIT 1 BY article
		UNION ALL
		SELECT article, link_key, toLowCardinality(source), toLowCardinality(outlet), title, link, NULL, first_seen
		FROM medya_data.published_articles
		WHERE NOT (`+WithdrawnCondition+`) AND (article, title) NOT IN (
			SELECT article, title FROM medya_data.held_matches WHERE article IN (SELECT article FROM medya_data.published_articles))
		LIMIT 1 BY article, title
		UNION ALL
		SELECT article, link_key, toLowCardinality(source), toLowCardinality(outlet), title, '', NULL, first_seen
		FROM medya_data.revisions
		WHERE ? AND kind = 'edited' AND NOT (`+GoneRevision+`)
		LIMIT 1 BY article, title`, withFormer)
}

// SaveErasureRecord stores a new or a further advanced one.
func SaveErasureRecord(ctx context.Context, conn *db.DB, r *ErasureRecord) error {
	r.Version = db.NextVersion(r.Version)
	return db.InsertAs(ctx, conn, "erasure_records", newErasureRow, *r)
}

// readErasureRecords lists them without their keys, the latest first.
func readErasureRecords(ctx context.Context, conn *db.DB) ([]ErasureRecord, error) {
	return db.AllAs[erasureRow](ctx, conn, "SELECT * EXCEPT keys FROM medya_data.erasure_records FINAL ORDER BY at DESC")
}

// readErasureRecord finds one, with its keys.
func readErasureRecord(ctx context.Context, conn *db.DB, id model.SenderID) (ErasureRecord, error) {
	return db.OneAs[erasureRow](ctx, conn, "SELECT * FROM medya_data.erasure_records FINAL WHERE id = ?", uint64(id))
}

// HasUnfinishedEdits reports whether an erasure or a rule is pending.
func HasUnfinishedEdits(ctx context.Context, conn *db.DB) (bool, error) {
	n, err := conn.Count(ctx, `(
		SELECT 1
		FROM medya_data.erasure_records FINAL
		WHERE pending
		UNION ALL
		SELECT 1
		FROM medya_data.rules FINAL
		WHERE pending AND NOT removed)`)
	return n > 0, err
}
