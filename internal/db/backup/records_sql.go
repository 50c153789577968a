package backup

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
)

// ReadLastBackup is zero if `medya up` keeps none.
func ReadLastBackup(ctx context.Context, conn *db.DB) (LastBackup, error) {
	last, err := db.OneAs[lastBackupRow](ctx, conn, "SELECT * EXCEPT version FROM medya_data.last_backup FINAL")
	if errors.Is(err, model.ErrNotFound) || err == nil && last.File == "" && last.Error.IsZero() {
		return LastBackup{}, nil
	}
	last.Made, last.Checked = db.TimeOrZero(last.Made), db.TimeOrZero(last.Checked)
	return last, err
}

// saveLastBackup replaces it.
func saveLastBackup(ctx context.Context, conn *db.DB, last LastBackup) error {
	return db.Insert(ctx, conn, "last_backup", struct {
		lastBackupRow
		Version int64 `ch:"version"`
	}{newLastBackupRow(last), db.NextVersion(0)})
}

// rememberBackupFolder adds a folder, unless it is "", to those that have had daily backups, and returns the others.
func rememberBackupFolder(ctx context.Context, conn *db.DB, path string) (former []string, err error) {
	if err := conn.Exec(ctx, "INSERT INTO medya_data.backup_folders SELECT $1 WHERE $1 != ''", path); err != nil {
		return nil, err
	}
	return db.Column[string](ctx, conn, "SELECT DISTINCT path AS value FROM medya_data.backup_folders WHERE path != ?", path)
}

// ReadUnfinishedRestore is when the backup was made whose restore has begun and not ended, or else zero.
func ReadUnfinishedRestore(ctx context.Context, conn *db.DB) (time.Time, error) {
	return db.Value[time.Time](ctx, conn, "SELECT backup_made AS value FROM medya_data.restores FINAL WHERE NOT finished")
}

// saveRestore notes that the restore of a backup has begun or ended.
func saveRestore(ctx context.Context, conn *db.DB, backupMade time.Time, finished bool) error {
	return db.Insert(ctx, conn, "restores", struct {
		Made     time.Time `ch:"backup_made"`
		Finished bool      `ch:"finished"`
		Version  int64     `ch:"version"`
	}{backupMade, finished, db.NextVersion(0)})
}

// readWithdrawalsRevision changes whenever text is erased or taken down, or a standing erasure is lifted.
func readWithdrawalsRevision(ctx context.Context, conn *db.DB) (string, error) {
	return db.Value[string](ctx, conn, `
		SELECT hex(assumeNotNull(cityHash64(
			(SELECT sumDistinct(key) FROM medya_data.withdrawn),
			(SELECT sum(version) FROM medya_data.standing_erasures FINAL)
		))) AS value`)
}

// Withdrawals is what no backup may hold the text of.
type Withdrawals struct {
	// Keys has the articles and link keys that are erased or taken down, and Lifted the standing erasures whose queries are forgotten.
	Keys, Lifted map[uint64]bool
}

// readWithdrawals reads them all.
func readWithdrawals(ctx context.Context, conn *db.DB) (Withdrawals, error) {
	keys, keysErr := conn.KeySet(ctx, "SELECT key AS value FROM medya_data.withdrawn")
	lifted, liftedErr := conn.KeySet(ctx, "SELECT id AS value FROM medya_data.standing_erasures WHERE lifted")
	return Withdrawals{keys, lifted}, cmp.Or(keysErr, liftedErr)
}

type lastBackupRow struct {
	File    string        `ch:"file"`
	Made    time.Time     `ch:"made"`
	Bytes   uint64        `ch:"bytes"`
	Checked time.Time     `ch:"checked"`
	Error   words.Message `ch:"error"`
}

func (row lastBackupRow) Convert() LastBackup { return LastBackup(row) }

func newLastBackupRow(l LastBackup) lastBackupRow { return lastBackupRow(l) }
