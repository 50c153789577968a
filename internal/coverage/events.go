package coverage

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/temporal"
	"medya/internal/words"
)

const (
	// timelineArticles bounds the articles that a timeline has.
	timelineArticles = 2000
	mostMerged       = 100
)

// event finds an event by its ID, by that of one that was merged into it, or by that of one of its mentions.
func (q EventQuery) event(ctx context.Context, id string, articles int) (Event, error) {
	events, err := q.EventsByKey(ctx, parseKeys([]string{id}), articles)
	if err == nil && len(events) == 0 {
		var mentions []Mention
		if mentions, err = q.mentionsByID(ctx, id); err == nil && len(mentions) > 0 {
			events, err = q.EventsByKey(ctx, parseKeys([]string{mentions[0].Event}), articles)
		}
	}
	if err != nil || len(events) == 0 {
		return Event{}, cmp.Or[error](err, &caller.NotFoundError{Noun: caller.AnEvent, Name: id})
	}
	return events[0], nil
}

// Events returns a page of the events that a filter picks, the latest first, and whether more follow.
func (s Reader) Events(ctx context.Context, filter Filter, offset, limit int) ([]Event, bool, error) {
	q, err := s.Articles(ctx, filter)
	if err != nil {
		return nil, false, err
	}
	return q.ByEvent().Events(ctx, offset, limit)
}

// Timeline says how an event spread.
func (s Reader) Timeline(ctx context.Context, id string) (Timeline, error) {
	q, err := s.Articles(ctx, Filter{})
	if err != nil {
		return Timeline{}, err
	}
	event, err := q.ByEvent().event(ctx, id, timelineArticles)
	timeline := Timeline{Event: event}
	for _, ofOutlet := range Fold(event.Earliest, func(a Article) string { return cmp.Or(a.Outlet, a.Source) }) {
		timeline.Arrivals = append(timeline.Arrivals, Arrival{Article: ofOutlet[0], Kind: q.facts.outlets.Of(ofOutlet[0].Outlet).Kind})
	}
	return timeline, err
}

// Corrected is what a merge or a taking out has done.
type Corrected struct {
	// Event is the one that was merged into, or that an article now has to itself. Left is the one that it was in.
	Event, Left string
	// Undo is for UndoCorrection.
	Undo int64
}

// correct edits a customer's events as they are under its lock.
func (s Analyst) correct(
	ctx context.Context, customerKey uint64, edit func(context.Context, EventQuery) ([]correction, []caller.Change, error),
) (undo int64, err error) {
	err = s.caller.Edit(ctx, db.CoverageLock(customerKey), func(ctx context.Context) ([]caller.Change, error) {
		q, err := s.Articles(ctx, Filter{})
		if err != nil {
			return nil, err
		}
		corrections, changes, err := edit(ctx, q.ofCustomers(func(key uint64) bool { return key == customerKey }).ByEvent())
		if err == nil {
			undo, err = saveCorrections(ctx, s.db, corrections)
		}
		return changes, err
	})
	if err == nil {
		s.caller.WakeWorkflows(ctx, temporal.EventsWorkflow) // together they may have enough outlets for an alert
	}
	return undo, err
}

// eventsNamed finds different events, the one that began first before the others.
func (q EventQuery) eventsNamed(ctx context.Context, ids []string) ([]Event, error) {
	events, err := q.EventsByKey(ctx, parseKeys(ids), 1)
	for _, id := range ids {
		key, _ := ParseKey(id)
		if err == nil && !slices.ContainsFunc(events, func(e Event) bool { return e.Key() == q.MergedEvent(key) }) {
			var event Event
			event, err = q.event(ctx, id, 1)
			events = append(slices.DeleteFunc(events, func(e Event) bool { return e.ID == event.ID }), event)
		}
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.First().Appeared.Compare(b.First().Appeared) })
	return events, nil
}

// MergeEvents makes one event of several of a customer, which keeps the ID of the one that began first. Later reports of any of them join it.
func (s Analyst) MergeEvents(ctx context.Context, ids []string) (merged Corrected, err error) {
	if len(ids) > mostMerged {
		return merged, caller.Invalid("at most %d events can be merged at once", mostMerged)
	}
	q, err := s.Articles(ctx, Filter{})
	if err != nil {
		return merged, err
	}
	events, err := q.ByEvent().eventsNamed(ctx, ids)
	if err != nil {
		return merged, err
	} else if len(events) < 2 {
		return merged, caller.Invalid("choose at least two different events to merge")
	} else if slices.ContainsFunc(events, func(e Event) bool { return e.First().Customer != events[0].First().Customer }) {
		return merged, caller.Invalid("only the events of one customer can be merged")
	}
	owner := customer.Key(events[0].Labels[0].CustomerID)
	merged.Undo, err = s.correct(ctx, owner, func(_ context.Context, q EventQuery) ([]correction, []caller.Change, error) {
		into := q.MergedEvent(events[0].Key()) // a colleague may have merged some meanwhile
		merged.Event = FormatKey(into)
		var keys []uint64
		var changes []caller.Change
		for _, event := range events[1:] {
			keys = append(keys, q.MergedEvent(event.Key()))
			changes = append(changes, caller.ChangesOfID("event merge", event.ID, eventInWords(event),
				words.New("into another event").WithEnglish("into "+merged.Event))...)
		}
		return mergesOf(q.facts.corrections, owner, keys, into), changes, nil
	})
	return merged, err
}

// mergesOf makes events count as another, along with those that were merged into them.
func mergesOf(stored []correction, customerKey uint64, events []uint64, into uint64) (merges []correction) {
	events = slices.DeleteFunc(caller.WithoutRepeats(events), func(key uint64) bool { return key == into })
	for _, key := range events {
		merges = append(merges, correction{CustomerKey: customerKey, Merge: true, Key: key, Event: into})
	}
	for _, c := range stored {
		if c.Merge && slices.Contains(events, c.Event) {
			c.Former, c.Event = c.Event, into
			merges = append(merges, c)
		}
	}
	return merges
}

func eventInWords(e Event) words.Message {
	return words.New("%s (%s)", words.Text("an event"), watchesInWords(e.Labels))
}

// Detach takes an article out of its event, into one of its own. It is named by its ID, or by that of one of its mentions.
func (s Analyst) Detach(ctx context.Context, id string) (detached Corrected, err error) {
	article, err := s.Article(ctx, id)
	if err != nil {
		return detached, err
	}
	owner := customer.Key(article.Labels[0].CustomerID)
	detached.Undo, err = s.correct(ctx, owner, func(ctx context.Context, q EventQuery) ([]correction, []caller.Change, error) {
		event, err := q.event(ctx, article.Mention.ID, 1)
		if err != nil {
			return nil, nil, err
		} else if event.Articles == 1 {
			return nil, nil, caller.Invalid("that article is the only one of its event")
		}
		// The article's own number will not do, because it is the event's if the article was the first.
		moved := correction{CustomerKey: owner, Key: owner ^ article.Number, Event: EventKey(owner, rand.Uint64())}
		if at := slices.IndexFunc(q.facts.corrections, func(c correction) bool { return !c.Merge && c.Key == moved.Key }); at >= 0 {
			moved.Former = q.facts.corrections[at].Event
		}
		detached.Left, detached.Event = event.ID, FormatKey(moved.Event)
		what := words.New("%s (%s)", words.Text("an article"), watchesInWords(article.Labels))
		return []correction{moved}, caller.ChangesOfID("event detach", strings.ToLower(id), what, words.New("out of its event").WithEnglish("from "+event.ID)), nil
	})
	return detached, err
}

// ErrCorrectedSince refuses to undo what is no longer as it was left.
var ErrCorrectedSince = caller.Invalid("that cannot be undone, because it has been undone already or the event has been changed since")

// UndoCorrection puts back just what one merge or one taking out has changed.
func (s Analyst) UndoCorrection(ctx context.Context, undo int64) error {
	made := func(q Query) []correction {
		return slices.DeleteFunc(slices.Clone(q.facts.corrections), func(c correction) bool {
			return c.Version != undo || !slices.Contains(q.customerKeys, c.CustomerKey)
		})
	}
	q, err := s.Articles(ctx, Filter{})
	if err != nil || len(made(q)) == 0 {
		return cmp.Or(err, ErrCorrectedSince)
	}
	_, err = s.correct(ctx, made(q)[0].CustomerKey, func(_ context.Context, q EventQuery) ([]correction, []caller.Change, error) {
		undone := made(q.Query)
		if len(undone) == 0 {
			return nil, nil, ErrCorrectedSince
		}
		what := words.New("%s (%s)", words.Text("an event"), words.Verbatim(q.watches[0].Customer))
		changes := caller.ChangesOfID("event undo", FormatKey(undone[0].Event), what)
		for i := range undone {
			undone[i].Event, undone[i].Former = undone[i].Former, 0
		}
		return undone, changes, nil
	})
	return err
}
