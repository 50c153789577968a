package settings

import (
	"cmp"
	"fmt"
	"time"

	"medya/internal/model"
	"medya/internal/words"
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

// View is the settings as JSON has them.
type View struct {
	KeepMatchedSeconds   int    `json:"keep_matched_seconds"`
	KeepUnmatchedSeconds int    `json:"keep_unmatched_seconds"`
	Timezone             string `json:"timezone"`
}

// View gives the settings for JSON.
func (s Settings) View() View {
	return View{int(s.Matched.Seconds()), int(s.Unmatched.Seconds()), s.Zone.String()}
}

// With applies a change, and refuses a result that cannot work.
func (s Settings) With(change Change) (Settings, error) {
	const longest = 50 * 8760 * time.Hour
	s.Unmatched, s.Matched = cmp.Or(change.Unmatched, s.Unmatched), cmp.Or(change.Matched, s.Matched)
	switch {
	case s.Unmatched < time.Second:
		return s, words.Errorf("--keep-unmatched must be at least 1s")
	case s.Matched < s.Unmatched:
		return s, words.Errorf("--keep-matched %s is shorter than --keep-unmatched %s", s.Matched, s.Unmatched)
	case s.Matched > longest:
		return s, words.Errorf("--keep-matched may be at most 50 years")
	case change.Timezone == "":
		return s, nil
	}
	var err error
	s.Zone, err = model.ParseZone(change.Timezone)
	if err != nil {
		return s, words.Errorf("--timezone: %s", err)
	}
	return s, nil
}

// Equal compares the zones by name.
func (s Settings) Equal(other Settings) bool {
	return s.Visible() == other.Visible() && s.Matched == other.Matched && s.Zone.String() == other.Zone.String()
}

// Message gives the settings for the log of changes, whose English has the flags.
func (s Settings) Message() words.Message {
	return words.New("mentions are kept for %s, other items for %s, in the zone %s", s.Matched, s.Unmatched, s.Zone).WithEnglish(s.String())
}

func (s Settings) String() string {
	return fmt.Sprintf("--keep-matched %s --keep-unmatched %s --timezone %s", inDays(s.Matched), inDays(s.Unmatched), s.Zone)
}

// DefaultTimezone is the zone of dates that state none, and of periods in reports.
const DefaultTimezone = "Europe/Istanbul"

// DefaultRetention is that of a new database.
var DefaultRetention = Retention{Unmatched: 72 * time.Hour, Matched: 8760 * time.Hour}

// Change names the settings that someone asked for. A zero field changes nothing.
type Change struct {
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

// Loss counts what a shorter retention deletes.
type Loss struct {
	Mentions uint64 `json:"deleted_mentions"`
	Items    uint64 `json:"deleted_items"`
}
