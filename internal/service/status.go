package service

import (
	"context"
	"errors"
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/service/health"
	"medya/internal/store"
)

// Status is how the whole system stands.
type Status struct {
	model.Totals
	Workers    int              `json:"workers"`
	Troubles   []model.Trouble  `json:"troubles"`
	LastBackup model.LastBackup `json:"last_backup,omitzero"`
}

// Status gives as much as the servers can tell. Its error says what holds work up, if anything does.
func (s Admin) Status(ctx context.Context) (Status, error) {
	status := Status{Troubles: append([]model.Trouble{}, s.Troubles(ctx)...)}
	if slices.Contains(status.Troubles, health.ClickHouseDown) {
		return status, errors.New(health.ClickHouseDown.Message)
	}
	outages, outagesErr := s.store.Troubles(ctx)
	totals, totalsErr := s.store.Totals(ctx)
	stored, storedErr := health.OfStored(ctx, s.store, time.Now())
	unfinished, unfinishedErr := health.OfUnfinished(ctx, s.store)
	backup, backupErr := s.store.LastBackup(ctx)
	asking, cancel := context.WithTimeout(ctx, 3*health.Timeout)
	defer cancel()
	workers, workersErr := s.temporal.Workers(asking)
	status.Troubles = append(status.Troubles, slices.Concat(outages, stored, unfinished)...)
	status.Totals, status.Workers, status.LastBackup = totals, workers, backup
	for _, trouble := range status.Troubles {
		if !trouble.Kind.IsWarning() {
			return status, errors.New(trouble.Message)
		}
	}
	if err := errors.Join(outagesErr, totalsErr, storedErr, unfinishedErr, backupErr, workersErr); err != nil || workers > 0 {
		return status, err
	}
	return status, ErrNoWorker
}

// Troubles checks both servers and the disk, in a few seconds at most.
func (s *Service) Troubles(ctx context.Context) []model.Trouble {
	return health.Check(ctx, s.store, s.temporal)
}

// WorkersTroubles lists what makes polls late: an outage of our own network, or more feeds than the workers can read.
func (s Analyst) WorkersTroubles(ctx context.Context) ([]model.Trouble, error) {
	return s.store.Troubles(ctx)
}

// AwaitFirstPolls returns once no feed waits for its first poll, and gives up if there is no worker.
func (s Admin) AwaitFirstPolls(ctx context.Context) error {
	left, err := s.store.UnreadFeeds(ctx)
	if err != nil || left == 0 {
		return err
	}
	done := s.counting("Reading the new feeds", left)
	for left > 0 {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(2 * time.Second):
		}
		unread, err := s.store.UnreadFeeds(ctx)
		if err != nil {
			return err
		}
		done(max(left-unread, 0))
		left = min(left, unread)
		if left > 0 && s.hasNoWorker(ctx) {
			return ErrNoWorker
		}
	}
	return nil
}

// PingDatabase fails if ClickHouse does not answer within a few seconds, however busy its other connections are.
func (s *Service) PingDatabase(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*health.Timeout)
	defer cancel()
	return s.store.For(store.Health).Ping(ctx)
}

// OldestUnmatched is the age of the oldest text on disk that no watch holds, or 0 if there is none.
func (s *Service) OldestUnmatched(ctx context.Context) (time.Duration, error) {
	return s.store.OldestUnmatched(ctx)
}
