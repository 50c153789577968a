package alert

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/match/affair"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// Escalator decides what alerts are to tell of events and spikes, and stores that for the Courier to send.
// What is stored is not decided again, so each thing is told once however often a round is repeated.
type Escalator struct {
	DB       *db.DB
	isWanted atomic.Bool
	// The rest is used only under the lock.
	spikes          spikeWatches
	dossiersWeighed map[model.SenderID]time.Time
}

// IsWanted reports whether the last Run found any alert that waits for events.
func (e *Escalator) IsWanted() bool { return e.isWanted.Load() }

// Run looks at what has been found since a time, and returns the number of escalations that it made.
func (e *Escalator) Run(ctx context.Context, since, now time.Time) (made int, err error) {
	isWanted, err := hasEscalatingAlerts(ctx, e.DB)
	if e.isWanted.Store(isWanted); err != nil || !isWanted {
		return 0, err
	}
	alerts, err := ReadAlerts(ctx, e.DB, 0)
	alerts = slices.DeleteFunc(alerts, func(a Alert) bool {
		return !a.Trigger().Escalates() || a.SendsFrom.After(now) || a.Off == deliver.Internal
	})
	if err != nil || len(alerts) == 0 {
		return 0, err
	}
	outlets, err := source.ReadOutlets(ctx, e.DB)
	if err != nil {
		return 0, err
	}
	err = e.DB.WithLock(ctx, db.EventsLock, func(ctx context.Context) error {
		ofEvents, err := e.ofEvents(ctx, alerts, outlets, since, now)
		if err != nil {
			return err
		}
		ofSpikes, err := e.ofSpikes(ctx, alerts, outlets, now)
		if err != nil {
			return err
		}
		ofDossiers, weighed, err := e.ofDossiers(ctx, alerts, now)
		if err != nil {
			return err
		}
		due := slices.Concat(ofEvents, ofSpikes, ofDossiers)
		if made, err = len(due), saveEscalations(ctx, e.DB, due); err == nil {
			e.dossiersWeighed = weighed
		}
		return err
	})
	return made, err
}

// told is what a reader has had of an event: its beginning, and its spread to a number of outlets.
type told struct {
	begun   bool
	outlets int
}

func (t told) after(escalation Escalation) told {
	if escalation.Type == channel.TypeEvent {
		t.begun = true
	} else {
		t.outlets = max(t.outlets, int(escalation.Outlets))
	}
	return t
}

type readerEvent struct {
	// kind keeps apart the alerts that count different outlets.
	kind          string
	reader, event uint64
}

// audience is the alert's reader. One that is switched off stands alone, so that the others do not count on what it has not sent.
func (a Alert) audience() uint64 {
	if a.Off != "" {
		return uint64(a.ID)
	}
	return a.reader()
}

func (e *Escalator) ofEvents(ctx context.Context, alerts []Alert, outlets source.Outlets, since, now time.Time) (due []Escalation, err error) {
	alerts = slices.DeleteFunc(slices.Clone(alerts), func(a Alert) bool { return !a.Trigger().followsEvents() })
	if len(alerts) == 0 {
		return nil, nil
	}
	q, err := ofCustomers(ctx, e.DB, alerts, time.Now().Add(-EscalationReach))
	if err != nil {
		return nil, err
	}
	rows, err := readGrowingEvents(ctx, e.DB, q, since)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	watches, ofCustomer := map[uint64]customer.Watch{}, map[string][][]EventOutlet{}
	for _, w := range q.Watches() {
		watches[w.ID] = w
	}
	var keys []uint64
	for _, event := range coverage.Fold(rows, func(row EventOutlet) uint64 { return row.Event }) {
		owner := watches[event[0].WatchID].CustomerID
		keys, ofCustomer[owner] = append(keys, event[0].Event), append(ofCustomer[owner], event)
	}
	had, err := e.whatWasTold(ctx, q, alerts, keys)
	if err != nil {
		return nil, err
	}
	if due, err = e.ofWarnings(ctx, alerts, ofCustomer, now); err != nil {
		return nil, err
	}
	for _, alert := range alerts {
		for _, event := range ofCustomer[alert.CustomerID] {
			carrying, isNews := alert.weigh(event, watches, outlets)
			if !isNews {
				continue
			}
			key, stored := readerEvent{alert.Kind, alert.audience(), event[0].Event}, alert.storedEvent(event[0].Event)
			for _, what := range dueOf(alert.Trigger(), carrying, had[key]) {
				escalation := Escalation{
					Sender: alert.ID, Key: address.Hash(what, fmt.Sprint(stored, carrying)), Type: what, At: now, Events: []uint64{stored}, Outlets: uint32(carrying),
					Routine: isRoutine(event),
				}
				due, had[key] = append(due, escalation), had[key].after(escalation)
			}
		}
	}
	return due, nil
}

// weigh counts an event's outlets in all of the customer's watches, and says whether the alert's own have news of it.
func (a Alert) weigh(event []EventOutlet, watches map[uint64]customer.Watch, outlets source.Outlets) (carrying int, isNews bool) {
	domains, hasConcern := map[string]bool{}, false
	for _, row := range event {
		w := watches[row.WatchID]
		if outlet := outlets.Of(row.Outlet); a.Trigger().Admits(outlet) && (!w.Internal || a.isInternal()) {
			domains[outlet.Domain], isNews = true, isNews || a.covers(w) && !row.News.Before(a.SendsFrom)
			hasConcern = hasConcern || a.covers(w) && row.HasConcern
		}
	}
	return len(domains), isNews && (hasConcern || !a.Concerns)
}

func isRoutine(event []EventOutlet) bool {
	outlets, stories, hasConcern := map[string]bool{}, map[uint64]bool{}, false
	for _, row := range event {
		outlets[row.Outlet], hasConcern = true, hasConcern || row.HasConcern
		for _, story := range row.Stories {
			stories[story] = true
		}
	}
	return affair.IsRoutine(len(outlets), len(stories), hasConcern)
}

func (e *Escalator) whatWasTold(ctx context.Context, q coverage.Query, alerts []Alert, events []uint64) (map[readerEvent]told, error) {
	byID, had := map[model.SenderID]Alert{}, map[readerEvent]told{}
	for _, alert := range alerts {
		byID[alert.ID] = alert
	}
	escalations, err := readEscalationsOf(ctx, e.DB, alerts, q.ByEvent().WithMerged(events))
	for _, escalation := range escalations {
		alert := byID[escalation.Sender]
		key := readerEvent{alert.Kind, alert.audience(), escalation.eventKeys(alert, q)[0]}
		had[key] = had[key].after(escalation)
	}
	return had, err
}

// dueOf gives the types of escalation that an event has earned. One that passes several steps at once is told of once.
func dueOf(trigger Trigger, outlets int, had told) (types []string) {
	if trigger.Per == PerEvent && !had.begun {
		types = append(types, channel.TypeEvent)
	}
	next := trigger.Outlets
	for next > 0 && next <= had.outlets {
		next *= 2
	}
	if next > 0 && outlets >= next {
		types = append(types, channel.TypeSpread)
	}
	return types
}

// Escalation is something that an alert is to tell of events. It holds no text: that is read when it is sent.
type Escalation struct {
	Sender model.SenderID `ch:"sender"`
	// Key is the same whenever the same thing is decided again.
	Key  uint64    `ch:"key"`
	Type string    `ch:"type"`
	At   time.Time `ch:"at"`
	// Events has the event, or the largest behind a spike, as storedEvent gives them.
	Events []uint64 `ch:"events"`
	// Outlets is how many carried the event, or the spike's mentions.
	Outlets uint32 `ch:"outlets"`
	// Routine is set where nothing looks bad, and the event is wide only by its reprints.
	Routine bool `ch:"routine"`
	// Mentions and Usual are a spike's figures.
	Mentions uint32  `ch:"mentions"`
	Usual    float64 `ch:"usual"`
}

// storedEvent mixes the alert's watch, if it has one, into an event's key in place of the customer.
func (a Alert) storedEvent(key uint64) uint64 { return key ^ customer.Key(a.CustomerID) ^ a.WatchID }

// eventKeys are those that the escalation's events have now.
func (e Escalation) eventKeys(alert Alert, q coverage.Query) (keys []uint64) {
	for _, stored := range e.Events {
		keys = append(keys, q.ByEvent().MergedEvent(coverage.EventKey(customer.Key(alert.CustomerID), stored^alert.WatchID)))
	}
	return caller.WithoutRepeats(keys)
}
