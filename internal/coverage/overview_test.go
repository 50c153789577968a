package coverage_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/model"
	"medya/internal/settings"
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
				WatchID: uint64(1 + i%2), Article: uint64(step) + uint64(i), Source: site, Outlet: site, FirstSeen: seen, FoundAt: seen, Version: 1,
			})
		}
		dbtest.Must(t, coverage.SaveFindings(t.Context(), conn, found))

		q, err := coverage.NewQuery(t.Context(), conn, coverage.Filter{Source: site, Since: starts[0], OnDay: true})
		dbtest.Must(t, err)
		got, err := q.Overview(t.Context(), starts, coverage.WithOutlets)
		dbtest.Must(t, err)
		if !slices.Equal(got.Timeline, []int{2, 2, 1}) || got.Articles != 5 || len(got.Series) != 2 || len(got.Outlets) != 1 ||
			!slices.Equal(got.Series[0].Timeline, []int{1, 1, 1}) {
			t.Errorf("buckets of %v: got %+v", step, got)
		}
	}
}

func TestTalliesGiveWhatCountingAfreshDoes(t *testing.T) {
	db, ctx := dbtest.Open(t), t.Context()
	db.PutWatches(customer.Watch{ID: 1, Customer: "a", Name: "bir"}, customer.Watch{ID: 2, Customer: "a", Name: "iki"},
		customer.Watch{ID: 3, Customer: "b", Name: "üç"})
	db.Exec(`
		INSERT INTO medya_data.matches (watch_id, article, outlet, first_seen, version)
		SELECT 1 + number % 3, intDiv(number, 2) AS article, toString(article % 7), now64() - toIntervalHour(article * 5), 1 FROM numbers(1000)`)
	zone, err := settings.ReadZone(ctx, db.DB)
	dbtest.Must(t, err)
	today := model.StartOfDay(time.Now().In(zone))
	weeks := []time.Time{today.AddDate(0, 0, -90), today.AddDate(0, 0, -30), today.AddDate(0, 0, -4)}
	count := func(filter coverage.Filter) coverage.Overview {
		filter.Since, filter.OnDay = weeks[0], true
		q, err := coverage.NewQuery(ctx, db.DB, filter)
		dbtest.Must(t, err)
		overview, err := q.Overview(ctx, weeks, coverage.WithOutlets)
		dbtest.Must(t, err)
		return overview
	}
	afresh := count(coverage.Filter{})
	dbtest.Must(t, coverage.Tally(ctx, db.DB, 1))
	tallied := count(coverage.Filter{})
	dbtest.Equal(t, "whether the tallies were used", tallied.TalliedAt.IsZero(), false)
	dbtest.Equal(t, "the counts", fmt.Sprint(tallied.Count, tallied.Outlets, tallied.Series[1].Count),
		fmt.Sprint(afresh.Count, afresh.Outlets, afresh.Series[1].Count))
	for _, filter := range []coverage.Filter{{Customer: "a"}, {Outlet: "3"}} {
		dbtest.Equal(t, "a narrower view is counted afresh", count(filter).TalliedAt.IsZero(), true)
	}
}
