package deliver

import (
	"errors"
	"time"

	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/words"
)

// Why a receiver is switched off.
const (
	Refused      = "refused"
	Unsubscribed = "unsubscribed"
	// Internal is for an internal watch's alert to a client.
	Internal = "internal"
	// Unconnected is for a Telegram alert whose link nobody has opened yet.
	Unconnected = "unconnected"
)

// SwitchedOff is a receiver that is sent nothing until someone switches it on again.
type SwitchedOff struct {
	Sender model.SenderID `json:"-"`
	// Email is empty for an alert, which has only one receiver.
	Email string `json:"email"`
	// Why is empty once it is on again.
	Why   string        `json:"why" enum:"refused,unsubscribed"`
	Cause words.Message `json:"cause,omitzero"`
	At    time.Time     `json:"at"`
}

// Addressee is someone whom an alert or a digest has written to.
type Addressee struct {
	Sender model.SenderID `ch:"sender"`
	Email  string         `ch:"email"`
	// Token is the secret in the address at which they can unsubscribe.
	Token string `ch:"token"`
}

// UnsubscribePath is where both listeners let an addressee unsubscribe.
func UnsubscribePath(token string) string { return "/unsubscribe/" + token }

// SenderStatus is how the last attempts of an alert or a digest went.
type SenderStatus struct {
	LastSent     time.Time     `json:"last_sent,omitzero"`
	FailingSince time.Time     `json:"-"`
	Failures     uint32        `json:"failures"`
	Error        words.Message `json:"last_error"`
	// MailServerFault is set if the Error is that of our own mail server or account, and not of a recipient.
	MailServerFault bool `json:"-"`
	// OwedSince is the cursor of an alert that could not send, until it has caught up.
	OwedSince time.Time `json:"-"`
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
	s.Error, s.MailServerFault = words.Of(err), errors.As(err, new(channel.MailServerError))
	return s
}

// MostRecipients bounds a digest, and the alerts that are added at once.
const MostRecipients = 100

// AsDigest stands for a digest where it is named among channels: in the metrics, and among an erasure's recipients.
const AsDigest = "digest"
