package store

import (
	"context"
	"errors"
	"net"
	"sync"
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

func TestAnEditThatHasLostItsTurnWritesNothing(t *testing.T) {
	server := emptyServer(t)
	slow, quick := connect(t, server.WorkerDSN), connect(t, server.WorkerDSN)
	must(t, slow.Migrate(t.Context()))
	var first sync.Once
	var locks net.Conn
	slow.server.options.DialContext = func(ctx context.Context, address string) (net.Conn, error) { // for the pools that are not open yet
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
		first.Do(func() { locks = conn })
		return conn, err
	}
	err := slow.InTurn(t.Context(), SettingsTurn, func(ctx context.Context) error {
		must(t, locks.Close())
		must(t, quick.InTurn(t.Context(), SettingsTurn, func(ctx context.Context) error { return quick.SetLaneCount(ctx, 5) }))
		return slow.SetLaneCount(ctx, 2)
	})
	if lanes, _ := quick.LaneCount(t.Context()); !errors.Is(err, ErrTurnLost) || lanes.Count != 5 {
		t.Errorf("got %v and %d lanes, want a refusal and 5", err, lanes.Count)
	}
}
