package service

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"medya/internal/match/turkish"
	"medya/internal/model"
	"medya/internal/model/address"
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
func (s *Service) MentionFilter(ctx context.Context, choice MentionChoice) (model.MentionFilter, error) {
	filter := model.MentionFilter{Since: choice.Since, Until: choice.Until, Limit: choice.Limit}
	if !choice.Until.IsZero() && choice.Since.After(choice.Until) {
		return filter, ErrBackwards
	} else if choice.Limit < 0 {
		return filter, invalid("the limit cannot be negative")
	}
	if choice.Source != "" {
		source, err := address.ParseSource(choice.Source)
		if err != nil {
			return filter, asInvalid(err)
		}
		filter.Source = source
	}
	if err := s.Narrow(ctx, &filter, choice); err != nil {
		return filter, err
	}
	c, err := s.customerOrAll(ctx, choice.Customer)
	filter.Customer = c.Name
	if err != nil || choice.Watch == "" {
		return filter, err
	}
	w, err := s.Watch(ctx, c.Name, choice.Watch)
	filter.WatchID = w.ID
	return filter, err
}

// Narrow puts into a filter all of a choice but its customer, watch, source, period and limit.
func (s *Service) Narrow(ctx context.Context, filter *model.MentionFilter, choice MentionChoice) error {
	const mostWords = 20
	if (choice.Hidden || choice.Unread) && s.actor.Role == model.Client {
		return ErrForbidden
	} else if len(strings.Fields(choice.Search)) > mostWords {
		return invalid("a search has at most %d words", mostWords)
	}
	kind, kindErr := model.ParseKind(choice.Kind)
	tone, toneErr := parseTone(choice.Tone)
	filter.Kind, filter.Province, filter.Tag, filter.Tone = kind, model.SpellProvince(choice.Province), choice.Tag, tone
	filter.Search, filter.Marked, filter.Unread, filter.Hidden = turkish.Clean(choice.Search), choice.Marked, choice.Unread, choice.Hidden
	if err := cmp.Or(asInvalid(kindErr), toneErr); err != nil || choice.Outlet == "" {
		return err
	}
	outlet, err := s.Outlet(ctx, choice.Outlet)
	filter.Outlet = cmp.Or(outlet.Domain, choice.Outlet)
	return err
}

// ClickHouse counts days from 1970.
const firstYear, lastYear = 1971, 2100

// Errors of Dates.
var (
	ErrUnknownPeriod  = invalid("the period is not one of 15m, 1h, 24h, 7d, 30d, 90d and 1y")
	ErrUnreadDate     = invalid("dates are written like 2026-01-31")
	ErrDateOutOfRange = invalid("a date must be in the years %d to %d", firstYear, lastYear)
	ErrBackwards      = invalid("the period ends before it begins")
)

// Dates gives the bounds of a period's key, and of two dates in now's zone, both included. Each may be empty.
// from overrides the period, and to moves its end.
func Dates(period, from, to string, now time.Time) (since, until time.Time, err error) {
	place := slices.IndexFunc(model.Periods, func(p model.Period) bool { return p.Key == period })
	first, fromErr := parseDate(from, now.Location())
	last, toErr := parseDate(to, now.Location())
	if place < 0 && period != "" {
		return since, until, ErrUnknownPeriod
	} else if err := cmp.Or(fromErr, toErr); err != nil {
		return since, until, err
	}
	since, end := first, now
	if to != "" {
		until = last.AddDate(0, 0, 1)
	}
	if to != "" && until.Before(now) { // a short period that ends today ends now, and not at midnight
		end = until.Add(-time.Millisecond)
	}
	if from == "" && place >= 0 {
		since = model.Periods[place].Since(end)
	}
	if since.After(end) && (to == "" || !since.Before(until)) {
		err = ErrBackwards
	}
	return since, until, err
}

func parseDate(text string, zone *time.Location) (time.Time, error) {
	date, err := time.ParseInLocation(time.DateOnly, text, zone)
	if text != "" && err != nil {
		return date, ErrUnreadDate
	} else if text != "" && (date.Year() < firstYear || date.Year() > lastYear) {
		return date, ErrDateOutOfRange
	}
	return date, nil
}

// HasTag reports whether any feed has a tag, so that a mistyped one need not pass for a quiet day.
func (s Analyst) HasTag(ctx context.Context, tag string) (bool, error) {
	return s.store.HasTag(ctx, tag)
}

// EachMention visits the mentions that a filter picks, oldest first.
func (s *Service) EachMention(ctx context.Context, filter model.MentionFilter, visit func(model.Mention) error) error {
	return s.store.EachMention(ctx, s.within(filter), func(m model.Mention) error { return visit(s.shown(m)[0]) })
}

// CountMentions counts the mentions that a filter picks.
func (s *Service) CountMentions(ctx context.Context, filter model.MentionFilter) (int, error) {
	return s.store.CountMentions(ctx, s.within(filter))
}

// FollowMentions visits the mentions that a filter picks, and then new ones, until ctx ends or there is an error.
func (s Analyst) FollowMentions(ctx context.Context, filter model.MentionFilter, visit func(model.Mention) error) error {
	// Each look overlaps the last, because a mention is dated a little before it is stored.
	const overlap = 3 * time.Minute
	met := map[string]time.Time{}
	filter = s.within(filter)
	news := filter
	news.Limit, news.FoundSince = 0, time.Now().Add(-overlap)
	// What the limit leaves out must not show up later as news.
	err := s.store.EachMention(ctx, news, func(m model.Mention) error { met[m.ID] = m.FoundAt; return nil })
	if err == nil {
		err = s.store.EachMention(ctx, filter, func(m model.Mention) error { met[m.ID] = m.FoundAt; return visit(m) })
	}
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(500 * time.Millisecond):
		}
		started := time.Now()
		err = s.store.EachMention(ctx, news, func(m model.Mention) error {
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
func (s *Service) Overview(ctx context.Context, filter model.MentionFilter, buckets []time.Time, top int) (model.Overview, map[uint64]model.Watch, error) {
	if filter.WatchID != 0 {
		filter.Customer = "" // one watch has each article once, and no share of voice
	} else if filter.Customer == "" {
		customers, err := s.CustomerChoices(ctx, 2)
		if err != nil {
			return model.Overview{}, nil, err
		} else if len(customers) == 1 {
			filter.Customer = customers[0]
		}
	}
	overview, err := s.store.Overview(ctx, s.within(filter), buckets, top)
	if err != nil {
		return overview, nil, err
	}
	labels, err := s.store.OutletLabels(ctx)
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
	watches, err := s.store.WatchesByID(ctx, ids...)
	for _, w := range s.visibleWatches(slices.Collect(maps.Values(watches))) {
		watches[w.ID] = w
	}
	return overview, watches, err
}

// MentionsBegin is when the oldest stored mention was first seen, or the zero time.
func (s *Service) MentionsBegin(ctx context.Context) (time.Time, error) {
	return s.store.MentionsBegin(ctx, s.actor.Scope())
}

// CustomerChoices names at most limit of the customers that have a watch.
func (s *Service) CustomerChoices(ctx context.Context, limit int) ([]string, error) {
	return s.store.CustomerChoices(ctx, s.actor.Scope(), limit)
}

// WatchChoices lists at most limit of a customer's watches, or of everyone's, without their queries.
func (s *Service) WatchChoices(ctx context.Context, customer string, limit int) ([]model.Watch, error) {
	return s.store.WatchChoices(ctx, s.actor.Scope(), customer, limit)
}
