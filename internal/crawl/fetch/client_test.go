package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// web stands in for the network, so that the real waits can run on synctest's clock. Its keys are
// addresses without a scheme, and names under localhost all resolve to one server.
type web struct {
	pages    map[string]http.HandlerFunc
	asked    []string
	askedAt  []time.Time
	received http.Header
}

func (w *web) RoundTrip(r *http.Request) (*http.Response, error) {
	place := r.URL.Host + r.URL.RequestURI()
	w.asked, w.askedAt, w.received = append(w.asked, place), append(w.askedAt, time.Now()), r.Header
	answer, page := httptest.NewRecorder(), w.pages[place]
	if page == nil {
		page = http.NotFound
	}
	page(answer, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return answer.Result(), nil
}

func (w *web) wantAsked(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(w.asked, want) {
		t.Errorf("requested %q, want %q", w.asked, want)
	}
}

type pages = map[string]http.HandlerFunc

func onWeb(t *testing.T, served pages, test func(*testing.T, *Client, *web)) {
	synctest.Test(t, func(t *testing.T) {
		w := &web{pages: served}
		c := New(Config{AgentName: "MedyaFeedReader", Version: "1.0", Gap: gap, Hold: 10 * time.Minute}, nil)
		c.direct.Transport = w
		test(t, c, w)
	})
}

func text(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func status(code int, header, value string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.Header().Set(header, value); w.WriteHeader(code) }
}

func redirect(code int, to string) http.HandlerFunc { return status(code, "Location", to) }

func hang(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func request(place string) Request {
	host, path, _ := strings.Cut(place, "/")
	return Request{URL: &url.URL{Scheme: "http", Host: host, Path: "/" + path}, MaxWait: ShortWait}
}

func mustGet(t *testing.T, c *Client, r Request) Response {
	t.Helper()
	response, err := c.Get(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	return response
}

// refused returns the error of a request that must end in one of that type.
func refused[E error](t *testing.T, c *Client, place, mentioning string) E {
	t.Helper()
	_, err := c.Get(t.Context(), request(place))
	typed, ok := errors.AsType[E](err)
	if !ok || !strings.Contains(err.Error(), mentioning) {
		t.Fatalf("%s: got %v (%T), want a %T that mentions %q", place, err, err, typed, mentioning)
	}
	return typed
}

func TestOnlyAnUnbrokenRunOfPermanentRedirectsIsAMove(t *testing.T) {
	for _, tt := range []struct {
		first, second int
		movedTo       string
	}{{301, 308, "http://a.localhost/3"}, {301, 302, "http://a.localhost/2"}, {302, 301, "<nil>"}, {307, 303, "<nil>"}} {
		onWeb(t, pages{
			"a.localhost/1": redirect(tt.first, "/2"), "a.localhost/2": redirect(tt.second, "http://A.localhost/3#top"), "a.localhost/3": text("feed"),
		}, func(t *testing.T, c *Client, _ *web) {
			if got := mustGet(t, c, request("a.localhost/1")); string(got.Body) != "feed" || fmt.Sprint(got.MovedTo) != tt.movedTo {
				t.Errorf("%d then %d: got %q, moved to %v; want a move to %s", tt.first, tt.second, got.Body, got.MovedTo, tt.movedTo)
			}
		})
	}
}

func TestFiveRedirectsAreFollowedAndNoMore(t *testing.T) {
	chain := pages{"a.localhost/0": text("feed")}
	for left := 1; left <= 6; left++ {
		chain[fmt.Sprint("a.localhost/", left)] = redirect(302, fmt.Sprint("/", left-1))
	}
	onWeb(t, chain, func(t *testing.T, c *Client, w *web) {
		_ = refused[*Failure](t, c, "a.localhost/6", "more than 5 redirects")
		if slices.Contains(w.asked, "a.localhost/0") {
			t.Error("the sixth redirect was followed")
		}
		mustGet(t, c, request("a.localhost/5"))
	})
}

func TestARedirectToNoUsableAddressIsAFailure(t *testing.T) {
	for _, target := range []string{"", "ftp://a.localhost/rss", "http://user:password@a.localhost/rss"} {
		onWeb(t, pages{"a.localhost/rss": redirect(302, target)}, func(t *testing.T, c *Client, w *web) {
			_ = refused[*Failure](t, c, "a.localhost/rss", "no usable address")
			w.wantAsked(t, "a.localhost/robots.txt", "a.localhost/rss")
		})
	}
}

func TestRobotsAppliesToEveryHop(t *testing.T) {
	onWeb(t, pages{
		"a.localhost/rss":        redirect(302, "http://b.localhost/rss"),
		"b.localhost/robots.txt": text("User-agent: *\nAllow: /\n\nUser-agent: MedyaFeedReader\nDisallow: /rss"),
	}, func(t *testing.T, c *Client, w *web) {
		_ = refused[*DisallowedError](t, c, "a.localhost/rss", "/rss")
		w.wantAsked(t, "a.localhost/robots.txt", "a.localhost/rss", "b.localhost/robots.txt")
	})
}

func TestABlockAppliesToEveryHop(t *testing.T) {
	onWeb(t, pages{"a.localhost/rss": redirect(302, "http://b.localhost/rss")}, func(t *testing.T, c *Client, w *web) {
		c.permit = func(_ context.Context, host string) error {
			if host == "b.localhost" {
				return &BlockedError{Domain: host}
			}
			return nil
		}
		_ = refused[*BlockedError](t, c, "a.localhost/rss", "b.localhost")
		w.wantAsked(t, "a.localhost/robots.txt", "a.localhost/rss")
	})
}

func TestRobotsIsTrustedForADay(t *testing.T) {
	const robots, rss = "a.localhost/robots.txt", "a.localhost/rss"
	onWeb(t, pages{rss: text("feed")}, func(t *testing.T, c *Client, w *web) {
		for _, pause := range []time.Duration{0, 23 * time.Hour, time.Hour} {
			time.Sleep(pause)
			mustGet(t, c, request(rss))
		}
		w.wantAsked(t, robots, rss, rss, robots, rss)
	})
}

func TestUnreachableRobotsIsAFailureWithoutARequestForTheFeed(t *testing.T) {
	for _, robots := range []http.HandlerFunc{status(503, "Retry-After", "1"), status(429, "Retry-After", "1"), hang} {
		onWeb(t, pages{"a.localhost/robots.txt": robots}, func(t *testing.T, c *Client, w *web) {
			_ = refused[*Failure](t, c, "a.localhost/rss", "robots.txt is unreachable")
			w.wantAsked(t, "a.localhost/robots.txt")
		})
	}
}

func TestCrawlDelaySpacesEveryHopAndLetsTheChainFinish(t *testing.T) {
	onWeb(t, pages{
		"a.localhost/robots.txt": text("User-agent: *\nCrawl-delay: 600"), "a.localhost/rss": redirect(302, "/feed"), "a.localhost/feed": text("feed"),
	}, func(t *testing.T, c *Client, w *web) {
		time.Sleep(time.Until(refused[*DeferredError](t, c, "a.localhost/rss", "Crawl-delay").Until))
		returning := request("a.localhost/rss")
		returning.MaxWait = ReservedWait
		mustGet(t, c, returning)
		w.wantAsked(t, "a.localhost/robots.txt", "a.localhost/rss", "a.localhost/feed")
		for i, at := range w.askedAt[1:] {
			if apart := at.Sub(w.askedAt[i]); apart != 10*time.Minute {
				t.Errorf("%s came %v after the request before it", w.asked[i+1], apart)
			}
		}
	})
}

func TestHostsOnOneServerShareItsGap(t *testing.T) {
	onWeb(t, pages{"a.localhost/rss": text("feed"), "b.localhost/rss": text("feed")}, func(t *testing.T, c *Client, w *web) {
		mustGet(t, c, request("a.localhost/rss"))
		mustGet(t, c, request("b.localhost/rss"))
		if got := w.askedAt[3].Sub(w.askedAt[0]); got != 3*gap {
			t.Errorf("four requests spanned %v, want %v", got, 3*gap)
		}
	})
}

func TestA429HoldsBackTheHostsOtherFeeds(t *testing.T) {
	for _, limited := range []string{"a.localhost/rss", "a.localhost/robots.txt"} {
		served := pages{limited: status(429, "Retry-After", "3600"), "a.localhost/spor": text("feed"), "b.localhost/rss": text("feed")}
		onWeb(t, served, func(t *testing.T, c *Client, w *web) {
			if got := refused[*Failure](t, c, "a.localhost/rss", "HTTP 429").RetryAfter; got != time.Hour {
				t.Errorf("%s: got Retry-After %v", limited, got)
			}
			w.asked = nil
			held := refused[*DeferredError](t, c, "a.localhost/spor", "429")
			if got := time.Until(held.Until); got != time.Hour {
				t.Errorf("%s: held for %v", limited, got)
			}
			w.wantAsked(t)
			mustGet(t, c, request("b.localhost/rss"))
			delete(served, limited)
			time.Sleep(time.Until(held.Until))
			mustGet(t, c, request("a.localhost/spor"))
		})
	}
}

func TestOnlySilenceIsRetriedFromTheFallbackAddress(t *testing.T) {
	onWeb(t, pages{"a.localhost/silent": hang, "a.localhost/refusing": status(403, "Server", "wall")}, func(t *testing.T, c *Client, _ *web) {
		if got := refused[*Failure](t, c, "a.localhost/silent", "no complete answer").Took; got != 30*time.Second {
			t.Errorf("gave up after %v", got)
		}
		other := &web{pages: pages{"a.localhost/silent": text("feed")}}
		c.fallback = &http.Client{Transport: other}
		mustGet(t, c, request("a.localhost/silent"))
		_ = refused[*Failure](t, c, "a.localhost/refusing", "HTTP 403")
		other.wantAsked(t, "a.localhost/silent")
	})
}

func TestRequestsSayWhoAsksAndNothingElse(t *testing.T) {
	onWeb(t, pages{
		"a.localhost/robots.txt": status(200, "Set-Cookie", "visitor=1"), "a.localhost/rss": redirect(302, "/feed"), "a.localhost/feed": status(304, "ETag", `"2"`),
	}, func(t *testing.T, c *Client, w *web) {
		asking := request("a.localhost/rss")
		asking.ETag, asking.LastModified, asking.Subscribers = `W/"1"`, "yesterday", 3
		mustGet(t, c, asking)
		want := http.Header{
			"User-Agent": {"MedyaFeedReader/1.0 (3 subscribers)"}, "Accept": {accept}, "Accept-Encoding": {"gzip"},
			"If-None-Match": {`W/"1"`}, "If-Modified-Since": {"yesterday"},
		}
		if fmt.Sprint(w.received) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", w.received, want)
		}
	})
}

func TestUserAgentLeavesOutWhatIsAbsent(t *testing.T) {
	for want, tt := range map[string]struct {
		contact     string
		subscribers int
	}{
		"Reader/1.0":                                         {},
		"Reader/1.0 (2 subscribers)":                         {subscribers: 2},
		"Reader/1.0 (+https://medya.example)":                {contact: "https://medya.example"},
		"Reader/1.0 (+https://medya.example; 2 subscribers)": {"https://medya.example", 2},
	} {
		if got := (Config{AgentName: "Reader", Version: "1.0", ContactURL: tt.contact}).UserAgent(tt.subscribers); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	for header, want := range map[string]time.Duration{
		"120": 2 * time.Minute, " 120 ": 2 * time.Minute, "604800": 24 * time.Hour, "99999999999999999999999": 24 * time.Hour,
		"Sun, 15 Mar 2026 14:00:00 GMT": 2 * time.Hour, "Sunday, 15-Mar-26 14:00:00 GMT": 2 * time.Hour, "Sun Mar 15 14:00:00 2026": 2 * time.Hour,
		"Sun, 15 Mar 2026 11:00:00 GMT": 0, "Mon, 15 Mar 2027 12:00:00 GMT": 24 * time.Hour,
		"": 0, "-5": 0, "soon": 0,
	} {
		if got := RetryAfter(header, now); got != want {
			t.Errorf("%q: got %v, want %v", header, got, want)
		}
	}
}
