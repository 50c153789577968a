package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"medya/internal/simulator"
)

func TestPolling(t *testing.T) {
	up(t, "--min-interval=1s", "--max-interval=1s", "--max-backoff="+maxBackoff.String(),
		"--contact-url=https://example.com/bot", "--fallback-address=127.0.9.9").together(polling, failures, courtesy)
}

func TestALowerMaxIntervalWakesSleepingFeeds(t *testing.T) {
	s, p := up(t), newSite(t)
	_, url := p.serve("/rss", "Tek haber")
	if interval := s.feed("add", url).IntervalSeconds; interval < 600 {
		t.Fatalf("a quiet feed is read every %d s", interval)
	}
	s.signal(syscall.SIGTERM)
	s.flags = append(s.flags, "--min-interval=1s", "--max-interval=2s")
	s.start()
	p.awaitRequests("/rss", 3)
}

var polling = subtests{
	"the second poll is a 304, and only five fields are kept": func(t *testing.T, s *stack) {
		s.run("watch", "add", "ırmak", "IRMAK")
		p := newSite(t)
		feed, url := p.serve("/rss")
		story := p.story("Irmak taştı")
		story.Summary, story.FullText = "<p>Özetimsi</p>", "Tammetinimsi"
		feed.Publish(story)
		equal(t, "new items", s.feed("add", url).New, 1)
		requests := p.awaitRequests("/rss", 3)
		_, etag := feed.Render()
		equal(t, "the statuses", fmt.Sprint(requests[0].Status, requests[1].Status, requests[2].Status), "200 304 304")
		equal(t, "the validator", requests[1].Header.Get("If-None-Match"), etag)
		contains(t, requests[0].Header.Get("User-Agent"), "MedyaFeedReader/", " (+https://example.com/bot)")
		for _, request := range p.Requests() {
			equal(t, request.Path+" may be requested", request.Path == "/rss" || request.Path == "/robots.txt", true)
			equal(t, "cookie and referer", request.Header.Get("Cookie")+request.Header.Get("Referer"), "")
		}
		s.expect(1, "items WHERE summary = 'Özetimsi' AND link = ? AND image = ? AND source = ?", story.Link, story.Image, p.source)
		equal(t, "the summary is on disk", s.onDisk("Özetimsi"), true)
		equal(t, "the full text is on disk", s.onDisk("Tammetinimsi"), false)
		mentions := s.run("mentions", "--watch", "ırmak", "--json")
		contains(t, mentions, `"title":"Irmak taştı"`)
		equal(t, "a mention shows the summary", strings.Contains(mentions, "Özetimsi"), false)
	},
	"7 MB is read, hourly, and 9 MB is refused": func(t *testing.T, s *stack) {
		p := newSite(t)
		for _, megabytes := range []int{7, 9} {
			feed, _ := p.serve(fmt.Sprint("/", megabytes, ".xml"))
			for range megabytes * 4 {
				story := p.story("Uzun haber")
				story.FullText = strings.Repeat("uzun metin ", 1<<18/11)
				feed.Publish(story)
			}
		}
		added := s.feed("add", p.URL("/7.xml"))
		equal(t, "items and interval", fmt.Sprint(added.New, added.IntervalSeconds), "28 3600")
		equal(t, "requests for adding", len(p.Requests("/7.xml")), 1)
		s.refuses("over the limit of 8 MB", "feed", "add", p.URL("/9.xml"))
		s.expect(0, "feeds WHERE url = ?", p.URL("/9.xml"))
		s.run("feed", "import", s.file("feeds.txt", p.URL("/9.xml")))
		s.await(1, "feeds WHERE url = ? AND failures = 1 AND next_poll >= last_poll + INTERVAL 59 MINUTE", p.URL("/9.xml"))
	},
	"a body that has not changed is not parsed": func(t *testing.T, s *stack) {
		p := newSite(t)
		body, _ := new(simulator.Feed).Render()
		p.Handle("/rss", simulator.File("text/xml", string(body)))
		s.feed("add", p.URL("/rss"))
		polled := s.feed("poll", p.URL("/rss"))
		equal(t, "the poll", fmt.Sprint(polled.Outcome, polled.Status), "unchanged200")
	},
	"a poll by hand and a pause cut into a slow download": func(t *testing.T, s *stack) {
		p := newSite(t)
		feed, url := p.serve("/rss")
		s.feed("add", url)
		for _, verb := range []string{"poll", "pause"} {
			asked := make(chan struct{})
			p.Handle("/rss", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				p.Handle("/rss", feed)
				close(asked)
				<-r.Context().Done()
			}))
			<-asked
			s.feed(verb, url)
			// Had the command waited for the download, that would have timed out.
			s.expect(0, "polls WHERE feed_url = ? AND outcome = 'failed'", url)
		}
	},
	"an import can wait for the first polls": func(t *testing.T, s *stack) {
		p := newSite(t)
		feed, url := p.serve("/rss", "Beklenen haber")
		p.Handle("/rss", simulator.Slow(5*time.Second, feed))
		s.run("feed", "import", s.file("feeds.txt", url), "--wait")
		s.expect(1, "items WHERE feed_url = ?", url)
	},
	"pause, resume and remove": func(t *testing.T, s *stack) {
		p := newSite(t)
		_, url := p.serve("/rss", "Köprü açıldı")
		s.feed("add", url)
		for _, verb := range []string{"pause", "remove"} {
			s.run("feed", verb, url)
			before := len(p.Requests())
			s.passTime(3)
			equal(t, "requests after "+verb, len(p.Requests()), before)
			if verb == "pause" {
				s.feed("resume", url)
				p.awaitRequests("/rss", before+1)
			}
		}
		s.refuses("not found", "feed", "show", url)
		equal(t, "items that return as new", s.feed("add", url).New, 0)
	},
}
