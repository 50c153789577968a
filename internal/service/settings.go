package service

import (
	"context"
	"slices"
	"strconv"
	"time"

	"medya/internal/crawl/lanes"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

// Settings returns the settings that are stored with the data.
func (s *Service) Settings(ctx context.Context) (model.Settings, error) { return s.store.Settings(ctx) }

// SettingsOutcome is what a change of the settings does.
type SettingsOutcome struct {
	Before, After model.Settings
	// Shortens is set if either retention gets shorter, and Loss then counts what that deletes.
	Shortens bool
	Loss     model.Loss
}

// PreviewSettings changes nothing.
func (s Admin) PreviewSettings(ctx context.Context, change model.SettingsChange) (outcome SettingsOutcome, err error) {
	outcome.Before, err = s.store.Settings(ctx)
	if err != nil {
		return outcome, err
	}
	outcome.After, err = outcome.Before.With(change)
	if err != nil {
		return outcome, asInvalid(err)
	}
	outcome.Shortens = outcome.After.Matched < outcome.Before.Matched || outcome.After.Visible() < outcome.Before.Visible()
	if outcome.Shortens {
		outcome.Loss, err = s.store.LossUnder(ctx, outcome.After.Retention)
	}
	return outcome, err
}

// SetSettings returns once every worker follows the change. With none, it only makes sure of the tables' TTLs.
func (s Admin) SetSettings(ctx context.Context, change model.SettingsChange, reason string) (outcome SettingsOutcome, err error) {
	err = s.edit(ctx, store.SettingsTurn, func(ctx context.Context) (changes []model.Change, _ error) {
		outcome, err = s.PreviewSettings(ctx, change)
		if err != nil {
			return nil, err
		}
		if !outcome.After.Equal(outcome.Before) {
			changes = []model.Change{{Action: "settings set", Subject: outcome.After.String(), Detail: "from " + outcome.Before.String(), Reason: reason}}
		}
		return changes, s.store.Configure(ctx, outcome.After.Retention, outcome.After.Zone)
	})
	if err == nil && !outcome.After.Equal(outcome.Before) {
		mirror.AwaitWorkers()
		s.hurry(ctx, temporal.SweepWorkflow)
	}
	return outcome, err
}

// SetWebAddress notes where people reach the pages, for the links that they are sent.
func (s Admin) SetWebAddress(ctx context.Context, url string, given bool) error {
	return s.store.SaveWebAddress(ctx, url, given)
}

// Lane is a lane with the worker that holds it, if one does.
type Lane struct {
	Lane   int    `json:"lane"`
	Worker string `json:"worker"`
}

// Lanes says which worker holds each lane.
func (s Admin) Lanes(ctx context.Context) ([]Lane, error) {
	return s.awaitLanes(ctx, func(lanes.Table) bool { return true })
}

// SetLanes returns once that many lanes each have a worker.
func (s Admin) SetLanes(ctx context.Context, count int) ([]Lane, error) {
	if count < 1 || count > lanes.Max {
		return nil, invalid("the number of lanes must be from 1 to %d", lanes.Max)
	}
	err := s.edit(ctx, store.SettingsTurn, func(ctx context.Context) ([]model.Change, error) {
		return logged("lanes", "", strconv.Itoa(count)), s.store.SetLaneCount(ctx, count)
	})
	if err != nil {
		return nil, err
	}
	return s.awaitLanes(ctx, func(table lanes.Table) bool {
		return table.Layout.Count == count && !slices.ContainsFunc(table.Leases[:count], func(l lanes.Lease) bool { return l.Worker == "" || l.Revoked })
	})
}

func (s Admin) awaitLanes(ctx context.Context, settled func(lanes.Table) bool) (held []Lane, err error) {
	var table lanes.Table
	err = s.await(ctx, "Waiting for the workers", func(ctx context.Context) error {
		for {
			table, err = s.temporal.Lanes(ctx)
			if err != nil || settled(table) {
				return err
			}
			time.Sleep(500 * time.Millisecond)
		}
	})
	if err != nil {
		return nil, err
	}
	for lane, lease := range table.Leases[:table.Layout.Count] {
		held = append(held, Lane{lane, lease.Worker})
	}
	return held, nil
}
