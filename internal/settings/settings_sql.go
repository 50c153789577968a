package settings

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"

	"medya/internal/db"
	"medya/internal/model"
)

type settingsRow struct {
	Timezone string `ch:"timezone"`
	// UnmatchedSeconds is Retention.Visible, which is what the views need.
	UnmatchedSeconds uint32    `ch:"unmatched_seconds"`
	MatchedSeconds   uint32    `ch:"matched_seconds"`
	PrunedUntil      time.Time `ch:"pruned_until"`
	Version          int64     `ch:"version"`
}

// readRow returns the zero row if no worker has run yet.
func readRow(ctx context.Context, conn *db.DB) (settingsRow, error) {
	row, err := db.One[settingsRow](ctx, conn, "SELECT * FROM medya_data.settings FINAL")
	if errors.Is(err, model.ErrNotFound) {
		return row, nil
	}
	return row, err
}

func (r settingsRow) settings() (Settings, error) {
	zone, err := time.LoadLocation(cmp.Or(r.Timezone, DefaultTimezone))
	if r.MatchedSeconds == 0 {
		return Settings{Retention: DefaultRetention, Zone: zone}, err
	}
	visible, matched := time.Duration(r.UnmatchedSeconds)*time.Second, time.Duration(r.MatchedSeconds)*time.Second
	// A margin of a tenth of the whole is a ninth of the rest.
	unmatched := min(visible+min(visible/9, time.Hour).Truncate(time.Second), matched)
	return Settings{Retention: Retention{Unmatched: unmatched, Matched: matched}, Zone: zone}, err
}

// Read returns the stored settings, or the defaults if there are none yet.
func Read(ctx context.Context, conn *db.DB) (Settings, error) {
	row, err := readRow(ctx, conn)
	if err != nil {
		return Settings{}, err
	}
	return row.settings()
}

// Configure puts the retention into the views and the tables' TTLs, for what is already stored too.
func Configure(ctx context.Context, conn *db.DB, r Retention, zone *time.Location) error {
	current, err := readRow(ctx, conn)
	if err != nil {
		return err
	}
	row := current
	row.Timezone, row.UnmatchedSeconds, row.MatchedSeconds = zone.String(), uint32(r.Visible().Seconds()), uint32(r.Matched.Seconds())
	if current.UnmatchedSeconds == row.UnmatchedSeconds && current.MatchedSeconds == row.MatchedSeconds {
		// The TTLs are set all the same, for tables that a restore made, but no part needs rewriting.
		ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"materialize_ttl_after_modify": 0}))
	} else if pruned := time.Now().Add(-time.Duration(current.UnmatchedSeconds) * time.Second); current.Version != 0 && pruned.After(row.PrunedUntil) {
		row.PrunedUntil = pruned
	}
	// A second more than the views, because a TTL has no fractions.
	for table, seconds := range map[string]uint32{
		"recent_text": row.UnmatchedSeconds, "outlines": row.UnmatchedSeconds,
		"kept_text": row.MatchedSeconds, "matches": row.MatchedSeconds, "mention_log": row.MatchedSeconds,
		"decisions": row.MatchedSeconds, "former_headlines": row.MatchedSeconds,
	} {
		if err := conn.Exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.%s MODIFY TTL toDateTime(first_seen) + %d", table, seconds+1)); err != nil {
			return fmt.Errorf("set the TTL of %s: %w", table, err)
		}
	}
	// A delivery is needed for a retraction for as long as its mention is kept.
	if err := conn.Exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.deliveries MODIFY TTL at + %d", max(row.MatchedSeconds, 400*24*3600))); err != nil {
		return fmt.Errorf("set the TTL of deliveries: %w", err)
	}
	if row == current {
		return nil
	}
	row.Version = db.NextVersion(current.Version)
	return db.Insert(ctx, conn, "settings", row)
}

// ReadZone returns the time zone in which periods are counted.
func ReadZone(ctx context.Context, conn *db.DB) (*time.Location, error) {
	settings, err := Read(ctx, conn)
	return settings.Zone, err
}

// readLossUnder counts what is held now and would not be under a retention. Hidden mentions count too.
func readLossUnder(ctx context.Context, conn *db.DB, r Retention) (Loss, error) {
	return db.OneAs[lossRow](ctx, conn, `SELECT
		assumeNotNull((SELECT count() FROM medya_data.held_matches WHERE first_seen <= now64() - $1)) AS mentions,
		assumeNotNull((SELECT count() FROM medya_data.live_text WHERE first_seen <= now64() - $1
			OR first_seen <= now64() - $2 AND article NOT IN (SELECT article FROM medya_data.held_matches))) AS items`,
		int64(r.Matched.Seconds()), int64(r.Visible().Seconds()))
}

// FromBackup reads the line that Dump wrote of the settings.
func FromBackup(line []byte) (Settings, error) {
	var dumped struct {
		Timezone  string `json:"timezone"`
		Unmatched uint32 `json:"unmatched_seconds"`
		Matched   uint32 `json:"matched_seconds"`
	}
	if len(line) > 0 {
		if err := json.Unmarshal(line, &dumped); err != nil {
			return Settings{}, err
		}
	}
	return settingsRow{Timezone: dumped.Timezone, UnmatchedSeconds: dumped.Unmatched, MatchedSeconds: dumped.Matched}.settings()
}

type lossRow struct {
	Mentions uint64 `ch:"mentions"`
	Items    uint64 `ch:"items"`
}

func (row lossRow) Convert() Loss { return Loss(row) }
