package alert

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model/address"
)

// ofWarnings looks only at the customers whose events have grown. A reader is warned once, however the story's events grow or are merged.
func (e *Escalator) ofWarnings(ctx context.Context, alerts []Alert, growing map[string][][]EventOutlet, now time.Time) (due []Escalation, err error) {
	for _, alert := range alerts {
		if !alert.Concerns || len(growing[alert.CustomerID]) == 0 {
			continue
		}
		filter := alert.customersFilter()
		filter.WatchIDs = append([]uint64{}, customer.IDsOf(alert.watches)...)
		warnings, err := dossier.ReadWarnings(ctx, e.DB, filter, now)
		if err != nil {
			return nil, err
		} else if len(warnings) == 0 {
			continue
		}
		had, err := e.readWarned(ctx, alert, alerts, due, now)
		if err != nil {
			return nil, err
		}
		rows := slices.Concat(growing[alert.CustomerID]...)
		for _, w := range warnings {
			escalation, isNews, isTold := Escalation{Sender: alert.ID, Type: channel.TypeWarning, At: now, Outlets: uint32(w.Papers)}, false, false
			for _, id := range w.Events {
				key, _ := coverage.ParseKey(id)
				escalation.Events, isTold = append(escalation.Events, alert.storedEvent(key)), isTold || had[key]
				isNews = isNews || slices.ContainsFunc(rows, func(row EventOutlet) bool {
					return row.Event == key && !row.News.Before(alert.SendsFrom)
				})
			}
			if escalation.Key = address.Hash(escalation.Type, w.Event); isNews && !isTold {
				due = append(due, escalation)
			}
		}
	}
	return due, nil
}

// readWarned gives the keys of the events of which an alert's reader has been warned, or is about to be.
func (e *Escalator) readWarned(ctx context.Context, alert Alert, all []Alert, due []Escalation, now time.Time) (map[uint64]bool, error) {
	since, had := now.Add(-EscalationReach), map[uint64]bool{}
	q, queryErr := alert.query(ctx, e.DB, since)
	stored, err := db.All[Escalation](ctx, e.DB, "SELECT sender, events FROM medya_data.escalations WHERE type = ? AND at > "+db.Moment(since),
		channel.TypeWarning)
	if err := cmp.Or(queryErr, err); err != nil {
		return nil, err
	}
	for _, escalation := range slices.Concat(stored, due) {
		if at := slices.IndexFunc(all, func(a Alert) bool { return a.ID == escalation.Sender }); at >= 0 && all[at].audience() == alert.audience() {
			for _, key := range escalation.eventKeys(all[at], q) {
				had[key] = true
			}
		}
	}
	return had, nil
}
