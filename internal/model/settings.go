package model

import (
	"cmp"
	"errors"
	"fmt"
	"time"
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

// SettingsView is the settings as JSON has them.
type SettingsView struct {
	KeepMatchedSeconds   int    `json:"keep_matched_seconds"`
	KeepUnmatchedSeconds int    `json:"keep_unmatched_seconds"`
	Timezone             string `json:"timezone"`
}

// View gives the settings for JSON.
func (s Settings) View() SettingsView {
	return SettingsView{int(s.Matched.Seconds()), int(s.Unmatched.Seconds()), s.Zone.String()}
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
	s.Zone, err = ParseZone(change.Timezone)
	if err != nil {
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

// DefaultTimezone is the zone of dates that state none, and of periods in reports.
const DefaultTimezone = "Europe/Istanbul"

// DefaultRetention is that of a new database.
var DefaultRetention = Retention{Unmatched: 72 * time.Hour, Matched: 8760 * time.Hour}

// SettingsChange names the settings that someone asked for. A zero field changes nothing.
type SettingsChange struct {
	Retention
	Timezone string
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

// Loss counts what a shorter retention deletes.
type Loss struct {
	Mentions uint64 `ch:"mentions" json:"deleted_mentions"`
	Items    uint64 `ch:"items" json:"deleted_items"`
}
