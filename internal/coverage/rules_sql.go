package coverage

import (
	"context"

	"medya/internal/db"
)

// ReadRules lists the rules of the customers that exist, oldest first.
func ReadRules(ctx context.Context, conn *db.DB) ([]Rule, error) {
	return db.AllAs[ruleRow](ctx, conn, `
		SELECT r.*, label AS customer_name
		FROM medya_data.rules AS r FINAL
		LEFT JOIN (SELECT name, label FROM medya_data.customers FINAL WHERE NOT removed) AS c ON c.name = r.customer
		WHERE NOT removed AND (all_customers OR c.name != '')
		ORDER BY added_at, id`)
}

// SaveRules stores new and removed rules.
func SaveRules(ctx context.Context, conn *db.DB, rules ...Rule) error {
	for i := range rules {
		rules[i].Version = db.NextVersion(rules[i].Version)
	}
	return db.InsertAs(ctx, conn, "rules", newRuleRow, rules...)
}
