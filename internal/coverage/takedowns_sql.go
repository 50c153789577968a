package coverage

import (
	"cmp"
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/source"
)

// Takedown is a publisher's expiry of an article, or the lifting of one.
type Takedown struct {
	Article uint64    `ch:"article"`
	FeedID  uint64    `ch:"feed_id"`
	ItemKey uint64    `ch:"item_key"`
	At      time.Time `ch:"at"`
	Lifted  bool      `ch:"lifted"`
	Version int64     `ch:"version"`
}

// SaveTakedowns stores takedowns, which the views obey at once.
func SaveTakedowns(ctx context.Context, conn *db.DB, takedowns []Takedown) error {
	return db.Insert(ctx, conn, "takedowns", takedowns...)
}

// ReadWithdrawn returns those of the articles and link keys that are taken down or erased.
func ReadWithdrawn(ctx context.Context, conn *db.DB, keys []uint64) (map[uint64]bool, error) {
	return conn.KeysAmong(ctx, "SELECT key AS value FROM medya_data.withdrawn WHERE key IN ?", keys)
}

// ReviseTakedowns gives all that an item's earlier takedown has reached the time of its new one, or lifts it with that.
func ReviseTakedowns(ctx context.Context, conn *db.DB, revised []Takedown) error {
	if len(revised) == 0 {
		return nil
	}
	ofItem, items := map[[2]uint64]Takedown{}, []uint64{}
	for _, t := range revised {
		ofItem[[2]uint64{t.FeedID, t.ItemKey}], items = t, append(items, t.ItemKey)
	}
	var reached []Takedown
	err := db.Each(ctx, conn, func(earlier Takedown) error {
		if t, found := ofItem[[2]uint64{earlier.FeedID, earlier.ItemKey}]; found && t.Version > earlier.Version {
			t.Article = earlier.Article
			reached = append(reached, t)
		}
		return nil
	}, "SELECT * FROM medya_data.takedowns FINAL WHERE item_key IN ?", items)
	return cmp.Or(err, SaveTakedowns(ctx, conn, reached))
}

const takedownsInForce = "medya_data.takedowns FINAL WHERE NOT lifted AND at <= now64()"

// readTakedownsInForce returns those of some articles.
func readTakedownsInForce(ctx context.Context, conn *db.DB, articles []uint64) ([]Takedown, error) {
	return db.All[Takedown](ctx, conn, "SELECT * FROM "+takedownsInForce+" AND article IN ?", articles)
}

// textOnDisk has what the views hide too.
const textOnDisk = "(SELECT * FROM medya_data.recent_text UNION ALL SELECT * FROM medya_data.kept_text)"

// readTakenDownTexts returns what the sweep has yet to delete of the items that publishers have taken down.
func readTakenDownTexts(ctx context.Context, conn *db.DB) ([]Text, error) {
	return db.All[Text](ctx, conn, "SELECT * FROM "+textOnDisk+" WHERE NOT relayed AND article IN (SELECT article FROM "+takedownsInForce+")")
}

// ReadStoredHeadlines returns every version that is on the disk of some of the feeds' items, without its summary.
func ReadStoredHeadlines(ctx context.Context, conn *db.DB, feedIDs, itemKeys []uint64) ([]Text, error) {
	return db.All[Text](ctx, conn, `
		SELECT DISTINCT feed_id, item_key, outlet, title, published, first_seen
		FROM `+textOnDisk+`
		WHERE feed_id IN ? AND item_key IN ?`, feedIDs, itemKeys)
}

// FormerHeadline is the hash of a headline that an article has had.
type FormerHeadline struct {
	Article   uint64    `ch:"article"`
	Key       uint64    `ch:"key"`
	FirstSeen time.Time `ch:"first_seen"`
}

// SaveFormerHeadlines keeps them as long as a mention is kept.
func SaveFormerHeadlines(ctx context.Context, conn *db.DB, headlines []FormerHeadline) error {
	return db.Insert(ctx, conn, "former_headlines", headlines...)
}

// readFormerHeadlines returns those of some articles.
func readFormerHeadlines(ctx context.Context, conn *db.DB, articles []uint64) ([]FormerHeadline, error) {
	return db.All[FormerHeadline](ctx, conn, "SELECT * FROM medya_data.former_headlines WHERE article IN ?", articles)
}

// eachRelayed visits what aggregators credit to some outlets, given by their domains after merges.
func eachRelayed(ctx context.Context, conn *db.DB, outlets []string, visit func(Text) error) error {
	return db.Each(ctx, conn, visit, `
		SELECT *
		FROM `+textOnDisk+`
		WHERE relayed AND `+source.MergedOutlet+` IN ?
		ORDER BY version DESC
		LIMIT 1 BY feed_id, item_key`, outlets)
}

// LatelyWithdrawn gives what was taken down or erased from found_since on, which the query around it defines.
const LatelyWithdrawn = `
	SELECT article
	FROM medya_data.takedowns FINAL
	WHERE NOT lifted AND at <= now64() AND greatest(at, fromUnixTimestamp64Micro(version)) >= found_since
	UNION ALL
	SELECT key
	FROM medya_data.erasures
	WHERE at >= found_since`
