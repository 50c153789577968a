package source

import (
	"context"
	"slices"

	"medya/internal/db"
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
func AddFeeds(ctx context.Context, conn *db.DB, feeds ...Feed) error {
	if err := MoveFeeds(ctx, conn, feeds...); err != nil {
		return err
	}
	return SaveFeeds(ctx, conn, feeds...)
}

// MoveFeeds makes each feed's URL the address at which it is read. Former addresses still find it.
func MoveFeeds(ctx context.Context, conn *db.DB, feeds ...Feed) error {
	rows := make([]addressRow, len(feeds))
	for i, f := range feeds {
		rows[i] = addressRow{FeedID: f.ID, URL: f.URL, URLKey: address.FeedKey(f.URL), Version: db.NextVersion(f.Version)}
	}
	return db.Insert(ctx, conn, "feed_addresses", rows...)
}

// SaveFeeds stores changed settings.
func SaveFeeds(ctx context.Context, conn *db.DB, feeds ...Feed) error {
	rows := slices.Clone(feeds)
	for i := range rows {
		rows[i].Version = db.NextVersion(rows[i].Version)
	}
	return db.Insert(ctx, conn, "feed_settings", rows...)
}

// ReadFeedsByID returns those of the feeds that exist, removed ones too.
func ReadFeedsByID(ctx context.Context, conn *db.DB, ids []uint64) ([]Feed, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	feeds, err := db.All[Feed](ctx, conn, `
		SELECT f.*, u.url AS url
		FROM (SELECT * FROM medya_data.feed_settings FINAL WHERE id IN $1) AS f
		JOIN (
			SELECT feed_id, argMax(url, version) AS url
			FROM medya_data.feed_addresses
			WHERE feed_id IN $1
			GROUP BY feed_id
		) AS u ON u.feed_id = f.id
		ORDER BY url`, ids)
	for i := range feeds {
		feeds[i].ResumedAt, feeds[i].BoostUntil = db.TimeOrZero(feeds[i].ResumedAt), db.TimeOrZero(feeds[i].BoostUntil)
	}
	return feeds, err
}

// ReadFeedsByURL finds feeds by their present or former addresses, removed ones too. The map's keys are
// address.FeedKey of the addresses.
func ReadFeedsByURL(ctx context.Context, conn *db.DB, urls ...string) (map[uint64]Feed, error) {
	keys := []uint64{0}
	for _, u := range urls {
		keys = append(keys, address.FeedKey(u))
	}
	rows, err := db.All[addressRow](ctx, conn, "SELECT * FROM medya_data.feed_addresses WHERE url_key IN ? ORDER BY version", keys)
	if err != nil {
		return nil, err
	}
	var ids []uint64
	for _, row := range rows {
		ids = append(ids, row.FeedID)
	}
	feeds, err := ReadFeedsByID(ctx, conn, ids)
	byID, found := map[uint64]Feed{}, map[uint64]Feed{}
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

// ReadFeedByURL finds the feed that has or had an address, and is not removed.
func ReadFeedByURL(ctx context.Context, conn *db.DB, feedURL string) (Feed, error) {
	feeds, err := ReadFeedsByURL(ctx, conn, feedURL)
	f, found := feeds[address.FeedKey(feedURL)]
	if err == nil && (!found || f.Removed) {
		err = model.ErrNotFound
	}
	return f, err
}

func feedConditions(f FeedFilter) db.Conditions {
	var c db.Conditions
	c.Add(f.IDs != nil, "feed_id IN ?", f.IDs)
	c.Add(f.Source != "", "source = ?", f.Source)
	c.Add(f.Domain != "", "(endsWith('.' || source, ?) OR endsWith('.' || domain(url), ?))", "."+f.Domain, "."+f.Domain)
	c.Add(f.Tag != "", hasTagCondition, model.TagKey(f.Tag))
	c.Add(f.State != "", "state = ?", f.State)
	return c
}

// hasTagCondition compares tags as model.TagKey does.
var hasTagCondition = "arrayExists(t -> " + db.Folded("t") + " = ?, tags)"

// ResemblesTag is for finding, not for editing: it holds also for a tag that is typed with # or without Turkish letters.
func ResemblesTag(typed string) string {
	plain := func(tag string) string {
		return "trimLeft(translateUTF8(" + tag + ", 'çğöşüâîû', 'cgosuaiu'), '#')"
	}
	return "arrayExists(t -> " + plain(db.Folded("t")) + " = " + plain(db.Text(model.TagKey(typed))) + ", tags)"
}

// IsTagInUse reports whether any feed or mention has a tag, even a removed one.
func IsTagInUse(ctx context.Context, conn *db.DB, tag string) (bool, error) {
	n, err := conn.Count(ctx, `
		(SELECT tags FROM medya_data.feed_settings FINAL UNION ALL SELECT tags FROM medya_data.decisions FINAL)
		WHERE `+ResemblesTag(tag))
	return n > 0, err
}

// ReadFeeds returns the settings of the feeds that a filter picks.
func ReadFeeds(ctx context.Context, conn *db.DB, filter FeedFilter) ([]Feed, error) {
	c := feedConditions(filter)
	ids, err := db.Column[uint64](ctx, conn, "SELECT feed_id AS value FROM medya_data.feeds"+c.Where(), c.Args...)
	if err != nil {
		return nil, err
	}
	return ReadFeedsByID(ctx, conn, ids)
}

// readFeedViews lists the feeds that a filter picks, by site.
func readFeedViews(ctx context.Context, conn *db.DB, filter FeedFilter) ([]FeedView, error) {
	c := feedConditions(filter)
	return db.AllAs[feedViewRow](ctx, conn, "SELECT * FROM medya_data.feeds"+c.Where()+"ORDER BY source, url", c.Args...)
}

// ReadSomeFeedViews returns a part of what FeedViews does, and the length of the whole.
func ReadSomeFeedViews(ctx context.Context, conn *db.DB, filter FeedFilter, offset, limit int) (views []FeedView, total int, err error) {
	type chosen struct {
		Total uint64   `ch:"total"`
		IDs   []uint64 `ch:"ids"`
	}
	c := feedConditions(filter)
	page, err := db.One[chosen](ctx, conn, `
		SELECT count() AS total, arraySlice(arrayPartialSort(?, groupArray((source, url, feed_id))), ?, ?).3 AS ids
		FROM medya_data.feeds
		`+c.Where(), append([]any{offset + limit, offset + 1, limit}, c.Args...)...)
	if err == nil && len(page.IDs) > 0 {
		views, err = readFeedViews(ctx, conn, FeedFilter{IDs: page.IDs})
	}
	return views, int(page.Total), err
}

// ReadFeedView returns one feed's row.
func ReadFeedView(ctx context.Context, conn *db.DB, id uint64) (FeedView, error) {
	return db.OneAs[feedViewRow](ctx, conn, "SELECT * FROM medya_data.feeds WHERE feed_id = ?", id)
}

// ReadAnsweringFeeds returns the address of a feed on each of the sites that have answered most lately.
func ReadAnsweringFeeds(ctx context.Context, conn *db.DB, limit int) ([]string, error) {
	return db.Column[string](ctx, conn, `
		SELECT url AS value
		FROM medya_data.feeds
		WHERE state = 'active' AND last_poll IS NOT NULL
		ORDER BY last_poll DESC
		LIMIT 1 BY source
		LIMIT ?`, limit)
}
