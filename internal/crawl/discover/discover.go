// Package discover finds a site's feeds and news sitemaps without requesting any article.
package discover

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Bounds on one discovery.
const (
	// MaxLinkedFeeds applies to each of three: what the home page announces, its links, and the page that lists feeds.
	MaxLinkedFeeds = 30
	// MaxStrayPages is how many links may turn out to be other web pages before no more are followed.
	MaxStrayPages     = 3
	MaxRobotsSitemaps = 6
	MaxIndexEntries   = 3
	MaxIndexDepth     = 2
	// MaxChallenges allows for a site that guards its pages and has opened its feed, at one of the two usual addresses.
	MaxChallenges = 3
)

var (
	commonFeeds    = []string{"rss", "feed", "rss.xml", "feed.xml", "atom.xml"}
	commonSitemaps = []string{"sitemap-news.xml", "news-sitemap.xml"}
	feedLike       = regexp.MustCompile(`(?i)rss|feed|atom|sitemap|\.(xml|rdf|json|gz)\b`)
	newsLike       = regexp.MustCompile(`(?i)news|haber|son-?dakika`)
	commentsLike   = regexp.MustCompile(`(?i)(^|[/=._-])(comments?|yorumlar)([/._-]|$)`)
	commentsTitle  = regexp.MustCompile(`(?i)comments feed|^comments (on|for)|yorum(lar)? (akışı|beslemesi)|için yorumlar|лента комментариев`)
)

// LooksLikeFeed guesses from an address alone whether it is a feed rather than a home page.
func LooksLikeFeed(u *url.URL) bool { return feedLike.MatchString(u.RequestURI()) }

// Found is a working feed, with the answer that its first poll can use.
type Found struct {
	// Asked is the address that was tried, and URL the one to keep, after permanent redirects.
	Asked, URL *url.URL
	Response   fetch.Response
}

// Result is what was found from one address.
type Result struct {
	Feeds []Found
	// Direct means that the address was itself the feed.
	Direct bool
	// Problem says what was wrong with the address itself.
	Problem words.Message
	Fault   model.Fault
	// Titles are those of the home page, the surest first.
	Titles     []string
	PassedOver []words.Message
	Repeats    []string
}

// Explorer looks for feeds.
type Explorer struct {
	Client *fetch.Client
	// MaxWait is that of the first request. Once begun, a discovery waits for its turns.
	MaxWait time.Duration
	// Known reports an address that need not be requested.
	Known    func(*url.URL) bool
	Progress func(string)
}

type exploration struct {
	Explorer
	Result
	tried    map[uint64]bool
	contents map[uint64]*url.URL
	home     page
	// listRead is set once the one page that lists feeds has been met.
	listRead               bool
	strayPages, challenges int
	// ended is set once the site should get no more requests, and err if the fault is not the site's.
	ended bool
	err   error
}

// Explore takes an address that may be a feed, a sitemap index or a home page.
func (e Explorer) Explore(ctx context.Context, start *url.URL) (Result, error) {
	x := &exploration{Explorer: e, tried: map[uint64]bool{address.FeedKey(start.String()): true}, contents: map[uint64]*url.URL{}}
	response, doc, err := x.get(ctx, start, declared)
	switch {
	case err == nil && doc.Format == feed.SitemapIndex:
		x.followIndex(ctx, doc.Sitemaps, 1)
	case err == nil && doc.Unreadable() == nil:
		x.Direct = true
		x.keep(start, response, doc)
	case isWebPage(response, err) && !LooksLikeFeed(start):
		x.home = readPage(response)
		x.Titles = []string{x.home.siteName, x.home.title}
		x.exploreSite(ctx)
	default:
		x.Problem, x.Fault = words.Of(cmp.Or(err, doc.Unreadable())), faultOf(err)
		if start.RequestURI() == "/" { // a home page that refuses crawlers may still have feeds that welcome them
			x.home = readPage(fetch.Response{URL: cmp.Or(response.URL, start), Header: response.Header})
			x.home.url = start
			x.exploreSite(ctx)
		} else if isWebPage(response, err) {
			x.home.url = response.URL
			x.followList(ctx, response)
		}
	}
	return x.Result, x.err
}

func faultOf(err error) model.Fault {
	if failure, failed := errors.AsType[*fetch.Failure](err); failed {
		return cmp.Or(failure.Fault, model.Unreachable)
	} else if errors.As(err, new(*fetch.DisallowedError)) {
		return model.Forbidden
	}
	return ""
}

func (x *exploration) exploreSite(ctx context.Context) {
	home := x.home.url
	x.tried[keyOf(home)] = true
	x.tryLinks(ctx, x.home.announced, declared)
	if path := strings.Trim(home.Path, "/"); path != "" && !strings.Contains(path, ".") {
		// A section, or a language's edition, has feeds of its own. The whole site's are not asked for.
		x.tryLinks(ctx, x.home.offeredFor(path), shown)
		for _, name := range commonFeeds[:2] {
			x.try(ctx, home.JoinPath(name), guessed, 0)
		}
		if len(x.Feeds) > 0 || len(path) > len("tr-TR") {
			return
		}
	} else if path != "" && !strings.HasPrefix(path, "index.") && !strings.HasPrefix(path, "default.") {
		x.tryLinks(ctx, x.home.offeredFor(path), shown)
		return
	}
	x.tryLinks(ctx, x.home.offered(), shown)
	if x.ended {
		return
	}
	root := &url.URL{Scheme: home.Scheme, Host: home.Host, Path: "/"}
	rules, _ := x.Client.Robots(ctx, root, fetch.LongWait) // a failure shows with the next request
	sitemaps := slices.Clone(rules.Sitemaps)
	slices.SortStableFunc(sitemaps, byNewsFirst)
	for _, sitemap := range sitemaps[:min(len(sitemaps), MaxRobotsSitemaps)] {
		if u, err := root.Parse(sitemap); err == nil {
			x.try(ctx, u, declared, 0)
		}
	}
	common := slices.Concat(commonFeeds, commonSitemaps)
	if len(sitemaps) == 0 {
		common = append(common, "sitemap.xml")
	}
	for _, name := range common {
		x.try(ctx, root.JoinPath(name), guessed, 0)
	}
}

func byNewsFirst(a, b string) int {
	rank := func(location string) int {
		if u, err := url.Parse(location); err == nil && newsLike.MatchString(u.RequestURI()) {
			return 0
		}
		return 1
	}
	return rank(a) - rank(b)
}

func (x *exploration) followIndex(ctx context.Context, listed []feed.ListedSitemap, depth int) {
	slices.SortStableFunc(listed, func(a, b feed.ListedSitemap) int {
		return cmp.Or(byNewsFirst(a.URL, b.URL), b.Modified.Compare(a.Modified))
	})
	for _, sitemap := range listed[:min(len(listed), MaxIndexEntries)] {
		if u, err := url.Parse(sitemap.URL); err == nil {
			x.try(ctx, u, declared, depth)
		}
	}
}

// try requests a candidate. That a guessed address does not exist is not worth reporting.
func (x *exploration) try(ctx context.Context, candidate *url.URL, from origin, depth int) {
	u, err := address.Parse(candidate.String())
	if err != nil || x.ended || x.tried[address.FeedKey(u.String())] {
		return
	}
	x.tried[address.FeedKey(u.String())] = true
	if x.Known(u) {
		return
	}
	response, doc, err := x.get(ctx, u, from)
	switch {
	case from != declared && isWebPage(response, err):
		if !x.followList(ctx, response) && from == shown {
			x.strayPages++
			x.passOver(u, words.Of(err))
		}
	case from == guessed && (response.Status == http.StatusNotFound || errors.Is(err, fetch.ErrAvoided)):
	case err != nil:
		x.passOver(u, words.Of(err))
	case doc.Format == feed.SitemapIndex && depth < MaxIndexDepth:
		x.followIndex(ctx, doc.Sitemaps, depth+1)
	case doc.Unreadable() != nil:
		x.passOver(u, words.Of(doc.Unreadable()))
	case doc.Format == feed.Sitemap && len(doc.Items) == 0:
		x.passOver(u, words.New("the sitemap is empty"))
	case commentsTitle.MatchString(doc.Title):
		x.passOver(u, words.New("a comment feed"))
	default:
		x.keep(u, response, doc)
	}
}

func (x *exploration) get(ctx context.Context, u *url.URL, from origin) (fetch.Response, feed.Document, error) {
	x.Progress(u.Host + u.Path)
	request := fetch.Request{URL: u, MaxWait: x.MaxWait}
	if from != declared {
		request.Avoid = redirectsToArticle
	}
	response, err := x.Client.Get(ctx, request)
	x.MaxWait = fetch.LongWait
	var failure *fetch.Failure
	switch {
	case err == nil:
		doc, err := feed.Parse(response.Body, feed.Options{URL: response.URL, ContentType: response.Header.Get("Content-Type")})
		return response, doc, err
	case errors.As(err, &failure):
		// Silence from the first address asked is the site's. From a later one it may be another host's.
		x.ended = failure.Status == http.StatusTooManyRequests || len(x.tried) == 1 && (failure.Status == 0 || failure.Status >= 500)
		if failure.Fault == model.Challenged {
			x.Fault, x.challenges = model.Challenged, x.challenges+1
			x.ended = x.ended || x.challenges == MaxChallenges
		}
	case !fetch.IsVerdict(err):
		x.ended, x.err = true, err
	}
	return response, feed.Document{}, err
}

// keep takes a working feed, unless it lists just what another one does, as /rss and /feed often do.
func (x *exploration) keep(asked *url.URL, response fetch.Response, doc feed.Document) {
	found := Found{Asked: asked, URL: cmp.Or(response.MovedTo, asked), Response: response}
	place, content := address.FeedKey(response.URL.String()), uint64(0)
	for _, item := range doc.Items {
		content += cmp.Or(address.LinkKey(item.Link), address.Hash(item.Title))
	}
	if doc.Format == feed.Sitemap {
		content = 0 // it is no repeat of a feed: the two have different fields
	}
	if first := cmp.Or(x.contents[place], x.contents[content]); first != nil {
		x.Repeats = append(x.Repeats, asked.String())
		x.passOver(asked, words.New("the same items as %s", first))
		return
	}
	x.contents[place], x.tried[place] = found.URL, true
	if content != 0 {
		x.contents[content] = found.URL
	}
	x.Feeds = append(x.Feeds, found)
}

func (x *exploration) passOver(u *url.URL, why words.Message) {
	x.PassedOver = append(x.PassedOver, words.New("%s: %s", u, why))
}
