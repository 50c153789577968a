package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"medya/internal/model"
	"medya/internal/service"

	"golang.org/x/sync/errgroup"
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
	WatchChoices []model.Watch

	Overview model.Overview
	Chart    chart
	Step     string
	Peak     int
	PeakAt   string
	Watches  []rank
	Outlets  []rank
	Events   []model.Event
	Pager    pager

	// Atom is the address of the chosen watch's feed, if it has one.
	Atom      string
	HasPublic bool
	// Saved, HiddenMention and HiddenStory tell what the form that led here did.
	Saved                      bool
	HiddenMention, HiddenStory string
	// Resembles names the customer of whose name a new one's may be a slip.
	Resembles string
	// Proposals are the chosen watch's. Excepted is set when one has just been accepted.
	Proposals []service.Proposal
	Excepted  bool
}

// rank is a row of one of the two rankings.
type rank struct {
	Name, Detail, Link, Class, Sparkline, Share string
	Mentions                                    int
	Width                                       percent
}

func (s *site) mentions(v *visit) error {
	chosen, err := s.selection(v)
	if err != nil {
		return err
	}
	query := v.r.URL.Query()
	page := &mentionsPage{
		visit: v, selection: chosen, Presets: model.Periods,
		Saved: query.Has("saved"), HiddenMention: query.Get("hid_mention"), HiddenStory: query.Get("hid_story"),
		Excepted: query.Has("excepted"),
	}
	reads, ctx := errgroup.WithContext(v.r.Context())
	reads.Go(func() error { return s.readOverview(ctx, page) })
	reads.Go(func() error { return s.readChoices(ctx, page) })
	reads.Go(func() error { return s.readProposals(ctx, page) })
	reads.Go(func() error {
		number := pageNumber(query)
		events, more, err := page.service.Events(ctx, chosen.Filter, (number-1)*eventsPerPage, eventsPerPage)
		page.Events, page.Pager = events, newPager("/", chosen.query(), number, more)
		return err
	})
	if err := reads.Wait(); err != nil {
		return err
	}
	if other := query.Get("resembles"); slices.Contains(page.Customers, other) {
		page.Resembles = other
	}
	return v.render(http.StatusOK, "mentions", v.Language.say("Mentions"), page)
}

// readChoices fills the menus, which always hold what is chosen.
func (s *site) readChoices(ctx context.Context, page *mentionsPage) (err error) {
	page.Customers, err = page.service.CustomerChoices(ctx, mostChoices)
	if err != nil {
		return err
	}
	if customer := page.Filter.Customer; customer != "" && !slices.Contains(page.Customers, customer) {
		page.Customers = append(page.Customers, customer)
	}
	page.WatchChoices, err = page.service.WatchChoices(ctx, page.Filter.Customer, mostChoices)
	if err != nil || page.Watch.ID == 0 {
		return err
	}
	if !slices.ContainsFunc(page.WatchChoices, func(w model.Watch) bool { return w.ID == page.Watch.ID }) {
		page.WatchChoices = append(page.WatchChoices, page.Watch)
	}
	if !page.IsStaff {
		return nil
	}
	token, err := page.analyst.WatchToken(ctx, page.Watch)
	if token != "" {
		page.Atom, page.HasPublic, err = s.atomAddress(page.visit, token)
	}
	return err
}

func (s *site) readOverview(ctx context.Context, page *mentionsPage) error {
	overview, watches, err := page.service.Overview(ctx, page.Filter, page.timeline.starts, rankingLength)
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

func (p *mentionsPage) rankWatches(watches map[uint64]model.Watch) {
	for i, counted := range p.Overview.TopWatches {
		w := watches[counted.WatchID]
		p.Watches = append(p.Watches, rank{
			Name: w.Name, Detail: w.Customer, Link: p.Link("/", "watch", formatID(counted.WatchID)), Class: watchClass(i),
			Mentions: counted.Mentions, Sparkline: sparkline(counted.Timeline),
			Share: p.Language.say("%.0f%%", float64(share(counted.Mentions, p.Overview.Mentions))),
		})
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
	p.Chart = newChart(l, p.timeline, append(layers, layer{"rest", rest}), func(bucket int) string { return l.count(totals[bucket], "mention") })
	_, layout := p.timeline.layouts()
	p.Step, p.Peak = l.duration(p.timeline.step), slices.Max(totals)
	p.PeakAt = l.date(p.timeline.starts[slices.Index(totals, p.Peak)], layout)
}

// ChoosesCustomer is false for a visitor who has only one.
func (p *mentionsPage) ChoosesCustomer() bool { return len(p.Actor.Customers) != 1 }

// Legend has the watches that the chart tells apart.
func (p *mentionsPage) Legend() []rank { return p.Watches[:min(len(p.Watches), colouredWatches)] }

// Here is the query with which a form returns to this page.
func (p *mentionsPage) Here() string {
	_, query, _ := strings.Cut(p.Link("/", "page", strconv.Itoa(p.Pager.Number)), "?")
	return query
}

// unseenWords lists the matched words that the title does not show, which explain a mention that seems false.
func unseenWords(title string, words []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(title, word) }), ", ")
}
