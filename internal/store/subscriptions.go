package store

import (
	"context"
	"time"
)

// Subscription is what was asked of a feed's WebSub hub, and what the hub answered.
type Subscription struct {
	FeedID      uint64    `ch:"feed_id"`
	Token       string    `ch:"token"`
	Secret      string    `ch:"secret"`
	Hub         string    `ch:"hub"`
	Topic       string    `ch:"topic"`
	Callback    string    `ch:"callback"`
	Subscribing bool      `ch:"subscribing"`
	RequestedAt time.Time `ch:"requested_at"`
	Attempts    uint32    `ch:"attempts"`
	Version     int64     `ch:"version"`

	VerifiedAt time.Time `ch:"verified_at"`
	LeaseUntil time.Time `ch:"lease_until"`
}

// Confirmed reports whether the hub has granted the last request.
func (s Subscription) Confirmed() bool {
	return !s.VerifiedAt.Before(s.RequestedAt.Truncate(time.Millisecond)) && s.LeaseUntil.After(s.VerifiedAt)
}

// Subscription returns a feed's subscription, or ErrNotFound.
func (s *Store) Subscription(ctx context.Context, feedID uint64) (Subscription, error) {
	return one[Subscription](ctx, s, `SELECT s.*, verified_at, lease_until FROM (SELECT * FROM medya_data.subscriptions FINAL WHERE feed_id = $1) AS s
		LEFT JOIN (SELECT * FROM medya_data.leases FINAL WHERE feed_id = $1) AS l ON l.token = s.token`, feedID)
}

// SubscriptionByToken finds a subscription, without its lease, by the secret part of its callback.
func (s *Store) SubscriptionByToken(ctx context.Context, token string) (Subscription, error) {
	return one[Subscription](ctx, s, `SELECT * FROM medya_data.subscriptions FINAL
		WHERE feed_id IN (SELECT feed_id FROM medya_data.subscriptions WHERE token = $1) AND token = $1 AND token != ''`, token[:min(len(token), 64)])
}

// SaveSubscription stores what is being asked of the hub, and sets the version.
func (s *Store) SaveSubscription(ctx context.Context, subscription *Subscription) error {
	subscription.Version = nextVersion(subscription.Version)
	return insert(ctx, s, "subscriptions", *subscription)
}

// SaveLease stores the hub's answer. A denial has no end.
func (s *Store) SaveLease(ctx context.Context, subscription Subscription, at, until time.Time) error {
	subscription.VerifiedAt, subscription.LeaseUntil = at, until
	return insert(ctx, s, "leases", subscription)
}
