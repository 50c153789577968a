package crawl

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"medya/internal/crawl/discover"
	"medya/internal/crawl/fetch"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/words"
)

type discovery struct {
	*Crawler
	model.DiscoveryResult
	explorer discover.Explorer
	// accounted holds the addresses that need no request, by address.FeedKey.
	accounted map[uint64]bool
	problems  []words.Message
	fault     model.Fault
	titles    []string
	// failing are the site's feeds that do not work, and unmet those of them at whose address no feed has ever been.
	failing, unmet []source.Feed
}

// Discover looks for feeds and stores those to be started. An address that yields none is not kept.
func (c *Crawler) Discover(ctx context.Context, request model.DiscoveryRequest, progress func(string)) (model.DiscoveryResult, error) {
	if request.Lanes != c.lane.Count {
		return model.DiscoveryResult{Misplaced: true, ComeBack: time.Second}, nil
	}
	s := &discovery{Crawler: c, accounted: map[uint64]bool{}}
	s.Discovery.Source, s.Discovery.At = request.Source, time.Now().UTC()
	s.explorer = discover.Explorer{
		Client: c.client, MaxWait: fetch.ShortWait, Progress: progress,
		Known: func(u *url.URL) bool { return s.accounted[address.FeedKey(u.String())] },
	}
	if request.WaitForTurn {
		s.explorer.MaxWait = fetch.LongWait
	}
	var err error
	if request.Address != "" {
		err = s.add(ctx, request)
	} else {
		err = s.revisit(ctx, request.ByHand)
	}
	if deferred := new(fetch.DeferredError); errors.As(err, &deferred) {
		s.Discovery.Summary, s.ComeBack, err = deferred.Message().Stored(), max(time.Until(deferred.Until), time.Second), nil
	}
	return s.DiscoveryResult, err
}

func (s *discovery) add(ctx context.Context, request model.DiscoveryRequest) error {
	u, err := url.Parse(request.Address)
	if err != nil {
		return err
	}
	page := source.NewHomePage(u, request.Name, request.Tags, s.Discovery.At)
	page.Schedule = request.Schedule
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
	s.Gone = len(s.Discovery.Found) == 0
	if s.Gone || result.Direct {
		s.summarise()
		return nil
	}
	if err := source.SaveHomePages(ctx, s.DB, page); err != nil {
		return err
	}
	return s.record(ctx)
}

func (s *discovery) explore(ctx context.Context, u *url.URL) (discover.Result, error) {
	result, err := s.explorer.Explore(ctx, u)
	s.explorer.MaxWait = fetch.LongWait
	s.Discovery.PassedOver = append(s.Discovery.PassedOver, words.AllStored(result.PassedOver)...)
	s.Discovery.Repeats = append(s.Discovery.Repeats, result.Repeats...)
	if !result.Problem.IsZero() {
		s.problems = append(s.problems, result.Problem)
	}
	s.fault = cmp.Or(s.fault, result.Fault)
	if u.Path == "/" {
		s.titles = append(s.titles, result.Titles...)
	}
	return result, err
}

func (s *discovery) nameOutlet(ctx context.Context) error {
	for _, title := range s.titles {
		if named := source.NameIn(title, address.SiteOf(s.Discovery.Source)); named.Name != "" {
			return source.SaveOutletNames(ctx, s.DB, named)
		}
	}
	return nil
}

// start stores the feeds that are new. A removed feed comes back only if its own address was asked for.
func (s *discovery) start(ctx context.Context, page source.HomePage, result discover.Result, askedFor bool) error {
	if len(result.Feeds) == 0 {
		return nil
	}
	return s.DB.WithLock(ctx, db.FeedsLock, func(ctx context.Context) error { return s.addFeeds(ctx, page, result, askedFor) })
}

func (s *discovery) addFeeds(ctx context.Context, page source.HomePage, result discover.Result, askedFor bool) error {
	for _, found := range result.Feeds {
		known, err := source.ReadFeedsByURL(ctx, s.DB, found.URL.String(), found.Asked.String())
		if err != nil {
			return err
		}
		old, exists := known[address.FeedKey(found.URL.String())]
		if !exists {
			old, exists = known[address.FeedKey(found.Asked.String())]
		}
		switch {
		case exists && old.Removed && !askedFor:
			s.Discovery.PassedOver = append(s.Discovery.PassedOver, words.New("%s: an operator removed it", found.URL).Stored())
			continue
		case exists && !old.Removed:
			if !slices.Contains(s.Discovery.Found, old.URL) {
				s.Known, s.Discovery.Found = append(s.Known, old.Workflow()), append(s.Discovery.Found, old.URL)
			}
			continue
		}
		f := source.NewFeed(found.URL, page.Source, time.Now())
		f.Name, f.Tags, f.Schedule = page.Name, page.Tags, page.Schedule
		if exists {
			f.ID, f.WorkflowID, f.Version = old.ID, old.WorkflowID, old.Version
		}
		if found.Asked != found.URL { // so that the address first given finds the feed too
			former := f
			former.URL = found.Asked.String()
			if err := source.MoveFeeds(ctx, s.DB, former); err != nil {
				return err
			}
		}
		s.startWith(f, found.Response)
		if err := source.AddFeeds(ctx, s.DB, f); err != nil {
			return err
		}
	}
	return nil
}

// startWith sets a feed going on the answer that found it, which spares the publisher a request.
func (s *discovery) startWith(f source.Feed, response fetch.Response) {
	response.Waited = 0
	s.spool.put(&download{feedID: f.ID, at: time.Now(), response: response, bytes: len(response.Body), prefetched: true})
	s.Started, s.Discovery.Found = append(s.Started, f.Workflow()), append(s.Discovery.Found, f.URL)
}

func (s *discovery) summarise() {
	d := &s.Discovery
	switch {
	case len(d.Found) > 0:
		d.Summary = words.New("feeds found: %d; started now: %d", len(d.Found), len(s.Started)).Stored()
	case len(d.Proposed) > 0:
		var proposed []words.Message
		for _, feedURL := range d.Proposed {
			proposed = append(proposed, words.Verbatim(feedURL))
		}
		d.Summary = words.New("the feed is dead; a replacement may be %s", words.Join("%s or %s", proposed...)).Stored()
	case len(s.problems) > 0:
		d.Summary = words.New("no feed: %s", words.Join("%s; %s", s.problems...)).Stored()
	case len(d.PassedOver) > 0:
		d.Summary = words.New("no feed: all %d candidates were passed over", len(d.PassedOver)).Stored()
	default:
		d.Summary = words.New("no feed: the page links to none, and the common addresses have none").Stored()
	}
}

func (s *discovery) record(ctx context.Context) error {
	s.summarise()
	d := source.DiscoveryOf(s.Discovery)
	d.Fault = string(s.fault)
	return errors.Join(s.nameOutlet(ctx), source.SaveDiscovery(ctx, s.DB, d))
}
