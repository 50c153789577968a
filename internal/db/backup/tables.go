package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/deliver/alert"
	"medya/internal/match"
)

// Tables lists what a backup holds, in the order in which it is restored: prohibitions first, and
// last the feeds, whose arrival sets workers going. Unmatched text, sessions and links for passwords are left out.
var Tables = []string{
	"settings", "erasures", "standing_erasures", "site_rules", "changes", "outlets", "outlet_names", "signing_keys", "press_addresses",
	"customers", "follows", "look_backs", "watches", "hidden", "watch_feeds",
	"users", "tokens", "token_uses", "event_edits", "outlines", "escalations", "mention_log", "rules", "triage", "looked_at",
	"event_corrections", "decisions", "imports", "report_profiles", "report_summaries", "published_articles", "published_reports",
	"dossier_articles", "dossier_notes", "dossiers", "revisions", "outgoing",
	"matches", "kept_text", "prints", "seen", "takedowns", "deliveries", "sender_status", "alerts", "digests",
	"switched_off", "digest_progress", "digest_drafts", "addressees", "agency", "sent_articles", "erasure_records", "former_headlines",
	"polls", "subscriptions", "leases", "lanes", "discoveries", "home_pages", "feed_status", "feed_addresses", "feed_settings",
}

// addedIn names the schema that first had a table, for those that came after the first.
var addedIn = map[string]int{
	"look_backs": 2, "outlets": 4, "outlet_names": 4, "event_edits": 5, "outlines": 5, "escalations": 5,
	"users": 6, "tokens": 6, "token_uses": 6, "mention_log": 6, "standing_erasures": 7, "rules": 7, "triage": 7, "looked_at": 7,
	"switched_off": 9, "digest_progress": 9, "digest_drafts": 9, "addressees": 9, "agency": 9, "sent_articles": 11, "erasure_records": 11, "former_headlines": 11,
	"event_corrections": 12, "decisions": 12, "signing_keys": 13, "press_addresses": 13,
	"imports": 14, "report_profiles": 14, "report_summaries": 14, "published_articles": 14, "published_reports": 14,
	"dossier_articles": 15, "dossier_notes": 15, "dossiers": 15, "revisions": 15, "outgoing": 16,
}

// replacedIn names the first schema that no longer had a table.
var replacedIn = map[string]int{"event_edits": 12, "triage": 12, "looked_at": 12}

// tablesOf lists the tables in a backup of a schema.
func tablesOf(schema int) []string {
	return slices.DeleteFunc(slices.Clone(Tables), func(table string) bool {
		return addedIn[table] > schema || replacedIn[table] != 0 && replacedIn[table] <= schema
	})
}

// dump writes a table's rows as JSON, one a line, leaving out the text that is waiting to be swept.
func dump(ctx context.Context, conn *db.DB, table string, w io.Writer) (rows int, err error) {
	from := "medya_data." + table + " FINAL"
	switch table {
	case "matches": // `dated` is left to its default where that gives the same
		from = "(SELECT * REPLACE (nullIf(dated, ifNull(published, first_seen)) AS dated) FROM medya_data.held_matches)"
	case "triage", "decisions", "published_articles":
		from += " WHERE NOT (" + coverage.WithdrawnCondition + ")"
	case "revisions":
		from += " WHERE NOT (" + coverage.GoneRevision + ")"
	case "kept_text":
		from += " WHERE article IN (SELECT article FROM medya_data.held_matches) AND NOT (" + coverage.WithdrawnCondition + ")"
	case "outlines": // in order, because a worker may read them while they are restored
		from += " WHERE article IN (SELECT article FROM medya_data.held_matches) ORDER BY sequence"
	}
	type row struct {
		Line string `ch:"line"`
	}
	err = db.Each(ctx, conn, func(r row) error {
		rows++
		_, err := io.WriteString(w, r.Line)
		return err
	}, "SELECT formatRow('JSONEachRow', *) AS line FROM (SELECT * FROM "+from+")")
	return rows, err
}

// loadLines stores lines that Dump wrote. Loading them twice stores them once.
func loadLines(ctx context.Context, conn *db.DB, table string, lines []byte) error {
	if !slices.Contains(Tables, table) {
		return fmt.Errorf("a backup has no table %q", table)
	} else if len(bytes.TrimSpace(lines)) == 0 {
		return nil
	}
	if err := conn.Exec(ctx, "INSERT INTO medya_data."+table+" FORMAT JSONEachRow\n"+string(lines)); err != nil {
		return fmt.Errorf("restore %s: %w", table, err)
	}
	return nil
}

// finishRestore puts the lately matched items back among the recent ones, where the views look for them,
// and makes the alerts look at the restored mentions too.
func finishRestore(ctx context.Context, conn *db.DB, schema int, made time.Time) error {
	err := conn.Exec(ctx, `
		INSERT INTO medya_data.recent_text
		SELECT *
		FROM medya_data.kept_text
		WHERE first_seen > (SELECT unmatched FROM medya_data.horizon)`)
	if err != nil {
		return err
	}
	return errors.Join(conn.UpgradeRestored(ctx, schema, made), alert.RewindCursor(ctx, conn),
		match.SetEventCursor(ctx, conn, coverage.CursorStart), coverage.LogRestored(ctx, conn))
}

// isInUse reports whether there is a feed or a watch, even a removed one.
func isInUse(ctx context.Context, conn *db.DB) (bool, error) {
	n, err := conn.Count(ctx, "(SELECT 1 FROM medya_data.feed_settings UNION ALL SELECT 1 FROM medya_data.watches)")
	return n > 0, err
}
