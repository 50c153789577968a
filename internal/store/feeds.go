package store

import (
	"context"
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
)

type addressRow struct {
	FeedID  uint64 `ch:"feed_id"`
	URL     string `ch:"url"`
	URLKey  uint64 `ch:"url_key"`
	Version int64  `ch:"version"`
}

// AddFeeds stores new feeds, or brings back removed ones.
func (s *Store) AddFeeds(ctx context.Context, feeds ...model.Feed) error {
	if err := s.MoveFeeds(ctx, feeds...); err != nil {
		return err
	}
	return s.SaveFeeds(ctx, feeds...)
}

// MoveFeeds makes each feed's URL the address at which it is read. Former addresses still find it.
func (s *Store) MoveFeeds(ctx context.Context, feeds ...model.Feed) error {
	rows := make([]addressRow, len(feeds))
	for i, f := range feeds {
		rows[i] = addressRow{FeedID: f.ID, URL: f.URL, URLKey: address.FeedKey(f.URL), Version: nextVersion(f.Version)}
	}
	return insert(ctx, s, "feed_addresses", rows...)
}

// SaveFeeds stores changed settings.
func (s *Store) SaveFeeds(ctx context.Context, feeds ...model.Feed) error {
	rows := slices.Clone(feeds)
	for i := range rows {
		rows[i].Version = nextVersion(rows[i].Version)
	}
	return insert(ctx, s, "feed_settings", rows...)
}

// FeedsByID returns those of the feeds that exist, removed ones too.
func (s *Store) FeedsByID(ctx context.Context, ids []uint64) ([]model.Feed, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	feeds, err := all[model.Feed](ctx, s, `SELECT f.*, u.url AS url
		FROM (SELECT * FROM medya_data.feed_settings FINAL WHERE id IN $1) AS f
		JOIN (SELECT feed_id, argMax(url, version) AS url FROM medya_data.feed_addresses WHERE feed_id IN $1 GROUP BY feed_id) AS u
		ON u.feed_id = f.id ORDER BY url`, ids)
	for i := range feeds {
		feeds[i].ResumedAt, feeds[i].BoostUntil = orZero(feeds[i].ResumedAt), orZero(feeds[i].BoostUntil)
	}
	return feeds, err
}

// FeedsByURL finds feeds by their present or former addresses, removed ones too. The map's keys are
// address.FeedKey of the addresses.
func (s *Store) FeedsByURL(ctx context.Context, urls ...string) (map[uint64]model.Feed, error) {
	keys := []uint64{0}
	for _, u := range urls {
		keys = append(keys, address.FeedKey(u))
	}
	rows, err := all[addressRow](ctx, s, "SELECT * FROM medya_data.feed_addresses WHERE url_key IN ? ORDER BY version", keys)
	if err != nil {
		return nil, err
	}
	var ids []uint64
	for _, row := range rows {
		ids = append(ids, row.FeedID)
	}
	feeds, err := s.FeedsByID(ctx, ids)
	byID, found := map[uint64]model.Feed{}, map[uint64]model.Feed{}
	for _, f := range feeds {
		byID[f.ID] = f
	}
	for _, row := range rows {
		f, exists := byID[row.FeedID]
		if earlier, taken := found[row.URLKey]; exists && (!taken || earlier.Removed || !f.Removed) {
			found[row.URLKey] = f
		}
	}
	return found, err
}

// FeedByURL finds the feed that has or had an address, and is not removed.
func (s *Store) FeedByURL(ctx context.Context, feedURL string) (model.Feed, error) {
	feeds, err := s.FeedsByURL(ctx, feedURL)
	f, found := feeds[address.FeedKey(feedURL)]
	if err == nil && (!found || f.Removed) {
		err = model.ErrNotFound
	}
	return f, err
}

func feedConditions(f model.FeedFilter) conditions {
	var c conditions
	c.add(f.IDs != nil, "feed_id IN ?", f.IDs)
	c.add(f.Source != "", "source = ?", f.Source)
	c.add(f.Domain != "", "(endsWith('.' || source, ?) OR endsWith('.' || domain(url), ?))", "."+f.Domain, "."+f.Domain)
	c.add(f.Tag != "", hasTag, model.TagKey(f.Tag))
	c.add(f.State != "", "state = ?", f.State)
	return c
}

// hasTag compares tags as model.TagKey does.
var hasTag = "arrayExists(t -> " + folded("t") + " = ?, tags)"

// HasTag reports whether any feed or mention has a tag, even a removed one.
func (s *Store) HasTag(ctx context.Context, tag string) (bool, error) {
	n, err := s.count(ctx, "(SELECT tags FROM medya_data.feed_settings FINAL UNION ALL SELECT tags FROM medya_data.triage FINAL) WHERE "+hasTag, model.TagKey(tag))
	return n > 0, err
}

// Feeds returns the settings of the feeds that a filter picks.
func (s *Store) Feeds(ctx context.Context, filter model.FeedFilter) ([]model.Feed, error) {
	c := feedConditions(filter)
	ids, err := column[uint64](ctx, s, "SELECT feed_id AS value FROM medya.feeds"+c.where(), c.args...)
	if err != nil {
		return nil, err
	}
	return s.FeedsByID(ctx, ids)
}

// FeedViews lists the feeds that a filter picks, by site.
func (s *Store) FeedViews(ctx context.Context, filter model.FeedFilter) ([]model.FeedView, error) {
	c := feedConditions(filter)
	return all[model.FeedView](ctx, s, "SELECT * FROM medya.feeds"+c.where()+"ORDER BY source, url", c.args...)
}

// SomeFeedViews returns a part of what FeedViews does, and the length of the whole.
func (s *Store) SomeFeedViews(ctx context.Context, filter model.FeedFilter, offset, limit int) (views []model.FeedView, total int, err error) {
	type chosen struct {
		Total uint64   `ch:"total"`
		IDs   []uint64 `ch:"ids"`
	}
	c := feedConditions(filter)
	page, err := one[chosen](ctx, s, `SELECT count() AS total, arraySlice(arrayPartialSort(?, groupArray((source, url, feed_id))), ?, ?).3 AS ids
		FROM medya.feeds`+c.where(), append([]any{offset + limit, offset + 1, limit}, c.args...)...)
	if err == nil && len(page.IDs) > 0 {
		views, err = s.FeedViews(ctx, model.FeedFilter{IDs: page.IDs})
	}
	return views, int(page.Total), err
}

// FeedView returns one feed's row.
func (s *Store) FeedView(ctx context.Context, id uint64) (model.FeedView, error) {
	return one[model.FeedView](ctx, s, "SELECT * FROM medya.feeds WHERE feed_id = ?", id)
}

// FeedWorkflows lists the workflows that should be running: one for every feed that is not removed.
func (s *Store) FeedWorkflows(ctx context.Context) ([]model.FeedWorkflow, error) {
	return s.feedWorkflows(ctx, "SELECT id, workflow_id, source FROM medya_data.feed_settings FINAL WHERE NOT removed ORDER BY id")
}

// UntoldFeeds lists feeds whose settings were changed more than grace ago without their workflows hearing of it.
func (s *Store) UntoldFeeds(ctx context.Context, grace time.Duration, limit int) ([]model.FeedWorkflow, error) {
	return s.feedWorkflows(ctx, `SELECT f.id AS id, workflow_id, source FROM medya_data.feed_settings AS f FINAL
		JOIN (SELECT id, settings_version FROM medya_data.feed_status FINAL WHERE settings_version > 0) AS s ON s.id = f.id
		WHERE f.version > settings_version AND fromUnixTimestamp64Micro(f.version) < now() - ? LIMIT ?`, int(grace.Seconds()), limit)
}

// EachSleeperNotUnder visits the feeds whose next poll is still to come and was planned under other flags, the
// last due first. Each comes with the address of its server, which is empty while there is one lane.
func (s *Store) EachSleeperNotUnder(ctx context.Context, planFlags string, visit func(f model.FeedWorkflow, server string)) error {
	type row struct {
		FeedID     uint64 `ch:"id"`
		WorkflowID string `ch:"workflow_id"`
		Source     string `ch:"source"`
		Server     string `ch:"server"`
	}
	return each(ctx, s, func(r row) error {
		visit(model.FeedWorkflow{FeedID: r.FeedID, WorkflowID: r.WorkflowID, Source: r.Source}, r.Server)
		return nil
	}, `SELECT f.id AS id, workflow_id, source, server FROM medya_data.feed_settings AS f FINAL
		JOIN (SELECT id, next_poll, JSONExtractString(memory, 'server', 'address') AS server FROM medya_data.feed_status FINAL
		      WHERE next_poll > now() AND JSONExtractString(memory, 'plan_flags') != ?) AS s ON s.id = f.id
		WHERE NOT removed ORDER BY next_poll DESC`, planFlags)
}

// AnsweringFeeds returns the address of a feed on each of the sites that have answered most lately.
func (s *Store) AnsweringFeeds(ctx context.Context, limit int) ([]string, error) {
	return column[string](ctx, s, `SELECT url AS value FROM medya.feeds WHERE state = 'active' AND last_poll IS NOT NULL
		ORDER BY last_poll DESC LIMIT 1 BY source LIMIT ?`, limit)
}

// OverdueFeeds lists feeds whose poll or resumption is later than grace, and those still blocked or idle for
// a reason that has gone. schedule is that of feeds that name none.
func (s *Store) OverdueFeeds(ctx context.Context, grace time.Duration, schedule string, limit int) ([]model.FeedWorkflow, error) {
	return s.feedWorkflows(ctx, `SELECT f.feed_id AS id, workflow_id, source FROM medya.feeds AS f
		JOIN (SELECT id AS feed_id, resumed_at, schedule FROM medya_data.feed_settings FINAL) AS a ON a.feed_id = f.feed_id
		JOIN (SELECT id AS feed_id, max(version) AS written FROM medya_data.feed_status GROUP BY id) AS b ON b.feed_id = f.feed_id
		WHERE next_poll < now() - $1 OR resumed_at < now() - $1 AND toUnixTimestamp64Micro(resumed_at) > written
		   OR state = 'blocked' AND NOT arrayExists(d -> endsWith('.' || source, d) OR endsWith('.' || domain(url), d),
		                                            (SELECT domains FROM medya_data.blocked))
		   OR state = 'idle' AND (if(schedule = '', $2, schedule) != 'audience' OR f.feed_id IN (
		      SELECT feed_id FROM medya_data.follows FINAL
		      WHERE following AND customer IN (SELECT name FROM medya_data.customers FINAL WHERE active AND NOT removed)))
		ORDER BY next_poll LIMIT $3`, int(grace.Seconds()), schedule, limit)
}

func (s *Store) feedWorkflows(ctx context.Context, sql string, args ...any) (workflows []model.FeedWorkflow, err error) {
	type row struct {
		FeedID     uint64 `ch:"id"`
		WorkflowID string `ch:"workflow_id"`
		Source     string `ch:"source"`
	}
	err = each(ctx, s, func(r row) error {
		workflows = append(workflows, model.FeedWorkflow(r))
		return nil
	}, sql, args...)
	return workflows, err
}
