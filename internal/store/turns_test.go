package store

import (
	"context"
	"testing"

	"golang.org/x/sync/errgroup"
)

func TestEditsFromManyProcessesTakeTurns(t *testing.T) {
	server := emptyServer(t)
	must(t, connect(t, server.WorkerDSN).Migrate(t.Context()))
	const editors = 12
	var edits errgroup.Group
	for range editors {
		s := connect(t, server.WorkerDSN)
		edits.Go(func() error {
			return s.InTurn(t.Context(), SettingsTurn, func(ctx context.Context) error {
				lanes, err := s.LaneCount(ctx)
				if err != nil {
					return err
				}
				return s.SetLaneCount(ctx, int(lanes.Count)+1)
			})
		})
	}
	must(t, edits.Wait())
	if lanes, err := connect(t, server.WorkerDSN).LaneCount(t.Context()); err != nil || lanes.Count != 1+editors {
		t.Errorf("got %d after %d additions to 1, %v", lanes.Count, editors, err)
	}
}
