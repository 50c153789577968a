//go:build !noembed

package embedded

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"
)

func TestKeptStatementsGiveTheSameAnswers(t *testing.T) {
	db, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, isWrapped := db.Driver().(keepingDriver); !isWrapped {
		t.Fatalf("the driver is a %T", db.Driver())
	}
	tx, err := db.BeginTx(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = tx.Rollback() }()
	const insert, above = "INSERT INTO numbers VALUES (?)", "SELECT n FROM numbers WHERE n > ? ORDER BY n"
	if _, err := tx.ExecContext(t.Context(), "CREATE TABLE numbers (n INTEGER PRIMARY KEY)"); err != nil {
		t.Fatal(err)
	}
	for i, n := range []int{1, 2, 2, 3} {
		if _, err := tx.ExecContext(t.Context(), insert, n); (err != nil) != (i == 2) {
			t.Errorf("insert %d: got %v, and only the repeated number should fail", i, err)
		}
	}
	first := func(query string, arg int) (n int) {
		if err := tx.QueryRowContext(t.Context(), query, arg).Scan(&n); err != nil {
			t.Fatal(err)
		}
		return n
	}

	// While rows are being read, their statement is run again, and more others than are kept.
	rows, err := tx.QueryContext(t.Context(), above, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer rows.Close()
	var read []int
	for n := 0; rows.Next() && rows.Scan(&n) == nil; {
		read = append(read, n, first(above, 2))
		for i := range mostStatements {
			first(fmt.Sprint("SELECT ? + ", i), 1)
		}
	}
	if got := fmt.Sprint(read, rows.Err()); got != "[1 3 2 3 3 3] <nil>" {
		t.Errorf("got %s", got)
	}
}
