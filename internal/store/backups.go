package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"medya/internal/model"
)

// LastBackup is zero if `medya up` keeps none.
func (s *Store) LastBackup(ctx context.Context) (model.LastBackup, error) {
	last, err := one[model.LastBackup](ctx, s, "SELECT * EXCEPT version FROM medya_data.last_backup FINAL")
	if errors.Is(err, model.ErrNotFound) || err == nil && last.File+last.Error == "" {
		return model.LastBackup{}, nil
	}
	last.Made, last.Checked = orZero(last.Made), orZero(last.Checked)
	return last, err
}

// SaveLastBackup replaces it.
func (s *Store) SaveLastBackup(ctx context.Context, last model.LastBackup) error {
	return insert(ctx, s, "last_backup", struct {
		model.LastBackup
		Version int64 `ch:"version"`
	}{last, nextVersion(0)})
}

// RememberBackupFolder adds a folder, unless it is "", to those that have had daily backups, and returns the others.
func (s *Store) RememberBackupFolder(ctx context.Context, path string) (former []string, err error) {
	if err := s.exec(ctx, "INSERT INTO medya_data.backup_folders SELECT $1 WHERE $1 != ''", path); err != nil {
		return nil, err
	}
	return column[string](ctx, s, "SELECT DISTINCT path AS value FROM medya_data.backup_folders WHERE path != ?", path)
}

// UnfinishedRestore is when the backup was made whose restore has begun and not ended, or else zero.
func (s *Store) UnfinishedRestore(ctx context.Context) (time.Time, error) {
	return value[time.Time](ctx, s, "SELECT backup_made AS value FROM medya_data.restores FINAL WHERE NOT finished")
}

// SaveRestore notes that the restore of a backup has begun or ended.
func (s *Store) SaveRestore(ctx context.Context, backupMade time.Time, finished bool) error {
	return insert(ctx, s, "restores", struct {
		Made     time.Time `ch:"backup_made"`
		Finished bool      `ch:"finished"`
		Version  int64     `ch:"version"`
	}{backupMade, finished, nextVersion(0)})
}

// WithdrawalsRevision changes whenever text is erased or taken down, or a standing erasure is lifted.
func (s *Store) WithdrawalsRevision(ctx context.Context) (string, error) {
	return value[string](ctx, s, `SELECT hex(assumeNotNull(cityHash64((SELECT sumDistinct(key) FROM medya_data.withdrawn),
		(SELECT sum(version) FROM medya_data.standing_erasures FINAL)))) AS value`)
}

// Withdrawals is what no backup may hold the text of.
type Withdrawals struct {
	// Keys has the articles and link keys that are erased or taken down, and Lifted the standing erasures whose queries are forgotten.
	Keys, Lifted map[uint64]bool
}

// Withdrawals reads them all.
func (s *Store) Withdrawals(ctx context.Context) (Withdrawals, error) {
	keys, keysErr := s.keySet(ctx, "SELECT key AS value FROM medya_data.withdrawn")
	lifted, liftedErr := s.keySet(ctx, "SELECT id AS value FROM medya_data.standing_erasures WHERE lifted")
	return Withdrawals{keys, lifted}, cmp.Or(keysErr, liftedErr)
}
