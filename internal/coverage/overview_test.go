package coverage_test

import (
	"slices"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
)

func TestOverviewFollowsAChangeOfClocks(t *testing.T) {
	const day = 24 * time.Hour
	conn := dbtest.Open(t).DB
	berlin, err := time.LoadLocation("Europe/Berlin")
	dbtest.Must(t, err)
	// The last change within the retention, whichever way it went.
	change, _ := time.Now().In(berlin).Add(-30 * day).ZoneBounds()
	at := func(days, hour int) time.Time {
		return time.Date(change.Year(), change.Month(), change.Day()+days, hour, 0, 0, 0, berlin)
	}
	dbtest.Must(t, customer.SaveWatches(t.Context(), conn, []customer.Watch{{ID: 1, Name: "a"}, {ID: 2, Name: "b"}}))
	for step, starts := range map[time.Duration][]time.Time{
		6 * time.Hour: {at(0, 0), at(0, 6), at(0, 12)},
		day:           {at(0, 0), at(1, 0), at(2, 0)},
		7 * day:       {at(-3, 0), at(4, 0), at(11, 0)},
	} {
		site := step.String() + ".example"
		var found coverage.Findings
		for i, seen := range []time.Time{starts[0], starts[1].Add(-time.Millisecond), starts[1], starts[2].Add(-time.Millisecond), starts[2]} {
			found.Matches = append(found.Matches, coverage.Match{
				WatchID: uint64(1 + i%2), Article: uint64(step) + uint64(i), Source: site, FirstSeen: seen, FoundAt: seen, Version: 1,
			})
		}
		dbtest.Must(t, coverage.SaveFindings(t.Context(), conn, found))

		got, err := coverage.ReadOverview(t.Context(), conn, coverage.MentionFilter{Source: site, Since: starts[0]}, starts, 1)
		dbtest.Must(t, err)
		if !slices.Equal(got.Timeline, []int{2, 2, 1}) || got.Mentions != 5 || got.Watches != 2 || got.Outlets != 1 ||
			len(got.TopWatches) != 1 || !slices.Equal(got.TopWatches[0].Timeline, []int{1, 1, 1}) {
			t.Errorf("buckets of %v: got %+v", step, got)
		}
	}
}
