package settings

import (
	"context"
	"errors"

	"medya/internal/db"
	"medya/internal/model"
)

// LaneCount is the number of lanes, as an operator last set it.
type LaneCount struct {
	Count   uint16 `ch:"count"`
	Version int64  `ch:"version"`
}

// ReadLaneCount is 1 until it is set.
func ReadLaneCount(ctx context.Context, conn *db.DB) (LaneCount, error) {
	count, err := db.One[LaneCount](ctx, conn, "SELECT * FROM medya_data.lanes FINAL")
	if errors.Is(err, model.ErrNotFound) {
		return LaneCount{Count: 1}, nil
	}
	return count, err
}

// SetLaneCount sets the number of lanes, which workers take up at their next renewal.
func SetLaneCount(ctx context.Context, conn *db.DB, count int) error {
	current, err := ReadLaneCount(ctx, conn)
	if err != nil {
		return err
	}
	return db.Insert(ctx, conn, "lanes", LaneCount{uint16(count), db.NextVersion(current.Version)})
}
