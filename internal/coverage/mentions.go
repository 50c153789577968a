package coverage

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/match/turkish"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// MentionChoice picks mentions by what a person typed. Empty fields pick all.
type MentionChoice struct {
	Customer, Watch, Tag, Source string
	// Outlet is a domain or a name.
	Outlet, Kind, Province string
	Tone, Search           string
	Marked, Unread, Hidden bool
	// Since and Until go by when the item was first seen. Until is exclusive.
	Since, Until time.Time
	Limit        int
}

// MentionFilter finds what a choice names, and refuses one that can pick nothing.
func (s Reader) MentionFilter(ctx context.Context, choice MentionChoice) (MentionFilter, error) {
	filter := MentionFilter{Since: choice.Since, Until: choice.Until, Limit: choice.Limit}
	if !choice.Until.IsZero() && choice.Since.After(choice.Until) {
		return filter, ErrBackwards
	} else if choice.Limit < 0 {
		return filter, caller.Invalid("the limit cannot be negative")
	}
	if choice.Source != "" {
		source, err := address.ParseSource(choice.Source)
		if err != nil {
			return filter, caller.AsInvalid(err)
		}
		filter.Source = source
	}
	if err := s.Narrow(ctx, &filter, choice); err != nil {
		return filter, err
	}
	c, err := s.customers.FindOrAll(ctx, choice.Customer)
	filter.Customer = c.Name
	if err != nil || choice.Watch == "" {
		return filter, err
	}
	w, err := s.customers.Watch(ctx, c.Name, choice.Watch)
	filter.WatchID = w.ID
	return filter, err
}

// Narrow puts into a filter all of a choice but its customer, watch, source, period and limit.
func (s Reader) Narrow(ctx context.Context, filter *MentionFilter, choice MentionChoice) error {
	const mostWords = 20
	if (choice.Hidden || choice.Unread) && s.caller.Actor.Role == caller.Client {
		return caller.ErrForbidden
	} else if len(strings.Fields(choice.Search)) > mostWords {
		return caller.Invalid("a search has at most %d words", mostWords)
	}
	kind, kindErr := model.ParseKind(choice.Kind)
	tone, toneErr := parseTone(choice.Tone)
	filter.Kind, filter.Province, filter.Tag, filter.Tone = kind, model.SpellProvince(choice.Province), choice.Tag, tone
	filter.Search, filter.Marked, filter.Unread, filter.Hidden = turkish.Clean(choice.Search), choice.Marked, choice.Unread, choice.Hidden
	if err := cmp.Or(caller.AsInvalid(kindErr), toneErr); err != nil || choice.Outlet == "" {
		return err
	}
	outlet, err := s.sources.Outlet(ctx, choice.Outlet)
	filter.Outlet = cmp.Or(outlet.Domain, choice.Outlet)
	return err
}

// HasTag reports whether any feed has a tag, so that a mistyped one need not pass for a quiet day.
func (s Analyst) HasTag(ctx context.Context, tag string) (bool, error) {
	return source.IsTagInUse(ctx, s.db, tag)
}

// EachMention visits the mentions that a filter picks, oldest first.
func (s Reader) EachMention(ctx context.Context, filter MentionFilter, visit func(Mention) error) error {
	return EachMention(ctx, s.db, s.Within(filter), func(m Mention) error { return visit(s.shown(m)[0]) })
}

// CountMentions counts the mentions that a filter picks.
func (s Reader) CountMentions(ctx context.Context, filter MentionFilter) (int, error) {
	return CountMentions(ctx, s.db, s.Within(filter))
}

// FollowMentions visits the mentions that a filter picks, and then new ones, until ctx ends or there is an error.
func (s Analyst) FollowMentions(ctx context.Context, filter MentionFilter, visit func(Mention) error) error {
	// Each look overlaps the last, because a mention is dated a little before it is stored.
	const overlap = 3 * time.Minute
	met := map[string]time.Time{}
	filter = s.Within(filter)
	news := filter
	news.Limit, news.FoundSince = 0, time.Now().Add(-overlap)
	// What the limit leaves out must not show up later as news.
	err := EachMention(ctx, s.db, news, func(m Mention) error { met[m.ID] = m.FoundAt; return nil })
	if err == nil {
		err = EachMention(ctx, s.db, filter, func(m Mention) error { met[m.ID] = m.FoundAt; return visit(m) })
	}
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(500 * time.Millisecond):
		}
		started := time.Now()
		err = EachMention(ctx, s.db, news, func(m Mention) error {
			_, known := met[m.ID]
			met[m.ID] = m.FoundAt
			if known {
				return nil
			}
			return visit(m)
		})
		news.FoundSince = started.Add(-overlap)
		maps.DeleteFunc(met, func(_ string, found time.Time) bool { return found.Before(news.FoundSince) })
	}
	return err
}

// Overview counts the mentions that a filter picks, in buckets that are given by their starts, and returns
// the watches of its ranking too. Whoever sees only one customer gets that customer's overview.
func (s Reader) Overview(ctx context.Context, filter MentionFilter, buckets []time.Time, top int) (Overview, map[uint64]customer.Watch, error) {
	if filter.WatchID != 0 {
		filter.Customer = "" // one watch has each article once, and no share of voice
	} else if filter.Customer == "" {
		customers, err := s.customers.Choices(ctx, 2)
		if err != nil {
			return Overview{}, nil, err
		} else if len(customers) == 1 {
			filter.Customer = customers[0]
		}
	}
	overview, err := ReadOverview(ctx, s.db, s.Within(filter), buckets, top)
	if err != nil {
		return overview, nil, err
	}
	labels, err := source.ReadOutletLabels(ctx, s.db)
	if err != nil {
		return overview, nil, err
	}
	for i, outlet := range overview.TopOutlets {
		overview.TopOutlets[i].Name = labels.Of(outlet.Outlet)
	}
	var ids []uint64
	for _, w := range overview.TopWatches {
		ids = append(ids, w.WatchID)
	}
	watches, err := customer.ReadWatchesByID(ctx, s.db, ids...)
	for _, w := range s.customers.VisibleWatches(slices.Collect(maps.Values(watches))) {
		watches[w.ID] = w
	}
	return overview, watches, err
}

// MentionsBegin is when the oldest stored mention was first seen, or the zero time.
func (s Reader) MentionsBegin(ctx context.Context) (time.Time, error) {
	return ReadMentionsBegin(ctx, s.db, s.caller.Actor.Scope())
}

// Within limits a filter to the actor's customers.
func (s Reader) Within(filter MentionFilter) MentionFilter {
	filter.Scope = s.caller.Actor.Scope()
	if s.caller.Actor.Role == caller.Client { // who knows nothing of feeds, or of the agency's own work
		filter.OwnTagsOnly, filter.Hidden, filter.Unread = true, false, false
	}
	return filter
}

// shown keeps notes from a client. Every mention that a Service gives out passes through it.
func (s Reader) shown(mentions ...Mention) []Mention {
	for i := range mentions {
		if s.caller.Actor.Role == caller.Client {
			mentions[i].Note = ""
		}
	}
	return mentions
}
