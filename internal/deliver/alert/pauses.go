package alert

import (
	"cmp"
	"context"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/temporal"
	"medya/internal/words"
)

// changeAlert gives change the alert as it is stored, and returns it without its secrets.
func (s Analyst) changeAlert(ctx context.Context, action words.Text, name string, change func(context.Context, *Alert) error) (alert Alert, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		all, readErr := s.alertsInScope(ctx)
		alert, err = pickAlert(name, all)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		return alert.Changes(action), change(ctx, &alert)
	})
	return alert.Redacted(), err
}

// Pause has an alert tell of nothing that is found until it is resumed. What it owes already waits.
func (s Analyst) Pause(ctx context.Context, name string) (Alert, error) {
	return s.changeAlert(ctx, "alert pause", name, func(ctx context.Context, alert *Alert) error {
		alert.SetPaused(true, time.Now().UTC())
		return SaveAlerts(ctx, s.db, *alert)
	})
}

// Resume ends a pause, and switches on a receiver that had refused, which is sent what it has missed.
// Someone who has unsubscribed stays so, unless they have asked to resubscribe.
func (s Analyst) Resume(ctx context.Context, name string, resubscribe bool) (Alert, error) {
	alert, err := s.changeAlert(ctx, "alert resume", name, func(ctx context.Context, alert *Alert) error {
		alert.SetPaused(false, time.Now().UTC())
		if alert.Off == deliver.Unsubscribed && !resubscribe {
			return SaveAlerts(ctx, s.db, *alert)
		}
		return s.switchOn(ctx, alert)
	})
	if err == nil {
		s.caller.WakeWorkflows(ctx, temporal.CourierWorkflow)
	}
	return alert, err
}

// switchOn saves the alert first, so that nothing goes to a receiver that it no longer has.
func (s Analyst) switchOn(ctx context.Context, alert *Alert) error {
	if alert.Off == deliver.Unsubscribed {
		alert.Resubscribe(time.Now().UTC())
	}
	alert.Off = ""
	if err := SaveAlerts(ctx, s.db, *alert); err != nil {
		return err
	}
	return deliver.SaveSwitchedOff(ctx, s.db, deliver.SwitchedOff{Sender: alert.ID})
}
