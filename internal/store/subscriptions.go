package store

import (
	"context"
	"time"

	"medya/internal/model"
)

// Subscription returns a feed's subscription, or ErrNotFound.
func (s *Store) Subscription(ctx context.Context, feedID uint64) (model.Subscription, error) {
	return one[model.Subscription](ctx, s, `SELECT s.*, verified_at, lease_until FROM (SELECT * FROM medya_data.subscriptions FINAL WHERE feed_id = $1) AS s
		LEFT JOIN (SELECT * FROM medya_data.leases FINAL WHERE feed_id = $1) AS l ON l.token = s.token`, feedID)
}

// SubscriptionByToken finds a subscription, without its lease, by the secret part of its callback.
func (s *Store) SubscriptionByToken(ctx context.Context, token string) (model.Subscription, error) {
	return one[model.Subscription](ctx, s, `SELECT * FROM medya_data.subscriptions FINAL
		WHERE feed_id IN (SELECT feed_id FROM medya_data.subscriptions WHERE token = $1) AND token = $1 AND token != ''`, token[:min(len(token), 64)])
}

// SaveSubscription stores what is being asked of the hub, and sets the version.
func (s *Store) SaveSubscription(ctx context.Context, subscription *model.Subscription) error {
	subscription.Version = nextVersion(subscription.Version)
	return insert(ctx, s, "subscriptions", *subscription)
}

// SaveLease stores the hub's answer. A denial has no end.
func (s *Store) SaveLease(ctx context.Context, subscription model.Subscription, at, until time.Time) error {
	subscription.VerifiedAt, subscription.LeaseUntil = at, until
	return insert(ctx, s, "leases", subscription)
}
