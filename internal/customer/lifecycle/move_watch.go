package lifecycle

import (
	"cmp"
	"context"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/alert"
)

// MovedWatch is a watch that has another customer.
type MovedWatch struct {
	customer.SavedWatch
	// EndedAlerts and EndedAtom say what led to the former customer's people.
	EndedAlerts []alert.Alert
	EndedAtom   bool
}

// MoveWatch gives a watch with its mentions and what was decided of them to another customer, who is added if need be. Its alerts and its Atom
// address end first, so that the former customer is sent nothing of the new one's.
func (s Analyst) MoveWatch(ctx context.Context, shown customer.Watch, to string) (moved MovedWatch, err error) {
	moved.SavedWatch, err = s.customers.Reassign(ctx, shown, to, func(ctx context.Context, former, next customer.Watch) (err error) {
		if err := coverage.CarryDecisions(ctx, s.db, former.ID, former.CustomerID, next.CustomerID); err != nil {
			return err
		}
		moved.EndedAlerts, moved.EndedAtom, err = s.endReceiversOf(ctx, former)
		return err
	})
	return moved, err
}

func (s Analyst) endReceiversOf(ctx context.Context, w customer.Watch) (ended []alert.Alert, hadAtom bool, err error) {
	alerts, alertsErr := s.alerts.List(ctx)
	token, tokenErr := customer.ReadWatchToken(ctx, s.db, w.ID)
	if err := cmp.Or(alertsErr, tokenErr); err != nil {
		return nil, false, err
	}
	var changes []caller.Change
	for _, a := range alerts {
		if a.WatchID == w.ID {
			a.Removed = true
			ended, changes = append(ended, a), append(changes, a.Changes("alert remove")...)
		}
	}
	if token != "" {
		changes = append(changes, caller.Changes("watch feed --revoke", customer.WatchSubject(w))...)
	}
	if err := cmp.Or(alert.SaveAlerts(ctx, s.db, ended...), customer.UnshareWatch(ctx, s.db, w.ID)); err != nil {
		return nil, false, err
	}
	return ended, token != "", s.caller.Log(ctx, changes...)
}
