package customer

import (
	"cmp"
	"context"

	"medya/internal/db"
)

// ReadCustomers lists the customers by name.
func ReadCustomers(ctx context.Context, conn *db.DB) ([]Customer, error) {
	return db.AllAs[customerRow](ctx, conn, "SELECT * FROM medya_data.customers FINAL WHERE NOT removed ORDER BY label")
}

// readCustomerViews lists the customers with what they have.
func readCustomerViews(ctx context.Context, conn *db.DB) ([]View, error) {
	return db.AllAs[viewRow](ctx, conn, `
		SELECT c.name AS name, label, plan, active, paused, watches, follows
		FROM medya_data.customers AS c FINAL
		LEFT JOIN (SELECT customer, count() AS watches FROM medya_data.live_watches GROUP BY customer) AS w ON w.customer = c.name
		LEFT JOIN (
			SELECT customer, count() AS follows
			FROM medya_data.follows FINAL
			WHERE following
			GROUP BY customer
		) AS f ON f.customer = c.name
		WHERE NOT removed
		ORDER BY label`)
}

// SaveCustomers stores new and changed customers. One without an ID gets its name as that.
func SaveCustomers(ctx context.Context, conn *db.DB, customers ...Customer) error {
	for i := range customers {
		c := &customers[i]
		c.ID, c.Version = cmp.Or(c.ID, c.Name), db.NextVersion(c.Version)
	}
	return db.InsertAs(ctx, conn, "customers", newCustomerRow, customers...)
}

// ReadFollowers lists what a customer follows, or what all do if the ID is empty.
func ReadFollowers(ctx context.Context, conn *db.DB, customerID string) ([]Follower, error) {
	var c db.Conditions
	c.Add(customerID != "", "customer = ?", customerID)
	c.Add(true, "following")
	return db.All[Follower](ctx, conn, `
		SELECT f.*, plan, active
		FROM medya_data.follows AS f FINAL
		JOIN (SELECT name, plan, active FROM medya_data.customers FINAL WHERE NOT removed) AS c ON c.name = f.customer
		`+c.Where(), c.Args...)
}

// SaveFollows stores new and ended follows.
func SaveFollows(ctx context.Context, conn *db.DB, follows ...Follow) error {
	for i := range follows {
		follows[i].Version = db.NextVersion(follows[i].Version)
	}
	return db.Insert(ctx, conn, "follows", follows...)
}

// CopyFollows makes a feed's followers follow another too, unless they do already.
func CopyFollows(ctx context.Context, conn *db.DB, from, to uint64) error {
	follows, err := db.All[Follow](ctx, conn, `
		SELECT *
		FROM medya_data.follows FINAL
		WHERE feed_id = ? AND following AND customer NOT IN (SELECT customer FROM medya_data.follows FINAL WHERE feed_id = ? AND following)`, from, to)
	if err != nil {
		return err
	}
	for i := range follows {
		follows[i].FeedID = to
	}
	return SaveFollows(ctx, conn, follows...)
}
