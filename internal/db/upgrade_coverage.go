package db

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// firstWithCoverage is the first schema in which decisions and events belong to a customer's article.
const firstWithCoverage = 12

// rowsAtOnce bounds the memory of each step of the upgrade.
const rowsAtOnce = 250_000

// upgradeToCoverage may be cut off and repeated, because it only adds rows. What they replace is dropped once the migration is on record.
func (d *DB) upgradeToCoverage(ctx context.Context) error {
	if err := d.reorderMatches(ctx); err != nil {
		return err
	}
	return d.convertToCoverage(ctx)
}

func (d *DB) matchesAreByWatch(ctx context.Context) (bool, error) {
	n, err := d.Count(ctx, "system.tables WHERE database = 'medya_data' AND name = 'matches' AND startsWith(sorting_key, 'watch_id')")
	return n > 0, err
}

// reorderMatches copies the mentions a month at a time, and then swaps the two tables in one step.
func (d *DB) reorderMatches(ctx context.Context) error {
	if isDone, err := d.matchesAreByWatch(ctx); err != nil || isDone {
		return err
	}
	kept, err := Value[uint32](ctx, d, "SELECT argMax(matched_seconds, version) AS value FROM medya_data.settings")
	if err != nil {
		return err
	}
	for _, table := range []string{"matches_by_watch", "decisions"} { // first, so that no part needs rewriting for it
		if err := d.Exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.%s MODIFY TTL toDateTime(first_seen) + %d", table, kept+1)); err != nil {
			return err
		}
	}
	months, err := Column[uint32](ctx, d, "SELECT DISTINCT toYYYYMM(first_seen) AS value FROM medya_data.matches ORDER BY value")
	if err != nil {
		return err
	}
	for i, month := range months {
		slog.Info("upgrading: sorting the mentions by watch", "month", i+1, "of", len(months))
		if err := d.copyMonth(ctx, month); err != nil {
			return err
		}
	}
	return d.execute(ctx, []string{
		"ALTER TABLE medya_data.mention_log MATERIALIZE INDEX by_gone, MATERIALIZE INDEX by_link",
		"EXCHANGE TABLES medya_data.matches AND medya_data.matches_by_watch",
	})
}

// copyMonth passes over a month that an earlier attempt has copied whole. A row that is copied twice replaces itself.
func (d *DB) copyMonth(ctx context.Context, month uint32) error {
	const columns = `watch_id, article, feed_id, item_key, link_key, source, title, link, words, published, first_seen, found_at, query_key,
		story, alertable, ended, revised, version, outlet, relayed, event`
	const ofMonth = " FINAL WHERE toYYYYMM(first_seen) = ?"
	stored, err := d.Count(ctx, "medya_data.matches"+ofMonth, month)
	if err != nil {
		return err
	}
	if copied, err := d.Count(ctx, "medya_data.matches_by_watch"+ofMonth, month); err != nil || copied >= stored {
		return err
	}
	ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"min_insert_block_size_rows": rowsAtOnce, "max_insert_threads": 1}))
	return d.Exec(ctx, "INSERT INTO medya_data.matches_by_watch ("+columns+") SELECT "+columns+" FROM medya_data.matches"+ofMonth, month)
}

// convertToCoverage is for what an older schema has stored, or an older backup has brought.
func (d *DB) convertToCoverage(ctx context.Context) error {
	for _, convert := range []func(context.Context) error{d.convertTriage, d.convertEventEdits, d.convertWatches} {
		if err := convert(ctx); err != nil {
			return err
		}
	}
	return nil
}

// convertTriage makes one decision of what was said of an article under each of its customer's watches, and keeps every tag and note.
// A version of 1 was a rule's. Who else made a decision was not recorded.
func (d *DB) convertTriage(ctx context.Context) error {
	rows, err := d.Count(ctx, "merge('medya_data', '^(triage|looked_at)$')")
	steps := (rows + rowsAtOnce - 1) / rowsAtOnce
	for step := 0; err == nil && step < steps; step++ {
		slog.Info("upgrading: joining the decisions about each article", "step", step+1, "of", steps)
		err = d.Exec(ctx, `
			INSERT INTO medya_data.decisions (customer_key, article, link_key, first_seen, tags, note, marked, looked_at, negative, positive, neutral,
				tags_by, note_by, marked_by, tone_by, version)
			SELECT * EXCEPT (author, latest), if(empty(all_tags), '', author), if(all_notes = '', '', author), if(is_marked, author, ''),
				if(empty(arrayConcat(bad, good, plain)), '', author), latest
			FROM (
				SELECT xxHash64(customer) AS owner, article, max(link_key), min(first_seen),
					arrayDistinct(arrayFlatten(arraySort(groupArray((version, tags))).2)) AS all_tags,
					arrayStringConcat(arrayDistinct(arraySort(groupArrayIf((version, note), note != '')).2), '\n') AS all_notes,
					max(marked) AS is_marked, max(is_read), groupArrayIf(watch_id, tone = 'negative') AS bad,
					groupArrayIf(watch_id, tone = 'positive') AS good, groupArrayIf(watch_id, tone = 'neutral') AS plain,
					if(max(version) = 1, 'rule', 'upgrade') AS author, greatest(max(version), 1) + max(is_read) AS latest
				FROM (
					SELECT watch_id, article, link_key, first_seen, tags, toString(tone) AS tone, note, marked, false AS is_read, version
					FROM medya_data.triage FINAL
					PREWHERE article % $1 = $2
					UNION ALL
					SELECT watch_id, article, 0, first_seen, [], '', '', false, true, 0
					FROM medya_data.looked_at
					WHERE article % $1 = $2
				) AS said
				JOIN (SELECT id, customer FROM medya_data.watches FINAL WHERE NOT removed) AS w ON w.id = said.watch_id
				GROUP BY owner, article
			)`, steps, step)
	}
	return err
}

type eventCorrection struct {
	CustomerKey uint64 `ch:"customer_key"`
	Merge       bool   `ch:"merge"`
	Key         uint64 `ch:"key"`
	Event       uint64 `ch:"event"`
	Former      uint64 `ch:"former"`
	Version     int64  `ch:"version"`
}

// convertEventEdits extends each watch's corrections to its customer. Their keys had the watch's ID mixed in, which only its mentions tell.
func (d *DB) convertEventEdits(ctx context.Context) error {
	if n, err := d.Count(ctx, "medya_data.event_edits"); err != nil || n == 0 {
		return err
	}
	corrections, err := All[eventCorrection](ctx, d, `
		WITH (SELECT (groupArray(key), groupArray(event)) FROM medya_data.event_edits FINAL WHERE NOT merge) AS moves
		SELECT DISTINCT xxHash64(customer) AS customer_key, merge, version,
			bitXor(customer_key, if(merge, bitAnd(bitXor(watch_id, e.key), 0xFFFFFFFFFFFF), bitXor(watch_id, e.key))) AS key,
			bitXor(customer_key, bitAnd(bitXor(watch_id, e.event), 0xFFFFFFFFFFFF)) AS event
		FROM (
			SELECT watch_id, edited.1 AS is_merge, edited.2 AS edited_key
			FROM medya_data.matches
			ARRAY JOIN [(false, bitXor(watch_id, article)),
				(true, transform(bitXor(watch_id, article), moves.1, moves.2, bitXor(watch_id, if(event = 0, story, event))))] AS edited
		) AS m
		JOIN (SELECT * FROM medya_data.event_edits FINAL) AS e ON e.merge = is_merge AND e.key = edited_key
		JOIN (SELECT id, customer FROM medya_data.watches FINAL WHERE NOT removed) AS w ON w.id = m.watch_id
		ORDER BY version, key`)
	if err != nil {
		return err
	}
	return Insert(ctx, d, "event_corrections", withoutChains(corrections)...)
}

// withoutChains joins the merges of several watches, which may lead into each other or in a circle.
func withoutChains(corrections []eventCorrection) []eventCorrection {
	into := map[uint64]uint64{}
	last := func(event uint64) uint64 {
		for into[event] != 0 {
			event = into[event]
		}
		return event
	}
	for i, c := range corrections {
		if from, to := last(c.Key), last(c.Event); c.Merge && from != to {
			into[from], corrections[i].Key = to, from
		} else if c.Merge {
			corrections[i].Key = 0
		}
	}
	for i, c := range corrections {
		if c.Merge {
			corrections[i].Event = last(c.Key)
		}
	}
	return slices.DeleteFunc(corrections, func(c eventCorrection) bool { return c.Key == 0 })
}

// convertWatches dates each watch by the earliest trace of it, and makes it internal if its customer has digests and all leave it out.
// A watch of schema 1 keeps its version, by which its look back knows it.
func (d *DB) convertWatches(ctx context.Context) error {
	return d.Exec(ctx, `
		INSERT INTO medya_data.watches (id, customer, name, query, followed_only, removed, look_back_asked, rematch, role, version, added, internal)
		SELECT id, w.customer, name, query, followed_only, removed, look_back_asked, rematch, role, version + (look_back_asked != 0),
			arrayMin(arrayFilter(trace -> trace > 0, [greatest(version, 1), first_found, logged])),
			notEmpty(layouts) AND arrayAll(layout -> has(layout.2, id) OR notEmpty(layout.1) AND NOT has(layout.1, id), layouts)
		FROM medya_data.watches AS w FINAL
		LEFT JOIN (SELECT watch_id, toUnixTimestamp64Micro(min(found_at)) AS first_found FROM medya_data.matches GROUP BY watch_id) AS m ON watch_id = id
		LEFT JOIN (
			SELECT subject, toUnixTimestamp64Micro(max(at)) AS logged
			FROM medya_data.changes
			WHERE action = 'watch add'
			GROUP BY subject
		) AS c ON subject = w.customer || '/' || name
		LEFT JOIN (
			SELECT customer, groupArray((sections, left_out)) AS layouts
			FROM medya_data.digests FINAL
			WHERE NOT removed
			GROUP BY customer
		) AS digests ON digests.customer = w.customer
		WHERE added = 0`)
}

// dropConverted takes the text that has been copied off the disk.
func (d *DB) dropConverted(ctx context.Context) error {
	left, err := Column[string](ctx, d, `
		SELECT if(name = 'matches_by_watch', 'DROP', 'TRUNCATE') || ' TABLE IF EXISTS medya_data.' || name || ' SYNC' AS value
		FROM system.tables
		WHERE database = 'medya_data' AND (name = 'matches_by_watch' OR name IN ('triage', 'looked_at', 'event_edits') AND total_rows > 0)`)
	if err != nil {
		return err
	}
	return d.execute(ctx, left)
}
