package deliver

import (
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

// StatusRow is a SenderStatus as its table has it.
type StatusRow struct {
	LastSent        time.Time     `ch:"last_sent"`
	FailingSince    time.Time     `ch:"failing_since"`
	Failures        uint32        `ch:"failures"`
	Error           words.Message `ch:"error"`
	MailServerFault bool          `ch:"mail_server_fault"`
	OwedSince       time.Time     `ch:"owed_since"`
}

// Convert implements db.Converter.
func (row StatusRow) Convert() SenderStatus { return SenderStatus(row) }

// NewStatusRow is the reverse of Convert.
func NewStatusRow(s SenderStatus) StatusRow { return StatusRow(s) }

// SwitchedOffRow is a SwitchedOff as its table has it.
type SwitchedOffRow struct {
	Sender model.SenderID `ch:"sender"`
	Email  string         `ch:"email"`
	Why    string         `ch:"why"`
	Cause  words.Message  `ch:"cause"`
	At     time.Time      `ch:"at"`
}

// Convert implements db.Converter.
func (row SwitchedOffRow) Convert() SwitchedOff { return SwitchedOff(row) }

// NewSwitchedOffRow is the reverse of Convert.
func NewSwitchedOffRow(s SwitchedOff) SwitchedOffRow { return SwitchedOffRow(s) }
