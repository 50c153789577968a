package starter

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"medya/internal/embedded/datadir"
	"medya/internal/store"
	"medya/internal/temporal"
)

// session is a command's connection to the servers.
type session struct {
	*app
	addresses datadir.Addresses
	store     *store.Store
	temporal  temporal.Client
	zone      *time.Location
}

// connected wraps the work of a command that needs the servers.
func (a *app) connected(run func(ctx context.Context, s *session, args []string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		addresses, err := a.locate()
		if err != nil {
			return err
		}
		s, err := a.open(ctx, addresses, temporal.Connection{Logger: slog.New(slog.DiscardHandler)})
		if err != nil {
			return err
		}
		defer s.close()
		if err := s.store.CheckSchema(ctx); err != nil {
			return err
		}
		s.zone, err = s.store.Zone(ctx)
		if err != nil {
			return err
		}
		return run(ctx, s, args)
	}
}

func (a *app) ownServers() bool { return a.clickHouse != "" }

func (a *app) locate() (datadir.Addresses, error) {
	if a.ownServers() {
		return datadir.Addresses{Temporal: a.temporal, ClickHouse: a.clickHouse, Analyst: a.clickHouse}, nil
	} else if a.temporal != "" {
		return datadir.Addresses{}, errors.New("--temporal needs --clickhouse too")
	}
	dir := datadir.Dir(a.data)
	addresses, err := dir.Running()
	if !errors.Is(err, datadir.ErrNotRunning) {
		return addresses, err
	}
	if addresses, err := dir.Demo().Running(); err == nil {
		a.note("Using the demo, whose data is thrown away.")
		return addresses, nil
	}
	return addresses, fmt.Errorf("%w on %s: start one, or name your own servers with --temporal and --clickhouse", err, dir)
}

func (a *app) open(ctx context.Context, addresses datadir.Addresses, connection temporal.Connection) (*session, error) {
	s := &session{app: a, addresses: addresses}
	var err error
	s.store, err = store.Open(ctx, addresses.ClickHouse)
	if err != nil {
		return nil, err
	}
	connection.Address, connection.Embedded = addresses.Temporal, !a.ownServers()
	s.temporal, err = temporal.Dial(ctx, connection)
	if err != nil {
		s.store.Close()
		return nil, err
	}
	return s, nil
}

func (s *session) close() {
	s.temporal.Close()
	s.store.Close()
}

// await runs work that a worker must do. It says what it is waiting for, and gives up if there is no worker.
func (s *session) await(ctx context.Context, what string, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for started, pause := time.Now(), 3*time.Second; ; pause = 10 * time.Second {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			if workers, err := s.temporal.Workers(ctx); err == nil && workers == 0 {
				cancel(errNoWorker)
			} else if ctx.Err() == nil {
				s.note("%s (%s so far)", what, time.Since(started).Round(time.Second))
			}
		}
	}()
	err := work(ctx)
	if errors.Is(context.Cause(ctx), errNoWorker) {
		return errNoWorker
	}
	return err
}

var errNoWorker = errors.New("no worker is running: start `medya worker`")
