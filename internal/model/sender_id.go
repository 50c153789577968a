package model

import (
	"database/sql/driver"
	"fmt"
	"math/rand/v2"
	"strconv"
)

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

// SenderID identifies an alert or a digest, and also a rule or a standing erasure. People see it as 12 hexadecimal digits.
type SenderID uint64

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

// The languages of alerts and digests.
const (
	Turkish = "tr"
	English = "en"
)
