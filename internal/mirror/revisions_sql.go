package mirror

import (
	"context"
	"maps"
	"slices"
	"strings"

	"medya/internal/db"
)

// Revisions change whenever the tables that workers mirror do.
type Revisions struct {
	Watches   int64
	SiteRules int64
	Audience  int64
	Alerts    int64
	Settings  int64
	Outlets   int64
	// RuleQueries covers the rules and the standing erasures.
	RuleQueries int64
}

// readRevisions sums the tables' versions, which notices a write whatever its writer's clock said.
func readRevisions(ctx context.Context, conn *db.DB) (Revisions, error) {
	var r Revisions
	sums := map[string]*int64{
		"watches": &r.Watches, "site_rules": &r.SiteRules, "customers": &r.Audience, "follows": &r.Audience, "alerts": &r.Alerts,
		"settings": &r.Settings, "signing_keys": &r.Settings, "outlets": &r.Outlets, "rules": &r.RuleQueries, "standing_erasures": &r.RuleQueries,
	}
	type row struct {
		Table string `ch:"name"`
		Sum   int64  `ch:"versions"`
	}
	// This runs three times a second, and merge takes half the time that a UNION does.
	err := db.Each(ctx, conn, func(t row) error { *sums[t.Table] += t.Sum; return nil },
		"SELECT toString(_table) AS name, sum(version) AS versions FROM merge('medya_data', ?) GROUP BY _table",
		"^("+strings.Join(slices.Sorted(maps.Keys(sums)), "|")+")$")
	return r, err
}
