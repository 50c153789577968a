package store

import (
	"cmp"
	"context"

	"medya/internal/model"
)

// Customers lists the customers by name.
func (s *Store) Customers(ctx context.Context) ([]model.Customer, error) {
	return all[model.Customer](ctx, s, "SELECT * FROM medya_data.customers FINAL WHERE NOT removed ORDER BY label")
}

// CustomerViews lists the customers with what they have.
func (s *Store) CustomerViews(ctx context.Context) ([]model.CustomerView, error) {
	return all[model.CustomerView](ctx, s, `SELECT c.name AS name, label, plan, active, paused, watches, follows FROM medya_data.customers AS c FINAL
		LEFT JOIN (SELECT customer, count() AS watches FROM medya_data.live_watches GROUP BY customer) AS w ON w.customer = c.name
		LEFT JOIN (SELECT customer, count() AS follows FROM medya_data.follows FINAL WHERE following GROUP BY customer) AS f ON f.customer = c.name
		WHERE NOT removed ORDER BY label`)
}

// SaveCustomers stores new and changed customers. One without an ID gets its name as that.
func (s *Store) SaveCustomers(ctx context.Context, customers ...model.Customer) error {
	for i := range customers {
		c := &customers[i]
		c.ID, c.Version = cmp.Or(c.ID, c.Name), nextVersion(c.Version)
	}
	return insert(ctx, s, "customers", customers...)
}

// Followers lists what a customer follows, or what all do if the ID is empty.
func (s *Store) Followers(ctx context.Context, customerID string) ([]model.Follower, error) {
	var c conditions
	c.add(customerID != "", "customer = ?", customerID)
	c.add(true, "following")
	return all[model.Follower](ctx, s, `SELECT f.*, plan, active FROM medya_data.follows AS f FINAL
		JOIN (SELECT name, plan, active FROM medya_data.customers FINAL WHERE NOT removed) AS c ON c.name = f.customer`+c.where(), c.args...)
}

// SaveFollows stores new and ended follows.
func (s *Store) SaveFollows(ctx context.Context, follows ...model.Follow) error {
	for i := range follows {
		follows[i].Version = nextVersion(follows[i].Version)
	}
	return insert(ctx, s, "follows", follows...)
}

// CopyFollows makes a feed's followers follow another too, unless they do already.
func (s *Store) CopyFollows(ctx context.Context, from, to uint64) error {
	follows, err := all[model.Follow](ctx, s, `SELECT * FROM medya_data.follows FINAL WHERE feed_id = ? AND following
		AND customer NOT IN (SELECT customer FROM medya_data.follows FINAL WHERE feed_id = ? AND following)`, from, to)
	if err != nil {
		return err
	}
	for i := range follows {
		follows[i].FeedID = to
	}
	return s.SaveFollows(ctx, follows...)
}
