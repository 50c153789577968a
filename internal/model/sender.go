package model

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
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
	// DigestChannel stands for a digest where it is named among alerts: in the metrics, and among an erasure's recipients.
	DigestChannel = "digest"

	Daily   = "daily"
	Weekly  = "weekly"
	Monthly = "monthly"
)

// The languages of alerts and digests.
const (
	Turkish = "tr"
	English = "en"
)

// Why a receiver is switched off.
const (
	Refused      = "refused"
	Unsubscribed = "unsubscribed"
)

// SwitchedOff is a receiver that is sent nothing until someone switches it on again.
type SwitchedOff struct {
	Sender SenderID `ch:"sender" json:"-"`
	// Email is empty for an alert, which has only one receiver.
	Email string `ch:"email" json:"email"`
	// Why is empty once it is on again.
	Why   string    `ch:"why" json:"why" enum:"refused,unsubscribed"`
	Cause string    `ch:"cause" json:"cause,omitempty"`
	At    time.Time `ch:"at" json:"at"`
}

// Addressee is someone whom an alert or a digest has written to.
type Addressee struct {
	Sender SenderID `ch:"sender"`
	Email  string   `ch:"email"`
	// Token is the secret in the address at which they can unsubscribe.
	Token string `ch:"token"`
}

// UnsubscribePath is where both listeners let an addressee unsubscribe.
func UnsubscribePath(token string) string { return "/unsubscribe/" + token }

// SenderStatus is how the last attempts of an alert or a digest went.
type SenderStatus struct {
	LastSent     time.Time `ch:"last_sent" json:"last_sent,omitzero"`
	FailingSince time.Time `ch:"failing_since" json:"-"`
	Failures     uint32    `ch:"failures" json:"failures"`
	Error        string    `ch:"error" json:"last_error"`
	// MailServerFault is set if the Error is that of our own mail server or account, and not of a recipient.
	MailServerFault bool `ch:"mail_server_fault" json:"-"`
	// OwedSince is the cursor of an alert that could not send, until it has caught up.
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
	s.Error, s.MailServerFault = err.Error(), errors.As(err, new(MailServerError))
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
	// Language is that of mail and of Slack's messages.
	Language  string    `ch:"language" json:"language" enum:"tr,en"`
	Paused    bool      `ch:"paused" json:"paused"`
	ResumedAt time.Time `ch:"resumed_at" json:"-"`
	// Pauses are its own. What is found within one, or within one of its customer's, is never sent.
	Pauses Pauses `ch:"pauses" json:"-"`
	// Held is set while it or its customer is paused. What it owes from before then waits.
	Held bool `ch:"held" json:"-"`
	// Off says why the receiver is switched off, if it is.
	Off string `ch:"off" json:"switched_off,omitempty" enum:"refused,unsubscribed"`
	// NoMailServer is set for a mail alert that the workers cannot send.
	NoMailServer bool `ch:"-" json:"no_mail_server,omitempty"`
	// SendsFrom is AddedAt, or the end of its own or its customer's last pause. No event from before then escalates.
	SendsFrom time.Time `ch:"sends_from" json:"-"`
	Removed   bool      `ch:"removed" json:"-"`
	Version   int64     `ch:"version" json:"-"`
	SenderStatus
}

// HasTarget reports whether the alert goes to an address, however a mailbox's is written.
func (a Alert) HasTarget(target string) bool {
	return a.Target == target || a.Channel == Email && SameMailbox(a.Target, target)
}

// Redacted leaves out what is secret. A Slack address is all that is needed to post there.
func (a Alert) Redacted() Alert {
	if u, err := url.Parse(a.Target); err == nil && a.Channel != Email {
		a.Target = u.Scheme + "://" + u.Host + "/…"
	}
	a.Secret = ""
	return a
}

// SetPaused begins or ends a pause.
func (a *Alert) SetPaused(paused bool, now time.Time) {
	if paused {
		a.Pauses = a.Pauses.Begin(now)
	} else if a.Paused {
		a.Pauses, a.ResumedAt = a.Pauses.End(now), now
	}
	a.Paused = paused
}

// Resubscribe owes nothing from before now to someone who wanted nothing.
func (a *Alert) Resubscribe(now time.Time) {
	a.Pauses, a.ResumedAt = Pauses{time.Unix(0, 0), now}, now
	a.SetPaused(a.Paused, now)
}

// UsualLanguage is Turkish, as for digests. Troubles are told in the log's words, and webhooks are read by programs.
func (a Alert) UsualLanguage() string {
	if a.WatchID == 0 || a.Channel == Webhook {
		return English
	}
	return Turkish
}
