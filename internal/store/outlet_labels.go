package store

import (
	"cmp"
	"context"
)

// OutletLabels gives outlets their names. It is shared, and never changed.
type OutletLabels struct {
	names    map[string]string
	revision int64
}

// Of is an outlet's name, or its domain if it has none.
func (l *OutletLabels) Of(outlet string) string { return cmp.Or(l.names[outlet], outlet) }

// OutletLabels returns the names as they are now. Choosing them reads a row for every feed, so it is done again only after a change.
func (s *Store) OutletLabels(ctx context.Context) (*OutletLabels, error) {
	revision, err := value[int64](ctx, s, "SELECT sum(version) AS value FROM merge('medya_data', '^(outlets|outlet_names)$')")
	if err != nil {
		return nil, err
	} else if known := s.server.outletLabels.Load(); known != nil && known.revision == revision {
		return known, nil
	}
	type row struct {
		Outlet string `ch:"outlet"`
		Name   string `ch:"outlet_name"`
	}
	labels := &OutletLabels{names: map[string]string{}, revision: revision}
	err = each(ctx, s, func(r row) error { labels.names[r.Outlet] = r.Name; return nil }, "SELECT outlet, outlet_name FROM medya_data.outlet_facts")
	if err != nil {
		return nil, err
	}
	s.server.outletLabels.Store(labels)
	return labels, nil
}
