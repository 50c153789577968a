package discover

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"medya/internal/crawl/fetch"
	"medya/internal/simulator"
	"medya/internal/words"
)

type site struct {
	*simulator.Server
	t *testing.T
	// known is a path that is read already.
	known string
}

func newSite(t *testing.T) site {
	t.Helper()
	server, err := simulator.Listen(t.Context(), "127.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	return site{Server: server, t: t}
}

func (s site) home(markup ...string) {
	s.Handle("/", simulator.File("text/html", "<!DOCTYPE html><html><head>"+strings.Join(markup, "")+"</head></html>"))
}

// feed serves a feed with an item of its own, and returns the markup that announces it.
func (s site) feed(path, title string) (link string) {
	feed := &simulator.Feed{Title: title}
	feed.Publish(simulator.Item{Title: "Haber", Link: s.URL("/makale" + path), Image: s.URL("/resim" + path)})
	s.Handle(path, feed)
	return `<link rel="alternate" type="application/rss+xml" href="` + path + `">`
}

func (s site) sitemap(path, entry string) {
	s.Handle(path, simulator.File("application/xml", `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
		xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"><url><loc>`+s.URL("/makale"+path)+"</loc>"+entry+"</url></urlset>"))
}

const newsEntry = "<news:news><news:title>Haber</news:title><news:publication_date>2026-01-02</news:publication_date></news:news>"

// index lists sitemaps, oldest first.
func (s site) index(path string, listed ...string) {
	body := `<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`
	for i, sitemap := range listed {
		body += fmt.Sprintf("<sitemap><loc>%s</loc><lastmod>2026-01-%02d</lastmod></sitemap>", s.URL(sitemap), i+1)
	}
	s.Handle(path, simulator.File("application/xml", body+"</sitemapindex>"))
}

// explore checks the paths of the feeds that are found.
func (s site) explore(path string, want ...string) Result {
	s.t.Helper()
	start, err := url.Parse(s.URL(path))
	if err != nil {
		s.t.Fatal(err)
	}
	result, err := Explorer{
		Client: fetch.New(fetch.Config{AgentName: "MedyaFeedReader", AllowPrivate: true}, nil), MaxWait: fetch.LongWait,
		Known: func(u *url.URL) bool { return u.Path == s.known }, Progress: func(string) {},
	}.Explore(s.t.Context(), start)
	var found []string
	for _, f := range result.Feeds {
		found = append(found, f.URL.Path)
	}
	if err != nil || !slices.Equal(found, want) {
		s.t.Errorf("found %q, %v; want %q. Passed over: %q", found, err, want, result.PassedOver)
	}
	return result
}

// wantAsked checks the requests whose paths have a prefix.
func (s site) wantAsked(prefix string, want ...string) {
	s.t.Helper()
	var asked []string
	for _, request := range s.Requests() {
		if strings.HasPrefix(request.Path, prefix) {
			asked = append(asked, request.Path)
		}
	}
	if !slices.Equal(asked, want) {
		s.t.Errorf("requests for %s: got %q, want %q", prefix, asked, want)
	}
}

func TestAFeedsOwnAddressCostsOneRequest(t *testing.T) {
	s := newSite(t)
	s.feed("/rss", "Gazete")
	if !s.explore("/rss", "/rss").Direct {
		t.Error("the address was not taken for the feed itself")
	}
	s.wantAsked("/", "/robots.txt", "/rss")
}

func TestNoArticleOrImageIsRequested(t *testing.T) {
	s := newSite(t)
	s.home(s.feed("/gundem.xml", "Gündem"),
		`<link rel="alternate" hreflang="en" type="text/html" href="/makale/en">`,
		`<link rel="alternate" type="application/json" href="/makale/wp-json/1">`,
		`<link rel="amphtml" href="/makale/amp"><a href="/makale/1">Baraj doldu</a><img src="/resim/1">`)
	s.Handle("/robots.txt", simulator.File("text/plain", "Sitemap: "+s.URL("/pages.xml")))
	s.sitemap("/pages.xml", "")
	s.sitemap("/sitemap-news.xml", newsEntry)
	s.explore("/", "/gundem.xml", "/sitemap-news.xml")
	s.wantAsked("/makale")
	s.wantAsked("/resim")
}

func TestCommentFeedsAreLeftOut(t *testing.T) {
	s := newSite(t)
	s.home(s.feed("/comments/feed", ""),
		strings.Replace(s.feed("/labelled.xml", ""), "href", `title="Gazete » Yorum akışı" href`, 1),
		s.feed("/titled.xml", "Comments on: Baraj doldu"),
		s.feed("/commentary.xml", "Köşe yazıları"))
	s.explore("/", "/commentary.xml")
	s.wantAsked("/comments")
	s.wantAsked("/labelled")
}

func TestRepeatedKnownAndDisallowedFeedsAreLeftOut(t *testing.T) {
	s := newSite(t)
	s.known = "/known.xml"
	s.home(s.feed("/known.xml", ""), s.feed("/private.xml", ""))
	s.Handle("/robots.txt", simulator.File("text/plain", "User-agent: *\nDisallow: /private"))
	same := new(simulator.Feed)
	same.Publish(simulator.Item{Title: "Haber", Link: s.URL("/makale/1")})
	s.Handle("/rss", same)
	s.Handle("/feed", same)
	if repeats := s.explore("/", "/rss").Repeats; !slices.Equal(repeats, []string{s.URL("/feed")}) {
		t.Errorf("repeats: got %q, want /feed", repeats)
	}
	s.wantAsked("/known")
	s.wantAsked("/private")
}

func TestLinkedFeedsAreBounded(t *testing.T) {
	s := newSite(t)
	var links, paths []string
	for i := range MaxLinkedFeeds + 5 {
		path := fmt.Sprintf("/section/%d.xml", i)
		links, paths = append(links, s.feed(path, "")), append(paths, path)
	}
	s.home(links...)
	result := s.explore("/", paths[:MaxLinkedFeeds]...)
	s.wantAsked("/section", paths[:MaxLinkedFeeds]...)
	if !strings.Contains(strings.Join(words.AllInEnglish(result.PassedOver), "\n"), "5 more linked feeds") {
		t.Errorf("the rest are not reported: %q", result.PassedOver)
	}
}

func TestSitemapsInRobotsAreBoundedWithNewsFirst(t *testing.T) {
	s := newSite(t)
	s.home()
	var paths []string
	for i := range MaxRobotsSitemaps + 2 {
		paths = append(paths, fmt.Sprintf("/maps/%d.xml", i))
	}
	robots := ""
	for _, path := range append(paths, "/maps/news.xml") {
		robots += "Sitemap: " + s.URL(path) + "\n"
	}
	s.Handle("/robots.txt", simulator.File("text/plain", robots))
	s.sitemap("/maps/news.xml", newsEntry)
	s.explore("/", "/maps/news.xml")
	s.wantAsked("/maps", append([]string{"/maps/news.xml"}, paths[:MaxRobotsSitemaps-1]...)...)
}

func TestAnIndexIsFollowedToItsNewestSitemaps(t *testing.T) {
	s := newSite(t)
	listed := []string{"/maps/news.xml", "/maps/1.xml", "/maps/2.xml", "/maps/3.xml", "/maps/4.xml"}
	for _, path := range listed {
		s.sitemap(path, newsEntry)
	}
	s.index("/sitemap.xml", listed...)
	want := []string{"/maps/news.xml", "/maps/4.xml", "/maps/3.xml"}
	s.explore("/sitemap.xml", want...)
	s.wantAsked("/maps", want...)
}

func TestIndexesWithinIndexesAreBounded(t *testing.T) {
	s := newSite(t)
	for depth := range 5 {
		s.index(fmt.Sprintf("/maps/%d.xml", depth), fmt.Sprintf("/maps/%d.xml", depth+1))
	}
	s.explore("/maps/0.xml")
	s.wantAsked("/maps", "/maps/0.xml", "/maps/1.xml", "/maps/2.xml")
}

func TestA429EndsTheDiscoveryAndKeepsWhatWasFound(t *testing.T) {
	s := newSite(t)
	s.home(s.feed("/1.xml", ""), s.feed("/2.xml", ""), s.feed("/3.xml", ""))
	s.Handle("/2.xml", simulator.Status(http.StatusTooManyRequests))
	s.explore("/", "/1.xml")
	s.wantAsked("/", "/robots.txt", "/", "/1.xml", "/2.xml")
}

func TestAHomePageThatRefusesUsMayStillHaveFeeds(t *testing.T) {
	s := newSite(t)
	s.Handle("/", simulator.Status(http.StatusForbidden))
	s.feed("/rss", "")
	if problem := s.explore("/", "/rss").Problem; !strings.Contains(problem.String(), "403") {
		t.Errorf("got the problem %q, want the 403", problem)
	}
}
