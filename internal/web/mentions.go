package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/model"
)

const (
	eventsPerPage = 25
	rankingLength = 8
	// colouredWatches is how many watches have a colour of their own in the chart.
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
	Watches  []rank
	Outlets  []rank
	Events   []coverage.Event
	Pager    pager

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
	Proposals []coverage.Proposal
}

// rank is a row of one of the two rankings.
type rank struct {
	Name, Detail, Link, Class, Sparkline, Share string
	Mentions                                    int
	Width                                       percent
}

func listMentions(v *visit) error { return showMentions(v, v.r.URL.Query()) }

// mentionsAgain shows the list on which a form was refused.
func mentionsAgain(v *visit) error {
	v.shown = link("/", v.back())
	return showMentions(v, v.back())
}

func showMentions(v *visit, query url.Values) error {
	chosen, err := choose(v, query)
	page := &mentionsPage{visit: v, selection: chosen, Presets: model.Periods, Undo: query.Get("hid"), Open: query.Get("open")}
	if problem, isRefused := v.explain(err); isRefused && !errors.Is(err, model.ErrNotFound) {
		v.Problem = problem
		return page.show(http.StatusBadRequest, readChoices(v.ctx(), page))
	} else if err != nil {
		return err
	}
	reads, ctx := errgroup.WithContext(v.ctx())
	reads.Go(func() error { return readOverview(ctx, page) })
	reads.Go(func() error { return readChoices(ctx, page) })
	reads.Go(func() error { return readProposals(ctx, page) })
	reads.Go(func() error { return page.readRows(ctx, pageNumber(query)) })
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
func (p *mentionsPage) Views() []option { return p.named(viewNames, "", "unread", "marked", "hidden") }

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
	if !page.IsStaff {
		return nil
	}
	token, err := page.analyst.Customers.WatchToken(ctx, page.Watch)
	if token != "" {
		page.Atom, page.HasPublic, err = atomAddress(page.visit, token)
	}
	return err
}

func readOverview(ctx context.Context, page *mentionsPage) error {
	if page.Filter.Hidden {
		return nil
	}
	overview, watches, err := page.service.Coverage.Overview(ctx, page.Filter, page.timeline.starts, rankingLength)
	if err != nil {
		return err
	}
	page.Overview = overview
	page.rankWatches(watches)
	page.rankOutlets()
	page.draw()
	return nil
}

func watchClass(position int) string {
	if position >= colouredWatches {
		return "rest"
	}
	return fmt.Sprint("series-", position+1)
}

func (p *mentionsPage) rankWatches(watches map[uint64]customer.Watch) {
	for i, counted := range p.Overview.TopWatches {
		w := watches[counted.WatchID]
		ranked := rank{
			Name: w.Name, Detail: w.Customer, Link: p.Link("/", "watch", formatID(counted.WatchID)), Class: watchClass(i),
			Mentions: counted.Mentions, Sparkline: sparkline(counted.Timeline),
		}
		if isOneCustomers := p.Overview.Articles > 0; isOneCustomers {
			ranked.Detail = p.say(watchRoleNames[w.Role])
		}
		if w.InShareOfVoice() && p.Overview.Voices > 0 {
			ranked.Share = p.Language.Percent(float64(counted.Mentions)/float64(p.Overview.Voices), 0)
		}
		p.Watches = append(p.Watches, ranked)
	}
}

func (p *mentionsPage) rankOutlets() {
	for _, outlet := range p.Overview.TopOutlets {
		p.Outlets = append(p.Outlets, rank{
			Name: outlet.Name, Link: p.Link("/", "outlet", outlet.Outlet),
			Mentions: outlet.Mentions, Width: share(outlet.Mentions, p.Overview.TopOutlets[0].Mentions),
		})
	}
}

func (p *mentionsPage) draw() {
	totals, l := p.Overview.Timeline, p.Language
	var layers []layer
	rest := slices.Clone(totals)
	for i, w := range p.Overview.TopWatches[:min(len(p.Overview.TopWatches), colouredWatches)] {
		layers = append(layers, layer{watchClass(i), w.Timeline})
		for bucket, n := range w.Timeline {
			rest[bucket] -= n
		}
	}
	p.Chart = newChart(l, p.timeline, append(layers, layer{"rest", rest}), func(bucket int) string { return l.Say("%d mentions", totals[bucket]) })
	p.Step, p.Peak = l.Duration(p.timeline.step), slices.Max(totals)
	p.PeakAt = p.timeline.name(l, slices.Index(totals, p.Peak))
}

// ChoosesCustomer is false for a visitor who has only one.
func (p *mentionsPage) ChoosesCustomer() bool { return len(p.Actor.Customers) != 1 }

// Legend has the watches that the chart tells apart.
func (p *mentionsPage) Legend() []rank { return p.Watches[:min(len(p.Watches), colouredWatches)] }

// Here is the query with which a form returns to this page.
func (p *mentionsPage) Here() string {
	return queryOf(p.Link("/", "page", strconv.Itoa(p.Pager.Number)))
}
