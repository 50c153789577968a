//go:build !noembed

package embedded

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// SQLite's result codes for a file whose content is wrong. Permissions and a full disk have others.
const (
	sqliteCorrupt      = 11
	sqliteNotADatabase = 26
)

// slowCheckSize is the size from which the check takes long enough to be announced.
const slowCheckSize = 256 << 20

// prepareDatabase creates Temporal's database if it is missing or damaged. Nothing of value is lost with it,
// because workers start every workflow again from what ClickHouse holds.
func prepareDatabase(ctx context.Context, path string, progress io.Writer) error {
	size, err := writableSize(path)
	if errors.Is(err, fs.ErrNotExist) {
		return createDatabase(path)
	} else if err != nil {
		return err
	}
	if size >= slowCheckSize {
		fmt.Fprintf(progress, "Checking %s, %d MB\n", path, size>>20)
	}
	// SQLite would take an empty file for a new database, and delete its -wal.
	if size > 0 && !isDamaged(ctx, path) {
		return ctx.Err()
	}
	aside := path + ".damaged"
	if err := moveDatabase(path, aside); err != nil {
		return fmt.Errorf("%s is damaged and can be deleted, but could not be moved: %w", path, err)
	}
	fmt.Fprintf(progress, "%s was damaged and is now %s. The schedule is rebuilt from ClickHouse.\n", path, aside)
	return createDatabase(path)
}

// writableSize opens the file as Temporal will, because SQLite does not say why it cannot.
func writableSize(path string) (int64, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.Seek(0, io.SeekEnd)
}

// isDamaged reads every page, since Temporal would meet a bad one only when a workflow needs it.
// A file that cannot be checked gets the benefit of the doubt.
func isDamaged(ctx context.Context, path string) bool {
	db, err := sql.Open("sqlite", "file:"+path+"?mode=ro")
	if err != nil {
		return false
	}
	defer db.Close()
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA quick_check(1)").Scan(&verdict); err != nil {
		return meansDamage(err)
	}
	var hasSchema bool
	if err := db.QueryRowContext(ctx, "SELECT count() FROM sqlite_schema WHERE name = 'namespaces'").Scan(&hasSchema); err != nil {
		return meansDamage(err)
	}
	return verdict != "ok" || !hasSchema
}

func meansDamage(err error) bool {
	var failure interface{ Code() int }
	if !errors.As(err, &failure) {
		return false
	}
	code := failure.Code() & 0xff // the higher bits only add detail
	return code == sqliteCorrupt || code == sqliteNotADatabase
}

// moveDatabase moves the main file first: without its -wal it might pass for whole after an interrupted move.
func moveDatabase(from, to string) error {
	for _, suffix := range []string{"", "-wal", "-shm"} {
		_ = os.Remove(to + suffix) // an earlier file's -wal must not pair with this one
		if err := os.Rename(from+suffix, to+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
