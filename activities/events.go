package activities

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"

	"medya/internal/match"
	"medya/internal/temporal"
)

// GroupEvents gives new items their events, and decides what alerts are to tell of those.
func (a *Shared) GroupEvents(ctx context.Context) (Rest, error) {
	ctx, stop := keepAlive(ctx)
	defer stop()
	started := time.Now()
	since, err := match.ReadEventCursor(ctx, a.DB)
	if err != nil {
		return Rest{}, err
	}
	if err := a.Grouping.Run(ctx, since); err != nil {
		return Rest{}, err
	}
	escalations, err := a.Escalator.Run(ctx, since, time.Now())
	if err != nil {
		return Rest{}, err
	}
	if escalations > 0 {
		_ = a.Temporal.Wake(ctx, temporal.CourierWorkflow) // it would find them anyway
	}
	// After the alerts, which must not wait for it. What it takes in is told of in the next round.
	if err := a.Dossiers.Run(ctx, 2*time.Second); err != nil {
		activity.GetLogger(ctx).Warn("a dossier could not be filled", "error", err)
	}
	// Resting longer than it works keeps the rounds from taking much of ClickHouse while mentions pour in.
	rest := Rest{Least: min(4*time.Since(started), 5*time.Second), Most: 20 * time.Second}
	return rest, match.MoveEventCursor(ctx, a.DB, since, started)
}
