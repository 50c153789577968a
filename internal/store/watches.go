package store

import (
	"cmp"
	"context"
	"strconv"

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
	Watches   int64 `ch:"watches"`
	SiteRules int64 `ch:"site_rules"`
	Audience  int64 `ch:"audience"`
	Alerts    int64 `ch:"alerts"`
	Settings  int64 `ch:"settings"`
	Outlets   int64 `ch:"outlets"`
	// Screens covers the rules and the standing erasures.
	Screens int64 `ch:"screens"`
}

// Revisions sums the tables' versions, which notices a write whatever its writer's clock said.
func (s *Store) Revisions(ctx context.Context) (Revisions, error) {
	return one[Revisions](ctx, s, `SELECT sumIf(version, kind = 1) AS watches, sumIf(version, kind = 2) AS site_rules,
		sumIf(version, kind = 3) AS audience, sumIf(version, kind = 4) AS alerts, sumIf(version, kind = 5) AS settings, sumIf(version, kind = 6) AS outlets,
		sumIf(version, kind = 7) AS screens FROM (
		SELECT 1 AS kind, version FROM medya_data.watches UNION ALL SELECT 2, version FROM medya_data.site_rules
		UNION ALL SELECT 3, version FROM medya_data.customers UNION ALL SELECT 3, version FROM medya_data.follows
		UNION ALL SELECT 4, version FROM medya_data.alerts UNION ALL SELECT 5, version FROM medya_data.settings
		UNION ALL SELECT 6, version FROM medya_data.outlets
		UNION ALL SELECT 7, version FROM medya_data.rules UNION ALL SELECT 7, version FROM medya_data.standing_erasures)`)
}
