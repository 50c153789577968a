package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

// Receiver is where an alert goes.
type Receiver struct {
	// Channel is model.Webhook, model.Slack or model.Email.
	Channel, Target string
	// Language is empty for the usual one, or in an edit for the one that it has.
	Language string
}

// parse gives the target as it is stored.
func (r Receiver) parse() (string, error) {
	switch r.Channel {
	case model.Email:
		return r.Target, asInvalid(notify.CheckEmail(r.Target))
	case model.Webhook, model.Slack:
		u, err := address.Parse(r.Target)
		if err != nil { // its message would repeat the address
			return "", invalid("the receiver must be an http or https address, without a user name or password")
		}
		return u.String(), nil
	}
	return "", invalid("an alert goes to a webhook, to Slack or to an e-mail address")
}

func alertChange(action string, alert model.Alert) []model.Change {
	about := "the system"
	if alert.WatchID != 0 {
		about = alert.Customer + "/" + alert.Watch
	}
	return logged(action, alert.ID.String(), fmt.Sprintf("%s to %s, %s", about, alert.Redacted().Target, alert.Trigger()))
}

// Alerts lists the alerts, without their secrets.
func (s Analyst) Alerts(ctx context.Context) ([]model.Alert, error) {
	alerts, err := s.alertsInScope(ctx)
	for i := range alerts {
		alerts[i] = alerts[i].Redacted()
	}
	return alerts, cmp.Or(err, s.noteHindrances(ctx, alerts))
}

// noteHindrances marks the alerts that cannot do their work yet.
func (s Analyst) noteHindrances(ctx context.Context, alerts []model.Alert) error {
	hasMailServer, err := s.store.HasMailServer(ctx)
	for i := range alerts {
		alerts[i].NoMailServer = alerts[i].Channel == model.Email && !hasMailServer
	}
	return cmp.Or(err, s.noteReadiness(ctx, alerts))
}

// alertsInScope gives the alerts about the system to an admin only.
func (s Analyst) alertsInScope(ctx context.Context) ([]model.Alert, error) {
	alerts, err := s.store.Alerts(ctx, 0)
	return slices.DeleteFunc(alerts, func(alert model.Alert) bool {
		return !s.sees(alert.CustomerID) || alert.WatchID == 0 && s.require(model.Admin) != nil
	}), err
}

// pickAlert finds an alert by its ID, or by its watch's name if that has only one.
func pickAlert(name string, all []model.Alert) (model.Alert, error) {
	id := func(alert model.Alert) string { return alert.ID.String() }
	if alert, err := pick(AnAlert, name, all, id, id); err == nil {
		return alert, nil
	}
	return pick(AnAlert, name, all, func(alert model.Alert) string { return alert.Watch }, id)
}

func checkIsNew(alert model.Alert, all []model.Alert) error {
	for _, other := range all {
		if other.ID != alert.ID && other.WatchID == alert.WatchID && other.HasTarget(alert.Target) && other.Trigger() == alert.Trigger() {
			return &ExistsError{Noun: AnAlert, Name: other.ID.String()}
		}
	}
	return nil
}

// AddAlerts adds an alert for each receiver: of a watch, or for the zero Watch, of troubles. Only here, and when
// it changes, is a webhook's signing secret shown.
func (s Analyst) AddAlerts(ctx context.Context, w model.Watch, receivers []Receiver, fires TriggerEdit) (added []model.Alert, err error) {
	trigger, err := newTrigger(fires)
	if err := cmp.Or(err, checkFits(trigger, w.ID)); err != nil {
		return nil, err
	} else if len(receivers) > mostRecipients {
		return nil, invalid("at most %d alerts can be added at once", mostRecipients)
	}
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (changes []model.Change, _ error) {
		all, err := s.alertsInScope(ctx)
		if err == nil && w.ID != 0 {
			w, err = s.current(ctx, w)
		} else if err == nil {
			err = s.require(model.Admin)
		}
		if err != nil {
			return nil, err
		}
		existing := len(all)
		for _, receiver := range receivers {
			alert := model.Alert{ID: model.NewSenderID(), WatchID: w.ID, Watch: w.Name, Customer: w.Customer, AddedAt: time.Now().UTC()}
			alert.SetTrigger(trigger)
			if err := aim(&alert, receiver, all); err != nil {
				return nil, err
			}
			all = append(all, alert)
		}
		for _, alert := range all[existing:] {
			added, changes = append(added, withSecret(alert)), append(changes, alertChange("alert add", alert)...)
		}
		return changes, s.store.SaveAlert(ctx, all[existing:]...)
	})
	if err != nil {
		return nil, err
	}
	mirror.AwaitWorkers()
	return added, s.noteHindrances(ctx, added)
}

// aim sets an alert's receiver, unless another alert does just that. A webhook keeps its secret when only its address changes.
func aim(alert *model.Alert, receiver Receiver, all []model.Alert) (err error) {
	if alert.Channel == model.Webhook || receiver.Channel == model.Webhook {
		alert.Language = ""
	}
	alert.Channel = receiver.Channel
	alert.Language = cmp.Or(receiver.Language, alert.Language, alert.UsualLanguage())
	if alert.Language != model.English && alert.Language != alert.UsualLanguage() {
		return invalid("a watch's alert by mail or Slack is in tr or en, and other alerts are in en")
	}
	alert.Target, err = receiver.parse()
	if alert.Channel != model.Webhook {
		alert.Secret = ""
	} else if alert.Secret == "" {
		alert.Secret = notify.NewSecret()
	}
	return cmp.Or(err, checkIsNew(*alert, all))
}

func withSecret(alert model.Alert) model.Alert {
	shown := alert.Redacted()
	shown.Secret = alert.Secret
	return shown
}

// AlertEdit names what to change. A nil field stays.
type AlertEdit struct {
	Receiver  *Receiver
	Trigger   TriggerEdit
	Language  *string
	NewSecret bool
}

// EditAlert keeps the alert's ID and what it has sent. What it still owes goes to the new receiver, which is switched on.
func (s Analyst) EditAlert(ctx context.Context, name string, edit AlertEdit) (shown model.Alert, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		all, readErr := s.alertsInScope(ctx)
		alert, pickErr := pickAlert(name, all)
		if err := cmp.Or(readErr, pickErr); err != nil {
			return nil, err
		}
		former, receiver := alert, Receiver{Channel: alert.Channel, Target: alert.Target}
		setIfGiven(&receiver, edit.Receiver)
		setIfGiven(&receiver.Language, edit.Language)
		trigger, err := edit.Trigger.apply(alert.Trigger())
		if err := cmp.Or(err, checkFits(trigger, alert.WatchID)); err != nil {
			return nil, err
		}
		alert.SetTrigger(trigger)
		if edit.NewSecret && receiver.Channel != model.Webhook {
			return nil, invalid("only a webhook has a signing secret")
		} else if edit.NewSecret {
			alert.Secret = ""
		}
		if err := aim(&alert, receiver, all); err != nil {
			return nil, err
		}
		if !former.HasTarget(alert.Target) && alert.Off != "" {
			err = s.switchOn(ctx, &alert)
		} else {
			err = s.store.SaveAlert(ctx, alert)
		}
		shown = alert.Redacted()
		if alert.Secret != former.Secret {
			shown = withSecret(alert)
		}
		return alertChange("alert edit", alert), err
	})
	if err != nil {
		return shown, err
	}
	edited := []model.Alert{shown}
	err = s.noteHindrances(ctx, edited)
	return edited[0], err
}

// RemoveAlert also forgets the alert's address and secret.
func (s Analyst) RemoveAlert(ctx context.Context, name string) (alert model.Alert, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		alert, err = s.Alert(ctx, name)
		if err != nil {
			return nil, err
		}
		alert.Removed = true
		return alertChange("alert remove", alert), s.store.SaveAlert(ctx, alert)
	})
	return alert, err
}

// Alert finds an alert, without its secrets.
func (s Analyst) Alert(ctx context.Context, name string) (model.Alert, error) {
	all, err := s.Alerts(ctx)
	if err != nil {
		return model.Alert{}, err
	}
	return pickAlert(name, all)
}

// TestAlert sends a test message through a worker, whose network and mail settings are what is tested.
func (s Analyst) TestAlert(ctx context.Context, name string) (model.Alert, error) {
	alert, err := s.Alert(ctx, name)
	if err != nil {
		return alert, err
	} else if alert.Off == model.Unsubscribed {
		return alert, invalid("%s has unsubscribed", alert.Target)
	}
	return alert, asNotSent(s.await(ctx, "Waiting for the receiver", func(ctx context.Context) error {
		return s.temporal.Send(ctx, temporal.TestAlertWorkflow, model.SenderInput{ID: alert.ID}, nil)
	}))
}
