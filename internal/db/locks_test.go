package db

import (
	"context"
	"errors"
	"net"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func TestEditsFromManyProcessesRunOneAtATime(t *testing.T) {
	server := emptyServer(t)
	must(t, connect(t, server.WorkerDSN).Migrate(t.Context()))
	const editors = 12
	var edits errgroup.Group
	for range editors {
		d := connect(t, server.WorkerDSN)
		edits.Go(func() error {
			return d.WithLock(t.Context(), SettingsLock, func(ctx context.Context) error {
				lanes, err := readLanes(ctx, d)
				if err != nil {
					return err
				}
				return saveLanes(ctx, d, lanes+1)
			})
		})
	}
	must(t, edits.Wait())
	if lanes, err := readLanes(t.Context(), connect(t, server.WorkerDSN)); err != nil || lanes != 1+editors {
		t.Errorf("got %d after %d additions to 1, %v", lanes, editors, err)
	}
}

func TestAnEditThatHasLostItsLockWritesNothing(t *testing.T) {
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
	err := slow.WithLock(t.Context(), SettingsLock, func(ctx context.Context) error {
		must(t, locks.Close())
		must(t, quick.WithLock(t.Context(), SettingsLock, func(ctx context.Context) error { return saveLanes(ctx, quick, 5) }))
		return saveLanes(ctx, slow, 2)
	})
	if lanes, _ := readLanes(t.Context(), quick); !errors.Is(err, ErrLockLost) || lanes != 5 {
		t.Errorf("got %v and %d lanes, want a refusal and 5", err, lanes)
	}
}

func TestAFullPoolHoldsUpNoOtherKindOfWork(t *testing.T) {
	d := migrated(t)
	must(t, d.WithPool(Exports).free.Acquire(t.Context(), int64(Exports.connections)))
	must(t, d.WithPool(Crawling).Ping(t.Context()))
	_, err := d.WithPool(Pages).Count(t.Context(), "(SELECT groupArray(repeat(toString(number), 500)) AS all FROM numbers(3000000)) WHERE length(all) > 0")
	if !IsOverLimit(err) {
		t.Errorf("a page's query of gigabytes gave %v", err)
	}
}

// readLanes and saveLanes stand for any edit that reads a row and writes it back.
func readLanes(ctx context.Context, d *DB) (uint16, error) {
	lanes, err := Value[uint16](ctx, d, "SELECT count AS value FROM medya_data.lanes FINAL")
	return max(lanes, 1), err
}

func saveLanes(ctx context.Context, d *DB, count uint16) error {
	return Insert(ctx, d, "lanes", struct {
		Count   uint16 `ch:"count"`
		Version int64  `ch:"version"`
	}{count, NextVersion(0)})
}

func TestOneCustomersLockHoldsUpNoOther(t *testing.T) {
	d := migrated(t)
	must(t, d.WithLock(t.Context(), CoverageLock(1), func(context.Context) error {
		briefly, stop := context.WithTimeout(t.Context(), 200*time.Millisecond)
		defer stop()
		if err := d.WithLock(briefly, CoverageLock(1), func(context.Context) error { return nil }); err == nil {
			t.Error("the same customer's lock was given twice")
		}
		return d.WithLock(t.Context(), CoverageLock(2), func(ctx context.Context) error { return Insert(ctx, d, "migrations", migrationRow{Number: 1}) })
	}))
}
