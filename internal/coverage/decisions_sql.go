package coverage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
)

// decided is what is stored of some articles. Both maps go by the owner's key mixed with the article's number.
type decided struct {
	decisions map[uint64]Decision
	// hidden has only what is hidden now.
	hidden map[uint64]Hiding
}

// readDecided returns what the query's customers have said of some articles.
func (q Query) readDecided(ctx context.Context, articles []uint64) (d decided, err error) {
	d = decided{map[uint64]Decision{}, map[uint64]Hiding{}}
	for some := range slices.Chunk(articles, 100_000) {
		isAmong := " AND article IN " + db.Keys(some)
		err = errors.Join(err,
			q.During(time.Time{}, time.Time{}).eachDecision(ctx, "article IN "+db.Keys(some), func(row Decision) { d.decisions[row.key()] = row }),
			db.Each(ctx, q.db, func(row Hiding) error { d.hidden[row.Owner^row.Article] = row; return nil },
				"SELECT * FROM medya_data.hidden FINAL WHERE hidden AND watch_id IN "+db.Keys(append(customer.IDsOf(q.labels), q.customerKeys...))+isAmong))
	}
	return d, err
}

// eachDecision visits all versions of some of the query's customers' decisions, the oldest first.
func (q Query) eachDecision(ctx context.Context, condition string, visit func(Decision)) error {
	return db.Each(ctx, q.db, func(d Decision) error { visit(d); return nil },
		"SELECT * FROM medya_data.decisions PREWHERE "+allOf(q.SQL().ofDecisions(condition))+" ORDER BY version")
}

// of gives an article's decision, or an empty one.
func (d decided) of(customerKey uint64, m chosenRow) Decision {
	if stored, found := d.decisions[customerKey^m.Article]; found {
		stored.LinkKey = cmp.Or(stored.LinkKey, m.LinkKey) // one from an older schema may lack it, and takedowns go by it
		return stored
	}
	return Decision{CustomerKey: customerKey, Article: m.Article, LinkKey: m.LinkKey, FirstSeen: m.FirstSeen}
}

func (d decided) isHidden(owner, article uint64) bool { return d.hidden[owner^article].Hidden }

// hasDecisionsSince is a cheap test of whether any of the customers has decided anything of an article that was first seen since a time.
func hasDecisionsSince(ctx context.Context, conn *db.DB, customerKeys []uint64, since time.Time) (bool, error) {
	found, err := db.Column[uint8](ctx, conn,
		"SELECT 1 AS value FROM medya_data.decisions WHERE customer_key IN "+db.Keys(customerKeys)+" AND first_seen >= "+db.Moment(since)+" LIMIT 1")
	return len(found) > 0, err
}

// ReadMarked returns those of some articles that any of the customers has marked, by the customer's key mixed with the article's number.
func ReadMarked(ctx context.Context, conn *db.DB, customerKeys, articles []uint64) (map[uint64]bool, error) {
	if len(articles) == 0 {
		return nil, nil
	}
	return conn.KeySet(ctx, `
		SELECT `+decidedKey+` AS value
		FROM medya_data.decisions FINAL
		PREWHERE customer_key IN `+db.Keys(customerKeys)+" AND article IN "+db.Keys(articles)+`
		WHERE marked`)
}

// nextStamp is a version for hidings that outranks all that are stored.
func nextStamp(ctx context.Context, conn *db.DB) (int64, error) {
	latest, err := db.Value[int64](ctx, conn, "SELECT max(version) AS value FROM medya_data.hidden")
	return db.NextVersion(latest), err
}

// readHiddenWith returns what one edit has hidden of the query's customers, and is hidden still.
func (q Query) readHiddenWith(ctx context.Context, stamp int64) ([]Hiding, error) {
	return db.All[Hiding](ctx, q.db, `
		SELECT *
		FROM medya_data.hidden FINAL
		WHERE hidden AND version = ? AND version != ? AND watch_id IN `+db.Keys(append(customer.IDsOf(q.watches), q.customerKeys...)), stamp, firstVersion)
}

// forgetDecisions deletes all that a customer has decided, uploaded and had published.
func forgetDecisions(ctx context.Context, conn *db.DB, customerKey uint64) error {
	const keyOfID = "xxHash64(customer)"
	for table, column := range map[string]string{
		"decisions": "customer_key", "hidden": "watch_id", "event_corrections": "customer_key",
		"imports": keyOfID, "report_profiles": keyOfID, "report_summaries": keyOfID, "published_reports": keyOfID, "published_articles": keyOfID,
		"dossiers": keyOfID,
	} {
		if n, err := conn.Count(ctx, "medya_data."+table+" WHERE "+column+" = ?", customerKey); err != nil {
			return err
		} else if n == 0 {
			continue
		}
		if err := conn.DeleteWhere(ctx, table, column+" = ?", customerKey); err != nil {
			return err
		}
	}
	return nil
}
