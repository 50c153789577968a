package model

import (
	"database/sql/driver"
	"fmt"
	"time"
)

// Change is an entry of the operators' log.
type Change struct {
	At      time.Time `ch:"at" json:"at"`
	Action  string    `ch:"action" json:"action"`
	Subject string    `ch:"subject" json:"subject"`
	Detail  string    `ch:"detail" json:"detail"`
	Reason  string    `ch:"reason" json:"reason"`
	Who     string    `ch:"who" json:"who"`
}

// ByWorker is the Who of a change that no person made.
const ByWorker = "worker"

// Totals counts what is held.
type Totals struct {
	Feeds     map[string]uint64 `ch:"by_state" json:"feeds_by_state"`
	FeedCount uint64            `ch:"feeds" json:"feeds"`
	// Unread counts the feeds that wait for their first poll.
	Unread       uint64 `ch:"unread" json:"feeds_unread"`
	Watches      uint64 `ch:"watches" json:"watches"`
	Items        uint64 `ch:"items" json:"items"`
	Mentions     uint64 `ch:"mentions" json:"mentions"`
	PollsLastDay uint64 `ch:"polls" json:"polls_last_day"`
}

// TroubleKind says what holds a worker up.
type TroubleKind string

// Scan implements sql.Scanner.
func (k *TroubleKind) Scan(value any) error {
	*k = TroubleKind(fmt.Sprint(value))
	return nil
}

// Value implements driver.Valuer.
func (k TroubleKind) Value() (driver.Value, error) { return string(k), nil }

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

// IsWarning reports whether work goes on in spite of such a trouble.
func (k TroubleKind) IsWarning() bool {
	return k == DiskLow || k == Overloaded || k == ReceiversFail || k == BackupFailed
}

// Trouble is something of our own that holds work up. Its message says what to do.
type Trouble struct {
	Kind      TroubleKind `ch:"kind" json:"kind"`
	Message   string      `ch:"message" json:"message"`
	Worker    string      `ch:"worker" json:"worker,omitempty"`
	Since     time.Time   `ch:"since" json:"since,omitzero"`
	CheckedAt time.Time   `ch:"checked_at" json:"-"`
	Ended     bool        `ch:"ended" json:"-"`
}

// LastBackup is the newest of the backups that `medya up` makes.
type LastBackup struct {
	File  string    `ch:"file" json:"file"`
	Made  time.Time `ch:"made" json:"made,omitzero"`
	Bytes uint64    `ch:"bytes" json:"bytes"`
	// Checked is when the whole file was last read back without fault.
	Checked time.Time `ch:"checked" json:"checked,omitzero"`
	// Error is why the last attempt to make one or to look after the folder failed, if it did.
	Error string `ch:"error" json:"error,omitempty"`
}
