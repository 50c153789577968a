package source

import (
	"cmp"
	"context"
	"errors"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/source/press"
	"medya/internal/words"
)

type pressAddress struct {
	URLKey   uint64 `ch:"url_key"`
	Domain   string `ch:"domain"`
	Source   string `ch:"source"`
	Name     string `ch:"name"`
	Kind     string `ch:"kind"`
	Province string `ch:"province"`
	Added    bool   `ch:"added"`
	Replaced bool   `ch:"replaced"`
	Version  int64  `ch:"version"`
}

// readPressAddresses has the oldest first.
func readPressAddresses(ctx context.Context, conn *db.DB) ([]pressAddress, error) {
	return db.All[pressAddress](ctx, conn, "SELECT * FROM medya_data.press_addresses FINAL ORDER BY version")
}

func savePressAddresses(ctx context.Context, conn *db.DB, addresses ...pressAddress) error {
	for i := range addresses {
		addresses[i].Version = db.NextVersion(addresses[i].Version)
	}
	return db.Insert(ctx, conn, "press_addresses", addresses...)
}

func readInstall(ctx context.Context, conn *db.DB, rows []press.Row) (in install, err error) {
	var urls []string
	for _, row := range rows {
		urls = append(urls, row.Feed, row.Home)
	}
	set := func(sql string) map[string]bool {
		values, readErr := db.Column[string](ctx, conn, sql)
		found := map[string]bool{}
		for _, value := range values {
			found[value] = true
		}
		err = errors.Join(err, readErr)
		return found
	}
	in.stopped = set(`
		SELECT source AS value
		FROM medya_data.feed_settings FINAL
		WHERE (paused OR removed) AND id NOT IN (SELECT url_key FROM medya_data.press_addresses FINAL WHERE replaced)`)
	in.named = set("SELECT domain AS value FROM medya_data.outlet_names FINAL WHERE feed_id != 0 AND guess = 0 AND name != ''")
	var feedsErr, pagesErr, rulesErr, outletsErr error
	in.feeds, feedsErr = ReadFeedsByURL(ctx, conn, urls...)
	in.pages, pagesErr = conn.KeySet(ctx, "SELECT url_key AS value FROM medya_data.home_pages")
	in.rules, rulesErr = ReadSiteRules(ctx, conn)
	in.outlets, outletsErr = ReadOutlets(ctx, conn)
	brought, broughtErr := readPressAddresses(ctx, conn)
	in.brought, in.said = map[uint64]pressAddress{}, map[string]pressAddress{}
	for _, a := range brought {
		if in.brought[a.URLKey] = a; !a.Replaced { // that was written later, and may say what an older list did
			in.said[a.Domain] = a
		}
	}
	return in, errors.Join(err, feedsErr, pagesErr, rulesErr, outletsErr, broughtErr)
}

// RemoveWrongAddresses removes those of the feeds that a press list added and nobody has edited, and returns their workflows.
func RemoveWrongAddresses(ctx context.Context, conn *db.DB, feeds []Feed) (removed []model.FeedWorkflow, err error) {
	err = conn.WithLock(ctx, db.FeedsLock, func(ctx context.Context) error {
		for _, seen := range feeds {
			listed, listedErr := db.All[pressAddress](ctx, conn, "SELECT * FROM medya_data.press_addresses FINAL WHERE url_key = ? AND added", seen.ID)
			f, _, feedErr := LoadFeed(conn, seen.ID)
			if err := cmp.Or(listedErr, feedErr); err != nil {
				return err
			} else if len(listed) == 0 || listed[0].Replaced || f.Version != seen.Version { // one that was replaced before is back by someone's wish
				continue
			}
			f.Removed, listed[0].Replaced, removed = true, true, append(removed, f.Workflow())
			change := caller.Change{
				Action: "feed remove", Subject: words.Verbatim(f.URL), Reason: words.New("the site’s feeds were found elsewhere"), Who: caller.ByWorker,
			}
			if err := errors.Join(savePressAddresses(ctx, conn, listed...), SaveFeeds(ctx, conn, f), caller.RecordChanges(ctx, conn, change)); err != nil {
				return err
			}
		}
		return nil
	})
	return removed, err
}

// movedOutlets pairs a listed outlet with the one domain, unknown until then, to which its feeds' articles now lead.
const movedOutlets = `
	SELECT n.domain AS domain, any(p.domain) AS merged_into
	FROM (
		SELECT feed_id, domain
		FROM medya_data.outlet_names FINAL
		WHERE feed_id != 0 AND domain NOT IN (SELECT domain FROM medya_data.outlets UNION ALL SELECT domain FROM medya_data.press_addresses)
	) AS n
	JOIN (SELECT id, source FROM medya_data.feed_settings FINAL WHERE NOT removed) AS f ON f.id = n.feed_id
	LEFT JOIN (SELECT DISTINCT source, domain FROM medya_data.press_addresses) AS p ON p.source = f.source
	GROUP BY n.domain
	HAVING uniqExact(p.domain) = 1 AND merged_into != ''`

// MergeMovedOutlets lets a listed outlet that has moved to a new domain keep its kind and its province.
func MergeMovedOutlets(ctx context.Context, conn *db.DB) error {
	if moved, err := conn.Count(ctx, "("+movedOutlets+")"); err != nil || moved == 0 {
		return err
	}
	return conn.WithLock(ctx, db.FeedsLock, func(ctx context.Context) error {
		moved, movedErr := db.All[Outlet](ctx, conn, movedOutlets)
		outlets, outletsErr := ReadOutlets(ctx, conn)
		if err := cmp.Or(movedErr, outletsErr); err != nil {
			return err
		}
		var changes []caller.Change
		for i, o := range moved {
			moved[i].MergedInto = outlets.Of(o.MergedInto).Domain
			changes = append(changes, caller.Change{
				Action: "outlet merge", Subject: words.Verbatim(o.Domain), Detail: words.New("into %s", moved[i].MergedInto),
				Reason: words.New("its feed leads there"), Who: caller.ByWorker,
			})
		}
		return errors.Join(SaveOutlets(ctx, conn, moved...), caller.RecordChanges(ctx, conn, changes...))
	})
}
