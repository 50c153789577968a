// Package store holds all of the product's SQL.
package store

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"

	"medya/internal/batch"
)

// ErrNotFound is returned for a feed, watch or other thing that is asked for by name and does not exist.
var ErrNotFound = errors.New("not found")

// Store is a connection to ClickHouse.
type Store struct {
	conn     driver.Conn
	loads    *batch.Batcher[*feedLoad]
	statuses *batch.Batcher[statusWrite]
}

// Open connects to the server that a DSN names. No error repeats the DSN, which holds a password.
func Open(ctx context.Context, dsn string) (*Store, error) {
	options, err := clickhouse.ParseDSN(dsn)
	if err != nil {
		return nil, errors.New("the ClickHouse DSN should look like clickhouse://user:password@host:9000")
	}
	if options.Settings == nil {
		options.Settings = clickhouse.Settings{}
	}
	options.Settings["max_query_size"] = 32 << 20 // a sitemap's keys go into one query
	options.Settings["async_insert"] = 0          // batches are made here
	options.Settings["max_partitions_per_insert_block"] = 0
	options.MaxOpenConns, options.MaxIdleConns = 16, 8
	conn, err := clickhouse.Open(options)
	if err == nil {
		err = conn.Ping(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("connect to ClickHouse at %s: %w", strings.Join(options.Addr, ","), err)
	}
	s := &Store{conn: conn}
	s.loads = batch.New(100*time.Millisecond, s.loadFeeds)
	s.statuses = batch.New(300*time.Millisecond, s.writeStatuses)
	return s, nil
}

// Close ends the connection.
func (s *Store) Close() { _ = s.conn.Close() }

// Ping checks that the server answers.
func (s *Store) Ping(ctx context.Context) error { return s.conn.Ping(ctx) }

func insert[Row any](ctx context.Context, s *Store, table string, rows ...Row) error {
	if len(rows) == 0 {
		return nil
	}
	block, err := s.conn.PrepareBatch(ctx, "INSERT INTO medya_data."+table)
	if err != nil {
		return fmt.Errorf("write %s: %w", table, err)
	}
	defer block.Close()
	for i := range rows {
		if err := block.AppendStruct(&rows[i]); err != nil {
			return fmt.Errorf("write %s: %w", table, err)
		}
	}
	if err := block.Send(); err != nil {
		return fmt.Errorf("write %s: %w", table, err)
	}
	return nil
}

// each calls visit for every row of a query, without holding them all.
func each[Row any](ctx context.Context, s *Store, visit func(Row) error, sql string, args ...any) error {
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
		return row, ErrNotFound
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
	var n uint64
	if err := s.conn.QueryRow(ctx, "SELECT count() FROM "+from, args...).Scan(&n); err != nil {
		return 0, fmt.Errorf("read ClickHouse: %w", err)
	}
	return int(n), nil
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
