package coverage

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/temporal"
	"medya/internal/words"
)

const (
	// timelineMentions bounds the mentions that a timeline has.
	timelineMentions = 2000
	// mostListed and mostMerged bound the events of one page, and of one merge.
	mostListed, mostMerged = 5000, 100
)

// Events returns a page of the events that a filter picks, the latest first, and whether more follow.
func (s Reader) Events(ctx context.Context, filter MentionFilter, offset, limit int) ([]Event, bool, error) {
	if limit < 1 || limit > mostListed {
		return nil, false, caller.Invalid("the limit must be from 1 to %d", mostListed)
	}
	events, more, err := readEvents(ctx, s.db, s.Within(filter), offset, limit)
	for i := range events {
		events[i].Earliest = s.shown(events[i].Earliest...)
	}
	return events, more, err
}

// event finds an event by its ID, or by that of one that was merged into it.
func (s Reader) event(ctx context.Context, filter MentionFilter, id string, mentions int) (Event, error) {
	if key, ok := MentionKey(id); ok {
		events, err := ReadEventsByKey(ctx, s.db, s.Within(filter), []uint64{key}, mentions)
		if err != nil || len(events) > 0 {
			return append(events, Event{})[0], err
		}
	}
	return Event{}, &caller.NotFoundError{Noun: caller.AnEvent, Name: id}
}

// Timeline says how an event spread.
func (s Reader) Timeline(ctx context.Context, filter MentionFilter, id string) (Timeline, error) {
	event, err := s.event(ctx, filter, id, timelineMentions)
	if err != nil {
		return Timeline{}, err
	}
	event.Earliest = s.shown(event.Earliest...)
	outlets, err := source.ReadOutlets(ctx, s.db)
	timeline := Timeline{Event: event}
	for _, ofOutlet := range Fold(event.Earliest, func(m Mention) string { return cmp.Or(m.Outlet, m.Source) }) {
		timeline.Arrivals = append(timeline.Arrivals, Arrival{Mention: ofOutlet[0], Kind: outlets.Of(ofOutlet[0].Outlet).Kind})
	}
	return timeline, err
}

// MergeEvents makes one event of several of a watch, and returns the ID that it keeps: that of the one that began first.
// Later reports of any of them join it.
func (s Analyst) MergeEvents(ctx context.Context, filter MentionFilter, ids []string) (merged string, err error) {
	if len(ids) > mostMerged {
		return "", caller.Invalid("at most %d events can be merged at once", mostMerged)
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (changes []caller.Change, _ error) {
		var events []Event
		for _, id := range ids {
			event, err := s.event(ctx, filter, id, 1)
			if err != nil {
				return nil, err
			} else if len(events) > 0 && event.WatchID != events[0].WatchID {
				return nil, caller.Invalid("only the events of one watch can be merged")
			}
			if !slices.ContainsFunc(events, func(other Event) bool { return other.ID == event.ID }) {
				events = append(events, event)
			}
		}
		if len(events) < 2 {
			return nil, caller.Invalid("choose at least two different events to merge")
		}
		slices.SortStableFunc(events, func(a, b Event) int { return a.First().Appeared.Compare(b.First().Appeared) })
		merged = events[0].ID
		into := words.New("into another event").WithEnglish("into " + merged)
		what := words.New("%s (%s)", words.Text("an event"), s.watchesInWords(ctx, events[0].WatchID))
		var keys []uint64
		for _, event := range events[1:] {
			keys, changes = append(keys, event.Key()), append(changes, caller.ChangesOfID("event merge", event.ID, what, into)...)
		}
		return changes, MergeEvents(ctx, s.db, keys, events[0].Key())
	})
	if err == nil {
		s.caller.WakeWorkflows(ctx, temporal.EventsWorkflow) // together they may have enough outlets for an alert
	}
	return merged, err
}

// DetachMention takes a mention out of its event. It returns the ID of the event that it left, and of the one
// that it now has to itself.
func (s Analyst) DetachMention(ctx context.Context, filter MentionFilter, id string) (left, own string, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		mention, ok := MentionKey(id)
		key, err := readEventOfMention(ctx, s.db, s.Within(filter), mention)
		if !ok || errors.Is(err, model.ErrNotFound) {
			return nil, &caller.NotFoundError{Noun: caller.AMention, Name: id}
		} else if err != nil {
			return nil, err
		}
		event, err := s.event(ctx, filter, FormatKey(key), 1)
		if err != nil {
			return nil, err
		} else if event.Mentions == 1 {
			return nil, caller.Invalid("that mention is the only one of its event")
		}
		// The mention's own key will not do, because it is the event's if the mention was the first.
		newKey := rand.Uint64()
		left, own = event.ID, FormatKey(newKey)
		from := words.New("out of its event").WithEnglish("from " + left)
		what := words.New("%s (%s)", words.Text("a mention"), s.watchesInWords(ctx, event.WatchID))
		return caller.ChangesOfID("event detach", id, what, from), MoveMention(ctx, s.db, mention, newKey)
	})
	return left, own, err
}
