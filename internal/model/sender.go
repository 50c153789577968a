package model

import (
	"database/sql/driver"
	"fmt"
	"math/rand/v2"
	"strconv"
	"time"
)

// SenderID identifies an alert or a digest, and also a rule or a standing erasure. People see it as 12 hexadecimal digits.
type SenderID uint64

func (id SenderID) String() string { return fmt.Sprintf("%012x", uint64(id)) }

// MarshalText implements encoding.TextMarshaler.
func (id SenderID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *SenderID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseSenderID(string(text))
	return err
}

// Value implements driver.Valuer.
func (id SenderID) Value() (driver.Value, error) { return uint64(id), nil }

// Scan implements sql.Scanner.
func (id *SenderID) Scan(value any) error {
	number, ok := value.(uint64)
	*id = SenderID(number)
	if !ok {
		return fmt.Errorf("an ID cannot be a %T", value)
	}
	return nil
}

// NewSenderID makes an ID.
func NewSenderID() SenderID { return SenderID(1 + rand.Uint64N(1<<48-1)) }

// ParseSenderID reads an ID as String writes it.
func ParseSenderID(text string) (SenderID, error) {
	id, err := strconv.ParseUint(text, 16, 64)
	if err != nil {
		return 0, fmt.Errorf("the ID %q was %w", text, ErrNotFound)
	}
	return SenderID(id), nil
}

// The channels of an alert, and how often a digest is sent.
const (
	Webhook = "webhook"
	Slack   = "slack"
	Email   = "email"

	Daily   = "daily"
	Weekly  = "weekly"
	Monthly = "monthly"
)

// SenderStatus is how the last attempts of an alert or a digest went.
type SenderStatus struct {
	LastSent     time.Time `ch:"last_sent" json:"last_sent,omitzero"`
	FailingSince time.Time `ch:"failing_since" json:"-"`
	Failures     uint32    `ch:"failures" json:"failures"`
	Error        string    `ch:"error" json:"last_error"`
	// OwedSince is the cursor of an alert whose receiver has failed, until it has caught up.
	OwedSince time.Time `ch:"owed_since" json:"-"`
}

// After takes in an attempt's result.
func (s SenderStatus) After(err error, now time.Time) SenderStatus {
	if err == nil {
		return SenderStatus{LastSent: now, OwedSince: s.OwedSince}
	}
	s.Failures++
	if s.Failures == 1 {
		s.FailingSince = now
	}
	s.Error = err.Error()
	return s
}

// Alert sends a watch's mentions to one receiver, or with no watch, troubles to the operator.
type Alert struct {
	ID         SenderID `ch:"id" json:"id"`
	WatchID    uint64   `ch:"watch_id" json:"-"`
	CustomerID string   `ch:"customer_id" json:"-"`
	Customer   string   `ch:"customer" json:"customer"`
	Watch      string   `ch:"watch" json:"watch"`
	Channel    string   `ch:"channel" json:"channel"`
	Target     string   `ch:"target" json:"target"`
	Secret     string   `ch:"secret" json:"secret,omitempty"`
	PerStory   bool     `ch:"per_story" json:"per_story"`
	// Trigger and SetTrigger read and write PerStory and these four together.
	Per     string `ch:"per" json:"per"`
	Outlets uint32 `ch:"outlets" json:"outlets,omitempty"`
	Spike   string `ch:"spike" json:"spike,omitempty"`
	Kind    string `ch:"kind" json:"kind,omitempty"`
	// SpikeReadyAt is from when the watch has enough history for spikes.
	SpikeReadyAt time.Time `ch:"-" json:"spike_ready_at,omitzero"`
	AddedAt      time.Time `ch:"added_at" json:"added_at"`
	// SendsFrom is AddedAt, or the end of the customer's last pause. Nothing that was found before is sent.
	SendsFrom time.Time `ch:"sends_from" json:"-"`
	Removed   bool      `ch:"removed" json:"-"`
	Version   int64     `ch:"version" json:"-"`
	SenderStatus
}

// Digest is a customer's regular e-mail.
type Digest struct {
	ID               SenderID  `ch:"id" json:"id"`
	CustomerID       string    `ch:"customer" json:"-"`
	Customer         string    `ch:"customer_name" json:"customer"`
	CustomerIsPaused bool      `ch:"paused" json:"-"`
	Emails           []string  `ch:"emails" json:"emails"`
	Every            string    `ch:"every" json:"every"`
	At               string    `ch:"at" json:"at"`
	Timezone         string    `ch:"timezone" json:"timezone"`
	Language         string    `ch:"language" json:"language"`
	AddedAt          time.Time `ch:"added_at" json:"added_at"`
	Removed          bool      `ch:"removed" json:"-"`
	Version          int64     `ch:"version" json:"-"`
	SenderStatus
}

// When says at what times a digest is sent.
func (d Digest) When() string { return d.Every + " " + d.At + " " + d.Timezone }
