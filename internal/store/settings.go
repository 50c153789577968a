package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"medya/internal/model"

	"github.com/ClickHouse/clickhouse-go/v2"
)

type settingsRow struct {
	Timezone string `ch:"timezone"`
	// UnmatchedSeconds is Retention.Visible, which is what the views need.
	UnmatchedSeconds uint32    `ch:"unmatched_seconds"`
	MatchedSeconds   uint32    `ch:"matched_seconds"`
	PrunedUntil      time.Time `ch:"pruned_until"`
	Version          int64     `ch:"version"`
}

// settingsRow returns the zero row if no worker has run yet.
func (s *Store) settingsRow(ctx context.Context) (settingsRow, error) {
	row, err := one[settingsRow](ctx, s, "SELECT * FROM medya_data.settings FINAL")
	if errors.Is(err, model.ErrNotFound) {
		return row, nil
	}
	return row, err
}

func (r settingsRow) settings() (model.Settings, error) {
	zone, err := time.LoadLocation(cmp.Or(r.Timezone, model.DefaultTimezone))
	if r.MatchedSeconds == 0 {
		return model.Settings{Retention: model.DefaultRetention, Zone: zone}, err
	}
	visible, matched := time.Duration(r.UnmatchedSeconds)*time.Second, time.Duration(r.MatchedSeconds)*time.Second
	// A margin of a tenth of the whole is a ninth of the rest.
	unmatched := min(visible+min(visible/9, time.Hour).Truncate(time.Second), matched)
	return model.Settings{Retention: model.Retention{Unmatched: unmatched, Matched: matched}, Zone: zone}, err
}

// Settings returns the stored settings, or the defaults if there are none yet.
func (s *Store) Settings(ctx context.Context) (model.Settings, error) {
	row, err := s.settingsRow(ctx)
	if err != nil {
		return model.Settings{}, err
	}
	return row.settings()
}

// Configure puts the retention into the views and the tables' TTLs, for what is already stored too.
func (s *Store) Configure(ctx context.Context, r model.Retention, zone *time.Location) error {
	current, err := s.settingsRow(ctx)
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
		"triage": row.MatchedSeconds, "looked_at": row.MatchedSeconds, "former_headlines": row.MatchedSeconds,
	} {
		if err := s.exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.%s MODIFY TTL toDateTime(first_seen) + %d", table, seconds+1)); err != nil {
			return fmt.Errorf("set the TTL of %s: %w", table, err)
		}
	}
	// A delivery is needed for a retraction for as long as its mention is kept.
	if err := s.exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.deliveries MODIFY TTL at + %d", max(row.MatchedSeconds, 400*24*3600))); err != nil {
		return fmt.Errorf("set the TTL of deliveries: %w", err)
	}
	if row == current {
		return nil
	}
	row.Version = nextVersion(current.Version)
	return insert(ctx, s, "settings", row)
}

// Zone returns the time zone in which periods are counted.
func (s *Store) Zone(ctx context.Context) (*time.Location, error) {
	settings, err := s.Settings(ctx)
	return settings.Zone, err
}

// LossUnder counts what is held now and would not be under a retention. Hidden mentions count too.
func (s *Store) LossUnder(ctx context.Context, r model.Retention) (model.Loss, error) {
	return one[model.Loss](ctx, s, `SELECT
		assumeNotNull((SELECT count() FROM medya_data.held_matches WHERE first_seen <= now64() - $1)) AS mentions,
		assumeNotNull((SELECT count() FROM medya_data.live_text WHERE first_seen <= now64() - $1
			OR first_seen <= now64() - $2 AND article NOT IN (SELECT article FROM medya_data.held_matches))) AS items`,
		int64(r.Matched.Seconds()), int64(r.Visible().Seconds()))
}
