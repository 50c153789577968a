package unsubscribe

import (
	"cmp"
	"context"
	"time"

	"medya/internal/caller"
	"medya/internal/deliver"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/digest"
	"medya/internal/words"
)

// Subscription is what the holder of a link for unsubscribing may know.
type Subscription struct {
	Email, Language string
	// About is a digest's customer or an alert's watch. It is empty for the operator's alert.
	About    string
	IsDigest bool
	Ended    bool

	off deliver.SwitchedOff
}

// Find finds the one that a token stands for, and changes nothing.
func (s Reader) Find(ctx context.Context, token string) (Subscription, error) {
	to, err := deliver.AddresseeByToken(ctx, s.db, token)
	if err != nil {
		return Subscription{}, err
	}
	found := Subscription{Email: to.Email, off: deliver.SwitchedOff{Sender: to.Sender}}
	alerts, alertsErr := alert.ReadAlerts(ctx, s.db, to.Sender)
	digests, digestsErr := digest.ReadDigests(ctx, s.db, to.Sender)
	switch {
	case len(alerts) > 0:
		alert := alerts[0]
		found.About, found.Language, found.Ended = cmp.Or(alert.Watch, alert.Customer), alert.Language,
			!alert.HasTarget(to.Email) || alert.Off == deliver.Unsubscribed
	case len(digests) > 0:
		d := digests[0]
		found.About, found.Language, found.Ended = d.Customer, d.Language, !channel.HasMailbox(d.Emails, to.Email) || d.Off(to.Email) == deliver.Unsubscribed
		found.IsDigest, found.off.Email = true, to.Email
	default:
		found.Ended = true
	}
	return found, cmp.Or(alertsErr, digestsErr)
}

// Unsubscribe needs no more right than the token, and may be repeated.
func (s Reader) Unsubscribe(ctx context.Context, token string) (found Subscription, err error) {
	found, err = s.Find(ctx, token)
	if err != nil || found.Ended {
		return found, err
	}
	found.Ended, found.off.Why, found.off.At = true, deliver.Unsubscribed, time.Now().UTC()
	if err := deliver.SaveSwitchedOff(ctx, s.db, found.off); err != nil {
		return found, err
	}
	subject := words.Verbatim(found.About)
	changes := caller.ChangesOfID("unsubscribe", found.off.Sender.String(), subject)
	changes[0].Who = found.Email
	return found, caller.RecordChanges(ctx, s.db, changes...)
}
