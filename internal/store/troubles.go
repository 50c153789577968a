package store

import (
	"context"

	"medya/internal/model"
)

// SaveTroubles stores troubles as they stand now.
func (s *Store) SaveTroubles(ctx context.Context, troubles ...model.Trouble) error {
	return insert(ctx, s, "troubles", troubles...)
}

// Troubles lists those of two kinds that only a worker can see, if it has confirmed them within the last minute.
func (s *Store) Troubles(ctx context.Context) ([]model.Trouble, error) {
	return all[model.Trouble](ctx, s, `SELECT * FROM medya_data.troubles FINAL
		WHERE kind IN (?, ?) AND NOT ended AND checked_at > now() - INTERVAL 1 MINUTE ORDER BY since`, string(model.NetworkDown), string(model.Overloaded))
}

// Disk is the room on ClickHouse's disk, in bytes.
type Disk struct {
	Free  uint64 `ch:"free"`
	Total uint64 `ch:"total"`
}

// Disk asks the server for the room on its disk.
func (s *Store) Disk(ctx context.Context) (Disk, error) {
	return one[Disk](ctx, s, "SELECT filesystemAvailable() AS free, filesystemCapacity() AS total")
}
