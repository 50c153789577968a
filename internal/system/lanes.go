package system

import (
	"context"
	"slices"
	"strconv"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/lanes"
	"medya/internal/db"
	"medya/internal/settings"
	"medya/internal/words"
)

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
		return nil, caller.Invalid("the number of lanes must be from 1 to %d", lanes.Max)
	}
	err := s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		return caller.Changes("lanes", "", words.Verbatim(strconv.Itoa(count))), settings.SetLaneCount(ctx, s.db, count)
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
	err = s.caller.Await(ctx, "Waiting for the workers", func(ctx context.Context) error {
		for {
			table, err = s.caller.Temporal.Lanes(ctx)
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
