package health

import (
	"database/sql/driver"
	"fmt"
	"time"

	"medya/internal/words"
)

// Scan implements sql.Scanner.
func (k *TroubleKind) Scan(value any) error {
	*k = TroubleKind(fmt.Sprint(value))
	return nil
}

// Value implements driver.Valuer.
func (k TroubleKind) Value() (driver.Value, error) { return string(k), nil }

// IsWarning reports whether work goes on in spite of such a trouble.
func (k TroubleKind) IsWarning() bool {
	return k == DiskLow || k == Overloaded || k == ReceiversFail || k == BackupFailed
}

// TroubleKind says what holds a worker up.
type TroubleKind string

// The kinds of trouble.
const (
	ClickHouseDown TroubleKind = "clickhouse"
	TemporalDown   TroubleKind = "temporal"
	DiskFull       TroubleKind = "disk_full"
	DiskLow        TroubleKind = "disk_low"
	NetworkDown    TroubleKind = "network"
	Overloaded     TroubleKind = "overload"
	MailServerDown TroubleKind = "mail"
	ReceiversFail  TroubleKind = "receivers"
	BackupFailed   TroubleKind = "backup"
	RestoreCutOff  TroubleKind = "restore"
)

// TroubleKinds lists those that workers tell of.
var TroubleKinds = []TroubleKind{ClickHouseDown, TemporalDown, DiskFull, DiskLow, NetworkDown, Overloaded, MailServerDown, BackupFailed}

// Trouble is something of our own that holds work up. Its message says what to do.
type Trouble struct {
	Kind      TroubleKind   `json:"kind"`
	Message   words.Message `json:"message"`
	Worker    string        `json:"worker,omitempty"`
	Since     time.Time     `json:"since,omitzero"`
	CheckedAt time.Time     `json:"-"`
	Ended     bool          `json:"-"`
}
