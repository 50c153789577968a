// Package backup copies the record between ClickHouse and a zip file, through an ordinary connection, so
// that it works the same with the embedded engine and with any server.
package backup

import (
	"archive/zip"
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"

	"medya/internal/account"
	"medya/internal/db"
	"medya/internal/settings"
	"medya/schema"
)

const (
	manifestName = "medya-backup.json"
	loadBytes    = 8 << 20
)

// Manifest describes a backup.
type Manifest struct {
	Schema             int            `json:"schema"`
	Made               time.Time      `json:"made"`
	KeepMatchedSeconds int            `json:"keep_matched_seconds"`
	Rows               map[string]int `json:"rows"`
}

// Write makes a backup while workers run. It reads the tables against the order in which polls write them,
// so that whatever it records as seen or delivered is also in it.
func Write(ctx context.Context, conn *db.DB, w io.Writer, progress func(table string)) (Manifest, error) {
	version, versionErr := conn.AppliedSchema(ctx)
	settings, settingsErr := settings.Read(ctx, conn)
	manifest := Manifest{Schema: version, Made: time.Now().UTC(), KeepMatchedSeconds: int(settings.Matched.Seconds()), Rows: map[string]int{}}
	if err := errors.Join(versionErr, settingsErr); err != nil {
		return manifest, err
	}
	archive := zip.NewWriter(w)
	if revision, err := readWithdrawalsRevision(ctx, conn); err == nil { // an older schema has none, which only costs its file a scrub
		_ = archive.SetComment(revision) // it is short enough
	}
	for _, table := range slices.Backward(tablesOf(version)) {
		progress(table)
		entry, err := archive.Create(table + ".jsonl")
		if err == nil {
			manifest.Rows[table], err = dump(ctx, conn, table, entry)
		}
		if err != nil {
			return manifest, fmt.Errorf("back up %s: %w", table, err)
		}
	}
	return manifest, finish(archive, manifest)
}

func finish(archive *zip.Writer, manifest Manifest) error {
	entry, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(entry).Encode(manifest), archive.Close())
}

// Restore loads a backup. It checks the whole file before it stores anything.
func Restore(ctx context.Context, conn *db.DB, path string, merge bool, progress func(table string)) (Manifest, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return Manifest{}, fmt.Errorf("%s is not a backup, or is cut off", path)
	} else if err != nil {
		return Manifest{}, err
	}
	defer archive.Close()
	manifest, err := verify(archive)
	if err != nil {
		return manifest, fmt.Errorf("%s: %w", path, err)
	}
	if err := conn.Migrate(ctx); err != nil {
		return manifest, err
	}
	inUse, inUseErr := isInUse(ctx, conn)
	cutOff, cutOffErr := ReadUnfinishedRestore(ctx, conn)
	if err := errors.Join(inUseErr, cutOffErr); err != nil {
		return manifest, err
	} else if isRepeat := !cutOff.IsZero() && cutOff.UnixMilli() == manifest.Made.UnixMilli(); inUse && !merge && !isRepeat {
		return manifest, errors.New("this database has feeds or watches already: restore into an empty one, or add to it with --merge")
	}
	if err := restoreSettings(ctx, conn, archive, inUse); err != nil {
		return manifest, err
	} else if err := saveRestore(ctx, conn, manifest.Made, false); err != nil {
		return manifest, err
	}
	for _, table := range tablesOf(manifest.Schema) {
		progress(table)
		if table == "settings" {
			continue
		}
		err := load(ctx, conn, archive, table)
		if err == nil && table == "users" {
			err = conn.WithLock(ctx, db.CustomersLock, func(ctx context.Context) error { return account.MergeDoubledUsers(ctx, conn) })
		}
		if err != nil {
			return manifest, fmt.Errorf("%w; run the restore again", err)
		}
	}
	if err := finishRestore(ctx, conn, manifest.Schema, manifest.Made); err != nil {
		return manifest, err
	}
	return manifest, saveRestore(ctx, conn, manifest.Made, true)
}

// restoreSettings gives an empty database the backup's settings, but for those that someone has chosen here.
func restoreSettings(ctx context.Context, conn *db.DB, archive fs.FS, inUse bool) error {
	line, err := fs.ReadFile(archive, "settings.jsonl")
	if err != nil {
		return err
	}
	backedUp, backedUpErr := settings.FromBackup(line)
	here, hereErr := settings.Read(ctx, conn)
	if err := errors.Join(backedUpErr, hereErr); err != nil {
		return err
	}
	if !inUse && here.Retention == settings.DefaultRetention {
		here.Retention = backedUp.Retention
	}
	if !inUse && here.Zone.String() == settings.DefaultTimezone {
		here.Zone = backedUp.Zone
	}
	if here.Matched < backedUp.Matched {
		return fmt.Errorf("the backup keeps mentions for longer than this database: first run `medya settings set --keep-matched %s`", backedUp.Matched)
	}
	return settings.Configure(ctx, conn, here.Retention, here.Zone)
}

func manifestOf(archive fs.FS) (manifest Manifest, err error) {
	content, err := fs.ReadFile(archive, manifestName)
	if err != nil || json.Unmarshal(content, &manifest) != nil {
		return manifest, errors.New("it is not a Medya backup")
	}
	return manifest, nil
}

func verify(archive fs.FS) (Manifest, error) {
	manifest, err := manifestOf(archive)
	if err != nil {
		return manifest, err
	}
	if version := schema.Count(); manifest.Schema > version {
		return manifest, fmt.Errorf("its schema is at version %d, newer than this program's %d: upgrade medya", manifest.Schema, version)
	}
	for _, table := range tablesOf(manifest.Schema) {
		entry, err := archive.Open(table + ".jsonl")
		if err == nil {
			_, err = io.Copy(io.Discard, entry) // which checks the checksum
		}
		if err != nil {
			return manifest, fmt.Errorf("its table %s is damaged: %w", table, err)
		}
	}
	return manifest, nil
}

func load(ctx context.Context, conn *db.DB, archive fs.FS, table string) error {
	entry, err := archive.Open(table + ".jsonl")
	if err != nil {
		return err
	}
	defer entry.Close()
	var lines []byte
	for reader := bufio.NewReader(entry); ; {
		line, err := reader.ReadBytes('\n')
		lines = append(lines, line...)
		if errors.Is(err, io.EOF) {
			return loadLines(ctx, conn, table, lines)
		} else if err == nil && len(lines) >= loadBytes {
			err, lines = loadLines(ctx, conn, table, lines), lines[:0]
		}
		if err != nil {
			return err
		}
	}
}
