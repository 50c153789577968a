package websub

import (
	"context"
	"time"

	"medya/internal/db"
)

// ReadSubscription returns a feed's subscription, or ErrNotFound.
func ReadSubscription(ctx context.Context, conn *db.DB, feedID uint64) (Subscription, error) {
	return db.One[Subscription](ctx, conn, `
		SELECT s.*, verified_at, lease_until
		FROM (SELECT * FROM medya_data.subscriptions FINAL WHERE feed_id = $1) AS s
		LEFT JOIN (SELECT * FROM medya_data.leases FINAL WHERE feed_id = $1) AS l ON l.token = s.token`, feedID)
}

// readSubscriptionByToken finds a subscription, without its lease, by the secret part of its callback.
func readSubscriptionByToken(ctx context.Context, conn *db.DB, token string) (Subscription, error) {
	return db.One[Subscription](ctx, conn, `
		SELECT *
		FROM medya_data.subscriptions FINAL
		WHERE feed_id IN (SELECT feed_id FROM medya_data.subscriptions WHERE token = $1) AND token = $1 AND token != ''`, token[:min(len(token), 64)])
}

// SaveSubscription stores what is being asked of the hub, and sets the version.
func SaveSubscription(ctx context.Context, conn *db.DB, subscription *Subscription) error {
	subscription.Version = db.NextVersion(subscription.Version)
	return db.Insert(ctx, conn, "subscriptions", *subscription)
}

// saveLease stores the hub's answer. A denial has no end.
func saveLease(ctx context.Context, conn *db.DB, subscription Subscription, at, until time.Time) error {
	subscription.VerifiedAt, subscription.LeaseUntil = at, until
	return db.Insert(ctx, conn, "leases", subscription)
}
