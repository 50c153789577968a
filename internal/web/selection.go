package web

import (
	"cmp"
	"errors"
	"net/url"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/service"
)

// selection is the mentions that an address asks for.
type selection struct {
	Filter model.MentionFilter
	// Watch is zero unless one was chosen.
	Watch model.Watch
	// Period is a preset's key. From and To are dates, both included, and override it.
	Period, From, To string
	timeline         timeline
}

func (s *site) selection(v *visit) (selection, error) {
	query := v.r.URL.Query()
	chosen := selection{Period: query.Get("period"), From: query.Get("from"), To: query.Get("to")}
	chosen.Filter.Customer = query.Get("customer")
	places := service.MentionChoice{
		Outlet: strings.TrimSpace(query.Get("outlet")), Kind: query.Get("kind"), Province: query.Get("province"), Tag: strings.TrimSpace(query.Get("tag")),
	}
	// An outlet that is not found shows as one without mentions.
	if err := v.service.Narrow(v.r.Context(), &chosen.Filter, places); errors.As(err, new(*service.InvalidError)) {
		return chosen, v.refuse("The kind of outlet is not one of those on offer.")
	} else if ambiguous, found := errors.AsType[*service.AmbiguousError](err); found {
		return chosen, v.refuse("Several outlets have that name. Give one of these: %s", strings.Join(ambiguous.Among, ", "))
	} else if err != nil && !errors.Is(err, model.ErrNotFound) {
		return chosen, err
	}
	if chosen.Filter.Customer != "" {
		// One that is not found shows as a customer without mentions.
		if c, err := v.service.Customer(v.r.Context(), chosen.Filter.Customer); err == nil {
			chosen.Filter.Customer = c.Name
		}
	}
	if id := query.Get("watch"); id != "" {
		w, err := s.watch(v, id)
		if err != nil {
			return chosen, err
		}
		// The form still sends the old watch when another customer is picked.
		if chosen.Filter.Customer == "" || chosen.Filter.Customer == w.Customer {
			chosen.Watch, chosen.Filter.WatchID = w, w.ID
		}
	}
	now := time.Now().In(s.zone())
	if chosen.Period == "" {
		begin, err := v.service.MentionsBegin(v.r.Context())
		if err != nil {
			return chosen, err
		}
		chosen.Period = usualPeriod(begin, now).Key
	}
	return chosen, chosen.setPeriod(v, now)
}

func (s *site) watch(v *visit, hexID string) (model.Watch, error) {
	id, err := parseID(hexID)
	if err != nil {
		return model.Watch{}, err
	}
	return v.service.WatchByID(v.r.Context(), id)
}

func (c *selection) setPeriod(v *visit, now time.Time) (err error) {
	c.Filter.Since, c.Filter.Until, err = service.Dates(c.Period, c.From, c.To, now)
	switch {
	case errors.Is(err, service.ErrUnknownPeriod):
		return v.refuse("The period is not one of those on offer.")
	case errors.Is(err, service.ErrUnreadDate):
		return v.refuse("Dates are written like 2026-01-31.")
	case err != nil:
		return v.refuse("The period ends before it begins.")
	}
	end := now
	if c.To != "" {
		end = c.Filter.Until.Add(-time.Millisecond)
	}
	c.timeline = newTimeline(c.Filter.Since, end)
	return nil
}

func (c *selection) query() url.Values {
	query := url.Values{
		"customer": {c.Filter.Customer}, "outlet": {c.Filter.Outlet}, "kind": {c.Filter.Kind}, "province": {c.Filter.Province}, "tag": {c.Filter.Tag},
		"period": {c.Period}, "from": {c.From}, "to": {c.To},
	}
	if c.Watch.ID != 0 {
		query.Set("watch", formatID(c.Watch.ID))
	}
	return query
}

// Link is the address of a page for this selection, with some filters changed.
func (c *selection) Link(path string, changes ...string) string {
	return link(path, c.query(), changes...)
}

// Narrowed reports whether anything but a preset limits the mentions.
func (c *selection) Narrowed() bool {
	return c.Watch.ID != 0 || cmp.Or(c.Filter.Customer, c.Filter.Outlet, c.Filter.Kind, c.Filter.Province, c.Filter.Tag, c.From, c.To) != ""
}

var kindNames = map[string]string{model.National: "National", model.Local: "Local", model.Trade: "Trade", model.Agency: "Agency"}

type option struct{ Key, Name string }

// Kinds gives the kinds of outlet with their names.
func (c *selection) Kinds() (kinds []option) {
	for _, kind := range model.Kinds {
		kinds = append(kinds, option{kind, kindNames[kind]})
	}
	return kinds
}

// Provinces are suggested as one is typed.
func (c *selection) Provinces() []string { return model.Provinces() }
