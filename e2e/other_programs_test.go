package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"medya/internal/embedded/engine"
	"medya/internal/web/webtest"
)

// TestOtherPrograms uses one installation through the programs that stand between it and its people.
func TestOtherPrograms(t *testing.T) {
	proxy := httptest.NewUnstartedServer(nil)
	t.Cleanup(proxy.Close)
	ports, err := engine.FreePorts(t.Context(), 1)
	must(t, err)
	pages := fmt.Sprint("127.0.8.9:", ports[0])
	s := up(t, "--web-listen="+pages, "--web-url=https://"+proxy.Listener.Addr().String(), "--trusted-proxy=127.0.0.0/8", "--public-listen=127.0.0.1:0")
	proxy.Config.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: pages}) // which changes Host, as many proxies do
		r.SetXForwarded()
	}}
	proxy.StartTLS()
	s.together(subtests{
		"a TLS proxy":   func(t *testing.T, s *stack) { testBehindAProxy(t, s, proxy) },
		"a feed reader": func(t *testing.T, s *stack) { testFeedReader(t, s, proxy) },
		"LibreOffice":   func(t *testing.T, s *stack) { testLibreOffice(t, s, proxy) },
	})
}

// analystVia is a browser that reaches the pages only through the proxy, and has taken up an invitation there.
func (s *stack) analystVia(proxy *httptest.Server, email string) *webtest.Visitor {
	s.t.Helper()
	v := s.visitor()
	v.Site, v.Client.Transport = &proxy.URL, proxy.Client().Transport
	v.Header.Set("Origin", proxy.URL)
	link := lines[struct{ Link string }](s, "user", "add", email, "--role=analyst", "--all-customers")[0].Link
	path, viaProxy := strings.CutPrefix(link, proxy.URL)
	if !viaProxy {
		s.t.Fatalf("the invitation leads past the proxy, to %s", link)
	}
	v.Post(path, "password", goodPassword).Is(http.StatusSeeOther)
	return v
}

func testBehindAProxy(t *testing.T, s *stack, proxy *httptest.Server) {
	const email = "vekil@ajans.example"
	v := s.analystVia(proxy, email)
	v.Post("/sign-out").Is(http.StatusSeeOther)
	equal(t, "a stranger is asked to sign in", v.Get("/feeds").AsksToSignIn(), true)

	var cookies []string
	for _, a := range []webtest.Answer{v.SignIn(email, goodPassword).Is(http.StatusSeeOther), v.Get("/feeds?lang=tr").Is(http.StatusOK).Has("Akışlar")} {
		for _, line := range a.Header.Values("Set-Cookie") {
			cookie, err := http.ParseSetCookie(line)
			must(t, err)
			equal(t, cookie.Name+" is Secure and HttpOnly", cookie.Secure && cookie.HttpOnly, true)
			cookies = append(cookies, cookie.Name)
		}
	}
	contains(t, fmt.Sprint(cookies), "medya_session", "medya_browser", "medya_language")

	next := v.Post("/watches", "name", "köprü", "q", "köprü").Is(http.StatusSeeOther).Header.Get("Location")
	equal(t, "the form's answer stays on the proxy", strings.HasPrefix(next, "/"), true)
	v.Get(next).Is(http.StatusOK).Has("köprü")
	v.Header.Set("Origin", "https://elsewhere.example")
	v.Post("/watches", "name", "tünel", "q", "tünel").Is(http.StatusForbidden)
	watches := s.run("watch", "list")
	equal(t, "the watches that were saved", [2]bool{strings.Contains(watches, "köprü"), strings.Contains(watches, "tünel")}, [2]bool{true, false})
}

func testFeedReader(t *testing.T, s *stack, proxy *httptest.Server) {
	p := newSite(t)
	feed, feedURL := p.serve("/rss", "Vapur iskelesi yenilendi")
	story := p.story(`Vapur & "İDO" seferleri <5 dakikada başlıyor`)
	feed.Publish(story)
	s.run("watch", "add", "vapur", "vapur", "--customer=Şehir Hatları")
	s.feed("add", feedURL)
	s.await(2, "mentions WHERE watch = 'vapur'")

	address := lines[struct{ URL string }](s, "watch", "feed", "vapur")[0].URL
	read := func() (atom *gofeed.Feed, changing, other *gofeed.Item) {
		atom, err := gofeed.NewParser().ParseURLWithContext(address, t.Context())
		must(t, err)
		equal(t, "entries", len(atom.Items), 2)
		if atom.Items[0].Link != story.Link {
			slices.Reverse(atom.Items)
		}
		return atom, atom.Items[0], atom.Items[1]
	}
	atom, entry, other := read()
	equal(t, "the feed", [3]string{atom.FeedType, atom.Title, atom.FeedLink}, [3]string{"atom", "vapur", address})
	equal(t, "the entry", [2]string{entry.Title, entry.Link}, [2]string{story.Title, story.Link})
	equal(t, "its date", entry.PublishedParsed.Unix(), story.Published.Unix())
	v := s.analystVia(proxy, "okur@ajans.example")
	choice := regexp.MustCompile(`<option value="(\w{16})"`).FindStringSubmatch(v.Get("/?customer=" + url.QueryEscape("Şehir Hatları")).Has(">vapur<").Body)
	v.Get("/?watch=" + choice[1]).Is(http.StatusOK).Has(address)

	story.Title, story.Updated = "Vapur seferleri yarın başlıyor", time.Now()
	feed.List(story, feed.Items()[1])
	equal(t, "updated items", s.feed("poll", feedURL).Updated, 1)
	atom, corrected, untouched := read()
	equal(t, "the corrected entry", [2]string{corrected.GUID, corrected.Title}, [2]string{entry.GUID, story.Title})
	equal(t, "its <updated> is later", corrected.UpdatedParsed.After(*entry.UpdatedParsed), true)
	equal(t, "the feed's <updated>", atom.Updated, corrected.Updated)
	equal(t, "the other entry's <updated>", untouched.Updated, other.Updated)
}
