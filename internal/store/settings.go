package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// Retention says by when text must be gone from the disk, counted from when it was first seen.
type Retention struct {
	Unmatched, Matched time.Duration
}

// Margin is how much earlier unmatched text leaves the views, because deleting it takes a merge.
func (r Retention) Margin() time.Duration {
	return min(r.Unmatched/10, time.Hour).Truncate(time.Second)
}

// Visible is how long an unmatched item stays in the views.
func (r Retention) Visible() time.Duration { return r.Unmatched - r.Margin() }

type settingsRow struct {
	Timezone         string    `ch:"timezone"`
	UnmatchedSeconds uint32    `ch:"unmatched_seconds"`
	MatchedSeconds   uint32    `ch:"matched_seconds"`
	PrunedUntil      time.Time `ch:"pruned_until"`
	Version          int64     `ch:"version"`
}

// Configure puts the retention into the views and the tables' TTLs, for what is already stored too.
func (s *Store) Configure(ctx context.Context, r Retention, zone *time.Location) error {
	row := settingsRow{Timezone: zone.String(), UnmatchedSeconds: uint32(r.Visible().Seconds()), MatchedSeconds: uint32(r.Matched.Seconds())}
	current, err := one[settingsRow](ctx, s, "SELECT * FROM medya_data.settings FINAL")
	switch {
	case errors.Is(err, ErrNotFound):
	case err != nil:
		return err
	case current.UnmatchedSeconds == row.UnmatchedSeconds && current.MatchedSeconds == row.MatchedSeconds:
		// The TTLs are set all the same, for tables that a restore made, but no part needs rewriting.
		row.PrunedUntil = current.PrunedUntil
		ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"materialize_ttl_after_modify": 0}))
	default:
		if row.PrunedUntil = time.Now().Add(-time.Duration(current.UnmatchedSeconds) * time.Second); current.PrunedUntil.After(row.PrunedUntil) {
			row.PrunedUntil = current.PrunedUntil
		}
	}
	// A second more than the views, because a TTL has no fractions.
	for table, seconds := range map[string]uint32{"recent_text": row.UnmatchedSeconds, "kept_text": row.MatchedSeconds, "matches": row.MatchedSeconds} {
		if err := s.conn.Exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.%s MODIFY TTL toDateTime(first_seen) + %d", table, seconds+1)); err != nil {
			return fmt.Errorf("set the TTL of %s: %w", table, err)
		}
	}
	row.Version = nextVersion(current.Version)
	return insert(ctx, s, "settings", row)
}

// Zone returns the workers' time zone, in which periods are counted.
func (s *Store) Zone(ctx context.Context) (*time.Location, error) {
	row, err := one[settingsRow](ctx, s, "SELECT * FROM medya_data.settings FINAL")
	if err != nil {
		return nil, fmt.Errorf("read the workers' settings: %w", err)
	}
	return time.LoadLocation(row.Timezone)
}
