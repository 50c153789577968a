package alert

import (
	"cmp"
	"context"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/channel"
)

// Edit names what to change. A nil field stays.
type Edit struct {
	Receiver *Receiver
	Trigger  TriggerEdit
	Quiet    QuietEdit
	// Role is empty for all of a customer's watches.
	Language, Role *string
	NewSecret      bool
}

func (e Edit) applyRole(alert *Alert) (err error) {
	if e.Role == nil {
		return nil
	} else if alert.WatchID != 0 || alert.IsOfSystem() {
		return caller.Invalid("a role is for the alert of a whole customer")
	}
	alert.Role, err = customer.ParseRole(*e.Role)
	return err
}

// Edit keeps the alert's ID and what it has sent. What it still owes goes to the new receiver, which is switched on.
func (s Analyst) Edit(ctx context.Context, name string, edit Edit) (shown Alert, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		all, readErr := s.alertsInScope(ctx)
		alert, pickErr := pickAlert(name, all)
		if err := cmp.Or(readErr, pickErr); err != nil {
			return nil, err
		}
		former, receiver := alert, Receiver{Channel: alert.Channel, Target: alert.Target}
		caller.SetIfGiven(&receiver, edit.Receiver)
		caller.SetIfGiven(&receiver.Language, edit.Language)
		trigger, err := edit.Trigger.apply(alert.Trigger())
		if err := cmp.Or(err, edit.applyRole(&alert)); err != nil {
			return nil, err
		} else if err := checkFits(trigger, alert); err != nil {
			return nil, err
		}
		alert.SetTrigger(trigger)
		if edit.NewSecret && !channel.Named(receiver.Channel).Traits().ForPrograms {
			return nil, caller.Invalid("only a webhook has a signing secret")
		} else if edit.NewSecret {
			alert.Secret = ""
		}
		if err := cmp.Or(aim(&alert, receiver, all), edit.Quiet.apply(&alert)); err != nil {
			return nil, err
		} else if err := s.checkKeepsInternal(ctx, alert); err != nil {
			return nil, err
		}
		if !former.HasTarget(alert.Target) && alert.Off != "" {
			err = s.switchOn(ctx, &alert)
		} else {
			err = SaveAlerts(ctx, s.db, alert)
		}
		shown = alert.Redacted()
		if alert.Secret != former.Secret {
			shown = withSecret(alert)
		}
		return alert.Changes("alert edit"), err
	})
	if err != nil {
		return shown, err
	}
	edited := []Alert{shown}
	s.awaitChats(ctx, shown)
	err = s.noteHindrances(ctx, edited)
	return edited[0], err
}
