package web

import (
	"encoding/base64"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"medya/internal/account"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/source"
)

func TestCheckListen(t *testing.T) {
	for address, isLoopback := range map[string]bool{
		"127.0.0.1:80": true, "[::1]:80": true, "localhost:0": true,
		":80": false, "0.0.0.0:80": false, "[::]:80": false, "192.0.2.1:80": false, "localhost.example:80": false,
	} {
		if err := CheckListen(address, ""); (err == nil) != isLoopback {
			t.Errorf("%s without a password: %v", address, err)
		}
		if err := CheckListen(address, "secret"); err != nil {
			t.Errorf("%s with a password: %v", address, err)
		}
	}
	if CheckListen("8080", "secret") == nil {
		t.Error("a bare port was accepted")
	}
}

func TestListeners(t *testing.T) {
	f := newFixture(t)
	private := []string{"/", "/feeds", "/try", "/export?format=csv", "/metrics"}

	t.Run("without a password or a user only this machine's metrics are served", func(t *testing.T) {
		f := f.in(t)
		f.Password = ""
		for _, path := range private[:4] {
			f.follow(f.get(path)).has("open the link that Medya printed")
		}
		f.get("/metrics", "Host", "[::1]:8080").is(http.StatusOK)
		f.get("/metrics", "Host", "rebound.example:8080").is(http.StatusMisdirectedRequest)
		f.get("/metrics", "X-Forwarded-For", "203.0.113.7").is(http.StatusMisdirectedRequest)
		f.get("/forgot").has("No mail server is set").lacks("Send me a link")
		f.post("/forgot", url.Values{"email": {"a@example.com"}}).lacks("on its way")
	})
	t.Run("the demo is open to this machine", func(t *testing.T) {
		f := f.in(t)
		f.Password, f.DemoAccounts = "", []account.DemoAccount{{}}
		f.get("/users").is(http.StatusOK)
		f.get("/users", "Host", "rebound.example:8080").is(http.StatusSeeOther)
	})
	t.Run("a password guards all but the probes", func(t *testing.T) {
		f := f.in(t)
		f.Password = "şifre"
		basic := func(password string) string {
			return "Basic " + base64.StdEncoding.EncodeToString([]byte("any:"+password))
		}
		for _, path := range private {
			f.get(path).is(http.StatusUnauthorized)
			f.get(path, "Authorization", basic("sifre")).is(http.StatusUnauthorized)
			f.get(path, "Authorization", basic("şifre"), "Host", "medya.example").is(http.StatusOK)
		}
		f.get("/healthz").is(http.StatusOK)
		f.get("/readyz").is(http.StatusOK)
		f.temporal.down = true
		f.get("/readyz").is(http.StatusServiceUnavailable).has("Temporal")
	})
	t.Run("other sites cannot send forms", func(t *testing.T) {
		f := f.in(t)
		for _, path := range []string{"/watches", "/triage", "/share"} {
			f.post(path, url.Values{}, "Origin", "http://localhost:9999").is(http.StatusForbidden)
			f.post(path, url.Values{}, "Sec-Fetch-Site", "cross-site").is(http.StatusForbidden)
		}
		f.post("/share", url.Values{}, "Origin", "http://localhost:8080").is(http.StatusNotFound)
	})
	t.Run("no page may run a script but the site's own, and a public one none", func(t *testing.T) {
		f := f.in(t)
		for a, want := range map[answer]string{f.get("/"): "script-src 'self';", f.get("/nowhere"): "script-src 'self';", f.getPublic("/"): ""} {
			policy := a.Header().Get("Content-Security-Policy")
			if !strings.HasPrefix(policy, "default-src 'none';") || regexp.MustCompile(`script-src[^;]*;`).FindString(policy) != want {
				t.Errorf("the policy is %q", policy)
			}
		}
	})
	t.Run("the public listener has nothing private", func(t *testing.T) {
		for _, path := range private[1:] {
			f.in(t).getPublic(path).is(http.StatusNotFound)
		}
	})
	t.Run("the owners' page follows the settings", func(t *testing.T) {
		f := f.in(t)
		f.Fetch.AgentName, f.Limits.Min, f.Retention.Unmatched, f.CrawlerAddresses = "DenemeBot", 7*time.Minute, 2*day, []string{"192.0.2.7"}
		f.getPublic("/").has("DenemeBot/1.0", "deleted within 2 days", "kept for 365 days", "between 7 min and 1 h",
			"User-agent: DenemeBot\nDisallow: /", "192.0.2.7", `href="mailto:bot@medya.example"`).lacks("followers")
		f.Fetch.Gap, f.Limits.Max, f.Fetch.Fallback = 500*time.Millisecond, time.Hour+30*time.Second, netip.MustParseAddr("192.0.2.9")
		f.getPublic("/").has("ordinary ones included", "update date newer", "and 1 h 30 s", "We leave 500 ms", "Our addresses", "192.0.2.7\n192.0.2.9")
		f.PublicURL, f.Fetch.ContactURL = "https://medya.example", "https://medya.example/"
		f.getPublic("/").lacks("Whom to write to")
		f.ContactEmail = "yayinci@medya.example"
		f.getPublic("/").has("Whom to write to", `href="mailto:yayinci@medya.example"`)
		feed := f.newFeed("blog.example", "")
		feed.Schedule = "audience"
		must(t, source.AddFeeds(t.Context(), f.DB, feed))
		f.getPublic("/").has("followers").lacks("between 7 min")
	})
	t.Run("metrics show the oldest unmatched item", func(t *testing.T) {
		f := f.in(t)
		const gauge = "\nmedya_oldest_unmatched_item_age_seconds "
		f.addMentions(f.addWatch("a", "a", "a"), article{source: "a.example", title: "matched", age: 9000 * time.Second})
		f.get("/metrics").has(gauge + "0\n")
		f.addMentions(customer.Watch{}, article{source: "a.example", title: "unmatched", age: 7000 * time.Second})
		f.get("/metrics").has(gauge + "70")
	})
	t.Run("without ClickHouse", func(t *testing.T) {
		f := f.in(t)
		dbtest.StopServer()
		f.get("/readyz").is(http.StatusServiceUnavailable).has("ClickHouse")
		f.get("/healthz").is(http.StatusOK)
		f.get("/metrics").is(http.StatusOK).has("age_seconds NaN", "medya_polls_total")
		f.get("/export?format=csv&period=7d").is(http.StatusInternalServerError).lacks("127.0.0.1")
		f.getPublic("/").is(http.StatusOK).has("Disallow: /")
	})
}
