package store

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ClickHouse/clickhouse-go/v2"

	"medya/internal/model"
	"medya/internal/model/address"
)

// mergedOutlet is the outlet as which a row's domain counts.
const mergedOutlet = "transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges))"

// Outlets returns all that operators have said of outlets.
func (s *Store) Outlets(ctx context.Context) (model.Outlets, error) {
	outlets := model.Outlets{}
	err := each(ctx, s, func(o model.Outlet) error { outlets[o.Domain] = o; return nil }, "SELECT * FROM medya_data.outlets FINAL")
	return outlets, err
}

// SaveOutlets stores new and changed outlets.
func (s *Store) SaveOutlets(ctx context.Context, outlets ...model.Outlet) error {
	for i := range outlets {
		outlets[i].Version = nextVersion(outlets[i].Version)
	}
	return insert(ctx, s, "outlets", outlets...)
}

// SaveOutletNames stores what feeds and aggregators call outlets.
func (s *Store) SaveOutletNames(ctx context.Context, names ...model.OutletName) error {
	for i := range names {
		names[i].Version = nextVersion(0)
	}
	return insert(ctx, s, "outlet_names", names...)
}

// OutletViews lists the outlets that have a feed, a name or a setting, or with domains only those.
func (s *Store) OutletViews(ctx context.Context, domains ...string) ([]model.OutletView, error) {
	var c conditions
	c.add(len(domains) > 0, "outlet IN ?", domains)
	return all[model.OutletView](ctx, s, "SELECT * FROM medya.outlets"+c.where()+"ORDER BY outlet", c.args...)
}

// FeedTags returns the tags of the feeds that have any, removed ones too.
func (s *Store) FeedTags(ctx context.Context) (map[uint64][]string, error) {
	tags := map[uint64][]string{}
	err := each(ctx, s, func(f model.Feed) error { tags[f.ID] = f.Tags; return nil }, "SELECT id, tags FROM medya_data.feed_settings FINAL WHERE notEmpty(tags)")
	return tags, err
}

// fillOutlets gives an outlet to the rows from before there were outlets. It is done here and not by a migration,
// because ClickHouse lacks the list of public suffixes, and an old backup brings such rows too.
func (s *Store) fillOutlets(ctx context.Context) error {
	const host = "lower(coalesce(nullIf(domain(link), ''), source))"
	ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"mutations_sync": 1}))
	for _, table := range []string{"matches", "kept_text", "recent_text"} {
		hosts, err := column[string](ctx, s, "SELECT DISTINCT toString("+host+") AS value FROM medya_data."+table+" WHERE outlet = '' AND source != ''")
		if err != nil {
			return err
		} else if len(hosts) == 0 {
			continue
		}
		var outlets []string
		for _, one := range hosts {
			outlets = append(outlets, address.Publisher(cmp.Or(address.SourceOf("//"+one), one)))
		}
		err = s.exec(ctx, "ALTER TABLE medya_data."+table+" UPDATE outlet = transform(toString("+host+"), ?, ?) WHERE outlet = ''", hosts, outlets)
		if err != nil {
			return fmt.Errorf("find the outlets of %s: %w", table, err)
		}
	}
	return nil
}
