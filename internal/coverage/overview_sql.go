package coverage

import (
	"context"
	"slices"
	"strconv"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
)

// group is the articles that are alike in all that an Overview asks, or else those of one outlet.
type group struct {
	// Ranks are in order. Each is twice the index of a series, and one more where its name is not in the headline.
	Ranks      []uint64 `ch:"series"`
	Start      uint64   `ch:"start"`
	IsCompared bool     `ch:"is_compared"`
	Negative   []uint64 `ch:"bad"`
	Positive   []uint64 `ch:"good"`
	Neutral    []uint64 `ch:"plain"`
	Outlet     string   `ch:"domain"`
	Count      uint64   `ch:"articles"`

	articles, bucket int
}

// series are the indexes of those that the articles are in.
func (g group) series() (indexes []uint64) {
	for _, rank := range g.Ranks {
		indexes = append(indexes, rank/2)
	}
	return slices.Compact(indexes)
}

func secondsOf(times []time.Time) []uint64 {
	seconds := make([]uint64, len(times))
	for i, t := range times {
		seconds[i] = uint64(t.Unix())
	}
	return seconds
}

func visitGroups(ctx context.Context, conn *db.DB, starts []uint64, visit func(group), sql string) error {
	return db.Each(db.ForReport(ctx), conn, func(g group) error {
		g.articles = int(g.Count)
		g.bucket, _ = slices.BinarySearch(starts, g.Start)
		visit(g)
		return nil
	}, sql)
}

// eachGroup reads the picked mentions once.
func (q Query) eachGroup(ctx context.Context, series []Series, buckets []time.Time, comparedSince time.Time, detail Detail, visit func(group)) error {
	seriesOf := map[uint64]uint64{}
	for i, one := range series {
		for _, w := range one.Watches {
			seriesOf[w.ID] = uint64(i)
		}
	}
	s, starts := q.SQL(), secondsOf(buckets)
	// An article's ranks are gathered as the bits of a number where they fit, which is far quicker than a list.
	bit := s.PerWatch(func(_ int, w customer.Watch) uint64 { return 1 << (2 * seriesOf[w.ID]) })
	gathered, listed := "groupBitOr(bitShiftLeft("+bit+", NOT in_headline))", "bitPositionsToArray(gathered)"
	if rank := s.PerWatch(func(_ int, w customer.Watch) uint64 { return 2 * seriesOf[w.ID] }); len(q.customerKeys) > 1 {
		gathered, listed = "toUInt64(any("+rank+") + min("+s.HeadlineRank()+") % 2)", "[gathered]"
	} else if len(series) > 32 {
		gathered, listed = "arraySort(groupUniqArray("+rank+" + (NOT in_headline)))", "gathered"
	}
	columns := s.ArticleKey() + " AS article_key, " + gathered + " AS gathered, min(toUnixTimestamp64Milli(" + s.Moment() + ")) AS moment"
	counts := "roundDown(toUInt64(intDiv(moment, 1000)), " + db.Keys(starts) + ") AS start, toBool(moment >= " + strconv.FormatInt(comparedSince.UnixMilli(), 10) +
		") AS is_compared, count() AS articles"
	switch detail {
	case CountsAlone:
		return visitGroups(ctx, q.db, starts, visit, `
			SELECT `+listed+" AS series, "+counts+`
			FROM (`+s.Select(columns)+` GROUP BY article_key)
			GROUP BY gathered, start, is_compared`)
	case WithTones:
		return visitGroups(ctx, q.db, starts, visit, `
			SELECT `+listed+" AS series, bad, good, plain, "+counts+`
			FROM (`+s.Select(columns)+` GROUP BY article_key) AS a
			ANY LEFT JOIN (`+s.Tones()+`) AS t ON decided = article_key
			GROUP BY gathered, start, is_compared, bad, good, plain`)
	}
	return visitGroups(ctx, q.db, starts, visit, `
		SELECT arraySlice(`+listed+`, 1, 65535 * (start > 0)) AS series, domain, `+counts+`
		FROM (`+s.Select(columns+", any(outlet) AS domain")+` GROUP BY article_key)
		GROUP BY GROUPING SETS ((gathered, start, is_compared), (domain))`)
}
