package store

import (
	"context"

	"medya/internal/model"
)

// Customer finds a customer by name.
func (s *Store) Customer(ctx context.Context, name string) (model.Customer, error) {
	return one[model.Customer](ctx, s, "SELECT * FROM medya_data.customers FINAL WHERE name = ? AND NOT removed", name)
}

// Customers lists the customers.
func (s *Store) Customers(ctx context.Context) ([]model.CustomerView, error) {
	return all[model.CustomerView](ctx, s, `SELECT c.name AS name, plan, active, watches, follows FROM medya_data.customers AS c FINAL
		LEFT JOIN (SELECT customer, count() AS watches FROM medya_data.live_watches GROUP BY customer) AS w ON w.customer = c.name
		LEFT JOIN (SELECT customer, count() AS follows FROM medya_data.follows FINAL WHERE following GROUP BY customer) AS f ON f.customer = c.name
		WHERE NOT removed ORDER BY name`)
}

// CustomerNames lists the customers without counting what they have.
func (s *Store) CustomerNames(ctx context.Context) ([]string, error) {
	return column[string](ctx, s, "SELECT name AS value FROM medya_data.customers FINAL WHERE NOT removed ORDER BY name")
}

// SaveCustomers stores new and changed customers.
func (s *Store) SaveCustomers(ctx context.Context, customers ...model.Customer) error {
	for i := range customers {
		customers[i].Version = nextVersion(customers[i].Version)
	}
	return insert(ctx, s, "customers", customers...)
}

// EnsureCustomers adds, on the free plan, those of the watches' customers that do not exist, and returns them.
func (s *Store) EnsureCustomers(ctx context.Context, watches []model.Watch) ([]model.Customer, error) {
	names, err := s.CustomerNames(ctx)
	if err != nil {
		return nil, err
	}
	exists := map[string]bool{}
	for _, name := range names {
		exists[name] = true
	}
	var added []model.Customer
	for _, w := range watches {
		if !exists[w.Customer] {
			added, exists[w.Customer] = append(added, model.Customer{Name: w.Customer, Plan: model.Free, Active: true}), true
		}
	}
	return added, s.SaveCustomers(ctx, added...)
}

// Followers lists what a customer follows, or what all do if the name is empty.
func (s *Store) Followers(ctx context.Context, customer string) ([]model.Follower, error) {
	var c conditions
	c.add(customer != "", "customer = ?", customer)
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
