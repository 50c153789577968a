package fetch

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/crawl/botauth"
	"medya/internal/model"
)

func TestAChallengeIsNamedAndNotRepeated(t *testing.T) {
	page := func(code int, head string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(code)
			_, _ = io.WriteString(w, "<!DOCTYPE html><html><head>"+head)
		}
	}
	for want, tt := range map[string]struct {
		answer http.HandlerFunc
		fault  model.Fault
	}{
		"HTTP 403 Forbidden: the site asks for a browser check": {status(403, "Cf-Mitigated", "challenge"), model.Challenged},
		"(Cloudflare)":                   {page(503, "<title>Just a moment...</title>"), model.Challenged},
		"(AWS WAF)":                      {status(202, "X-Amzn-Waf-Action", "challenge"), model.Challenged},
		"HTTP 200 OK: the site asks for": {page(200, "<title>Tarayıcınız kontrol ediliyor</title>"), model.Challenged},
		"HTTP 403 Forbidden":             {page(403, "<title>Yasak</title>"), model.Refused},
		"HTTP 404":                       {page(404, ""), model.Missing},
	} {
		onWeb(t, pages{"a.localhost/rss": tt.answer}, func(t *testing.T, c *Client, w *web) {
			_, err := c.Get(t.Context(), request("a.localhost/rss"))
			if failure, _ := errors.AsType[*Failure](err); failure == nil || failure.Fault != tt.fault || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
			w.wantAsked(t, "a.localhost/robots.txt", "a.localhost/rss")
		})
	}
	served := pages{
		"a.localhost/robots.txt": page(200, "<title>One moment, please</title>"), "a.localhost/rss": text("<rss><title>Just a moment</title></rss>"),
		"a.localhost/": page(200, `<title>Güvenlik kontrolü artırıldı</title><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js">`),
	}
	onWeb(t, served, func(t *testing.T, c *Client, _ *web) {
		mustGet(t, c, request("a.localhost/rss"))
		mustGet(t, c, request("a.localhost/"))
	})
}

func TestEachHopToAPublisherIsSigned(t *testing.T) {
	var signatures []string
	note := func(next http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			signatures = append(signatures, r.Header.Get("Signature"))
			next(w, r)
		}
	}
	served := pages{
		"a.localhost/robots.txt": note(text("")), "a.localhost/rss": note(redirect(302, "http://b.localhost/rss")),
		"b.localhost/rss": note(text("")), "b.localhost/hub": note(text("")),
	}
	onWeb(t, served, func(t *testing.T, c *Client, _ *web) {
		key := botauth.NewKey(make([]byte, 32), time.Time{}, time.Now())
		c.config.Signer = botauth.NewSigner("https://ajans.example", func() []botauth.Key { return []botauth.Key{key} })
		mustGet(t, c, request("a.localhost/rss"))
		err := c.Post(t.Context(), request("b.localhost/hub").URL, url.Values{}, ShortWait)
		if err != nil || len(slices.Compact(signatures)) != 4 || slices.Index(signatures, "") != 3 {
			t.Errorf("got %q and %v, want three signatures and none for the hub", signatures, err)
		}
	})
}
