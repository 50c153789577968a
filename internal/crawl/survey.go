package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/address"
	"medya/internal/discover"
	"medya/internal/feed"
	"medya/internal/fetch"
	"medya/internal/store"
)

// Survey asks for a new address to be looked at, or for a known site to be looked at again.
type Survey struct {
	Source string
	// Address is a feed, a sitemap or a home page to add. Its feeds get the Name, Tags and Schedule.
	Address  string   `json:",omitempty"`
	Name     string   `json:",omitempty"`
	Tags     []string `json:",omitempty"`
	Schedule string   `json:",omitempty"`
	// Lanes is the number of lanes by which the survey was sent to this one.
	Lanes int `json:",omitempty"`
	// Patient makes the survey wait however long the server's turn takes.
	Patient bool `json:",omitempty"`
}

// Report is the result of a survey.
type Report struct {
	Discovery store.Discovery
	// Started lists new and revived feeds, and Known those that were found and are read already.
	Started, Known []store.FeedWorkflow
	// Forbidden lists running feeds that robots.txt has come to disallow.
	Forbidden []store.FeedWorkflow
	// ComeBack is set if the server had no turn.
	ComeBack time.Duration
	// Misplaced is set if the number of lanes has changed, and nothing was done.
	Misplaced bool `json:",omitempty"`
	// Gone is set for a site that has no feed and no home page.
	Gone bool
}

type surveyor struct {
	*Crawler
	Report
	explorer discover.Explorer
	// accounted holds the addresses that need no request, by address.FeedKey.
	accounted map[uint64]bool
	problems  []string
}

// Survey looks for feeds and stores those to be started. An address that yields none is not kept.
func (c *Crawler) Survey(ctx context.Context, survey Survey, progress func(string)) (Report, error) {
	if survey.Lanes != c.lane.Count {
		return Report{Misplaced: true, ComeBack: time.Second}, nil
	}
	s := &surveyor{Crawler: c, accounted: map[uint64]bool{}}
	s.Discovery.Source, s.Discovery.At = survey.Source, time.Now().UTC()
	s.explorer = discover.Explorer{
		Client: c.client, Patience: fetch.Brief, Progress: progress,
		Known: func(u *url.URL) bool { return s.accounted[address.FeedKey(u.String())] },
	}
	if survey.Patient {
		s.explorer.Patience = fetch.Endless
	}
	var err error
	if survey.Address != "" {
		err = s.add(ctx, survey)
	} else {
		err = s.revisit(ctx)
	}
	if deferred := new(fetch.DeferredError); errors.As(err, &deferred) {
		s.Discovery.Summary, s.ComeBack, err = deferred.Error(), max(time.Until(deferred.Until), time.Second), nil
	}
	return s.Report, err
}

func (s *surveyor) add(ctx context.Context, survey Survey) error {
	u, err := url.Parse(survey.Address)
	if err != nil {
		return err
	}
	page := store.NewHomePage(u, survey.Name, survey.Tags, s.Discovery.At)
	page.Schedule = survey.Schedule
	result, err := s.explore(ctx, u)
	if err != nil {
		return err
	}
	if result.Direct {
		page.Source = address.Source(result.Feeds[0].URL)
		s.Discovery.Source = page.Source
	}
	if err := s.start(ctx, page, result, result.Direct); err != nil {
		return err
	}
	if s.Gone = len(s.Discovery.Found) == 0; s.Gone || result.Direct {
		s.summarise()
		return nil
	}
	if err := s.Store.SaveHomePages(ctx, page); err != nil {
		return err
	}
	return s.record(ctx)
}

func (s *surveyor) revisit(ctx context.Context) error {
	pages, err := s.Store.HomePages(ctx, s.Discovery.Source)
	if err != nil {
		return err
	}
	feeds, err := s.Store.Feeds(ctx, store.FeedFilter{Source: s.Discovery.Source})
	if s.Gone = len(pages)+len(feeds) == 0; err != nil || s.Gone {
		return err
	}
	if err := s.Catalog.Refresh(ctx); err != nil {
		return err
	}
	last, err := s.Store.LastDiscovery(ctx, s.Discovery.Source)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if s.Catalog.Rule(s.Discovery.Source).Blocked {
		s.Discovery.Repeats = last.Repeats
		s.problems = []string{"the site is blocked"}
		return s.record(ctx)
	}
	s.forgetRobots(pages, feeds)
	dead, err := s.recheck(ctx, feeds)
	if err != nil {
		return err
	}
	// An address that repeated a feed is worth another look only when no feed works any more.
	if dead == nil || len(s.Discovery.Found) > 0 {
		s.Discovery.Repeats = last.Repeats
		for _, repeat := range last.Repeats {
			s.accounted[address.FeedKey(repeat)] = true
		}
	}
	for _, page := range pages {
		if err := s.revisitPage(ctx, page); err != nil {
			return err
		}
	}
	if len(pages) == 0 && dead != nil {
		result, err := s.explore(ctx, &url.URL{Scheme: dead.Scheme, Host: dead.Host, Path: "/"})
		if err != nil {
			return err
		}
		for _, found := range result.Feeds {
			s.Discovery.Proposed = append(s.Discovery.Proposed, found.URL.String())
		}
	}
	return s.record(ctx)
}

func (s *surveyor) revisitPage(ctx context.Context, page store.HomePage) error {
	u, err := url.Parse(page.URL)
	if err != nil || s.accounted[page.URLKey] { // an imported address may have been a feed after all
		return err
	}
	result, err := s.explore(ctx, u)
	if err != nil {
		return err
	}
	return s.start(ctx, page, result, false)
}

func (s *surveyor) forgetRobots(pages []store.HomePage, feeds []store.Feed) {
	var addresses []string
	for _, page := range pages {
		addresses = append(addresses, page.URL)
	}
	for _, f := range feeds {
		addresses = append(addresses, f.URL)
	}
	for _, known := range addresses {
		if u, err := url.Parse(known); err == nil {
			s.client.ForgetRobots(u)
		}
	}
}

// recheck applies robots.txt to the running feeds and tries the halted ones. It returns one that is still dead.
func (s *surveyor) recheck(ctx context.Context, feeds []store.Feed) (dead *url.URL, err error) {
	for _, f := range feeds {
		s.accounted[address.FeedKey(f.URL)] = true
		_, status, err := s.Store.LoadFeed(f.ID)
		if err != nil {
			return nil, err
		}
		remembered, err := memoryOf(status)
		u, parseErr := url.Parse(f.URL)
		if err = cmp.Or(err, parseErr); err != nil {
			return nil, err
		} else if f.Paused || remembered.MergedInto != "" {
			continue
		}
		if remembered.Schedule.Halt == "" {
			err = s.checkRobots(ctx, f, u)
		} else if err = s.revive(ctx, f, u); errors.As(err, new(*fetch.Failure)) {
			dead = u
		}
		s.explorer.Patience = fetch.Endless
		if err != nil && !fetch.IsVerdict(err) {
			return nil, err
		} else if err != nil {
			s.Discovery.PassedOver = append(s.Discovery.PassedOver, f.URL+": "+err.Error())
		}
	}
	return dead, nil
}

func (s *surveyor) checkRobots(ctx context.Context, f store.Feed, u *url.URL) error {
	rules, err := s.client.Robots(ctx, u, s.explorer.Patience)
	if err != nil {
		return err
	}
	if verdict := rules.Check(u); !verdict.Allowed {
		s.Forbidden = append(s.Forbidden, f.Workflow())
		return &fetch.DisallowedError{Rule: verdict.Rule}
	}
	s.Known, s.Discovery.Found = append(s.Known, f.Workflow()), append(s.Discovery.Found, f.URL)
	return nil
}

func (s *surveyor) revive(ctx context.Context, f store.Feed, u *url.URL) error {
	response, err := s.client.Get(ctx, fetch.Request{URL: u, Patience: s.explorer.Patience})
	if err != nil {
		return err
	}
	doc, err := feed.Parse(response.Body, s.optionsFor(f, response))
	if err = cmp.Or(err, doc.Unreadable()); err != nil {
		return response.Fail(err)
	}
	// Read again, because an operator may have changed the feed while the request waited for its turn.
	if f, _, err = s.Store.LoadFeed(f.ID); err != nil || f.Removed || f.Paused {
		return err
	}
	f.ResumedAt = time.Now()
	s.offer(f, response)
	return s.Store.SaveFeeds(ctx, f)
}

func (s *surveyor) explore(ctx context.Context, u *url.URL) (discover.Result, error) {
	result, err := s.explorer.Explore(ctx, u)
	s.explorer.Patience = fetch.Endless
	s.Discovery.PassedOver = append(s.Discovery.PassedOver, result.PassedOver...)
	s.Discovery.Repeats = append(s.Discovery.Repeats, result.Repeats...)
	if result.Problem != "" {
		s.problems = append(s.problems, result.Problem)
	}
	return result, err
}

// start stores the feeds that are new. A removed feed comes back only if its own address was asked for.
func (s *surveyor) start(ctx context.Context, page store.HomePage, result discover.Result, askedFor bool) error {
	s.moving.Lock()
	defer s.moving.Unlock()
	for _, found := range result.Feeds {
		known, err := s.Store.FeedsByURL(ctx, found.URL.String(), found.Asked.String())
		if err != nil {
			return err
		}
		old, exists := known[address.FeedKey(found.URL.String())]
		if !exists {
			old, exists = known[address.FeedKey(found.Asked.String())]
		}
		switch {
		case exists && old.Removed && !askedFor:
			s.Discovery.PassedOver = append(s.Discovery.PassedOver, found.URL.String()+": an operator removed it")
			continue
		case exists && !old.Removed:
			if !slices.Contains(s.Discovery.Found, old.URL) {
				s.Known, s.Discovery.Found = append(s.Known, old.Workflow()), append(s.Discovery.Found, old.URL)
			}
			continue
		}
		f := store.NewFeed(found.URL, page.Source, time.Now())
		if f.Name, f.Tags, f.Schedule = page.Name, page.Tags, page.Schedule; exists {
			f.ID, f.WorkflowID, f.Version = old.ID, old.WorkflowID, old.Version
		}
		if found.Asked != found.URL { // so that the address first given finds the feed too
			former := f
			former.URL = found.Asked.String()
			if err := s.Store.MoveFeeds(ctx, former); err != nil {
				return err
			}
		}
		s.offer(f, found.Response)
		if err := s.Store.AddFeeds(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

func (s *surveyor) offer(f store.Feed, response fetch.Response) {
	response.Waited = 0
	s.spool.put(&download{feedID: f.ID, at: time.Now(), response: response, bytes: len(response.Body), offered: true})
	s.Started, s.Discovery.Found = append(s.Started, f.Workflow()), append(s.Discovery.Found, f.URL)
}

func (s *surveyor) summarise() {
	d := &s.Discovery
	switch {
	case len(d.Found) > 0:
		d.Summary = fmt.Sprintf("feeds found: %d; started now: %d", len(d.Found), len(s.Started))
	case len(d.Proposed) > 0:
		d.Summary = "the feed is dead; a replacement may be " + strings.Join(d.Proposed, " or ")
	case len(s.problems) > 0:
		d.Summary = "no feed: " + strings.Join(s.problems, "; ")
	case len(d.PassedOver) > 0:
		d.Summary = fmt.Sprintf("no feed: all %d candidates were passed over", len(d.PassedOver))
	default:
		d.Summary = "no feed: the page links to none, and the common addresses have none"
	}
}

func (s *surveyor) record(ctx context.Context) error {
	s.summarise()
	return s.Store.SaveDiscovery(ctx, s.Discovery)
}
