package coverage

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
)

// A view of all customers over a long period would read every mention, so a large installation counts its past days
// in advance. Any filter, and any one customer, is still counted as it is now.
const (
	// TalliedFrom is the number of stored mentions from which that is worth it.
	TalliedFrom = 1_000_000
	tallyEvery  = time.Hour
	// tallyLongerThan is the longest period that is always counted afresh.
	tallyLongerThan = 8 * 24 * time.Hour
)

// talliedUntil leaves out the days that are still filling.
func talliedUntil(made time.Time, zone *time.Location) time.Time {
	return model.StartOfDay(made.In(zone)).AddDate(0, 0, -2)
}

// readTallyTime is zero if there is no whole count of the last hours, or the time zone has changed since.
func readTallyTime(ctx context.Context, conn *db.DB, zone *time.Location) (time.Time, error) {
	type row struct {
		Made  time.Time `ch:"made"`
		Until time.Time `ch:"day"`
	}
	whole, err := db.All[row](ctx, conn, `
		SELECT made, day
		FROM medya_data.tallies
		WHERE customer_key = 1 AND made > now() - ?
		ORDER BY made DESC`, int(2*tallyEvery.Seconds()))
	if len(whole) == 0 || !whole[0].Until.Equal(talliedUntil(whole[0].Made, zone)) {
		return time.Time{}, err
	}
	return whole[0].Made, nil
}

// Tally counts all customers' past days, unless that has been done within the hour or there are fewer mentions than least.
func Tally(ctx context.Context, conn *db.DB, least int) error {
	if stored, err := conn.Count(ctx, "medya_data.matches"); err != nil || stored < least {
		return err
	}
	return conn.WithJobLock(ctx, "tallies", func(ctx context.Context) error {
		q, err := NewQuery(ctx, conn, Filter{OnDay: true})
		if err != nil {
			return err
		}
		if last, err := readTallyTime(ctx, conn, q.facts.zone); err != nil || time.Since(last) < tallyEvery {
			return err
		}
		made := time.Now().Truncate(time.Second)
		const insert = "INSERT INTO medya_data.tallies (made, day, customer_key, outlet, articles) "
		end := talliedUntil(made, q.facts.zone)
		// A month at a time bounds the memory. The last step takes in all that is older.
		for until := end; !until.IsZero(); {
			since := until.AddDate(0, -1, 0)
			if made.Sub(since) > q.facts.kept {
				since = time.Time{}
			}
			s := q.During(since, until).SQL()
			err := conn.Exec(db.ForReport(ctx), insert+fmt.Sprintf(`
				SELECT %d, toStartOfDay(moment, %s) AS its_day, owner, domain, count()
				FROM (%s GROUP BY article_key)
				GROUP BY GROUPING SETS ((its_day, owner), (its_day, domain))`, made.Unix(), db.Text(q.facts.zone.String()),
				s.Select(s.ArticleKey()+" AS article_key, any("+s.CustomerKey()+") AS owner, min(dated) AS moment, any(outlet) AS domain")))
			if err != nil {
				return err
			}
			until = since
		}
		return conn.Exec(ctx, insert+"VALUES (?, ?, 1, '', 0)", made.Unix(), end.Unix())
	})
}

// readTallies visits the counted days if they can serve, and returns the query for the rest of the period.
func (q Query) readTallies(ctx context.Context, o *Overview, buckets []time.Time, visit func(group)) (Query, error) {
	f := q.filter
	isNarrowed := f.Source+f.Outlet+f.Kind+f.Province+f.Tag+f.Tone+f.Search != "" || f.Marked || f.Unread || f.Hidden ||
		f.Concerns || f.InHeadline != nil || !f.OnDay
	isOfAll := len(q.customerKeys) > 1 && len(q.watches) == len(q.facts.directory.Watches)
	isInDays := !slices.ContainsFunc(append([]time.Time{f.Since}, buckets...), func(t time.Time) bool { return !model.IsMidnight(t.In(q.facts.zone)) })
	if isNarrowed || !isOfAll || !isInDays || cmp.Or(f.Until, time.Now()).Sub(f.Since) <= tallyLongerThan {
		return q, nil
	}
	made, err := readTallyTime(ctx, q.db, q.facts.zone)
	until := talliedUntil(made, q.facts.zone)
	if err != nil || made.IsZero() || !until.After(f.Since) {
		return q, err
	} else if !f.Until.IsZero() {
		until = earlier(until, f.Until)
	}
	keys, places := make([]uint64, len(o.Series)), make([]uint64, len(o.Series))
	for i, series := range o.Series {
		keys[i], places[i] = customer.Key(series.Watches[0].CustomerID), uint64(2*i+1)
	}
	starts := secondsOf(buckets)
	during := fmt.Sprintf(" FROM medya_data.tallies WHERE made = %d AND day >= %d AND day < %d", made.Unix(), f.Since.Unix(), until.Unix())
	o.TalliedAt = made
	return q.During(until, f.Until), visitGroups(ctx, q.db, starts, visit, `
		SELECT [`+db.Mapped("customer_key", keys, places, "toUInt64(0)")+"] AS series, roundDown(toUInt64(day), "+db.Keys(starts)+`) AS start, '' AS domain,
			sum(tallies.articles) AS articles`+during+" AND customer_key IN "+db.Keys(keys)+`
		GROUP BY customer_key, start
		UNION ALL
		SELECT [], 0, toString(outlet), sum(articles)`+during+` AND customer_key = 0
		GROUP BY outlet`)
}
