package db

import (
	"context"
	"fmt"
	"reflect"
	"strings"

	"github.com/ClickHouse/clickhouse-go/v2"
)

// Query runs an analyst's SQL read-only and within limits of memory and time, and gives its column names and then each row. Values have
// whatever types the query gives them.
func (d *DB) Query(ctx context.Context, sql string, header func([]string) error, visit func([]any) error) error {
	readonly, err := Column[string](ctx, d, "SELECT toString(getSetting('readonly')) AS value")
	if err != nil {
		return err
	}
	if readonly[0] == "0" { // a user that is read-only already may not set this
		ctx = clickhouse.Context(ctx, clickhouse.WithSettings(clickhouse.Settings{"readonly": 2}))
	}
	err = d.WithPool(analysis).stream(ctx, sql, header, visit)
	if IsOverLimit(err) {
		return fmt.Errorf("the query needs more than an analyst's %d GB or %s, so narrow it: %w", analysis.memory/gigabyte, analysis.runtime, err)
	}
	return err
}

func (d *DB) stream(ctx context.Context, sql string, header func([]string) error, visit func([]any) error) error {
	rows, err := d.conn.Query(ctx, strings.TrimRight(sql, "; \t\r\n"))
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := header(rows.Columns()); err != nil {
		return err
	}
	types := rows.ColumnTypes()
	for rows.Next() {
		values := make([]any, len(types))
		for i, kind := range types {
			values[i] = reflect.New(kind.ScanType()).Interface()
		}
		if err := rows.Scan(values...); err != nil {
			return err
		}
		for i, pointer := range values {
			value := reflect.ValueOf(pointer).Elem()
			if value.Kind() == reflect.Pointer && value.IsNil() {
				values[i] = nil
			} else {
				values[i] = reflect.Indirect(value).Interface()
			}
		}
		if err := visit(values); err != nil {
			return err
		}
	}
	return rows.Err()
}
