package store

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"medya/internal/model"
	"medya/internal/model/address"
)

// Watches lists the watches of a customer, given by its ID, and with a name in any letter case. An empty argument picks all.
func (s *Store) Watches(ctx context.Context, customerID, name string) ([]model.Watch, error) {
	var c conditions
	c.add(customerID != "", "customer = ?", customerID)
	c.add(name != "", "(name = ? OR "+folded("name")+" = ?)", name, model.FoldName(name))
	return all[model.Watch](ctx, s, "SELECT * FROM medya_data.named_watches"+c.where()+"ORDER BY customer_name, name", c.args...)
}

// folded does in SQL what model.FoldName does.
func folded(text string) string { return "lowerUTF8(translateUTF8(" + text + ", 'İı', 'ii'))" }

// SaveWatches stores new and changed watches, and gives the new ones their IDs.
func (s *Store) SaveWatches(ctx context.Context, watches []model.Watch) error {
	isTaken, err := s.keySet(ctx, "SELECT id AS value FROM medya_data.watches")
	if err != nil {
		return err
	}
	for i := range watches {
		w := &watches[i]
		w.CustomerID, w.Role = cmp.Or(w.CustomerID, w.Customer), cmp.Or(w.Role, model.Topic)
		// An ID comes from the first names, so that a merged backup does not double a watch. That of a removed
		// or renamed watch is passed over, or the new one would get its mentions.
		for generation := 0; w.ID == 0 || w.Version == 0 && isTaken[w.ID]; generation++ {
			w.ID = address.Hash(w.CustomerID, w.Name, strconv.Itoa(generation))
		}
		w.Version = nextVersion(w.Version)
	}
	return insert(ctx, s, "watches", watches...)
}

// Revisions change whenever the tables that workers mirror do.
type Revisions struct {
	Watches   int64
	SiteRules int64
	Audience  int64
	Alerts    int64
	Settings  int64
	Outlets   int64
	// Screens covers the rules and the standing erasures.
	Screens int64
}

// Revisions sums the tables' versions, which notices a write whatever its writer's clock said.
func (s *Store) Revisions(ctx context.Context) (Revisions, error) {
	var r Revisions
	sums := map[string]*int64{
		"watches": &r.Watches, "site_rules": &r.SiteRules, "customers": &r.Audience, "follows": &r.Audience, "alerts": &r.Alerts,
		"settings": &r.Settings, "outlets": &r.Outlets, "rules": &r.Screens, "standing_erasures": &r.Screens,
	}
	type row struct {
		Table string `ch:"name"`
		Sum   int64  `ch:"versions"`
	}
	// This runs three times a second, and merge takes half the time that a UNION does.
	err := each(ctx, s, func(t row) error { *sums[t.Table] += t.Sum; return nil },
		"SELECT toString(_table) AS name, sum(version) AS versions FROM merge('medya_data', ?) GROUP BY _table",
		"^("+strings.Join(slices.Sorted(maps.Keys(sums)), "|")+")$")
	return r, err
}
