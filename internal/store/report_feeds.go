package store

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"medya/internal/model"
)

// A feed is silent after half a day in which ten items were to be expected, or after 30 days. The stored
// rate fades by e for each day without an item, which exp undoes.
const (
	silentDays = "(toUnixTimestamp(last_poll) - toUnixTimestamp(last_item)) / 86400"
	fadedDays  = "(toUnixTimestamp(last_poll) - toUnixTimestamp(greatest(last_item, added_at))) / 86400"
	standing   = `multiIf(state != 'active', state,
		ifNull(` + silentDays + ` > 30 OR ` + silentDays + ` > 0.5 AND items_a_day * exp(` + fadedDays + `) * ` + silentDays + ` >= 10, 0), 'silent',
		feed_id IN (SELECT feed_id FROM medya_data.polls WHERE possible_gap AND at > now() - INTERVAL 1 DAY), 'gap', 'active')`
)

const isUnread = "state = 'active' AND last_poll IS NULL"

// UnreadFeeds counts the feeds that wait for their first poll.
func (s *Store) UnreadFeeds(ctx context.Context) (int, error) {
	return s.count(ctx, "medya.feeds WHERE "+isUnread)
}

// SearchFeeds lists feeds in the order of Standings, and then by site.
func (s *Store) SearchFeeds(ctx context.Context, search model.FeedSearch) (model.FeedPage, error) {
	type group struct {
		Standing string   `ch:"standing"`
		Feeds    uint64   `ch:"feeds"`
		Unread   uint64   `ch:"unread"`
		First    []uint64 `ch:"first"`
	}
	from, args, err := s.feedsWithWords(ctx, search.Text)
	if err != nil {
		return model.FeedPage{}, err
	}
	groups, err := all[group](ctx, s, `SELECT `+standing+` AS standing, count() AS feeds, countIf(`+isUnread+`) AS unread,
		arraySlice(arraySort((id, site) -> (site, id), groupArray(feed_id), groupArray(source)), 1, `+strconv.Itoa(search.Offset+search.Limit)+`) AS first
		FROM `+from+"GROUP BY standing", args...)
	if err != nil {
		return model.FeedPage{}, err
	}
	slices.SortFunc(groups, func(a, b group) int {
		return slices.Index(model.Standings, model.Standing(a.Standing)) - slices.Index(model.Standings, model.Standing(b.Standing))
	})
	page, passed := model.FeedPage{Counts: map[model.Standing]int{}}, 0
	for _, g := range groups {
		page.Counts[model.Standing(g.Standing)] = int(g.Feeds)
		page.Unread += int(g.Unread)
		if search.Standing == "" || search.Standing == model.Standing(g.Standing) {
			for _, id := range g.First {
				if passed++; passed > search.Offset && len(page.Feeds) < search.Limit {
					page.Feeds = append(page.Feeds, model.FeedHealth{FeedView: model.FeedView{ID: id}, Standing: model.Standing(g.Standing)})
				}
			}
		}
	}
	return page, s.fillFeeds(ctx, page.Feeds)
}

// fillFeeds reads what a list shows of a few feeds. The feeds view would join all of them again.
func (s *Store) fillFeeds(ctx context.Context, feeds []model.FeedHealth) error {
	if len(feeds) == 0 {
		return nil
	}
	var ids []uint64
	byID := map[uint64]*model.FeedView{}
	for i := range feeds {
		ids, byID[feeds[i].ID] = append(ids, feeds[i].ID), &feeds[i].FeedView
	}
	return each(ctx, s, func(view model.FeedView) error { *byID[view.ID] = view; return nil },
		`SELECT f.id AS feed_id, url, source, if(f.name = '', title, f.name) AS name, tags, interval_seconds, failures, error,
			if(s.last_item > 0, s.last_item, NULL) AS last_item, items_a_day
		FROM (SELECT id, source, name, tags FROM medya_data.feed_settings FINAL WHERE id IN $1) AS f
		LEFT JOIN (SELECT feed_id AS id, current_url AS url FROM medya_data.feed_urls WHERE feed_id IN $1) AS u ON u.id = f.id
		LEFT JOIN (SELECT * FROM medya_data.feed_status FINAL WHERE id IN $1) AS s ON s.id = f.id`, ids)
}

// FeedHealth returns one feed with its standing.
func (s *Store) FeedHealth(ctx context.Context, id uint64) (model.FeedHealth, error) {
	type row struct {
		model.FeedView
		Standing string `ch:"standing"`
	}
	ofOneFeed := strings.Replace(standing, "WHERE possible_gap", "WHERE feed_id = $1 AND possible_gap", 1)
	found, err := one[row](ctx, s, "SELECT *, "+ofOneFeed+" AS standing FROM medya.feeds WHERE feed_id = $1", id)
	return model.FeedHealth{FeedView: found.FeedView, Standing: model.Standing(found.Standing)}, err
}

// SchedulesInUse names the schedules that feeds are set to. An empty name is the workers' default.
func (s *Store) SchedulesInUse(ctx context.Context) ([]string, error) {
	return column[string](ctx, s, "SELECT DISTINCT toString(schedule) AS value FROM medya_data.feed_settings FINAL WHERE NOT removed")
}
