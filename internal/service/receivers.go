package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/temporal"
)

// changeAlert gives change the alert as it is stored, and returns it without its secrets.
func (s Analyst) changeAlert(ctx context.Context, action, name string, change func(context.Context, *model.Alert) error) (alert model.Alert, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		all, readErr := s.alertsInScope(ctx)
		alert, err = pickAlert(name, all)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		return alertChange(action, alert), change(ctx, &alert)
	})
	return alert.Redacted(), err
}

// PauseAlert has an alert tell of nothing that is found until it is resumed. What it owes already waits.
func (s Analyst) PauseAlert(ctx context.Context, name string) (model.Alert, error) {
	return s.changeAlert(ctx, "alert pause", name, func(ctx context.Context, alert *model.Alert) error {
		alert.SetPaused(true, time.Now().UTC())
		return s.store.SaveAlert(ctx, *alert)
	})
}

// ResumeAlert ends a pause, and switches on a receiver that had refused, which is sent what it has missed.
// Someone who has unsubscribed stays so, unless they have asked to resubscribe.
func (s Analyst) ResumeAlert(ctx context.Context, name string, resubscribe bool) (model.Alert, error) {
	alert, err := s.changeAlert(ctx, "alert resume", name, func(ctx context.Context, alert *model.Alert) error {
		alert.SetPaused(false, time.Now().UTC())
		if alert.Off == model.Unsubscribed && !resubscribe {
			return s.store.SaveAlert(ctx, *alert)
		}
		return s.switchOn(ctx, alert)
	})
	if err == nil {
		s.hurry(ctx, temporal.CourierWorkflow)
	}
	return alert, err
}

// switchOn saves the alert first, so that nothing goes to a receiver that it no longer has.
func (s Analyst) switchOn(ctx context.Context, alert *model.Alert) error {
	if alert.Off == model.Unsubscribed {
		alert.Resubscribe(time.Now().UTC())
	}
	alert.Off = ""
	if err := s.store.SaveAlert(ctx, *alert); err != nil {
		return err
	}
	return s.store.SaveSwitchedOff(ctx, model.SwitchedOff{Sender: alert.ID})
}

// PauseDigest has a digest sent no more until it is resumed. The next one then covers the pause too.
func (s Analyst) PauseDigest(ctx context.Context, name string) (model.Digest, error) {
	return s.saveDigest(ctx, "digest pause", func(ctx context.Context) (model.Digest, error) {
		d, err := s.storedDigest(ctx, name)
		d.Paused = true
		return d, err
	})
}

// ResumeDigest ends a pause, and switches on the recipients who had refused, whose next digest has what they missed.
// Given addresses, it switches on just those, even if they have unsubscribed.
func (s Analyst) ResumeDigest(ctx context.Context, name string, emails ...string) (model.Digest, error) {
	return s.saveDigest(ctx, "digest resume", func(ctx context.Context) (model.Digest, error) {
		d, err := s.storedDigest(ctx, name)
		if err != nil {
			return d, err
		}
		for _, email := range emails {
			if d.Off(email) == "" {
				return d, invalid("%s is not switched off", email)
			}
		}
		var on []model.SwitchedOff
		d.SwitchedOff = slices.DeleteFunc(d.SwitchedOff, func(off model.SwitchedOff) bool {
			chosen := model.HasMailbox(emails, off.Email) || len(emails) == 0 && off.Why == model.Refused
			if chosen {
				on = append(on, model.SwitchedOff{Sender: d.ID, Email: off.Email})
			}
			return chosen
		})
		d.Paused = d.Paused && len(emails) > 0
		return d, s.store.SaveSwitchedOff(ctx, on...)
	})
}

// Subscription is what the holder of a link for unsubscribing may know.
type Subscription struct {
	Email, Language string
	// About is a digest's customer or an alert's watch. It is empty for the operator's alert.
	About    string
	IsDigest bool
	Ended    bool

	off model.SwitchedOff
}

// Subscription finds the one that a token stands for, and changes nothing.
func (s *Service) Subscription(ctx context.Context, token string) (Subscription, error) {
	to, err := s.store.AddresseeByToken(ctx, token)
	if err != nil {
		return Subscription{}, err
	}
	found := Subscription{Email: to.Email, off: model.SwitchedOff{Sender: to.Sender}}
	alerts, alertsErr := s.store.Alerts(ctx, to.Sender)
	digests, digestsErr := s.store.Digests(ctx, to.Sender)
	switch {
	case len(alerts) > 0:
		alert := alerts[0]
		found.About, found.Language, found.Ended = alert.Watch, alert.Language, !alert.HasTarget(to.Email) || alert.Off == model.Unsubscribed
	case len(digests) > 0:
		d := digests[0]
		found.About, found.Language, found.Ended = d.Customer, d.Language, !model.HasMailbox(d.Emails, to.Email) || d.Off(to.Email) == model.Unsubscribed
		found.IsDigest, found.off.Email = true, to.Email
	default:
		found.Ended = true
	}
	return found, cmp.Or(alertsErr, digestsErr)
}

// Unsubscribe needs no more right than the token, and may be repeated.
func (s *Service) Unsubscribe(ctx context.Context, token string) (found Subscription, err error) {
	found, err = s.Subscription(ctx, token)
	if err != nil || found.Ended {
		return found, err
	}
	found.Ended, found.off.Why, found.off.At = true, model.Unsubscribed, time.Now().UTC()
	if err := s.store.SaveSwitchedOff(ctx, found.off); err != nil {
		return found, err
	}
	return found, s.store.RecordChanges(ctx, model.Change{Action: "unsubscribe", Subject: found.off.Sender.String(), Who: found.Email})
}
