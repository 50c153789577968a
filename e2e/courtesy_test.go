package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/simulator"
)

func keepsGap(t *testing.T, requests []simulator.Request, gap time.Duration) {
	t.Helper()
	for i := 1; i < len(requests); i++ {
		// The publisher notes a request's end a moment after the crawler has had the answer.
		if got := requests[i].Start.Sub(requests[i-1].End); requests[i-1].End.IsZero() || got < gap*3/4 {
			t.Fatalf("request %d came %s after the one before, want %s", i, got, gap)
		}
	}
}

func TestFeedsOnOneServerTakeTurns(t *testing.T) {
	const gap = time.Second
	s, crowded, other := up(t, "--min-interval=1s", "--max-interval=1s", "--server-gap=1s"), siteOn(t, "127.0.0.1"), newSite(t)
	var urls, paths []string
	for i := range 20 {
		path := fmt.Sprint("/", i, ".xml")
		crowded.Handle(path, simulator.Slow(100*time.Millisecond, &simulator.Feed{}))
		urls, paths = append(urls, crowded.NamedURL(fmt.Sprint("gazete", i%4), path)), append(paths, path)
	}
	_, otherURL := other.serve("/rss")
	s.run("feed", "import", s.file("feeds.txt", strings.Join(append(urls, otherURL), "\n")))
	var counts []int
	for _, path := range paths {
		crowded.awaitRequests(path, 2)
	}
	for _, path := range paths {
		counts = append(counts, len(crowded.Requests(path)))
	}
	keepsGap(t, crowded.Requests(), gap)
	if slices.Max(counts) > slices.Min(counts)+2 {
		t.Errorf("the turns were shared as %v", counts)
	}
	if polls := len(other.Requests("/rss")); polls < 3*slices.Max(counts) {
		t.Errorf("the feed on another server got only %d polls", polls)
	}
	s.expect(0, "polls WHERE outcome = 'failed'")
	contains(t, s.feed("show", urls[7]).Reason, "more feeds than turns")
}

var courtesy = subtests{
	"robots.txt is obeyed, and a change applies either way": func(t *testing.T, s *stack) {
		p := newSite(t)
		_, url := p.serve("/rss")
		forbidding := simulator.File("text/plain", "User-agent: MedyaFeedReader\nDisallow: /\n")
		p.Handle("/robots.txt", forbidding)
		s.refuses("Disallow: /", "feed", "add", url)
		s.refuses("Disallow: /", "feed", "add", p.URL("/"))
		s.run("feed", "import", s.file("feeds.txt", url))
		s.awaitState(url, "disallowed")
		equal(t, "requests other than for robots.txt", len(p.Requests())-len(p.Requests("/robots.txt")), 0)

		p.Handle("/robots.txt", simulator.Status(http.StatusNotFound))
		s.run("site", "discover", url)
		p.awaitRequests("/rss", 2)
		p.Handle("/robots.txt", forbidding)
		s.run("site", "discover", url)
		s.awaitState(url, "disallowed")
	},
	"an unreachable robots.txt is an ordinary failure": func(t *testing.T, s *stack) {
		p := newSite(t)
		_, url := p.serve("/rss")
		p.Handle("/robots.txt", simulator.Status(http.StatusInternalServerError))
		s.run("feed", "import", s.file("feeds.txt", url))
		s.await(1, "feeds WHERE url = ? AND state = 'backoff' AND error LIKE 'robots.txt is unreachable%'", url)
		equal(t, "requests for the feed", len(p.Requests("/rss")), 0)
	},
	"Crawl-delay spaces the host's requests": func(t *testing.T, s *stack) {
		p := newSite(t)
		p.Handle("/robots.txt", simulator.File("text/plain", "User-agent: *\nCrawl-delay: 2\n"))
		_, first := p.serve("/a.xml")
		_, second := p.serve("/b.xml")
		s.run("feed", "add", first, second)
		p.awaitRequests("/b.xml", 3)
		keepsGap(t, p.Requests(), 2*time.Second)
	},
	"a block ends all requests, and a slow-down lengthens the interval": func(t *testing.T, s *stack) {
		p := siteOn(t, "127.0.0.1")
		feed, _ := p.serve("/rss")
		url := p.NamedURL("rss.engelli", "/rss")
		s.feed("add", url)
		s.run("site", "block", "engelli.localhost", "--reason", "sahibi istedi")
		blocked := time.Now()
		s.expect(1, "feeds WHERE url = ? AND state = 'blocked'", url)
		s.feed("resume", url)
		s.refuses("blocked", "feed", "poll", url)
		s.refuses("blocked", "feed", "add", p.NamedURL("engelli", "/"))
		s.run("feed", "import", s.file("feeds.txt", p.NamedURL("engelli", "/feed")))
		s.run("site", "discover", url)
		s.passTime(3)
		requests := p.Requests()
		equal(t, "a request came after the block", requests[len(requests)-1].Start.After(blocked), false)
		s.expect(1, "changes WHERE action = 'site block' AND reason = 'sahibi istedi'")

		s.run("site", "unblock", "engelli.localhost")
		p.awaitRequests("/rss", len(requests))
		s.run("site", "slow", "engelli.localhost", "2h")
		equal(t, "the interval when boosted", s.feed("boost", url).IntervalSeconds, 7200)

		s.run("feed", "remove", url, "--yes")
		feed.Publish(p.story("Yeniden eklenen yayın"))
		equal(t, "new items when added again", s.feed("add", url).New, 1)

		s.run("site", "block", "rss.engelli.localhost")
		contains(t, s.run("site", "slow", "engelli.localhost", "0"), "no limit; own rules stand for 1 subdomain")
	},
	"a 301 is requested once and a 302 every time": func(t *testing.T, s *stack) {
		p := newSite(t)
		feed, former := p.serve("/eski.xml", "Taşınan haber")
		_, detour := p.serve("/gecici.xml")
		_, twin := p.serve("/ikiz.xml")
		s.run("feed", "add", former, detour, twin)
		p.Handle("/yeni.xml", feed)
		p.serve("/hedef.xml")
		p.Handle("/eski.xml", simulator.Status(http.StatusMovedPermanently, "Location", "/yeni.xml"))
		p.Handle("/gecici.xml", simulator.Status(http.StatusFound, "Location", "/hedef.xml"))
		p.awaitRequests("/yeni.xml", 4)
		p.awaitRequests("/hedef.xml", 4)
		redirects := func(path string) int {
			return len(slices.DeleteFunc(p.Requests(path), func(r simulator.Request) bool { return r.Status != 301 && r.Status != 302 }))
		}
		equal(t, "301s", redirects("/eski.xml"), 1)
		equal(t, "a 302 each time", redirects("/gecici.xml") >= 4, true)
		equal(t, "the feed found by its former address", s.feed("show", former).URL, p.URL("/yeni.xml"))
		s.expect(1, "items WHERE feed_url = ?", p.URL("/yeni.xml"))

		p.Handle("/ikiz.xml", simulator.Status(http.StatusPermanentRedirect, "Location", "/yeni.xml"))
		s.await(1, "feeds WHERE url = ? AND state = 'stopped' AND error = ?", twin, "moved to "+p.URL("/yeni.xml"))
		s.expect(0, "items WHERE feed_url = ?", twin)

		p.Handle("/elle.xml", feed)
		s.run("feed", "move", former, p.URL("/elle.xml"))
		p.awaitRequests("/elle.xml", 1)
		s.expect(1, "items WHERE feed_url = ?", p.URL("/elle.xml"))
	},
	"only silence is tried again from the fallback address": func(t *testing.T, s *stack) {
		p := newSite(t)
		p.Handle("/rss", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !strings.HasPrefix(r.RemoteAddr, "127.0.9.9:") {
				panic(http.ErrAbortHandler)
			}
			new(simulator.Feed).ServeHTTP(w, r)
		}))
		s.feed("add", p.URL("/rss"))
		p.Handle("/yasak.xml", simulator.Status(http.StatusForbidden))
		s.refuses("403", "feed", "add", p.URL("/yasak.xml"))
		equal(t, "requests after a 403", len(p.Requests("/yasak.xml")), 1)
	},
}
