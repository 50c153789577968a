package coverage

import (
	"context"
	"slices"

	"medya/internal/customer"
	"medya/internal/db"
)

// CarryDecisions adds what a watch's former customer has decided of its articles to what its next one has. It may be repeated.
func CarryDecisions(ctx context.Context, conn *db.DB, watchID uint64, formerID, nextID string) error {
	const ofWatch = " AND article IN (SELECT article FROM medya_data.matches WHERE watch_id = $1)"
	former, next := customer.Key(formerID), customer.Key(nextID)
	if err := conn.Exec(ctx, `
		INSERT INTO medya_data.hidden (watch_id, article, hidden, who, version)
		SELECT $1, article, true, who, toUnixTimestamp64Micro(now64(6))
		FROM medya_data.hidden AS h FINAL
		WHERE h.watch_id = $2 AND h.hidden`+ofWatch, watchID, former); err != nil {
		return err
	}
	tone := func(column string) string {
		return "arrayConcat(arrayFilter(id -> id != $1, n." + column + "), arrayFilter(id -> id = $1, f." + column + "))"
	}
	if err := conn.Exec(ctx, `
		INSERT INTO medya_data.decisions (customer_key, article, link_key, first_seen, tags, note, marked, looked_at, negative, positive, neutral,
			tags_by, note_by, marked_by, tone_by, version)
		SELECT toUInt64($3), f.article, f.link_key, if(n.version = 0, f.first_seen, n.first_seen), arrayDistinct(arrayConcat(n.tags, f.tags)),
			multiIf(position(f.note, n.note) > 0, f.note, position(n.note, f.note) > 0, n.note, n.note || char(10) || f.note),
			n.marked OR f.marked, n.looked_at OR f.looked_at, `+tone("negative")+", "+tone("positive")+", "+tone("neutral")+`,
			if(f.tags_by = '', n.tags_by, f.tags_by), if(f.note_by = '', n.note_by, f.note_by), if(f.marked_by = '', n.marked_by, f.marked_by),
			if(f.tone_by = '', n.tone_by, f.tone_by), greatest(n.version, f.version) + 1
		FROM (SELECT * FROM medya_data.decisions FINAL WHERE customer_key = $2`+ofWatch+`) AS f
		LEFT JOIN (SELECT * FROM medya_data.decisions FINAL WHERE customer_key = $3`+ofWatch+`) AS n ON n.article = f.article`, watchID, former, next); err != nil {
		return err
	}
	return carryCorrections(ctx, conn, watchID, former, next)
}

// carryCorrections leaves out those that touch an event which the next customer has corrected itself.
func carryCorrections(ctx context.Context, conn *db.DB, watchID, former, next uint64) error {
	stored, err := readCorrections(ctx, conn)
	if err != nil || !slices.ContainsFunc(stored, func(c correction) bool { return c.CustomerKey == former }) {
		return err
	}
	ofWatch, err := conn.KeySet(ctx, `
		SELECT bitXor(toUInt64($2), arrayJoin([article, bitAnd(if(event = 0, story, event), $3)])) AS value
		FROM medya_data.matches
		WHERE watch_id = $1`, watchID, former, uint64(eventBits))
	if err != nil {
		return err
	}
	var carried []correction
	for _, isMerge := range []bool{false, true} { // an article that was taken out may have been merged since
		for _, c := range stored {
			if c.CustomerKey != former || c.Merge != isMerge || !ofWatch[c.Key] {
				continue
			}
			ofWatch[c.Event] = true
			c = correction{CustomerKey: next, Merge: c.Merge, Key: c.Key ^ former ^ next, Event: c.Event ^ former ^ next}
			if !slices.ContainsFunc(stored, func(own correction) bool { return own.Key == c.Key || own.Key == c.Event || own.Event == c.Key }) {
				carried = append(carried, c)
			}
		}
	}
	_, err = saveCorrections(ctx, conn, carried)
	return err
}
