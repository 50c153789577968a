package system

import (
	"context"
	"errors"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/db"
	"medya/internal/db/backup"
	"medya/internal/system/health"
	"medya/internal/words"
)

// Status is how the whole system stands.
type Status struct {
	Totals
	Workers    int               `json:"workers"`
	Troubles   []health.Trouble  `json:"troubles"`
	LastBackup backup.LastBackup `json:"last_backup,omitzero"`
}

// Status gives as much as the servers can tell. Its error says what holds work up, if anything does.
func (s Admin) Status(ctx context.Context) (Status, error) {
	status := Status{Troubles: append([]health.Trouble{}, s.Troubles(ctx)...)}
	if slices.Contains(status.Troubles, health.OfClickHouse()) {
		return status, words.AsError(health.OfClickHouse().Message)
	}
	outages, outagesErr := health.ReadTroubles(ctx, s.db)
	totals, totalsErr := readTotals(ctx, s.db)
	stored, storedErr := health.OfStored(ctx, s.db, time.Now())
	unfinished, unfinishedErr := health.OfUnfinished(ctx, s.db)
	backup, backupErr := backup.ReadLastBackup(ctx, s.db)
	asking, cancel := context.WithTimeout(ctx, 3*health.Timeout)
	defer cancel()
	workers, workersErr := s.caller.Temporal.Workers(asking)
	status.Troubles = append(status.Troubles, slices.Concat(outages, stored, unfinished)...)
	status.Totals, status.Workers, status.LastBackup = totals, workers, backup
	for _, trouble := range status.Troubles {
		if !trouble.Kind.IsWarning() {
			return status, words.AsError(trouble.Message)
		}
	}
	if err := errors.Join(outagesErr, totalsErr, storedErr, unfinishedErr, backupErr, workersErr); err != nil || workers > 0 {
		return status, err
	}
	return status, caller.ErrNoWorker
}

// Troubles checks both servers and the disk, in a few seconds at most.
func (s Reader) Troubles(ctx context.Context) []health.Trouble {
	return health.Check(ctx, s.db, s.caller.Temporal)
}

// WorkersTroubles lists what makes polls late: an outage of our own network, or more feeds than the workers can read.
func (s Analyst) WorkersTroubles(ctx context.Context) ([]health.Trouble, error) {
	return health.ReadTroubles(ctx, s.db)
}

// PingDatabase fails if ClickHouse does not answer within a few seconds, however busy its other connections are.
func (s Reader) PingDatabase(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*health.Timeout)
	defer cancel()
	return s.db.WithPool(db.Health).Ping(ctx)
}

// OldestUnmatched is the age of the oldest text on disk that no watch holds, or 0 if there is none.
func (s Reader) OldestUnmatched(ctx context.Context) (time.Duration, error) {
	return coverage.ReadOldestUnmatched(ctx, s.db)
}

// Totals counts what is held.
type Totals struct {
	Feeds     map[string]uint64 `json:"feeds_by_state"`
	FeedCount uint64            `json:"feeds"`
	// Unread counts the feeds that wait for their first poll.
	Unread       uint64 `json:"feeds_unread"`
	Watches      uint64 `json:"watches"`
	Items        uint64 `json:"items"`
	Mentions     uint64 `json:"mentions"`
	PollsLastDay uint64 `json:"polls_last_day"`
}
