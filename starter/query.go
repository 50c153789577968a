package starter

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/system"
)

// alignedRows is how many rows of a result are held in memory to align their columns.
const alignedRows = 10_000

func queryCommand(a *app) *cobra.Command {
	return command("query SQL", "Run read-only SQL as the analyst; - reads it from standard input",
		`medya query "SELECT source, count() AS n FROM medya.mentions GROUP BY source ORDER BY n DESC"`,
		a.withDatabase(asAnalyst, func(ctx context.Context, database system.Database, args []string) error {
			sql := args[0]
			if sql == "-" {
				content, err := a.readInput("-", 1<<20)
				if err != nil {
					return err
				}
				sql = string(content)
			}
			if !a.json {
				return queryAsTable(ctx, a, database, sql)
			}
			var columns []string
			return database.Query(ctx, sql, func(names []string) error { columns = names; return nil },
				func(values []any) error { return a.printJSON(orderedRow{columns, values}) })
		}))
}

func queryAsTable(ctx context.Context, a *app, database system.Database, sql string) error {
	t, rows := a.table(), 0
	err := database.Query(ctx, sql, func(names []string) error { t.row(names...); return nil }, func(values []any) error {
		t.row(cells(values)...)
		rows++
		if rows%alignedRows == 0 {
			return t.Flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return t.Flush()
}

func cells(values []any) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case nil:
			texts[i] = "NULL"
		case time.Time:
			texts[i] = value.Format(time.RFC3339)
		default:
			texts[i] = fmt.Sprint(value)
		}
	}
	return texts
}

// orderedRow is a JSON object whose members keep the order of the query's columns.
type orderedRow struct {
	columns []string
	values  []any
}

func (r orderedRow) MarshalJSON() ([]byte, error) {
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	separator := "{"
	for i, value := range r.values {
		switch typed := value.(type) {
		case time.Time:
			value = typed.UTC()
		case float64:
			if math.IsNaN(typed) || math.IsInf(typed, 0) { // as avg() gives for no rows
				value = nil
			}
		}
		object.WriteString(separator)
		if err := encoder.Encode(r.columns[i]); err != nil {
			return nil, err
		}
		object.WriteString(":")
		if err := encoder.Encode(value); err != nil {
			return nil, fmt.Errorf("the column %s: %w", r.columns[i], err)
		}
		separator = ","
	}
	return append(object.Bytes(), '}'), nil
}
