// Package service is all that a person may ask of Medya, with a file for each noun. It validates, edits, logs
// each edit once it has succeeded, and keeps secrets back, so that no two doors can disagree.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.temporal.io/sdk/client"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/temporal"
)

// Connection says where the two servers are.
type Connection struct {
	// ClickHouse is a DSN. Temporal is empty for what the SDK's environment says.
	ClickHouse, Temporal string
	// Embedded is set for the servers of `medya up`.
	Embedded bool
	// Log and Metrics are for the Temporal SDK, and may be nil.
	Log     *slog.Logger
	Metrics client.MetricsHandler
}

// Servers are connections to both servers.
type Servers struct {
	Store    *store.Store
	Temporal temporal.Client
}

// Open connects to both servers.
func Open(ctx context.Context, c Connection) (Servers, error) {
	s, err := store.Open(ctx, c.ClickHouse)
	if err != nil {
		return Servers{}, err
	}
	log := cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	t, err := temporal.Dial(ctx, temporal.Connection{Address: c.Temporal, Embedded: c.Embedded, Logger: log, Metrics: c.Metrics})
	if err != nil {
		s.Close()
		return Servers{}, err
	}
	return Servers{s, t}, nil
}

// Service acts for one actor, who at first is nobody. For and As give one for somebody.
type Service struct {
	store    *store.Store
	temporal temporal.Client
	actor    model.Actor
	progress Progress
	limits   *limits
	// trying holds a token for each query being tried, because each reads days of text.
	trying chan struct{}
}

// Progress is told of long work. Either function may be nil.
type Progress struct {
	// Waiting is called now and then while a worker is awaited.
	Waiting func(what string, soFar time.Duration)
	// Counting is called when work of a known size begins. Its result is told of each part that is done.
	Counting func(what string, total int) (done func(n int))
}

// New makes a Service.
func New(servers Servers) *Service {
	return &Service{store: servers.Store, temporal: servers.Temporal, limits: newLimits(), trying: make(chan struct{}, 2)}
}

// Close ends the connections, also for every Service made from this one.
func (s *Service) Close() {
	s.temporal.Close()
	s.store.Close()
}

// CheckSchema refuses a database that is older or newer than this program.
func (s *Service) CheckSchema(ctx context.Context) error { return s.store.CheckSchema(ctx) }

// TemporalAddress is where Temporal was reached.
func (s *Service) TemporalAddress() string { return s.temporal.Address }

// TemporalNamespace is the namespace of the workflows.
func (s *Service) TemporalNamespace() string { return s.temporal.Namespace }

// edit reads and writes in a turn, and logs the changes that do returns unless it fails.
func (s *Service) edit(ctx context.Context, turn store.Turn, do func(context.Context) ([]model.Change, error)) error {
	return s.store.InTurn(ctx, turn, func(ctx context.Context) error {
		changes, err := do(ctx)
		if err != nil {
			return err
		}
		return s.log(ctx, changes...)
	})
}

func (s *Service) log(ctx context.Context, changes ...model.Change) error {
	for i := range changes {
		changes[i].Who = s.actor.Name
	}
	if err := s.store.RecordChanges(ctx, changes...); err != nil {
		return fmt.Errorf("the change is made, but could not be logged: %w", err)
	}
	return nil
}

// Changes returns a page of the log of changes, the latest first.
func (s Admin) Changes(ctx context.Context, offset, limit int) ([]model.Change, error) {
	return s.store.Changes(ctx, offset, limit)
}

func logged(action, subject, detail string) []model.Change {
	return []model.Change{{Action: action, Subject: subject, Detail: detail}}
}

// hurry wakes workflows that work in rounds. They would find the work anyway, so a failure is no error.
func (s *Service) hurry(ctx context.Context, workflows ...string) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	for _, workflow := range workflows {
		_ = s.temporal.Wake(ctx, workflow)
	}
}

func (s *Service) counting(what string, total int) (done func(n int)) {
	if s.progress.Counting == nil {
		return func(int) {}
	}
	return s.progress.Counting(what, total)
}

// hasNoWorker is false if Temporal cannot tell.
func (s *Service) hasNoWorker(ctx context.Context) bool {
	workers, err := s.temporal.Workers(ctx)
	return err == nil && workers == 0
}

// await runs work that a worker must do. It says what it is waiting for, and gives up if there is no worker.
func (s *Service) await(ctx context.Context, what string, work func(context.Context) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		for started, pause := time.Now(), 3*time.Second; ; pause = 10 * time.Second {
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
			if s.hasNoWorker(ctx) {
				cancel(ErrNoWorker)
			} else if ctx.Err() == nil && s.progress.Waiting != nil {
				s.progress.Waiting(what, time.Since(started))
			}
		}
	}()
	err := work(ctx)
	if errors.Is(context.Cause(ctx), ErrNoWorker) {
		return ErrNoWorker
	}
	return err
}
