package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"medya/schema"
)

// BackupTables lists what a backup holds, in the order in which it is restored: prohibitions first, and
// last the feeds, whose arrival sets workers going. Unmatched text is left out.
var BackupTables = []string{
	"settings", "erasures", "site_rules", "changes", "customers", "follows", "watches", "hidden", "watch_feeds",
	"matches", "kept_text", "prints", "seen", "takedowns", "deliveries", "sender_status", "alerts", "digests",
	"polls", "subscriptions", "leases", "lanes", "discoveries", "home_pages", "feed_status", "feed_addresses", "feed_settings",
}

// SchemaVersion is the number of this program's last migration.
func SchemaVersion() (int, error) {
	migrations, err := schema.Migrations()
	return len(migrations), err
}

// Dump writes a table's rows as JSON, one a line, leaving out the text that is waiting to be swept.
func (s *Store) Dump(ctx context.Context, table string, w io.Writer) (rows int, err error) {
	from := "medya_data." + table + " FINAL"
	switch table {
	case "matches":
		from = "medya_data.held_matches"
	case "kept_text":
		from += " WHERE article IN (SELECT article FROM medya_data.held_matches) AND NOT (" + isWithdrawn + ")"
	}
	type row struct {
		Line string `ch:"line"`
	}
	err = each(ctx, s, func(r row) error {
		rows++
		_, err := io.WriteString(w, r.Line)
		return err
	}, "SELECT formatRow('JSONEachRow', *) AS line FROM (SELECT * FROM "+from+")")
	return rows, err
}

// Load stores lines that Dump wrote. Loading them twice stores them once.
func (s *Store) Load(ctx context.Context, table string, lines []byte) error {
	if !slices.Contains(BackupTables, table) {
		return fmt.Errorf("a backup has no table %q", table)
	} else if len(bytes.TrimSpace(lines)) == 0 {
		return nil
	}
	if err := s.conn.Exec(ctx, "INSERT INTO medya_data."+table+" FORMAT JSONEachRow\n"+string(lines)); err != nil {
		return fmt.Errorf("restore %s: %w", table, err)
	}
	return nil
}

// FinishRestore puts the lately matched items back among the recent ones, where the views look for them.
func (s *Store) FinishRestore(ctx context.Context) error {
	return s.conn.Exec(ctx, `INSERT INTO medya_data.recent_text SELECT * FROM medya_data.kept_text
		WHERE first_seen > (SELECT unmatched FROM medya_data.horizon)`)
}

// InUse reports whether there is a feed or a watch, even a removed one.
func (s *Store) InUse(ctx context.Context) (bool, error) {
	n, err := s.count(ctx, "(SELECT 1 FROM medya_data.feed_settings UNION ALL SELECT 1 FROM medya_data.watches)")
	return n > 0, err
}

// KeepsMatchedFor is the workers' --keep-matched, or 0 if no worker has run yet.
func (s *Store) KeepsMatchedFor(ctx context.Context) (time.Duration, error) {
	row, err := one[settingsRow](ctx, s, "SELECT * FROM medya_data.settings FINAL")
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return time.Duration(row.MatchedSeconds) * time.Second, err
}
