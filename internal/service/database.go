package service

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"medya/internal/store"
	"medya/internal/store/backup"
)

// Database does what needs only ClickHouse, so that it works while Temporal does not.
type Database struct{ service Admin }

// OpenDatabase connects to ClickHouse as the DSN's user. Edits are logged under who.
func OpenDatabase(ctx context.Context, dsn, who string, progress Progress) (Database, error) {
	s, err := store.Open(ctx, dsn)
	return Database{New(Servers{Store: s}).As(who, progress)}, err
}

// Close ends the connection.
func (d Database) Close() { d.service.store.Close() }

// Manifest describes a backup.
type Manifest = backup.Manifest

// Backup writes everything but unmatched items, while workers run.
func (d Database) Backup(ctx context.Context, w io.Writer) (Manifest, error) {
	if err := d.service.CheckSchema(ctx); err != nil {
		return Manifest{}, err
	}
	return backup.Write(ctx, d.service.store, w, d.countTables())
}

// Restore loads a backup: into an empty database, or with merge into any.
func (d Database) Restore(ctx context.Context, path string, merge bool) (Manifest, error) {
	manifest, err := backup.Restore(ctx, d.service.store, path, merge, d.countTables())
	if err != nil {
		return manifest, err
	}
	return manifest, d.service.log(ctx, logged("restore", "the backup of "+manifest.Made.Format(time.RFC3339), fmt.Sprint("merged: ", merge))...)
}

func (d Database) countTables() func(table string) {
	done := d.service.counting("Tables", len(store.BackupTables))
	return func(string) { done(1) }
}

// Query runs an analyst's SQL read-only and within limits, and gives its column names and then each row.
func (d Database) Query(ctx context.Context, sql string, header func([]string) error, visit func([]any) error) error {
	return d.service.store.Query(ctx, sql, header, visit)
}

// BackUpBeforeUpgrade puts a backup into a folder if the schema is about to change, and returns the file or "".
func (d Database) BackUpBeforeUpgrade(ctx context.Context, dir string) (string, error) {
	count := sync.OnceValue(d.countTables)
	return (&backup.Folder{Store: d.service.store, Dir: dir}).BeforeUpgrade(ctx, func(table string) { count()(table) })
}

// KeepBackups looks after a folder of daily backups until ctx ends. With no folder it makes none, and only takes erased text out of earlier ones.
func (d Database) KeepBackups(ctx context.Context, dir string) {
	folder := &backup.Folder{Store: d.service.store, Dir: dir}
	for pause := time.Second; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		switch {
		case d.service.CheckSchema(ctx) != nil: // no worker has started yet, or ClickHouse is away
			pause = 2 * time.Second
		case folder.Tend(ctx, time.Now()) != nil: // status tells of it
			pause = min(max(2*pause, 10*time.Second), 10*time.Minute)
		default:
			pause = 10 * time.Second
		}
	}
}
