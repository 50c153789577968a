package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"medya/internal/model"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// forReport spares FINAL the comparing of months: a row's day is part of its key, so its versions share one.
// It also lets conditions on the key, which all versions meet alike, be tested before the other columns are read.
func forReport(ctx context.Context) context.Context {
	return clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{
		"do_not_merge_across_partitions_select_final": 1, "optimize_move_to_prewhere_if_final": 1,
	}))
}

// Overview counts the mentions that a filter picks in one pass. Buckets are given by their starts, in
// order, and top is the length of the two rankings. If the filter names a customer, the total and the outlets
// count an article once, which would take too long for everyone's.
func (s *Store) Overview(ctx context.Context, filter model.MentionFilter, buckets []time.Time, top int) (model.Overview, error) {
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
	c := mentionConditions(filter)
	// The outlet is no part of the key, but the articles that it has had are.
	if ofOutlet := mentionConditions(model.MentionFilter{Outlet: filter.Outlet, Since: filter.Since}); filter.Outlet != "" {
		c.add(true, "article IN (SELECT article FROM medya_data.matches"+ofOutlet.where()+")", ofOutlet.args...)
	}
	count, once, total, rank := "count()", "", "", "3"
	if filter.Customer != "" {
		count, once, total = fmt.Sprintf("if(kind IN (%d, %d), uniqExact(article), count())", byOutlet, inAll), "LIMIT 1 BY watch_id, article", ", ()"
		rank = "multiIf(watch_id IN " + ofRole(model.Own) + ", 1, watch_id IN " + ofRole(model.Competitor) + ", 2, 3)"
	}
	overview := model.Overview{Timeline: timeline(row{})}
	err := each(forReport(ctx), s, func(r row) error {
		switch r.Kind {
		case byWatch:
			overview.Watches, overview.Voices = int(r.Peers), int(r.Voices)
			overview.TopWatches = append(overview.TopWatches, model.WatchCount{WatchID: r.WatchID, Mentions: int(r.Mentions), Timeline: timeline(r)})
		case byOutlet:
			overview.Outlets = int(r.Peers)
			overview.TopOutlets = append(overview.TopOutlets, model.OutletCount{Outlet: r.Outlet, Mentions: int(r.Mentions)})
		case byTime:
			overview.Mentions, overview.Timeline = int(r.Mentions), timeline(r)
		case inAll:
			overview.Articles = int(r.Mentions)
		}
		return nil
	}, `SELECT kind, watch_id, `+strings.Replace(mergedOutlet, "(outlet)", "(domain)", 1)+` AS outlet, sum(n) AS mentions,
			sumMap(map(bucket, n)) AS timeline, count() OVER (PARTITION BY kind) AS peers, sumIf(mentions, rank < 3) OVER (PARTITION BY kind) AS voices
		FROM (SELECT *, `+rank+` AS rank FROM (
			SELECT toUInt64(GROUPING(watch_id, domain, bucket)) AS kind, watch_id, domain, bucket, `+count+` AS n
			FROM (SELECT watch_id, article, outlet AS domain, roundDown(toUnixTimestamp(first_seen), CAST(? AS Array(UInt32))) AS bucket
			      FROM medya_data.live_matches`+c.where()+once+`)
			GROUP BY GROUPING SETS ((watch_id, bucket), (domain), (bucket)`+total+`)))
		GROUP BY kind, watch_id, rank, outlet ORDER BY kind, rank, mentions DESC, outlet, watch_id LIMIT ? BY kind`,
		append(append([]any{starts}, c.args...), top)...)
	return overview, err
}

func ofRole(role string) string {
	return "(SELECT id FROM medya_data.live_watches WHERE role = '" + role + "')"
}

// MentionsBegin is when the oldest stored mention was first seen, or the zero time.
func (s *Store) MentionsBegin(ctx context.Context, scope model.Scope) (time.Time, error) {
	from, c := "medya_data.matches", mentionConditions(model.MentionFilter{Scope: scope})
	if scope.Limited { // without a condition, ClickHouse reads no rows for this
		from += c.where()
	}
	begins, err := column[time.Time](ctx, s, "SELECT min(first_seen) AS value FROM "+from, c.args...)
	if err != nil || len(begins) == 0 {
		return time.Time{}, err
	}
	return orZero(begins[0]), nil
}

// WatchChoices lists at most limit of a customer's watches, or of everyone's, without their queries.
func (s *Store) WatchChoices(ctx context.Context, scope model.Scope, customer string, limit int) ([]model.Watch, error) {
	var c conditions
	c.add(scope.Limited, inScope, scope.CustomerIDs)
	c.add(customer != "", "customer_name = ?", customer)
	return all[model.Watch](ctx, s, "SELECT id, customer_name, name FROM medya_data.named_watches"+c.where()+"ORDER BY customer_name, name LIMIT ?", append(c.args, limit)...)
}

// CustomerChoices names at most limit of the customers that have a watch.
func (s *Store) CustomerChoices(ctx context.Context, scope model.Scope, limit int) ([]string, error) {
	var c conditions
	c.add(scope.Limited, inScope, scope.CustomerIDs)
	return column[string](ctx, s, "SELECT DISTINCT customer_name AS value FROM medya_data.named_watches"+c.where()+"ORDER BY value LIMIT ?", append(c.args, limit)...)
}

// WatchesByID returns those of the watches that exist.
func (s *Store) WatchesByID(ctx context.Context, ids ...uint64) (map[uint64]model.Watch, error) {
	watches := map[uint64]model.Watch{}
	if len(ids) == 0 {
		return watches, nil
	}
	return watches, each(ctx, s, func(w model.Watch) error { watches[w.ID] = w; return nil }, "SELECT * FROM medya_data.named_watches WHERE id IN ?", ids)
}

// LatestMentions returns the newest mentions of a watch, newest first.
func (s *Store) LatestMentions(ctx context.Context, watchID uint64, limit int) ([]model.Mention, error) {
	keys, _, err := s.latestStories(ctx, model.MentionFilter{WatchID: watchID}, "article", 0, limit)
	if err != nil {
		return nil, err
	}
	stories, err := s.fillStories(ctx, keys)
	var mentions []model.Mention
	for _, story := range stories {
		mentions = append(mentions, story.Copies[0])
	}
	return mentions, err
}
