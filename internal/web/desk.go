package web

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/desk"
	"medya/internal/match/concern"
)

type deskPage struct {
	*visit
	Lines []deskLine
	Pager pager
	Tabs  []action
	// Analyst is set if only that person's customers are shown.
	Analyst, Search string
	// Waiting counts the customers that have unread events, Unread those events, and Troubled the customers with concerns or bad news.
	Waiting, Unread, Troubled int
	// Map shows the early warnings, if there are any.
	Map []tile
}

// deskLine is a customer on the desk.
type deskLine struct {
	desk.Entry
	List, Concern string
	Digest        cell
}

func showDesk(v *visit) error {
	page := &deskPage{visit: v, Analyst: v.r.FormValue("analyst"), Search: v.r.FormValue("q")}
	entries, err := v.analyst.Desk.Entries(v.ctx(), page.Analyst, time.Now())
	if err != nil {
		return err
	} else if len(entries) == 0 && page.Analyst == "" {
		return showMentions(v, nil) // which says how to begin
	}
	isMine := func(e desk.Entry) bool { return slices.Contains(e.Analysts, v.Actor.Name) }
	if page.Analyst != "" || slices.ContainsFunc(entries, isMine) && slices.ContainsFunc(entries, func(e desk.Entry) bool { return !isMine(e) }) {
		page.addTab(v.say("All customers"), "")
		page.addTab(v.say("Mine"), v.Actor.Name)
	}
	if page.Analyst != "" && page.Analyst != v.Actor.Name {
		page.addTab(page.Analyst, page.Analyst)
	}
	var warnings []dossier.Warning
	for _, e := range entries {
		if !e.Paused {
			warnings = append(warnings, e.Warnings...)
			page.Waiting, page.Unread, page.Troubled = page.Waiting+min(e.Unread, 1), page.Unread+e.Unread, page.Troubled+min(e.Trouble, 1)
		}
	}
	if len(warnings) > 0 {
		page.Map = warningsMap(v, warnings)
	}
	entries, page.Pager = onePage(v, entries, func(e desk.Entry) string { return e.Customer })
	page.Pager = newPager("/desk", url.Values{"q": {page.Search}, "analyst": {page.Analyst}}, page.Pager.Number, page.Pager.Next != "")
	for _, e := range entries {
		page.Lines = append(page.Lines, page.lineOf(e))
	}
	return v.render(http.StatusOK, "desk", v.say("Desk"), page)
}

func (p *deskPage) addTab(name, analyst string) {
	tab := action{Text: name, To: link("/desk", nil, "analyst", analyst)}
	if analyst == p.Analyst {
		tab.Class = "current"
	}
	p.Tabs = append(p.Tabs, tab)
}

func (p *deskPage) lineOf(e desk.Entry) deskLine {
	line := deskLine{Entry: e, List: unreadOf(e, "", p.Analyst), Digest: cell{Text: p.say("No digest"), Badge: "idle"}}
	if e.Unread == 0 {
		line.List = link("/", nil, "customer", e.Customer)
	}
	if e.Worst != nil {
		line.Concern = p.say(concern.KindNames[e.Worst.Concern])
	}
	if neediestFirst(e.Digests, p.digestDelivery); len(e.Digests) > 0 {
		line.Digest = p.digestDelivery(e.Digests[0])
		line.Digest.To = "/digests/" + e.Digests[0].ID.String()
	}
	return line
}

// Begin leads to the first customer of the round.
func (p *deskPage) Begin() string { return link("/next", nil, "analyst", p.Analyst) }

func unreadOf(e desk.Entry, past, analyst string) string {
	return link("/", nil, "customer", e.Customer, "view", "unread", "period", coverage.RoundPeriod, "past", past, "analyst", analyst)
}

// nextCustomer leads to the worst customer that has unread news, and at which this round has not been. The address keeps count of those,
// so that one which is left for later does not come again at every step.
func nextCustomer(v *visit) error {
	query := v.r.URL.Query()
	entries, err := v.analyst.Desk.Entries(v.ctx(), query.Get("analyst"), time.Now())
	if err != nil {
		return err
	}
	past, markOf := strings.Fields(query.Get("past")), func(e desk.Entry) string { return coverage.FormatKey(customer.Key(e.CustomerID))[:6] }
	if at := slices.IndexFunc(entries, func(e desk.Entry) bool { return e.Customer == query.Get("after") }); at >= 0 {
		past = append(past, markOf(entries[at]))
	}
	for _, e := range entries {
		if e.Unread > 0 && !e.Paused && !slices.Contains(past, markOf(e)) {
			return v.redirect(unreadOf(e, strings.Join(past, " "), query.Get("analyst")))
		}
	}
	return v.done(nil, link("/desk", nil, "analyst", query.Get("analyst")), "finished")
}
