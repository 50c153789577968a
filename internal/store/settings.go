package store

import (
	"cmp"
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

// Settings are stored with the data, and every worker follows them.
type Settings struct {
	Retention
	Zone *time.Location
}

// DefaultTimezone is the zone of dates that state none, and of periods in reports.
const DefaultTimezone = "Europe/Istanbul"

// DefaultRetention is that of a new database.
var DefaultRetention = Retention{Unmatched: 72 * time.Hour, Matched: 8760 * time.Hour}

// SettingsChange names the settings that someone asked for. A zero field changes nothing.
type SettingsChange struct {
	Retention
	Timezone string
}

// With applies a change, and refuses a result that cannot work.
func (s Settings) With(change SettingsChange) (Settings, error) {
	const longest = 50 * 8760 * time.Hour
	s.Unmatched, s.Matched = cmp.Or(change.Unmatched, s.Unmatched), cmp.Or(change.Matched, s.Matched)
	switch {
	case s.Unmatched < time.Second:
		return s, errors.New("--keep-unmatched must be at least 1s")
	case s.Matched < s.Unmatched:
		return s, fmt.Errorf("--keep-matched %s is shorter than --keep-unmatched %s", s.Matched, s.Unmatched)
	case s.Matched > longest:
		return s, errors.New("--keep-matched may be at most 50 years")
	case change.Timezone == "":
		return s, nil
	}
	var err error
	if s.Zone, err = ParseZone(change.Timezone); err != nil {
		return s, fmt.Errorf("--timezone: %w", err)
	}
	return s, nil
}

// Equal compares the zones by name.
func (s Settings) Equal(other Settings) bool {
	return s.Visible() == other.Visible() && s.Matched == other.Matched && s.Zone.String() == other.Zone.String()
}

func (s Settings) String() string {
	return fmt.Sprintf("--keep-matched %s --keep-unmatched %s --timezone %s", inDays(s.Matched), inDays(s.Unmatched), s.Zone)
}

func inDays(d time.Duration) string {
	const day = 24 * time.Hour
	if d%day == 0 {
		return fmt.Sprintf("%dd", d/day)
	}
	return d.String()
}

// ParseZone reads a zone's name. It refuses the host's own, on which nothing may depend.
func ParseZone(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, fmt.Errorf("%q is not a time zone such as Europe/Istanbul", name)
	}
	return zone, nil
}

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
	if errors.Is(err, ErrNotFound) {
		return row, nil
	}
	return row, err
}

func (r settingsRow) settings() (Settings, error) {
	zone, err := time.LoadLocation(cmp.Or(r.Timezone, DefaultTimezone))
	if r.MatchedSeconds == 0 {
		return Settings{DefaultRetention, zone}, err
	}
	visible, matched := time.Duration(r.UnmatchedSeconds)*time.Second, time.Duration(r.MatchedSeconds)*time.Second
	// A margin of a tenth of the whole is a ninth of the rest.
	unmatched := min(visible+min(visible/9, time.Hour).Truncate(time.Second), matched)
	return Settings{Retention{Unmatched: unmatched, Matched: matched}, zone}, err
}

// Settings returns the stored settings, or the defaults if there are none yet.
func (s *Store) Settings(ctx context.Context) (Settings, error) {
	row, err := s.settingsRow(ctx)
	if err != nil {
		return Settings{}, err
	}
	return row.settings()
}

// Configure puts the retention into the views and the tables' TTLs, for what is already stored too.
func (s *Store) Configure(ctx context.Context, r Retention, zone *time.Location) error {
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
	for table, seconds := range map[string]uint32{"recent_text": row.UnmatchedSeconds, "kept_text": row.MatchedSeconds, "matches": row.MatchedSeconds} {
		if err := s.exec(ctx, fmt.Sprintf("ALTER TABLE medya_data.%s MODIFY TTL toDateTime(first_seen) + %d", table, seconds+1)); err != nil {
			return fmt.Errorf("set the TTL of %s: %w", table, err)
		}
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

// Loss counts what a shorter retention deletes.
type Loss struct {
	Mentions uint64 `ch:"mentions" json:"deleted_mentions"`
	Items    uint64 `ch:"items" json:"deleted_items"`
}

// LossUnder counts what is held now and would not be under a retention. Hidden mentions count too.
func (s *Store) LossUnder(ctx context.Context, r Retention) (Loss, error) {
	return one[Loss](ctx, s, `SELECT
		assumeNotNull((SELECT count() FROM medya_data.held_matches WHERE first_seen <= now64() - $1)) AS mentions,
		assumeNotNull((SELECT count() FROM medya_data.live_text WHERE first_seen <= now64() - $1
			OR first_seen <= now64() - $2 AND article NOT IN (SELECT article FROM medya_data.held_matches))) AS items`,
		int64(r.Matched.Seconds()), int64(r.Visible().Seconds()))
}
