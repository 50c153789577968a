package store

import (
	"context"
	"errors"

	"medya/internal/model"
)

// LaneCount is the number of lanes, as an operator last set it.
type LaneCount struct {
	Count   uint16 `ch:"count"`
	Version int64  `ch:"version"`
}

// LaneCount is 1 until it is set.
func (s *Store) LaneCount(ctx context.Context) (LaneCount, error) {
	count, err := one[LaneCount](ctx, s, "SELECT * FROM medya_data.lanes FINAL")
	if errors.Is(err, model.ErrNotFound) {
		return LaneCount{Count: 1}, nil
	}
	return count, err
}

// SetLaneCount sets the number of lanes, which workers take up at their next renewal.
func (s *Store) SetLaneCount(ctx context.Context, count int) error {
	current, err := s.LaneCount(ctx)
	if err != nil {
		return err
	}
	return insert(ctx, s, "lanes", LaneCount{uint16(count), nextVersion(current.Version)})
}
