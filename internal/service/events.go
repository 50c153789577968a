package service

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/temporal"
)

// AnEvent is a Noun.
const AnEvent Noun = "event"

const (
	// timelineMentions bounds the mentions that a timeline has.
	timelineMentions = 2000
	// mostListed and mostMerged bound the events of one page, and of one merge.
	mostListed, mostMerged = 5000, 100
)

// Events returns a page of the events that a filter picks, the latest first, and whether more follow.
func (s *Service) Events(ctx context.Context, filter model.MentionFilter, offset, limit int) ([]model.Event, bool, error) {
	if limit < 1 || limit > mostListed {
		return nil, false, invalid("the limit must be from 1 to %d", mostListed)
	}
	events, more, err := s.store.Events(ctx, s.within(filter), offset, limit)
	for i := range events {
		events[i].Earliest = s.shown(events[i].Earliest...)
	}
	return events, more, err
}

// event finds an event by its ID, or by that of one that was merged into it.
func (s *Service) event(ctx context.Context, filter model.MentionFilter, id string, mentions int) (model.Event, error) {
	if key, ok := model.MentionKey(id); ok {
		events, err := s.store.EventsByKey(ctx, s.within(filter), []uint64{key}, mentions)
		if err != nil || len(events) > 0 {
			return append(events, model.Event{})[0], err
		}
	}
	return model.Event{}, &NotFoundError{AnEvent, id}
}

// Timeline says how an event spread.
func (s *Service) Timeline(ctx context.Context, filter model.MentionFilter, id string) (model.Timeline, error) {
	event, err := s.event(ctx, filter, id, timelineMentions)
	if err != nil {
		return model.Timeline{}, err
	}
	event.Earliest = s.shown(event.Earliest...)
	outlets, err := s.store.Outlets(ctx)
	timeline := model.Timeline{Event: event}
	for _, ofOutlet := range model.Fold(event.Earliest, func(m model.Mention) string { return cmp.Or(m.Outlet, m.Source) }) {
		timeline.Arrivals = append(timeline.Arrivals, model.Arrival{Mention: ofOutlet[0], Kind: outlets.Of(ofOutlet[0].Outlet).Kind})
	}
	return timeline, err
}

// MergeEvents makes one event of several of a watch, and returns the ID that it keeps: that of the one that began first.
// Later reports of any of them join it.
func (s Analyst) MergeEvents(ctx context.Context, filter model.MentionFilter, ids []string) (merged string, err error) {
	if len(ids) > mostMerged {
		return "", invalid("at most %d events can be merged at once", mostMerged)
	}
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (changes []model.Change, _ error) {
		var events []model.Event
		for _, id := range ids {
			event, err := s.event(ctx, filter, id, 1)
			if err != nil {
				return nil, err
			} else if len(events) > 0 && event.WatchID != events[0].WatchID {
				return nil, invalid("only the events of one watch can be merged")
			}
			if !slices.ContainsFunc(events, func(other model.Event) bool { return other.ID == event.ID }) {
				events = append(events, event)
			}
		}
		if len(events) < 2 {
			return nil, invalid("choose at least two different events to merge")
		}
		slices.SortStableFunc(events, func(a, b model.Event) int { return a.First().Appeared.Compare(b.First().Appeared) })
		merged = events[0].ID
		var keys []uint64
		for _, event := range events[1:] {
			keys, changes = append(keys, event.Key()), append(changes, logged("event merge", event.ID, "into "+merged)...)
		}
		return changes, s.store.MergeEvents(ctx, keys, events[0].Key())
	})
	if err == nil {
		s.hurry(ctx, temporal.EventsWorkflow) // together they may have enough outlets for an alert
	}
	return merged, err
}

// DetachMention takes a mention out of its event. It returns the ID of the event that it left, and of the one
// that it now has to itself.
func (s Analyst) DetachMention(ctx context.Context, filter model.MentionFilter, id string) (left, own string, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		mention, ok := model.MentionKey(id)
		key, err := s.store.EventOfMention(ctx, s.within(filter), mention)
		if !ok || errors.Is(err, model.ErrNotFound) {
			return nil, &NotFoundError{AMention, id}
		} else if err != nil {
			return nil, err
		}
		event, err := s.event(ctx, filter, model.FormatKey(key), 1)
		if err != nil {
			return nil, err
		} else if event.Mentions == 1 {
			return nil, invalid("that mention is the only one of its event")
		}
		// The mention's own key will not do, because it is the event's if the mention was the first.
		newKey := rand.Uint64()
		left, own = event.ID, model.FormatKey(newKey)
		return logged("event detach", id, "from "+left), s.store.MoveMention(ctx, mention, newKey)
	})
	return left, own, err
}
