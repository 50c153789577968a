// Package deliver has what alerts and digests share: the record of deliveries, and the state of each sender and receiver.
// They send first and record after, so a crash may repeat a message, with the same ID, but loses none.
package deliver

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

// Outbox is what alerts and digests send with.
type Outbox struct {
	DB *db.DB
	// Sender has what the worker was started with. Client adds what admins have set.
	Sender        channel.Client
	AllowsPrivate bool
	Zone          func() *time.Location
	// Failed is told of each failed attempt.
	Failed func(channel string)
	// SwitchedOff is told of each receiver that is, and may be nil.
	SwitchedOff func(SwitchedOff)
}

// ReceiverError is a failure to deliver, as opposed to a trouble with ClickHouse.
type ReceiverError struct{ error }

func (e ReceiverError) Unwrap() error { return e.error }

// AsReceiverError leaves nil as it is.
func AsReceiverError(err error) error {
	if err == nil {
		return nil
	}
	return ReceiverError{err}
}

// Record stores how an attempt went, unless it was cut short.
func (o *Outbox) Record(ctx context.Context, id model.SenderID, channel string, status SenderStatus) error {
	err := cmp.Or(ctx.Err(), SaveSenderStatus(ctx, o.DB, id, status))
	if err == nil && !status.Error.IsZero() {
		o.Failed(channel)
	}
	return err
}

// IsPermanent reports whether a receiver has refused for good.
func IsPermanent(err error) bool {
	refusal, found := errors.AsType[channel.Refusal](err)
	return found && refusal.Permanent
}

// SwitchOff takes an alert's receiver, or with an e-mail address one of a digest's. The operator's alerts tell of it.
func (o *Outbox) SwitchOff(ctx context.Context, id model.SenderID, email string, cause error) error {
	off := SwitchedOff{Sender: id, Email: email, Why: Refused, Cause: words.Of(cause), At: time.Now()}
	err := SaveSwitchedOff(ctx, o.DB, off)
	if err == nil && o.SwitchedOff != nil {
		o.SwitchedOff(off)
	}
	return err
}

// Envelope addresses a mail from the agency, with a way to unsubscribe if any listener can be reached.
func (o *Outbox) Envelope(ctx context.Context, id model.SenderID, to string) (channel.Envelope, error) {
	agency, agencyErr := settings.ReadAgency(ctx, o.DB)
	public, publicErr := settings.ReadPublicAddress(ctx, o.DB)
	pages, pagesErr := settings.ReadWebAddress(ctx, o.DB)
	addressee, addresseeErr := EnsureAddressee(ctx, o.DB, id, to)
	if !strings.HasPrefix(public, "https:") && strings.HasPrefix(pages, "https:") { // one click needs https
		public = pages
	}
	envelope := channel.Envelope{To: to, Agency: agency}
	if listener := cmp.Or(public, pages); listener != "" {
		envelope.Unsubscribe = strings.TrimSuffix(listener, "/") + UnsubscribePath(addressee.Token)
	}
	return envelope, cmp.Or(agencyErr, publicErr, pagesErr, addresseeErr)
}

// Client takes the stored mail server and bot where the worker was given none.
func (o *Outbox) Client(ctx context.Context) (client channel.Client, err error) {
	if client = o.Sender; client.Bot.Token == "" {
		client.Bot.Token, err = settings.TelegramToken.Read(ctx, o.DB)
	}
	if err != nil || client.SMTP.Configured() {
		return client, err
	}
	stored, readErr := settings.MailServer.Read(ctx, o.DB)
	client.SMTP, err = channel.ParseSMTP(stored)
	client.SMTP.RefusesPrivate = !o.AllowsPrivate
	return client, cmp.Or(readErr, err)
}

// TestMail writes to the address that an admin has just given.
func (o *Outbox) TestMail(ctx context.Context) error {
	client, clientErr := o.Client(ctx)
	to, toErr := settings.MailTester.Read(ctx, o.DB)
	agency, agencyErr := settings.ReadAgency(ctx, o.DB)
	if err := cmp.Or(clientErr, toErr, agencyErr); err != nil {
		return err
	}
	text := words.Language(words.Turkish).Say("This is a test of the mail server.")
	letter := channel.Letter{ID: time.Now().String(), Subject: text, Text: text + "\n", HTML: "<p>" + text + "</p>"}
	return AsReceiverError(client.Mail(ctx, channel.Envelope{To: to, Agency: agency}, letter))
}
