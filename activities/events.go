package activities

import (
	"context"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"

	"medya/internal/db"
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
	go a.fillDossiers(context.WithoutCancel(ctx), activity.GetLogger(ctx))
	took := time.Since(started)
	if a.Grouping.IsBehind() { // that is an import, whose polls need the processor more
		a.wakeIn(min(3*took, 5*time.Second), temporal.EventsWorkflow)
	} else {
		err = match.MoveEventCursor(ctx, a.DB, since, started)
	}
	// Resting keeps the rounds from taking much of ClickHouse while mentions pour in. It is short only where an alert may be waiting.
	if a.Escalator.IsWanted() {
		return restHere(ctx, min(took, time.Second)), err
	}
	return restHere(ctx, min(4*took, 5*time.Second)), err
}

// fillDossiers runs beside the rounds, which must not wait for it. What it takes in is told of in a later one.
func (a *Shared) fillDossiers(ctx context.Context, logger log.Logger) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := a.Dossiers.Run(ctx, 2*time.Second); err != nil && !db.IsOutage(err) {
		logger.Warn("a dossier could not be filled", "error", err)
	}
}
