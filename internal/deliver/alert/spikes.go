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
	alerts = slices.DeleteFunc(slices.Clone(alerts), func(a Alert) bool { return a.Spike == "" })
	if len(alerts) == 0 {
		return nil, nil
	}
	byWatch, err := readArrivals(ctx, e.DB, alerts, now)
	if err != nil || len(byWatch) == 0 {
		return nil, err
	}
	busy := slices.DeleteFunc(alerts, func(a Alert) bool { return len(a.arrivalsAmong(byWatch)) < spike.LeastMentions })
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
		for _, a := range alert.arrivalsAmong(byWatch) {
			if outlet := outlets.Of(a.Outlet); alert.Trigger().Admits(outlet) && a.Counts(now) {
				counted, carrying[outlet.Domain] = append(counted, a.Arrival), true
				ofEvent[alert.storedEvent(a.Event)]++
			}
		}
		w := e.spikes.byAlert[alertVersion{alert.ID, alert.Version}]
		w.LastFired = lastSpikes[alert.ID] // another worker may have had the last round
		if slices.ContainsFunc(busy, func(peer Alert) bool { return alert.overlaps(peer) && now.Sub(lastSpikes[peer.ID]) < spike.Span }) {
			continue // its reader has just been told of it
		}
		if fire, usual := w.Judge(spike.CountOf(counted, now), now); fire {
			lastSpikes[alert.ID] = now
			events := slices.SortedFunc(maps.Keys(ofEvent), func(a, b uint64) int { return cmp.Or(ofEvent[b]-ofEvent[a], cmp.Compare(a, b)) })
			due = append(due, Escalation{
				Sender: alert.ID, Key: address.Hash(channel.TypeSpike, fmt.Sprint(now.UnixMilli())), Type: channel.TypeSpike, At: now,
				Events: events[:min(len(events), eventsPerSpike)], Outlets: uint32(len(carrying)), Mentions: uint32(len(counted)), Usual: usual,
			})
		}
	}
	return due, nil
}

// overlaps reports whether another alert tells the same reader of one of the same watches.
func (a Alert) overlaps(other Alert) bool {
	return other.ID != a.ID && other.audience() == a.audience() && slices.ContainsFunc(other.watches, a.covers)
}

// arrivalsAmong has each article once.
func (a Alert) arrivalsAmong(byWatch map[uint64][]Arrival) (arrivals []Arrival) {
	met := map[uint64]bool{}
	for _, w := range a.watches {
		for _, arrival := range byWatch[w.ID] {
			if !met[arrival.Article] {
				arrivals, met[arrival.Article] = append(arrivals, arrival), true
			}
		}
	}
	return arrivals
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
	begins, err := readHistoryBegins(ctx, e.DB, alerts)
	if err := cmp.Or(zoneErr, err); err != nil {
		return err
	}
	for _, ofKind := range missing {
		counts, err := readHourlyCounts(ctx, e.DB, ofKind, now)
		if err != nil {
			return err
		}
		for _, alert := range ofKind {
			history := spike.History{Since: cmp.Or(begins[alert.ID], now), Hours: counts[alert.ID], Zone: zone}
			e.spikes.byAlert[alertVersion{alert.ID, alert.Version}] = &spike.Watch{History: history, Sensitivity: alert.Trigger().Spike}
		}
	}
	return nil
}
