package source

import (
	"cmp"
	"context"
	"iter"
	"maps"

	"medya/internal/db"
)

// OutletLabels gives outlets their names. It is shared, and never changed.
type OutletLabels struct {
	names map[string]string
}

// Of is an outlet's name, or its domain if it has none.
func (l *OutletLabels) Of(outlet string) string { return cmp.Or(l.names[outlet], outlet) }

// Has reports whether an outlet has a feed, a name or a setting.
func (l *OutletLabels) Has(outlet string) bool {
	_, has := l.names[outlet]
	return has
}

// All gives those outlets' domains, each with its name or "".
func (l *OutletLabels) All() iter.Seq2[string, string] { return maps.All(l.names) }

// ReadOutletLabels returns the names as they are now. Choosing them reads a row for every feed, so it is done again only after a change.
func ReadOutletLabels(ctx context.Context, conn *db.DB) (*OutletLabels, error) {
	return db.Cached(ctx, conn, []string{"outlets", "outlet_names"}, func() (*OutletLabels, error) {
		type row struct {
			Outlet string `ch:"outlet"`
			Name   string `ch:"outlet_name"`
		}
		labels := &OutletLabels{names: map[string]string{}}
		return labels, db.Each(ctx, conn, func(r row) error { labels.names[r.Outlet] = r.Name; return nil },
			"SELECT outlet, outlet_name FROM medya_data.outlet_facts")
	})
}

// MergedOutlet is the domain of a row's outlet, after merges.
const MergedOutlet = "transform(toString(outlet), (SELECT domains FROM medya_data.merges), (SELECT targets FROM medya_data.merges))"

// ReadOutlets returns all that operators have said of outlets.
func ReadOutlets(ctx context.Context, conn *db.DB) (Outlets, error) {
	outlets := Outlets{}
	err := db.Each(ctx, conn, func(o Outlet) error { outlets[o.Domain] = o; return nil }, "SELECT * FROM medya_data.outlets FINAL")
	return outlets, err
}

// SaveOutlets stores new and changed outlets.
func SaveOutlets(ctx context.Context, conn *db.DB, outlets ...Outlet) error {
	for i := range outlets {
		outlets[i].Version = db.NextVersion(outlets[i].Version)
	}
	return db.Insert(ctx, conn, "outlets", outlets...)
}

// SaveOutletNames stores what feeds and aggregators call outlets.
func SaveOutletNames(ctx context.Context, conn *db.DB, names ...OutletName) error {
	for i := range names {
		names[i].Version = db.NextVersion(0)
	}
	return db.InsertAs(ctx, conn, "outlet_names", newOutletNameRow, names...)
}

// readOutletViews lists the outlets that have a feed, a name or a setting, or with domains only those.
func readOutletViews(ctx context.Context, conn *db.DB, domains ...string) ([]OutletView, error) {
	var c db.Conditions
	c.Add(len(domains) > 0, "outlet IN ?", domains)
	return db.AllAs[outletViewRow](ctx, conn, "SELECT * FROM medya.outlets"+c.Where()+"ORDER BY outlet", c.Args...)
}

// ReadFeedTags returns the tags of the feeds that have any, removed ones too.
func ReadFeedTags(ctx context.Context, conn *db.DB) (map[uint64][]string, error) {
	tags := map[uint64][]string{}
	err := db.Each(ctx, conn, func(f Feed) error { tags[f.ID] = f.Tags; return nil }, "SELECT id, tags FROM medya_data.feed_settings FINAL WHERE notEmpty(tags)")
	return tags, err
}
