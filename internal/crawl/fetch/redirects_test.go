package fetch

import (
	"fmt"
	"net/http"
	"testing"
)

func settingCookie(code int, to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "gecis=1; Path=/; Max-Age=86400")
		redirect(code, to)(w, r)
	}
}

// gate serves a feed to those who have the cookie.
func gate(otherwise http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Cookie") == "gecis=1" {
			emptyFeed(w, r)
		} else {
			otherwise(w, r)
		}
	}
}

var emptyFeed = text("<rss><channel/></rss>")

func TestACookieLivesForOneChainOfRedirects(t *testing.T) {
	const rss = "a.localhost/rss"
	onWeb(t, pages{rss: gate(settingCookie(302, "/rss"))}, func(t *testing.T, c *Client, w *web) {
		mustGet(t, c, request(rss))
		mustGet(t, c, request(rss))
		w.wantAsked(t, "a.localhost/robots.txt", rss, rss, rss, rss)
	})
}

func TestACookieDoesNotGoToAnotherSite(t *testing.T) {
	onWeb(t, pages{"a.localhost/rss": settingCookie(302, "http://b.localhost/rss"), "b.localhost/rss": emptyFeed}, func(t *testing.T, c *Client, w *web) {
		mustGet(t, c, request("a.localhost/rss"))
		if got := w.received.Get("Cookie"); got != "" {
			t.Errorf("the other site got %q", got)
		}
	})
}

func TestAMoveIsRememberedOnlyIfItWorksWithoutTheCookie(t *testing.T) {
	for name, tt := range map[string]struct {
		old, target http.HandlerFunc
		movedTo     string
	}{
		"the cookie is not needed": {settingCookie(301, "/feed"), emptyFeed, "http://a.localhost/feed"},
		"a refusal":                {settingCookie(301, "/feed"), gate(status(403, "Server", "wall")), "<nil>"},
		"a challenge page":         {settingCookie(301, "/feed"), gate(text("<html></html>")), "<nil>"},
		"sent back for it":         {settingCookie(301, "/feed"), gate(redirect(302, "/rss")), "<nil>"},
		"a detour":                 {gate(redirect(301, "/feed")), settingCookie(302, "/rss"), "<nil>"},
	} {
		onWeb(t, pages{"a.localhost/rss": tt.old, "a.localhost/feed": tt.target}, func(t *testing.T, c *Client, _ *web) {
			if got := mustGet(t, c, request("a.localhost/rss")); !got.isFeed() || fmt.Sprint(got.MovedTo) != tt.movedTo {
				t.Errorf("%s: got %q, moved to %v", name, got.Body, got.MovedTo)
			}
		})
	}
}
