package store

import (
	"cmp"
	"context"
	"time"

	"medya/internal/model"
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
func (s *Store) SaveTakedowns(ctx context.Context, takedowns []Takedown) error {
	return insert(ctx, s, "takedowns", takedowns...)
}

// Withdrawn returns those of the articles and link keys that are taken down or erased.
func (s *Store) Withdrawn(ctx context.Context, keys []uint64) (map[uint64]bool, error) {
	return s.among(ctx, "SELECT key AS value FROM medya_data.withdrawn WHERE key IN ?", keys)
}

// ReviseTakedowns gives all that an item's earlier takedown has reached the time of its new one, or lifts it with that.
func (s *Store) ReviseTakedowns(ctx context.Context, revised []Takedown) error {
	if len(revised) == 0 {
		return nil
	}
	ofItem, items := map[[2]uint64]Takedown{}, []uint64{}
	for _, t := range revised {
		ofItem[[2]uint64{t.FeedID, t.ItemKey}], items = t, append(items, t.ItemKey)
	}
	var reached []Takedown
	err := each(ctx, s, func(earlier Takedown) error {
		if t, found := ofItem[[2]uint64{earlier.FeedID, earlier.ItemKey}]; found && t.Version > earlier.Version {
			t.Article = earlier.Article
			reached = append(reached, t)
		}
		return nil
	}, "SELECT * FROM medya_data.takedowns FINAL WHERE item_key IN ?", items)
	return cmp.Or(err, s.SaveTakedowns(ctx, reached))
}

const takedownsInForce = "medya_data.takedowns FINAL WHERE NOT lifted AND at <= now64()"

// TakedownsInForce returns those of some articles.
func (s *Store) TakedownsInForce(ctx context.Context, articles []uint64) ([]Takedown, error) {
	return all[Takedown](ctx, s, "SELECT * FROM "+takedownsInForce+" AND article IN ?", articles)
}

// textOnDisk has what the views hide too.
const textOnDisk = "(SELECT * FROM medya_data.recent_text UNION ALL SELECT * FROM medya_data.kept_text)"

// TakenDownTexts returns what the sweep has yet to delete of the items that publishers have taken down.
func (s *Store) TakenDownTexts(ctx context.Context) ([]model.Text, error) {
	return all[model.Text](ctx, s, "SELECT * FROM "+textOnDisk+" WHERE NOT relayed AND article IN (SELECT article FROM "+takedownsInForce+")")
}

// StoredHeadlines returns every version that is on the disk of some of the feeds' items, without its summary.
func (s *Store) StoredHeadlines(ctx context.Context, feedIDs, itemKeys []uint64) ([]model.Text, error) {
	return all[model.Text](ctx, s, "SELECT DISTINCT feed_id, item_key, outlet, title, published, first_seen FROM "+textOnDisk+
		" WHERE feed_id IN ? AND item_key IN ?", feedIDs, itemKeys)
}

// FormerHeadline is the hash of a headline that an article has had.
type FormerHeadline struct {
	Article   uint64    `ch:"article"`
	Key       uint64    `ch:"key"`
	FirstSeen time.Time `ch:"first_seen"`
}

// SaveFormerHeadlines keeps them as long as a mention is kept.
func (s *Store) SaveFormerHeadlines(ctx context.Context, headlines []FormerHeadline) error {
	return insert(ctx, s, "former_headlines", headlines...)
}

// FormerHeadlines returns those of some articles.
func (s *Store) FormerHeadlines(ctx context.Context, articles []uint64) ([]FormerHeadline, error) {
	return all[FormerHeadline](ctx, s, "SELECT * FROM medya_data.former_headlines WHERE article IN ?", articles)
}

// EachRelayed visits what aggregators credit to some outlets, given as they count after merges.
func (s *Store) EachRelayed(ctx context.Context, outlets []string, visit func(model.Text) error) error {
	return each(ctx, s, visit, "SELECT * FROM "+textOnDisk+" WHERE relayed AND "+mergedOutlet+" IN ? ORDER BY version DESC LIMIT 1 BY feed_id, item_key", outlets)
}
