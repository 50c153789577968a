package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"medya/internal/simulator"
)

const maxBackoff = 8 * time.Second

func givesUp(failing http.Handler) func(*testing.T, *stack) {
	return func(t *testing.T, s *stack) {
		p := newSite(t)
		feed, url := p.serve("/rss", "Son haber")
		s.feed("add", url)
		s.feed("pause", url)
		healthy := len(p.Requests("/rss"))
		p.Handle("/rss", failing)
		s.feed("resume", url)
		s.awaitState(url, "stopped")
		s.passTime(10)
		failed := p.Requests("/rss")[healthy:]
		equal(t, "requests", len(failed), 10)
		for i := 1; i < len(failed); i++ {
			// A loaded machine may be late, so the upper bound is checked on the policy, in the workflow's tests.
			if got, want := failed[i].Start.Sub(failed[i-1].Start), min(time.Second<<i, maxBackoff); got < want-300*time.Millisecond {
				t.Errorf("wait %d: got %s, want %s", i, got, want)
			}
		}
		s.expect(10, "polls WHERE feed_url = ? AND outcome = 'failed'", url)
		s.refuses("feed resume", "feed", "poll", url)
		p.Handle("/rss", feed)
		s.feed("resume", url)
		p.awaitRequests("/rss", healthy+11)
		s.await(1, "feeds WHERE url = ? AND state = 'active' AND failures = 0", url)
	}
}

var failures = subtests{
	"503":                   givesUp(simulator.Status(http.StatusServiceUnavailable)),
	"a challenge page":      givesUp(simulator.File("text/html", "<!DOCTYPE html><html><body>Robot musunuz?</body></html>")),
	"a feed that is no use": givesUp(simulator.File("text/xml", "<rss><channel><item><title>Kesil")),
	"410 stops at once": func(t *testing.T, s *stack) {
		p := newSite(t)
		_, url := p.serve("/rss")
		s.feed("add", url)
		p.Handle("/rss", simulator.Status(http.StatusGone))
		s.await(1, "feeds WHERE url = ? AND state = 'stopped' AND failures = 1", url)
	},
	"operators act at once during a long Retry-After": func(t *testing.T, s *stack) {
		p := newSite(t)
		feed, url := p.serve("/rss")
		s.feed("add", url)
		p.Handle("/rss", simulator.Status(http.StatusServiceUnavailable, "Retry-After", "7200"))
		s.awaitState(url, "backoff")
		if wait := time.Until(s.feed("show", url).NextPoll); wait < 115*time.Minute || wait > 2*time.Hour {
			t.Errorf("the next poll is in %s, want 2h", wait)
		}
		s.refuses("HTTP 503", "feed", "poll", url)
		paused := s.feed("pause", url)
		equal(t, "after a poll by hand and a pause", fmt.Sprint(paused.State, paused.Failures), "paused2")
		s.feed("resume", url)
		s.await(1, "feeds WHERE url = ? AND state = 'backoff' AND failures = 3", url)
		p.Handle("/rss", feed)
		equal(t, "failures after a success", s.feed("poll", url).Failures, 0)
	},
	"a 429 holds back the host's other feeds": func(t *testing.T, s *stack) {
		p := newSite(t)
		_, refused := p.serve("/a.xml")
		_, other := p.serve("/b.xml")
		s.run("feed", "add", refused, other)
		p.Handle("/a.xml", simulator.Status(http.StatusTooManyRequests, "Retry-After", "3600"))
		s.await(1, "feeds WHERE url = ? AND state = 'active' AND failures = 0 AND reason LIKE '%429%'", other)
		s.passTime(3)
		requests := p.Requests()
		equal(t, "requests after the 429", slices.IndexFunc(requests, func(r simulator.Request) bool { return r.Status == 429 }), len(requests)-1)
	},
}
