package store

import (
	"context"
	"time"

	"medya/internal/model"
)

// Delivery records that an alert or a digest has sent something.
type Delivery struct {
	Sender     model.SenderID `ch:"sender"`
	Retraction bool           `ch:"retraction"`
	Key        uint64         `ch:"key"`
	Article    uint64         `ch:"article"`
	At         time.Time      `ch:"at"`
}

// SaveDeliveries records deliveries as made now.
func (s *Store) SaveDeliveries(ctx context.Context, deliveries []Delivery) error {
	for i := range deliveries {
		deliveries[i].At = time.Now()
	}
	return insert(ctx, s, "deliveries", deliveries...)
}
