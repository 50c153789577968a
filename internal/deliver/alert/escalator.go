package alert

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// Escalator decides what alerts are to tell of events and spikes, and stores that for the Courier to send.
// What is stored is not decided again, so each thing is told once however often a round is repeated.
type Escalator struct {
	DB *db.DB
	// spikes is used only under the lock.
	spikes spikeWatches
}

// Run looks at what has been found since a time, and returns the number of escalations that it made.
func (e *Escalator) Run(ctx context.Context, since, now time.Time) (made int, err error) {
	if isWanted, err := hasEscalatingAlerts(ctx, e.DB); err != nil || !isWanted {
		return 0, err
	}
	alerts, err := ReadAlerts(ctx, e.DB, 0)
	alerts = slices.DeleteFunc(alerts, func(a Alert) bool { return !a.Trigger().Escalates() || a.SendsFrom.After(now) })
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
		made = len(ofEvents) + len(ofSpikes)
		return saveEscalations(ctx, e.DB, slices.Concat(ofEvents, ofSpikes))
	})
	return made, err
}

func watchesOf(alerts []Alert, wanted func(Alert) bool) (ids []uint64) {
	for _, alert := range alerts {
		if wanted(alert) {
			ids = append(ids, alert.WatchID)
		}
	}
	return ids
}

// told is what an alert has had of an event: its beginning, and its spread to a number of outlets.
type told struct {
	begun   bool
	outlets int
}

type alertEvent struct {
	alert model.SenderID
	event uint64
}

func (e *Escalator) ofEvents(ctx context.Context, alerts []Alert, outlets source.Outlets, since, now time.Time) (due []Escalation, err error) {
	rows, err := readGrowingEvents(ctx, e.DB, watchesOf(alerts, func(a Alert) bool { return a.Trigger().Per == PerEvent || a.Outlets > 0 }), since)
	if err != nil {
		return nil, err
	}
	byEvent, ofWatch := map[uint64][]EventOutlet{}, map[uint64][]uint64{}
	for _, row := range rows {
		if byEvent[row.Event] == nil {
			ofWatch[row.WatchID] = append(ofWatch[row.WatchID], row.Event)
		}
		byEvent[row.Event] = append(byEvent[row.Event], row)
	}
	earlier, err := readEscalationsOf(ctx, e.DB, slices.Collect(maps.Keys(byEvent)))
	if err != nil {
		return nil, err
	}
	had := whatWasTold(earlier)
	for _, alert := range alerts {
		for _, event := range ofWatch[alert.WatchID] {
			carrying, isNews := map[string]bool{}, false
			for _, row := range byEvent[event] {
				if outlet := outlets.Of(row.Outlet); alert.Trigger().Admits(outlet) {
					carrying[outlet.Domain], isNews = true, isNews || !row.News.Before(alert.SendsFrom)
				}
			}
			if !isNews {
				continue
			}
			for _, what := range dueOf(alert.Trigger(), len(carrying), had[alertEvent{alert.ID, event}]) {
				due = append(due, Escalation{
					Sender: alert.ID, Key: address.Hash(what, fmt.Sprint(event, len(carrying))), Type: what, At: now, Events: []uint64{event}, Outlets: uint32(len(carrying)),
				})
			}
		}
	}
	return due, nil
}

func whatWasTold(escalations []Escalation) map[alertEvent]told {
	had := map[alertEvent]told{}
	for _, escalation := range escalations {
		key := alertEvent{escalation.Sender, escalation.Events[0]}
		t := had[key]
		if escalation.Type == channel.TypeEvent {
			t.begun = true
		} else {
			t.outlets = max(t.outlets, int(escalation.Outlets))
		}
		had[key] = t
	}
	return had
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
	// Events has the event's key, or those of the largest behind a spike.
	Events []uint64 `ch:"events"`
	// Outlets is how many carried the event, or the spike's mentions.
	Outlets uint32 `ch:"outlets"`
	// Mentions and Usual are a spike's figures.
	Mentions uint32  `ch:"mentions"`
	Usual    float64 `ch:"usual"`
}
