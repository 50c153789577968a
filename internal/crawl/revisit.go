package crawl

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/db"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/words"
)

// revisit is the discovery of a site that is known: monthly, after an import, or when its feeds fail.
func (s *discovery) revisit(ctx context.Context, byHand bool) error {
	pages, err := source.ReadHomePages(ctx, s.DB, s.Discovery.Source)
	if err != nil {
		return err
	}
	feeds, err := source.ReadFeeds(ctx, s.DB, source.FeedFilter{Source: s.Discovery.Source})
	s.Gone = len(pages)+len(feeds) == 0
	if err != nil || s.Gone {
		return err
	}
	if err := s.Mirror.Refresh(ctx); err != nil {
		return err
	}
	last, err := source.ReadLastDiscovery(ctx, s.DB, s.Discovery.Source)
	if err != nil && !errors.Is(err, model.ErrNotFound) {
		return err
	}
	if s.Mirror.Rule(s.Discovery.Source).Blocked {
		s.Discovery.Repeats = last.Repeats
		s.problems = []words.Message{words.New("the site is blocked")}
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
	needsStandby := byHand || len(s.failing) > 0 && (len(s.Discovery.Found) == 0 || len(s.unmet) > 0)
	for _, page := range pages {
		if page.Standby && !needsStandby {
			continue
		} else if err := s.revisitPage(ctx, page); err != nil {
			return err
		}
	}
	if err := s.replaceUnmet(ctx, pages); err != nil {
		return err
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

func (s *discovery) revisitPage(ctx context.Context, page source.HomePage) error {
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

// replaceUnmet gives up the wrong addresses of a press list once the site's real feeds are found. Such an address is often a page that lists those.
func (s *discovery) replaceUnmet(ctx context.Context, pages []source.HomePage) error {
	if len(pages) == 0 {
		return nil
	}
	for _, f := range s.unmet {
		if list := pages[0]; len(s.Discovery.Found) == 0 && s.fault == "" {
			list.URL, list.URLKey = f.URL, address.FeedKey(f.URL)
			if err := s.revisitPage(ctx, list); err != nil {
				return err
			}
		}
	}
	wrong := slices.DeleteFunc(s.unmet, func(f source.Feed) bool { return slices.Contains(s.Discovery.Found, f.URL) })
	if len(wrong) == 0 || len(s.Started) == 0 {
		return nil
	}
	var err error
	s.Replaced, err = source.RemoveWrongAddresses(ctx, s.DB, wrong)
	return err
}

func (s *discovery) forgetRobots(pages []source.HomePage, feeds []source.Feed) {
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
func (s *discovery) recheck(ctx context.Context, feeds []source.Feed) (dead *url.URL, err error) {
	for _, f := range feeds {
		s.accounted[address.FeedKey(f.URL)] = true
		_, status, err := source.LoadFeed(s.DB, f.ID)
		if err != nil {
			return nil, err
		}
		remembered, err := memoryOf(status)
		u, parseErr := url.Parse(f.URL)
		err = cmp.Or(err, parseErr)
		if err != nil {
			return nil, err
		} else if f.Paused || remembered.MergedInto != "" {
			continue
		}
		learnt := remembered.Schedule
		switch {
		case learnt.Halt != "":
			if err = s.revive(ctx, f, u); errors.As(err, new(*fetch.Failure)) {
				dead = u
			}
		case learnt.Failures > 0: // its own polls go on trying, and read robots.txt
			err = &fetch.Failure{Failure: schedule.Failure{Cause: learnt.Error.Message()}}
		default:
			err = s.checkRobots(ctx, f, u)
		}
		if err != nil {
			s.noteFailing(f, learnt)
		}
		s.explorer.MaxWait = fetch.LongWait
		if err != nil && !fetch.IsVerdict(err) {
			return nil, err
		} else if err != nil {
			s.Discovery.PassedOver = append(s.Discovery.PassedOver, words.New("%s: %s", f.URL, err).Stored())
		}
	}
	return dead, nil
}

// noteFailing leaves out a feed whose site has turned us away. That is the publisher's word, and no cause to try other doors.
func (s *discovery) noteFailing(f source.Feed, learnt schedule.Status) {
	if learnt.Fault == model.Challenged || learnt.Fault == model.Throttled {
		return
	}
	s.failing = append(s.failing, f)
	if learnt.Fault == model.Missing && learnt.LastItem.IsZero() {
		s.unmet = append(s.unmet, f)
		delete(s.accounted, address.FeedKey(f.URL))
	}
}

func (s *discovery) checkRobots(ctx context.Context, f source.Feed, u *url.URL) error {
	rules, err := s.client.Robots(ctx, u, s.explorer.MaxWait)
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

func (s *discovery) revive(ctx context.Context, f source.Feed, u *url.URL) error {
	response, err := s.client.Get(ctx, fetch.Request{URL: u, MaxWait: s.explorer.MaxWait})
	if err != nil {
		return err
	}
	doc, err := feed.Parse(response.Body, s.optionsFor(f, response))
	err = cmp.Or(err, doc.Unreadable())
	if err != nil {
		return response.Fail(err)
	}
	return s.DB.WithLock(ctx, db.FeedsLock, func(ctx context.Context) error {
		// Read again, because an operator may have changed the feed while the request waited for its turn.
		f, _, err := source.LoadFeed(s.DB, f.ID)
		if err != nil || f.Removed || f.Paused {
			return err
		}
		f.ResumedAt = time.Now()
		s.startWith(f, response)
		return source.SaveFeeds(ctx, s.DB, f)
	})
}
