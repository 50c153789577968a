package web

import (
	"cmp"
	"errors"
	"net/url"
	"strconv"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model"
	"medya/internal/words"
)

// selection is the articles that an address asks for.
type selection struct {
	Filter coverage.Filter
	// Watch is zero unless one was chosen.
	Watch customer.Watch
	// Period is a preset's key, or empty while the dates From and To, both included, are in force.
	Period, From, To string
	// Outlet is as it was typed. View is empty, or one of viewNames.
	Outlet, View string
	// Past and Analyst say how far a round of the customers has come, and whose round it is.
	Past, Analyst string
	// Remarks tell of what was asked for and could not be done.
	Remarks  []string
	timeline timeline
}

var viewNames = map[string]words.Text{"": "All", "unread": "Not looked at", "concerns": "Concerns", "marked": "For the report", "hidden": "Hidden"}

// choose fills in all that it can even if it refuses a part, so that a page can show the filters again.
func choose(v *visit, query url.Values) (selection, error) {
	typed := func(name string) string { return strings.TrimSpace(strings.ToValidUTF8(query.Get(name), "")) }
	chosen := selection{Period: typed("period"), From: typed("from"), To: typed("to"), Outlet: typed("outlet"), View: typed("view")}
	chosen.Past, chosen.Analyst = typed("past"), typed("analyst")
	if viewNames[chosen.View] == "" {
		chosen.View = ""
	}
	if query.Has("dated") && chosen.Period != "" { // a preset was picked in place of the dates
		chosen.From, chosen.To = "", ""
	}
	if err := chosen.setOwner(v, typed("customer"), typed("watch")); err != nil {
		return chosen, err
	}
	if err := chosen.setDossier(v, typed("dossier")); err != nil {
		return chosen, err
	}
	err := v.service.Coverage.Narrow(v.ctx(), &chosen.Filter, coverage.Choice{
		Role: typed("role"), Voice: typed("voice"),
		Outlet: chosen.Outlet, Kind: typed("kind"), Province: typed("province"), Tag: typed("tag"), Tone: typed("tone"), Search: typed("search"),
		Medium: typed("medium"), Unread: chosen.View == "unread", Marked: chosen.View == "marked", Hidden: chosen.View == "hidden",
		Concerns:   chosen.View == "concerns",
		InHeadline: typed("headline"),
	})
	if errors.Is(err, model.ErrNotFound) {
		chosen.Remarks, err = append(chosen.Remarks, v.say("No outlet has the name or the domain “%s”.", chosen.Outlet)), nil
	}
	// What has just been found waits to be looked at, and goes into the digest, however old it is.
	chosen.Filter.OnDay, chosen.Filter.OwnFirst = !chosen.Filter.Unread, chosen.Filter.Unread
	return chosen, cmp.Or(err, chosen.setPeriod(v, time.Now().In(v.zone)))
}

func (c *selection) setOwner(v *visit, customer, watchID string) error {
	c.Filter.Customer = customer
	if customer != "" {
		if known, err := v.service.Customers.Find(v.ctx(), customer); err == nil { // one that is not found shows as having no mentions
			c.Filter.Customer = known.Name
		}
	}
	if watchID == "" {
		return nil
	}
	w, err := v.watch(watchID)
	if err == nil && customer != "" && c.Filter.Customer != w.Customer { // the form still sends the old watch when another customer is picked
		c.Remarks = append(c.Remarks, v.say("The watch “%s” is another customer’s, so all of this one’s are shown.", w.Name))
	} else if err == nil {
		c.Watch, c.Filter.WatchID = w, w.ID
	}
	return err
}

// setDossier passes over another customer's, which the form still sends when the customer is changed.
func (c *selection) setDossier(v *visit, id string) error {
	if id == "" {
		return nil
	}
	d, err := v.service.Dossiers.Find(v.ctx(), "", id)
	if err == nil && (c.Filter.Customer == "" || c.Filter.Customer == d.Customer) {
		c.Filter.Dossier, c.Filter.Customer = d.Ref(), d.Customer
	}
	return err
}

func (c *selection) setPeriod(v *visit, now time.Time) (err error) {
	if c.Period == "" && c.From == "" {
		begin, err := v.service.Coverage.DaysBegin(v.ctx(), cmp.Or(c.Watch.Customer, c.Filter.Customer))
		if err != nil {
			return err
		}
		c.Period = usualPeriod(begin, now).Key
	}
	c.Filter.Since, c.Filter.Until, err = coverage.Dates(c.Period, c.From, c.To, now)
	if err == nil && c.From == "" && c.To != "" { // whole days, which the form can show
		c.From = min(c.Filter.Since.Add(time.Millisecond).Format(time.DateOnly), c.To)
		c.Filter.Since, c.Filter.Until, err = coverage.Dates("", c.From, c.To, now)
	}
	if c.From != "" {
		c.Period = ""
	}
	if err != nil {
		return err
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
		"customer": {c.Filter.Customer}, "outlet": {c.Outlet}, "kind": {c.Filter.Kind}, "province": {c.Filter.Province}, "tag": {c.Filter.Tag},
		"medium": {c.Filter.Medium}, "tone": {c.Filter.Tone}, "search": {c.Filter.Search}, "role": {c.Filter.Role}, "voice": {c.Filter.Voice},
		"view": {c.View}, "period": {c.Period}, "from": {c.From}, "to": {c.To}, "headline": {c.Headline()}, "past": {c.Past}, "analyst": {c.Analyst},
	}
	if c.Watch.ID != 0 {
		query.Set("watch", formatID(c.Watch.ID))
	}
	if c.Filter.Dossier.ID != 0 {
		query.Set("dossier", c.Filter.Dossier.ID.String())
	}
	return query
}

// Headline is "true" or "false" if only the articles are wanted that have the name there, or only the others.
func (c *selection) Headline() string {
	if c.Filter.InHeadline == nil {
		return ""
	}
	return strconv.FormatBool(*c.Filter.InHeadline)
}

// Link is the address of a page for this selection, with some filters changed.
func (c *selection) Link(path string, changes ...string) string {
	return link(path, c.query(), changes...)
}

// NextCustomer leads on in the round.
func (c *selection) NextCustomer() string {
	return link("/next", nil, "after", cmp.Or(c.Watch.Customer, c.Filter.Customer), "past", c.Past, "analyst", c.Analyst)
}

// HasRareFilters reports whether any is set of those that the page folds away.
func (c *selection) HasRareFilters() bool {
	return cmp.Or(c.Headline(), c.Outlet, c.Filter.Kind, c.Filter.Province, c.Filter.Medium, c.Filter.Tag, c.Filter.Tone, c.From, c.To) != ""
}

// Narrowed reports whether anything but a preset limits the mentions.
func (c *selection) Narrowed() bool {
	return c.Watch.ID != 0 || c.Filter.Customer != "" || c.Filter.Search+c.Filter.Voice+c.Filter.Role != "" || c.HasRareFilters()
}
