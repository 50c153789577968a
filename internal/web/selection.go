package web

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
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
	chosen.Filter.Customer, chosen.Filter.Tag = query.Get("customer"), strings.TrimSpace(query.Get("tag"))
	places := service.MentionChoice{Outlet: strings.TrimSpace(query.Get("outlet")), Kind: query.Get("kind"), Province: query.Get("province")}
	// An outlet that is not found shows as one without mentions.
	if err := s.Service.ChooseOutlets(v.r.Context(), &chosen.Filter, places); errors.As(err, new(*service.InvalidError)) {
		return chosen, v.refuse("The kind of outlet is not one of those on offer.")
	} else if ambiguous, found := errors.AsType[*service.AmbiguousError](err); found {
		return chosen, v.refuse("Several outlets have that name. Give one of these: %s", strings.Join(ambiguous.Among, ", "))
	} else if err != nil && !errors.Is(err, model.ErrNotFound) {
		return chosen, err
	}
	if chosen.Filter.Customer != "" {
		// One that is not found shows as a customer without mentions.
		if c, err := s.Service.Customer(v.r.Context(), chosen.Filter.Customer); err == nil {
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
		begin, err := s.Service.MentionsBegin(v.r.Context())
		if err != nil {
			return chosen, err
		}
		chosen.Period = presetFor(begin, now).Key
	}
	return chosen, chosen.setPeriod(v, now)
}

func (s *site) watch(v *visit, hexID string) (model.Watch, error) {
	id, err := parseID(hexID)
	if err != nil {
		return model.Watch{}, err
	}
	return s.Service.WatchByID(v.r.Context(), id)
}

func (c *selection) setPeriod(v *visit, now time.Time) error {
	index := slices.IndexFunc(presets, func(p preset) bool { return p.Key == c.Period })
	if index < 0 {
		return v.refuse("The period is not one of those on offer.")
	}
	parse := func(text string) (time.Time, error) {
		date, err := time.ParseInLocation(time.DateOnly, text, now.Location())
		if err != nil || date.Year() < 2000 || date.Year() > 2100 {
			return date, v.refuse("Dates are written like 2026-01-31.")
		}
		return date, nil
	}
	end := now
	if c.To != "" {
		last, err := parse(c.To)
		if err != nil {
			return err
		}
		c.Filter.Until = last.AddDate(0, 0, 1)
		end = c.Filter.Until.Add(-time.Millisecond)
	}
	c.Filter.Since = presets[index].since(end)
	if c.From != "" {
		var err error
		c.Filter.Since, err = parse(c.From)
		if err != nil {
			return err
		}
	}
	if c.Filter.Since.After(end) {
		return v.refuse("The period ends before it begins.")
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

// Kinds gives the kinds of outlet with their names.
func (c *selection) Kinds() (kinds []preset) {
	for _, kind := range model.Kinds {
		kinds = append(kinds, preset{Key: kind, Name: kindNames[kind]})
	}
	return kinds
}

// Provinces are suggested as one is typed.
func (c *selection) Provinces() []string { return model.Provinces() }
