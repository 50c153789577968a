package store

import (
	"context"
	"database/sql/driver"
	"fmt"
	"time"
)

// TroubleKind says what holds a worker up.
type TroubleKind string

// The kinds of trouble.
const (
	ClickHouseDown TroubleKind = "clickhouse"
	TemporalDown   TroubleKind = "temporal"
	DiskFull       TroubleKind = "disk_full"
	DiskLow        TroubleKind = "disk_low"
	NetworkDown    TroubleKind = "network"
)

// TroubleKinds lists them all.
var TroubleKinds = []TroubleKind{ClickHouseDown, TemporalDown, DiskFull, DiskLow, NetworkDown}

// Scan implements sql.Scanner.
func (k *TroubleKind) Scan(value any) error {
	*k = TroubleKind(fmt.Sprint(value))
	return nil
}

// Value implements driver.Valuer.
func (k TroubleKind) Value() (driver.Value, error) { return string(k), nil }

// Trouble is something of our own that holds work up. Its message says what to do.
type Trouble struct {
	Kind      TroubleKind `ch:"kind" json:"kind"`
	Message   string      `ch:"message" json:"message"`
	Worker    string      `ch:"worker" json:"worker,omitempty"`
	Since     time.Time   `ch:"since" json:"since,omitzero"`
	CheckedAt time.Time   `ch:"checked_at" json:"-"`
	Ended     bool        `ch:"ended" json:"-"`
}

// SaveTroubles stores troubles as they stand now.
func (s *Store) SaveTroubles(ctx context.Context, troubles ...Trouble) error {
	return insert(ctx, s, "troubles", troubles...)
}

// Troubles lists those of a kind that a worker has confirmed within the last minute.
func (s *Store) Troubles(ctx context.Context, kind TroubleKind) ([]Trouble, error) {
	return all[Trouble](ctx, s, `SELECT * FROM medya_data.troubles FINAL
		WHERE kind = ? AND NOT ended AND checked_at > now() - INTERVAL 1 MINUTE ORDER BY since`, string(kind))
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
