package web

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/model"
)

const (
	eventsPerPage = 25
	rankingLength = 8
	// colouredWatches is how many series have a colour of their own in the chart.
	colouredWatches = 5
	// mostChoices keeps a menu usable. Choosing a customer brings the rest of the watches within reach.
	mostChoices = 500
)

type mentionsPage struct {
	*visit
	selection
	Presets      []model.Period
	Customers    []string
	WatchChoices []customer.Watch

	Overview coverage.Overview
	Chart    chart
	Step     string
	Peak     int
	PeakAt   string
	// Series are the voices and topics, or the customers, and OtherSeries counts those that the list has no room for.
	Series      []rank
	OtherSeries int
	Outlets     []rank
	Events      []coverage.Event
	Pager       pager

	// Atom is the address of the chosen watch's feed, if it has one.
	Atom      string
	HasPublic bool
	// JustHidden counts what the form that led here has hidden and is hidden still, and Undo names that.
	JustHidden int
	Undo       string
	// Open is the event whose mentions are unfolded.
	Open string
	// Resembles names the customer of whose name a new one's may be a slip.
	Resembles string
	// Proposals are the chosen watch's.
	Proposals proposals
	// ShownAt is from before the rows were read, in milliseconds.
	ShownAt int64
}

// rank is a row of one of the two rankings.
type rank struct {
	Name, Detail, Link, Class, Sparkline, Share string
	Articles                                    int
	Width                                       percent
}

// frontPage is the desk for the staff and a summary for a client, unless the address asks for a list.
func frontPage(v *visit) error {
	query := v.r.URL.Query()
	asked := maps.Clone(query)
	maps.DeleteFunc(asked, func(name string, _ []string) bool { return slices.Contains([]string{"lang", "told", "n"}, name) })
	if v.IsStaff && len(asked) == 0 {
		return showDesk(v)
	} else if delete(asked, "of"); !v.IsStaff && len(asked) == 0 {
		return showPortal(v)
	}
	return showMentions(v, query)
}

// mentionsAgain shows the list on which a form was refused.
func mentionsAgain(v *visit) error {
	v.shown = link("/", v.back())
	return showMentions(v, v.back())
}

func showMentions(v *visit, query url.Values) error {
	shownAt := time.Now().UnixMilli()
	chosen, err := choose(v, query)
	var picked coverage.Query
	if err == nil {
		picked, err = v.service.Coverage.Articles(v.ctx(), chosen.Filter)
	}
	page := &mentionsPage{visit: v, selection: chosen, Presets: model.Periods, Undo: query.Get("hid"), Open: query.Get("open"), ShownAt: shownAt}
	if problem, isRefused := v.explain(err); isRefused && !errors.Is(err, model.ErrNotFound) {
		v.Problem = problem
		return page.show(http.StatusBadRequest, readChoices(v.ctx(), page))
	} else if err != nil {
		return err
	}
	page.Pager.Number = pageNumber(query)
	back := page.Here()
	reads, ctx := errgroup.WithContext(v.ctx())
	reads.Go(func() error { return readOverview(ctx, page, picked) })
	reads.Go(func() error { return readChoices(ctx, page) })
	reads.Go(func() (err error) {
		if page.Watch.ID != 0 && v.IsStaff {
			page.Proposals, err = readProposals(ctx, v, back, page.Watch)
		}
		return err
	})
	reads.Go(func() error { return page.readRows(ctx, picked) })
	reads.Go(func() (err error) {
		if stamp, notAStamp := strconv.ParseInt(page.Undo, 10, 64); notAStamp == nil && v.IsStaff {
			page.JustHidden, err = v.analyst.Coverage.StillHidden(ctx, stamp)
		}
		return err
	})
	if err := reads.Wait(); err != nil {
		return err
	} else if len(page.Events) == 0 && page.Pager.Number > 1 && v.Problem == "" {
		return v.redirect(link("/", query, "page", strconv.Itoa(page.earlierPage())))
	}
	if other := query.Get("resembles"); slices.Contains(page.Customers, other) {
		page.Resembles = other
	}
	if v.Problem != "" {
		return page.show(http.StatusUnprocessableEntity, nil)
	}
	return page.show(http.StatusOK, nil)
}

func (p *mentionsPage) show(status int, readErr error) error {
	if readErr != nil {
		return readErr
	}
	return p.render(status, "mentions", p.say("Mentions"), p)
}

// earlierPage is where to look once a page is past the end: one back if an edit has emptied it, and else the first.
func (p *mentionsPage) earlierPage() int {
	if query := p.r.URL.Query(); query.Has("told") || query.Has("hid") {
		return p.Pager.Number - 1
	}
	return 1
}

// Views are the lists among which an analyst chooses.
func (p *mentionsPage) Views() []option {
	return p.named(viewNames, "", "unread", "concerns", "marked", "hidden")
}

// Roles are those among which a reader can choose, if there are several.
func (p *mentionsPage) Roles() []option {
	roles := slices.DeleteFunc(slices.Clone(customer.WatchRoles), func(role string) bool {
		return role != p.Filter.Role && !slices.ContainsFunc(p.WatchChoices, func(w customer.Watch) bool { return w.Role == role })
	})
	if p.Filter.Role == "" && (len(roles) < 2 || p.Watch.ID != 0) {
		return nil
	}
	return p.named(coveredNames, append([]string{""}, roles...)...)
}

// IsRound is set for the lists that are worked through, which come before their figures.
func (p *mentionsPage) IsRound() bool { return p.Filter.Unread || p.Filter.Concerns }

// ProposalsAddress is where the script finds the customer's.
func (p *mentionsPage) ProposalsAddress() string {
	return link("/proposals", nil, "customer", p.Filter.Customer, "back", p.Here())
}

// MoreRows is where the script begins to look for further rows. What is read leaves the unread list, so that begins at its first page.
func (p *mentionsPage) MoreRows() string {
	if p.Filter.Unread {
		return p.Link("/")
	}
	return "/?" + p.Here()
}

// NamesCustomers reports whether the page has watches of several customers, whose names may be the same.
func (p *mentionsPage) NamesCustomers() bool {
	return len(p.Customers) > 1 && p.Filter.Customer == "" && p.Watch.ID == 0
}

// readChoices fills the menus, which always hold what is chosen.
func readChoices(ctx context.Context, page *mentionsPage) (err error) {
	page.Customers, err = page.service.Customers.Choices(ctx, mostChoices)
	if err != nil {
		return err
	}
	if customer := page.Filter.Customer; customer != "" && !slices.Contains(page.Customers, customer) {
		page.Customers = append(page.Customers, customer)
	}
	page.WatchChoices, err = page.service.Customers.WatchChoices(ctx, page.Filter.Customer, mostChoices)
	if err != nil || page.Watch.ID == 0 {
		return err
	}
	if !slices.ContainsFunc(page.WatchChoices, func(w customer.Watch) bool { return w.ID == page.Watch.ID }) {
		page.WatchChoices = append(page.WatchChoices, page.Watch)
	}
	if !page.IsStaff || page.Watch.Internal {
		return nil
	}
	token, err := page.analyst.Customers.WatchToken(ctx, page.Watch)
	if token != "" {
		page.Atom, page.HasPublic, err = atomAddress(page.visit, token)
	}
	return err
}

// ChoosesCustomer is false for a visitor who has only one.
func (p *mentionsPage) ChoosesCustomer() bool { return len(p.Actor.Customers) != 1 }

// Here is the query with which a form returns to this page.
func (p *mentionsPage) Here() string {
	return queryOf(p.Link("/", "page", strconv.Itoa(p.Pager.Number)))
}

// Dossiers are those of the chosen customer.
func (p *mentionsPage) Dossiers() ([]dossier.Dossier, error) {
	if p.Filter.Customer == "" && p.ChoosesCustomer() {
		return nil, nil
	}
	all, err := p.service.Dossiers.List(p.ctx(), "")
	return slices.DeleteFunc(all, func(d dossier.Dossier) bool { return p.Filter.Customer != "" && d.Customer != p.Filter.Customer }), err
}
