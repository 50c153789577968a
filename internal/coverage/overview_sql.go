package coverage

import (
	"context"
	"fmt"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/source"
)

// ReadOverview counts the mentions that a filter picks in one pass. Buckets are given by their starts, in
// order, and top is the length of the two rankings. If the filter names a customer, the total and the outlets
// count an article once, which would take too long for everyone's.
func ReadOverview(ctx context.Context, conn *db.DB, filter MentionFilter, buckets []time.Time, top int) (Overview, error) {
	// The values of GROUPING(watch_id, domain, bucket), which has a bit set for each key that is left out.
	const byWatch, byOutlet, byTime, inAll = 2, 5, 6, 7
	type row struct {
		Kind     uint64            `ch:"kind"`
		WatchID  uint64            `ch:"watch_id"`
		Outlet   string            `ch:"outlet"`
		Mentions uint64            `ch:"mentions"`
		Timeline map[uint32]uint64 `ch:"timeline"`
		Peers    uint64            `ch:"peers"`
		Voices   uint64            `ch:"voices"`
	}
	starts := make([]uint32, len(buckets))
	for i, start := range buckets {
		starts[i] = uint32(start.Unix())
	}
	timeline := func(r row) []int {
		counts := make([]int, len(starts))
		for i, start := range starts {
			counts[i] = int(r.Timeline[start])
		}
		return counts
	}
	c := MentionConditions(filter)
	// The outlet is no part of the key, but the articles that it has had are.
	if ofOutlet := MentionConditions(MentionFilter{Outlet: filter.Outlet, Since: filter.Since}); filter.Outlet != "" {
		c.Add(true, "article IN (SELECT article FROM medya_data.matches"+ofOutlet.Where()+")", ofOutlet.Args...)
	}
	count, once, total, rank := "count()", "", "", "3"
	if filter.Customer != "" {
		count, once, total = fmt.Sprintf("if(kind IN (%d, %d), uniqExact(article), count())", byOutlet, inAll), "LIMIT 1 BY watch_id, article", ", ()"
		rank = "multiIf(watch_id IN " + ofRole(customer.Own) + ", 1, watch_id IN " + ofRole(customer.Competitor) + ", 2, 3)"
	}
	overview := Overview{Timeline: timeline(row{})}
	err := db.Each(db.ForReport(ctx), conn, func(r row) error {
		switch r.Kind {
		case byWatch:
			overview.Watches, overview.Voices = int(r.Peers), int(r.Voices)
			overview.TopWatches = append(overview.TopWatches, WatchCount{WatchID: r.WatchID, Mentions: int(r.Mentions), Timeline: timeline(r)})
		case byOutlet:
			overview.Outlets = int(r.Peers)
			overview.TopOutlets = append(overview.TopOutlets, OutletCount{Outlet: r.Outlet, Mentions: int(r.Mentions)})
		case byTime:
			overview.Mentions, overview.Timeline = int(r.Mentions), timeline(r)
		case inAll:
			overview.Articles = int(r.Mentions)
		}
		return nil
	}, `
		SELECT kind, watch_id, `+strings.Replace(source.MergedOutlet, "(outlet)", "(domain)", 1)+` AS outlet, sum(n) AS mentions,
			sumMap(map(bucket, n)) AS timeline, count() OVER (PARTITION BY kind) AS peers,
			sumIf(mentions, rank < 3) OVER (PARTITION BY kind) AS voices
		FROM (
			SELECT *, `+rank+` AS rank
			FROM (
				SELECT toUInt64(GROUPING(watch_id, domain, bucket)) AS kind, watch_id, domain, bucket, `+count+` AS n
				FROM (
					SELECT watch_id, article, outlet AS domain, roundDown(toUnixTimestamp(first_seen), CAST(? AS Array(UInt32))) AS bucket
					FROM medya_data.live_matches
					`+c.Where()+` `+once+`
				)
				GROUP BY GROUPING SETS ((watch_id, bucket), (domain), (bucket)`+total+`)
			)
		)
		GROUP BY kind, watch_id, rank, outlet
		ORDER BY kind, rank, mentions DESC, outlet, watch_id
		LIMIT ? BY kind`,
		append(append([]any{starts}, c.Args...), top)...)
	return overview, err
}

func ofRole(role string) string {
	return "(SELECT id FROM medya_data.live_watches WHERE role = '" + role + "')"
}

// ReadMentionsBegin is when the oldest stored mention was first seen, or the zero time.
func ReadMentionsBegin(ctx context.Context, conn *db.DB, scope caller.Scope) (time.Time, error) {
	from, c := "medya_data.matches", MentionConditions(MentionFilter{Scope: scope})
	if scope.Limited { // without a condition, ClickHouse reads no rows for this
		from += c.Where()
	}
	begins, err := db.Column[time.Time](ctx, conn, "SELECT min(first_seen) AS value FROM "+from, c.Args...)
	if err != nil || len(begins) == 0 {
		return time.Time{}, err
	}
	return db.TimeOrZero(begins[0]), nil
}

// readLatestMentions returns the newest mentions of a watch, newest first.
func readLatestMentions(ctx context.Context, conn *db.DB, watchID uint64, limit int) ([]Mention, error) {
	keys, _, err := readLatestStories(ctx, conn, MentionFilter{WatchID: watchID}, "article", 0, limit)
	if err != nil {
		return nil, err
	}
	stories, err := fillStories(ctx, conn, keys)
	var mentions []Mention
	for _, story := range stories {
		mentions = append(mentions, story.Copies[0])
	}
	return mentions, err
}
