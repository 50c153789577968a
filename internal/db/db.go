// Package db is the plumbing for ClickHouse: pools of connections, queries, locks and migrations. Each subject has its own SQL.
package db

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"golang.org/x/sync/semaphore"

	"medya/internal/model"
)

// DB is a pool of connections to ClickHouse. WithPool gives the pool of another kind of work.
type DB struct {
	server *server
	pool   Pool
	conn   driver.Conn
	free   *semaphore.Weighted
}

// Ping checks that the server answers.
func (d *DB) Ping(ctx context.Context) error {
	return d.withConnection(ctx, func(conn driver.Conn) error { return conn.Ping(ctx) })
}

// Exec runs a statement. Within WithLock it is refused once the lock is lost.
func (d *DB) Exec(ctx context.Context, sql string, args ...any) error {
	if h := holderOf(ctx); h != nil && h.unclaimed == nil {
		if err := h.check(ctx); err != nil {
			return err
		}
	}
	return d.withConnection(ctx, func(conn driver.Conn) error { return conn.Exec(ctx, sql, args...) })
}

// Insert writes rows to a table of medya_data, by their `ch` tags.
func Insert[Row any](ctx context.Context, d *DB, table string, rows ...Row) error {
	if len(rows) == 0 {
		return nil
	}
	err := d.withConnection(ctx, func(conn driver.Conn) error {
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

// Each calls visit for every row of a query, without holding them all.
func Each[Row any](ctx context.Context, d *DB, visit func(Row) error, sql string, args ...any) error {
	if err := d.free.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.free.Release(1)
	rows, err := d.conn.Query(ctx, sql, args...)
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

// All returns the rows of a query.
func All[Row any](ctx context.Context, d *DB, sql string, args ...any) ([]Row, error) {
	var rows []Row
	err := Each(ctx, d, func(row Row) error { rows = append(rows, row); return nil }, sql, args...)
	return rows, err
}

// One returns the first row, or ErrNotFound.
func One[Row any](ctx context.Context, d *DB, sql string, args ...any) (row Row, err error) {
	rows, err := All[Row](ctx, d, sql, args...)
	if err != nil {
		return row, err
	} else if len(rows) == 0 {
		return row, model.ErrNotFound
	}
	return rows[0], nil
}

// Converter is a table's row that has another type outside its SQL. Keeping the two apart means that no column
// becomes public JSON by accident, and that a table can change while the JSON stays.
type Converter[T any] interface{ Convert() T }

// AllAs is All for such rows.
func AllAs[Row Converter[T], T any](ctx context.Context, d *DB, sql string, args ...any) (values []T, err error) {
	err = Each(ctx, d, func(row Row) error { values = append(values, row.Convert()); return nil }, sql, args...)
	return values, err
}

// OneAs is One for such rows.
func OneAs[Row Converter[T], T any](ctx context.Context, d *DB, sql string, args ...any) (T, error) {
	row, err := One[Row](ctx, d, sql, args...)
	return row.Convert(), err
}

// InsertAs is Insert for such rows.
func InsertAs[Row, T any](ctx context.Context, d *DB, table string, rowOf func(T) Row, values ...T) error {
	rows := make([]Row, len(values))
	for i, value := range values {
		rows[i] = rowOf(value)
	}
	return Insert(ctx, d, table, rows...)
}

// Column returns the values of a query whose only column is called "value".
func Column[T any](ctx context.Context, d *DB, sql string, args ...any) ([]T, error) {
	type row struct {
		Value T `ch:"value"`
	}
	var values []T
	err := Each(ctx, d, func(r row) error { values = append(values, r.Value); return nil }, sql, args...)
	return values, err
}

// Count counts the rows of a table or a subquery, which a WHERE clause may follow.
func (d *DB) Count(ctx context.Context, from string, args ...any) (int, error) {
	n, err := Value[uint64](ctx, d, "SELECT count() AS value FROM "+from, args...)
	return int(n), err
}

// Value returns the first value of a query whose only column is called "value", or the zero value.
func Value[T any](ctx context.Context, d *DB, sql string, args ...any) (first T, err error) {
	values, err := Column[T](ctx, d, sql, args...)
	if len(values) > 0 {
		first = values[0]
	}
	return first, err
}

// Conditions builds a WHERE clause whose values are bound, never spliced.
type Conditions struct {
	clauses []string
	Args    []any
}

// Add adds a clause with its values, if it applies.
func (c *Conditions) Add(when bool, clause string, args ...any) {
	if when {
		c.clauses, c.Args = append(c.clauses, clause), append(c.Args, args...)
	}
}

// Where is the whole clause, with a space on either side.
func (c *Conditions) Where() string {
	return " WHERE " + strings.Join(append([]string{"1"}, c.clauses...), " AND ") + " "
}

// NextVersion outranks the previous version even if this machine's clock is behind its writer's.
func NextVersion(previous int64) int64 { return max(time.Now().UnixMicro(), previous+1) }

// TimeOrZero undoes the driver's storing of the zero time as the epoch.
func TimeOrZero(t time.Time) time.Time {
	if t.Unix() <= 0 {
		return time.Time{}
	}
	return t
}

// KeysAmong spares ClickHouse a query about no keys.
func (d *DB) KeysAmong(ctx context.Context, sql string, keys []uint64) (map[uint64]bool, error) {
	if len(keys) == 0 {
		return map[uint64]bool{}, nil
	}
	return d.KeySet(ctx, sql, keys)
}

// KeySet is Column for keys that are to be looked up.
func (d *DB) KeySet(ctx context.Context, sql string, args ...any) (map[uint64]bool, error) {
	set := map[uint64]bool{}
	found, err := Column[uint64](ctx, d, sql, args...)
	for _, key := range found {
		set[key] = true
	}
	return set, err
}

// ForReport spares FINAL the comparing of months: a row's day is part of its key, so its versions share one.
// It also lets conditions on the key, which all versions meet alike, be tested before the other columns are read.
func ForReport(ctx context.Context) context.Context {
	return clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{
		"do_not_merge_across_partitions_select_final": 1, "optimize_move_to_prewhere_if_final": 1,
		"use_index_for_in_with_subqueries": 0, // a list of what is hidden or withdrawn rules out no granule, and trying it is slow
	}))
}

// DeleteWhere rewrites the table's parts. A plain DELETE would only mask the rows and leave their bytes.
func (d *DB) DeleteWhere(ctx context.Context, table, condition string, args ...any) error {
	ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"allow_nondeterministic_mutations": 1, "mutations_sync": 1}))
	if err := d.Exec(ctx, "ALTER TABLE medya_data."+table+" DELETE WHERE "+condition, args...); err != nil {
		return fmt.Errorf("delete from %s: %w", table, err)
	}
	return nil
}

// Disk is the room on ClickHouse's disk, in bytes.
type Disk struct {
	Free  uint64 `ch:"free"`
	Total uint64 `ch:"total"`
}

// Disk asks the server for the room on its disk.
func (d *DB) Disk(ctx context.Context) (Disk, error) {
	return One[Disk](ctx, d, "SELECT filesystemAvailable() AS free, filesystemCapacity() AS total")
}

// Folded does in SQL what model.FoldName does.
func Folded(text string) string { return "lowerUTF8(translateUTF8(" + text + ", 'İı', 'ii'))" }
