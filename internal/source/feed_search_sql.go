package source

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"medya/internal/db"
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

// UnreadCondition is true for a feed that waits for its first poll.
const UnreadCondition = "state = 'active' AND last_poll IS NULL"

// readUnreadFeeds counts those of some sites' feeds that wait for their first poll.
func readUnreadFeeds(ctx context.Context, conn *db.DB, sites map[string]bool) (unread int, err error) {
	sources, err := db.Column[string](ctx, conn, "SELECT toString(source) AS value FROM medya_data.feeds WHERE "+UnreadCondition)
	return len(slices.DeleteFunc(sources, func(source string) bool { return !sites[source] })), err
}

// searchFeeds lists feeds in the order of Standings, and then by site.
func searchFeeds(ctx context.Context, conn *db.DB, search FeedSearch) (FeedPage, error) {
	type group struct {
		Standing string   `ch:"standing"`
		Feeds    uint64   `ch:"feeds"`
		Unread   uint64   `ch:"unread"`
		First    []uint64 `ch:"first"`
	}
	from, args, err := readFeedsWithWords(ctx, conn, search.Text)
	if err != nil {
		return FeedPage{}, err
	}
	groups, err := db.All[group](ctx, conn, `
		SELECT `+standing+` AS standing, count() AS feeds, countIf(`+UnreadCondition+`) AS unread,
			arraySlice(arraySort((id, site) -> (site, id), groupArray(feed_id), groupArray(source)), 1, `+strconv.Itoa(search.Offset+search.Limit)+`) AS first
		FROM `+from+`GROUP BY standing`, args...)
	if err != nil {
		return FeedPage{}, err
	}
	slices.SortFunc(groups, func(a, b group) int {
		return slices.Index(Standings, Standing(a.Standing)) - slices.Index(Standings, Standing(b.Standing))
	})
	page, passed := FeedPage{Counts: map[Standing]int{}}, 0
	for _, g := range groups {
		page.Counts[Standing(g.Standing)] = int(g.Feeds)
		page.Unread += int(g.Unread)
		if search.Standing == "" || search.Standing == Standing(g.Standing) {
			for _, id := range g.First {
				if passed++; passed > search.Offset && len(page.Feeds) < search.Limit {
					page.Feeds = append(page.Feeds, FeedHealth{FeedView: FeedView{ID: id}, Standing: Standing(g.Standing)})
				}
			}
		}
	}
	return page, fillFeeds(ctx, conn, page.Feeds)
}

// fillFeeds reads what a list shows of a few feeds. The feeds view would join all of them again.
func fillFeeds(ctx context.Context, conn *db.DB, feeds []FeedHealth) error {
	if len(feeds) == 0 {
		return nil
	}
	var ids []uint64
	byID := map[uint64]*FeedView{}
	for i := range feeds {
		ids, byID[feeds[i].ID] = append(ids, feeds[i].ID), &feeds[i].FeedView
	}
	return db.Each(ctx, conn, func(view feedViewRow) error { *byID[view.ID] = view.Convert(); return nil },
		`
			SELECT f.id AS feed_id, url, source, if(f.name = '', title, f.name) AS name, tags, interval_seconds, failures, error,
				if(s.last_item > 0, s.last_item, NULL) AS last_item, items_a_day
			FROM (SELECT id, source, name, tags FROM medya_data.feed_settings FINAL WHERE id IN $1) AS f
			LEFT JOIN (SELECT feed_id AS id, current_url AS url FROM medya_data.feed_urls WHERE feed_id IN $1) AS u ON u.id = f.id
			LEFT JOIN (SELECT * FROM medya_data.feed_status FINAL WHERE id IN $1) AS s ON s.id = f.id`, ids)
}

// readFeedHealth returns one feed with its standing.
func readFeedHealth(ctx context.Context, conn *db.DB, id uint64) (FeedHealth, error) {
	type row struct {
		feedViewRow
		Standing string `ch:"standing"`
	}
	ofOneFeed := strings.Replace(standing, "WHERE possible_gap", "WHERE feed_id = $1 AND possible_gap", 1)
	found, err := db.One[row](ctx, conn, "SELECT *, "+ofOneFeed+" AS standing FROM medya_data.feeds WHERE feed_id = $1", id)
	return FeedHealth{FeedView: found.Convert(), Standing: Standing(found.Standing)}, err
}

// readSchedulesInUse names the schedules that feeds are set to. An empty name is the workers' default.
func readSchedulesInUse(ctx context.Context, conn *db.DB) ([]string, error) {
	return db.Column[string](ctx, conn, "SELECT DISTINCT toString(schedule) AS value FROM medya_data.feed_settings FINAL WHERE NOT removed")
}
