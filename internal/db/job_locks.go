package db

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
)

// longestJob bounds work under a lock of its own. The server takes the lock back a little later, should its holder have frozen.
const longestJob = time.Hour

// WithJobLock runs long work, such as sending one digest, while no other process runs work of that name. The work must
// be safe to repeat, because nothing stops it if the lock's connection drops.
func (d *DB) WithJobLock(ctx context.Context, name string, work func(context.Context) error) error {
	holding := Pool{name: "locks of " + d.pool.name, connections: 16, dial: d.pool.dial}
	return d.WithPool(holding).withConnection(ctx, func(conn driver.Conn) error {
		held, err := holdLock(ctx, conn, "medya-lock-"+name, longestJob)
		if err != nil {
			return err
		}
		defer held.Close()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer time.AfterFunc(longestJob, cancel).Stop() // a deadline would reach ClickHouse, and lift its own limit on a query
		return work(ctx)
	})
}

// holdLock waits for a lock, which lasts until it is closed.
//
// ClickHouse has no locks and no compare-and-set, but it refuses a query whose ID is that of a running one.
// A lock is such a query: an INSERT that is left open and gets no rows. It ends with its connection, so a
// process that dies leaves no lock behind.
func holdLock(ctx context.Context, conn driver.Conn, name string, longest time.Duration) (driver.Batch, error) {
	settings := clickhouse.WithSettings(clickhouse.Settings{"receive_timeout": int(longest.Seconds()) + 5})
	held, err := openExclusiveInsert(clickhouse.Context(ctx, settings), conn, name, "changes")
	if err != nil {
		return nil, fmt.Errorf("take the lock %s: %w", name, err)
	}
	return held, nil
}

// openExclusiveInsert waits until no other query has the ID.
func openExclusiveInsert(ctx context.Context, conn driver.Conn, queryID, table string) (driver.Batch, error) {
	exclusive := clickhouse.Context(ctx, clickhouse.WithQueryID(queryID))
	for {
		block, err := conn.PrepareBatch(exclusive, "INSERT INTO medya_data."+table)
		if !hasCode(err, codeSameQueryID) {
			return block, err
		}
		if err := waitALittle(ctx); err != nil {
			return nil, err
		}
	}
}

func waitALittle(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(10*time.Millisecond + rand.N(50*time.Millisecond)):
		return nil
	}
}

// InsertAlone runs an INSERT … SELECT while no other with its ID runs, even one of a process that has died.
// It returns the number of rows written, which appear all at once.
func (d *DB) InsertAlone(ctx context.Context, queryID, sql string, args ...any) (written uint64, err error) {
	settings := clickhouse.Settings{"max_insert_threads": 1, "max_bytes_before_external_sort": d.pool.memory / 4}
	ctx = clickhouse.Context(ctx, clickhouse.WithQueryID(queryID), clickhouse.WithSettings(settings),
		clickhouse.WithProgress(func(p *clickhouse.Progress) { written += p.WroteRows }))
	for {
		if err := d.Exec(ctx, sql, args...); !hasCode(err, codeSameQueryID) {
			return written, err
		}
		if err := waitALittle(ctx); err != nil {
			return 0, err
		}
	}
}
