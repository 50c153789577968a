// Package store holds all of the product's SQL.
package store

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"golang.org/x/sync/semaphore"

	"medya/internal/model"
	"medya/internal/store/batch"
)

// Store is a pool of connections to ClickHouse. For gives the pool of another kind of work.
type Store struct {
	server *server
	work   Work
	conn   driver.Conn
	free   *semaphore.Weighted

	loads     *batch.Batcher[*feedLoad]
	statuses  *batch.Batcher[statusWrite]
	unwritten unwritten
}

// Ping checks that the server answers.
func (s *Store) Ping(ctx context.Context) error {
	return s.withConnection(ctx, func(conn driver.Conn) error { return conn.Ping(ctx) })
}

func (s *Store) exec(ctx context.Context, sql string, args ...any) error {
	if h := holderOf(ctx); h != nil && h.unclaimed == nil {
		if err := h.check(ctx); err != nil {
			return err
		}
	}
	return s.withConnection(ctx, func(conn driver.Conn) error { return conn.Exec(ctx, sql, args...) })
}

func insert[Row any](ctx context.Context, s *Store, table string, rows ...Row) error {
	if len(rows) == 0 {
		return nil
	}
	err := s.withConnection(ctx, func(conn driver.Conn) error {
		block, err := openInsert(ctx, conn, table)
		if err != nil {
			return err
		}
		defer block.Close()
		for i := range rows {
			if err := block.AppendStruct(&rows[i]); err != nil {
				return err
			}
		}
		return block.Send()
	})
	if err != nil {
		return fmt.Errorf("write %s: %w", table, err)
	}
	return nil
}

// each calls visit for every row of a query, without holding them all.
func each[Row any](ctx context.Context, s *Store, visit func(Row) error, sql string, args ...any) error {
	if err := s.free.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.free.Release(1)
	rows, err := s.conn.Query(ctx, sql, args...)
	if err != nil {
		return fmt.Errorf("read ClickHouse: %w", err)
	}
	defer rows.Close()
	for rows.Next() {
		var row Row
		if err := rows.ScanStruct(&row); err != nil {
			return fmt.Errorf("read ClickHouse: %w", err)
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return fmt.Errorf("read ClickHouse: %w", err)
	}
	return nil
}

func all[Row any](ctx context.Context, s *Store, sql string, args ...any) ([]Row, error) {
	var rows []Row
	err := each(ctx, s, func(row Row) error { rows = append(rows, row); return nil }, sql, args...)
	return rows, err
}

// one returns the first row, or ErrNotFound.
func one[Row any](ctx context.Context, s *Store, sql string, args ...any) (row Row, err error) {
	rows, err := all[Row](ctx, s, sql, args...)
	if err != nil {
		return row, err
	} else if len(rows) == 0 {
		return row, model.ErrNotFound
	}
	return rows[0], nil
}

// column returns the values of a query whose only column is called "value".
func column[T any](ctx context.Context, s *Store, sql string, args ...any) ([]T, error) {
	type row struct {
		Value T `ch:"value"`
	}
	var values []T
	err := each(ctx, s, func(r row) error { values = append(values, r.Value); return nil }, sql, args...)
	return values, err
}

func (s *Store) count(ctx context.Context, from string, args ...any) (int, error) {
	n, err := value[uint64](ctx, s, "SELECT count() AS value FROM "+from, args...)
	return int(n), err
}

// value returns the first value of a query whose only column is called "value", or the zero value.
func value[T any](ctx context.Context, s *Store, sql string, args ...any) (first T, err error) {
	values, err := column[T](ctx, s, sql, args...)
	if len(values) > 0 {
		first = values[0]
	}
	return first, err
}

// conditions builds a WHERE clause whose values are bound, never spliced.
type conditions struct {
	clauses []string
	args    []any
}

func (c *conditions) add(when bool, clause string, args ...any) {
	if when {
		c.clauses, c.args = append(c.clauses, clause), append(c.args, args...)
	}
}

func (c *conditions) where() string {
	return " WHERE " + strings.Join(append([]string{"1"}, c.clauses...), " AND ") + " "
}

// nextVersion outranks the previous version even if this machine's clock is behind its writer's.
func nextVersion(previous int64) int64 { return max(time.Now().UnixMicro(), previous+1) }

// orZero undoes the driver's storing of the zero time as the epoch.
func orZero(t time.Time) time.Time {
	if t.Unix() <= 0 {
		return time.Time{}
	}
	return t
}
