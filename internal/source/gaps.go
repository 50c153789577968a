package source

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Reception says whether an outlet is read, and if not, why.
type Reception string

// The receptions.
const (
	Read         Reception = "read"
	FallenSilent Reception = "silent"
	Waiting      Reception = "waiting"
	Refusing     Reception = "refusing"
	Failing      Reception = "failing"
	WithoutFeed  Reception = "no_feed"
	SwitchedOff  Reception = "off"
)

// Receptions are in the order in which one of an outlet's addresses outranks another.
var Receptions = []Reception{Read, FallenSilent, Waiting, Refusing, Failing, WithoutFeed, SwitchedOff}

// IsGap reports whether someone should look into such an outlet.
func (r Reception) IsGap() bool { return r != Read && r != Waiting && r != SwitchedOff }

// OutletReception is an outlet with the address that decides its reception.
type OutletReception struct {
	Domain    string        `json:"domain"`
	Name      string        `json:"name"`
	Kind      string        `json:"kind"`
	Province  string        `json:"province"`
	Reception Reception     `json:"reception" enum:"read,silent,waiting,refusing,failing,no_feed,off"`
	Cause     words.Message `json:"cause"`
	Advice    words.Message `json:"advice"`
	URL       string        `json:"url" doc:"A feed, or else the home page."`
	Home      string        `json:"home"`
	LastItem  *time.Time    `json:"last_item"`
	// FeedID is zero for a home page.
	FeedID uint64      `json:"-"`
	Fault  model.Fault `json:"-"`
}

// CrowdedServer is one whose feeds take so many turns that they are read later than their pace asks.
type CrowdedServer struct {
	Address      string `json:"address"`
	Feeds        int    `json:"feeds"`
	RoundSeconds int    `json:"round_seconds" doc:"How long it takes to read each of them once."`
}

// Gaps says of every outlet that has a feed or a home page how it is received. Those that are not read come first.
type Gaps struct {
	Outlets []OutletReception
	Crowded []CrowdedServer
}

// Count gives the number of outlets with each reception.
func (g Gaps) Count() map[Reception]int {
	counts := map[Reception]int{}
	for _, o := range g.Outlets {
		counts[o.Reception]++
	}
	return counts
}

// GapChoice picks outlets by what was typed. Its zero value picks all.
type GapChoice struct {
	Province  string
	Reception Reception
}

// Only leaves the outlets that a choice picks.
func (g Gaps) Only(choice GapChoice) Gaps {
	province := model.SpellProvince(choice.Province)
	g.Outlets = slices.DeleteFunc(slices.Clone(g.Outlets), func(o OutletReception) bool {
		return province != "" && o.Province != province || choice.Reception != "" && o.Reception != choice.Reception
	})
	return g
}

// Gaps answers "what are we missing?".
func (s Analyst) Gaps(ctx context.Context) (Gaps, error) {
	feeds, feedsErr := readFeedReceptions(ctx, s.db)
	pages, pagesErr := readPageReceptions(ctx, s.db)
	due, dueErr := ReadSitesDue(ctx, s.db)
	outlets, outletsErr := ReadOutlets(ctx, s.db)
	names, namesErr := ReadOutletLabels(ctx, s.db)
	if err := cmp.Or(feedsErr, pagesErr, dueErr, outletsErr, namesErr); err != nil {
		return Gaps{}, err
	}
	gaps := Gaps{Outlets: receptionsOf(feeds, pages, due, outlets), Crowded: crowdedServers(feeds)}
	for i := range gaps.Outlets {
		o := &gaps.Outlets[i]
		o.Name, o.Kind, o.Province, o.Advice = names.Of(o.Domain), outlets[o.Domain].Kind, outlets[o.Domain].Province, o.advice()
	}
	rank := func(o OutletReception) int {
		return slices.Index([]Reception{Refusing, Failing, WithoutFeed, FallenSilent, Waiting, SwitchedOff, Read}, o.Reception)
	}
	slices.SortFunc(gaps.Outlets, func(a, b OutletReception) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Domain, b.Domain)) })
	return gaps, nil
}

// AwaitOutlets returns once every outlet has been read or explained.
func (s Admin) AwaitOutlets(ctx context.Context) error {
	return s.caller.AwaitNone(ctx, "Trying the outlets", func() (int, error) {
		gaps, err := s.Gaps(ctx)
		return gaps.Count()[Waiting], err
	})
}

func receptionsOf(feeds []feedReception, pages []pageReception, due []SiteDue, outlets Outlets) []OutletReception {
	// What has never given an article belongs to the outlet that its site's other feeds lead to.
	outletOfSite, homeOfSite, isDue, hasFeed := map[string]string{}, map[string]string{}, map[string]bool{}, map[string]bool{}
	for _, f := range feeds {
		if hasFeed[f.Source] = true; f.LastItem != nil {
			outletOfSite[f.Source] = cmp.Or(outletOfSite[f.Source], f.Outlet)
		}
	}
	for _, page := range pages {
		homeOfSite[page.Source] = page.URL
	}
	for _, site := range due {
		isDue[site.Source] = site.Waiting
	}
	best := map[string]OutletReception{}
	offer := func(source, outlet string, o OutletReception) {
		o.Domain, o.Home = outlets.Of(cmp.Or(outlet, outletOfSite[source], address.SiteOf(source))).Domain, homeOfSite[source]
		if u, err := url.Parse(o.URL); err == nil && o.Home == "" {
			o.Home = u.Scheme + "://" + u.Host + "/"
		}
		if other, met := best[o.Domain]; !met || slices.Index(Receptions, o.Reception) < slices.Index(Receptions, other.Reception) {
			best[o.Domain] = o
		}
	}
	for _, f := range feeds {
		if f.LastItem == nil {
			f.Outlet = ""
		}
		offer(f.Source, f.Outlet, f.reception())
	}
	for _, page := range pages {
		offer(page.Source, "", page.reception(isDue[page.Source], hasFeed[page.Source]))
	}
	return slices.Collect(maps.Values(best))
}

func (f feedReception) reception() OutletReception {
	// passingFailures is how many an outlet that was read may have before it counts as failing.
	const passingFailures = 2
	o := OutletReception{URL: f.URL, FeedID: f.ID, Cause: f.Error, Fault: model.Fault(f.Fault), LastItem: f.LastItem}
	switch state := model.FeedState(f.Standing); {
	case state == model.Paused || state == model.Blocked || state == model.Idle || strings.HasPrefix(f.Error.String(), model.MovedError):
		o.Reception, o.Cause = SwitchedOff, cmp.Or(f.Error, state.Message())
	case state == model.Disallowed:
		o.Reception, o.Fault = Refusing, model.Forbidden
	case Standing(f.Standing) == Silent:
		o.Reception = FallenSilent
	case f.Failures == 0 && f.LastItem == nil:
		o.Reception = Waiting
	case f.Failures == 0, state == model.Backoff && f.LastItem != nil && f.Failures <= passingFailures && (o.Fault == "" || o.Fault == model.Throttled):
		o.Reception = Read
	default:
		o.Reception = receptionAfter(o.Fault)
	}
	return o
}

func (p pageReception) reception(isDue, hasFeed bool) OutletReception {
	o := OutletReception{URL: p.URL, Cause: p.Summary, Fault: model.Fault(p.Fault)}
	switch {
	case p.Blocked:
		o.Reception, o.Cause = SwitchedOff, words.New("the site is blocked")
	case isDue:
		o.Reception, o.Cause = Waiting, words.Message{}
	case p.Found > 0 || p.Summary.IsZero() || hasFeed && o.Fault == "": // the feeds speak for themselves, if they are still there
		o.Reception, o.Cause = SwitchedOff, words.New("its feeds were removed")
	default:
		o.Reception = receptionAfter(cmp.Or(o.Fault, model.Missing))
	}
	return o
}

func receptionAfter(fault model.Fault) Reception {
	switch fault {
	case model.Challenged, model.Refused, model.Throttled, model.Forbidden:
		return Refusing
	case model.Missing:
		return WithoutFeed
	}
	return Failing
}

func (o OutletReception) advice() words.Message {
	switch {
	case o.Reception == Refusing && o.Fault == model.Throttled:
		return words.New("It says that we come too often. Medya slows down by itself; if that does not help, write to the publisher.")
	case o.Reception == Refusing:
		return words.New("Ask the publisher to let Medya in. Medya has a letter ready, and never tries to get round a refusal.")
	case o.Reception == Failing:
		return words.New("Open the site. If it has moved, add its new address; if it has closed, remove it. Medya goes on trying.")
	case o.Reception == WithoutFeed:
		return words.New("Ask the publisher for an RSS feed or a news sitemap, or add one that you know. Medya looks again each month.")
	case o.Reception == FallenSilent:
		return words.New("Open the site. If it has newer articles, its feed was abandoned: look for another.")
	}
	return words.Message{}
}

// crowdedServers lists those whose round is longer than the shortest interval that is usual, the longest first.
func crowdedServers(feeds []feedReception) (crowded []CrowdedServer) {
	const usualShortest = 5 * time.Minute
	counts, rounds := map[string]int{}, map[string]time.Duration{}
	for _, f := range feeds {
		if f.Server != "" && slices.Contains([]Reception{Read, FallenSilent}, f.reception().Reception) {
			counts[f.Server]++
			rounds[f.Server] += time.Duration(f.TurnMS) * time.Millisecond
		}
	}
	for server, round := range rounds {
		if round > usualShortest {
			crowded = append(crowded, CrowdedServer{server, counts[server], int(round.Seconds())})
		}
	}
	slices.SortFunc(crowded, func(a, b CrowdedServer) int {
		return cmp.Or(b.RoundSeconds-a.RoundSeconds, cmp.Compare(a.Address, b.Address))
	})
	return crowded
}
