package alert

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/source"
)

// eventsPerSpike is how many of the events behind a spike its message names.
const eventsPerSpike = 5

// spikeWatches keeps histories for the rest of an hour, within which they do not change.
type spikeWatches struct {
	hour    time.Time
	byAlert map[alertVersion]*spike.Watch
}

type alertVersion struct {
	id      model.SenderID
	version int64
}

func (e *Escalator) ofSpikes(ctx context.Context, alerts []Alert, outlets source.Outlets, now time.Time) (due []Escalation, err error) {
	arrivals, err := readArrivals(ctx, e.DB, watchesOf(alerts, func(a Alert) bool { return a.Spike != "" }), now)
	if err != nil || len(arrivals) == 0 {
		return nil, err
	}
	busy := slices.DeleteFunc(slices.Clone(alerts), func(a Alert) bool { return a.Spike == "" || arrivals[a.WatchID] == nil })
	if err := e.readHistories(ctx, busy, now); err != nil {
		return nil, err
	}
	lastSpikes, err := readLastSpikes(ctx, e.DB)
	if err != nil {
		return nil, err
	}
	for _, alert := range busy {
		var counted []spike.Arrival
		carrying, ofEvent := map[string]bool{}, map[uint64]int{}
		for _, a := range arrivals[alert.WatchID] {
			if outlet := outlets.Of(a.Outlet); alert.Trigger().Admits(outlet) && a.Counts(now) {
				counted, carrying[outlet.Domain] = append(counted, a.Arrival), true
				ofEvent[a.Event]++
			}
		}
		w := e.spikes.byAlert[alertVersion{alert.ID, alert.Version}]
		w.LastFired = lastSpikes[alert.ID] // another worker may have had the last round
		if fire, usual := w.Judge(spike.CountOf(counted, now), now); fire {
			events := slices.SortedFunc(maps.Keys(ofEvent), func(a, b uint64) int { return cmp.Or(ofEvent[b]-ofEvent[a], cmp.Compare(a, b)) })
			due = append(due, Escalation{
				Sender: alert.ID, Key: address.Hash(channel.TypeSpike, fmt.Sprint(now.UnixMilli())), Type: channel.TypeSpike, At: now,
				Events: events[:min(len(events), eventsPerSpike)], Outlets: uint32(len(carrying)), Mentions: uint32(len(counted)), Usual: usual,
			})
		}
	}
	return due, nil
}

func (e *Escalator) readHistories(ctx context.Context, alerts []Alert, now time.Time) error {
	if hour := now.Truncate(time.Hour); !hour.Equal(e.spikes.hour) {
		e.spikes = spikeWatches{hour, map[alertVersion]*spike.Watch{}}
	}
	missing := map[string][]Alert{} // by kind of outlet
	for _, alert := range alerts {
		if e.spikes.byAlert[alertVersion{alert.ID, alert.Version}] == nil {
			missing[alert.Kind] = append(missing[alert.Kind], alert)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	zone, zoneErr := settings.ReadZone(ctx, e.DB)
	begins, err := readHistoryBegins(ctx, e.DB)
	if err := cmp.Or(zoneErr, err); err != nil {
		return err
	}
	for kind, ofKind := range missing {
		counts, err := readHourlyCounts(ctx, e.DB, watchesOf(ofKind, func(Alert) bool { return true }), kind, now)
		if err != nil {
			return err
		}
		for _, alert := range ofKind {
			history := spike.History{Since: cmp.Or(begins[alert.ID], now), Hours: counts[alert.WatchID], Zone: zone}
			e.spikes.byAlert[alertVersion{alert.ID, alert.Version}] = &spike.Watch{History: history, Sensitivity: alert.Trigger().Spike}
		}
	}
	return nil
}
