package system

import (
	"context"
	"io"
	"sync"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/db/backup"
	"medya/internal/words"
)

// Database does what needs only ClickHouse, so that it works while Temporal does not.
type Database struct {
	caller *caller.Caller
	db     *db.DB
}

// OpenDatabase connects to ClickHouse as the DSN's user. Edits are logged under who.
func OpenDatabase(ctx context.Context, dsn, who string, progress caller.Progress) (Database, error) {
	conn, err := db.Open(ctx, dsn)
	actor := caller.Actor{Name: who, Access: caller.FullAccess}
	return Database{caller.New(caller.Servers{DB: conn}).WithActor(actor).WithProgress(progress), conn}, err
}

// Close ends the connection.
func (d Database) Close() { d.db.Close() }

// Manifest describes a backup.
type Manifest = backup.Manifest

// Backup writes everything but unmatched items, while workers run.
func (d Database) Backup(ctx context.Context, w io.Writer) (Manifest, error) {
	if err := d.db.CheckSchema(ctx); err != nil {
		return Manifest{}, err
	}
	return backup.Write(ctx, d.db, w, d.countTables())
}

// Restore loads a backup: into an empty database, or with merge into any.
func (d Database) Restore(ctx context.Context, path string, merge bool) (Manifest, error) {
	manifest, err := backup.Restore(ctx, d.db, path, merge, d.countTables())
	if err != nil {
		return manifest, err
	}
	subject := words.New("the backup of %s", manifest.Made).WithEnglish("the backup of " + manifest.Made.Format(time.RFC3339))
	change := caller.Change{Action: "restore", Subject: subject, Detail: words.New("merged: false")}
	if merge {
		change.Detail = words.New("merged: true")
	}
	return manifest, d.caller.Log(ctx, change)
}

func (d Database) countTables() func(table string) {
	done := d.caller.CountProgress("Tables", len(backup.Tables))
	return func(string) { done(1) }
}

// Query runs an analyst's SQL read-only and within limits, and gives its column names and then each row.
func (d Database) Query(ctx context.Context, sql string, header func([]string) error, visit func([]any) error) error {
	return d.db.Query(ctx, sql, header, visit)
}

// BackUpBeforeUpgrade puts a backup into a folder if the schema is about to change, and returns the file or "".
func (d Database) BackUpBeforeUpgrade(ctx context.Context, dir string) (string, error) {
	count := sync.OnceValue(d.countTables)
	return (&backup.Folder{DB: d.db, Dir: dir}).BeforeUpgrade(ctx, func(table string) { count()(table) })
}

// KeepBackups looks after a folder of daily backups until ctx ends. With no folder it makes none, and only takes erased text out of earlier ones.
func (d Database) KeepBackups(ctx context.Context, dir string) {
	folder := &backup.Folder{DB: d.db, Dir: dir}
	for pause := time.Second; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		switch {
		case d.db.CheckSchema(ctx) != nil: // no worker has started yet, or ClickHouse is away
			pause = 2 * time.Second
		case folder.Tend(ctx, time.Now()) != nil: // status tells of it
			pause = min(max(2*pause, 10*time.Second), 10*time.Minute)
		default:
			pause = 10 * time.Second
		}
	}
}
