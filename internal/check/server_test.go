package check

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/simulator"
)

// publisher serves the sound Yandex fixture at /rss, with its images on the same server.
type publisher struct {
	*simulator.Server
	body string
}

func newPublisher(t *testing.T, robotsFile string) publisher {
	t.Helper()
	server, err := simulator.Listen(t.Context(), "127.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	p := publisher{server, string(fixture(t, "yandex.xml", "https://korfez.example", server.URL("")))}
	p.Handle("/rss", p.feedWith("ETag", `"1"`))
	if robotsFile != "" {
		p.Handle("/robots.txt", simulator.File("text/plain", robotsFile))
	}
	return p
}

func (p publisher) feedWith(headers ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Add(pair[0], pair[1])
		}
		modified, _ := http.ParseTime(w.Header().Get("Last-Modified"))
		http.ServeContent(w, r, "", modified, strings.NewReader(p.body))
	})
}

func (p publisher) check(t *testing.T, profile Profile) []Finding {
	t.Helper()
	client := fetch.New(fetch.Config{AgentName: "MedyaFeedReader", AllowPrivate: true}, nil)
	findings, err := Address(t.Context(), client, webAddress(p.URL("/rss")), optionsFor(profile))
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

func TestRequestsOnlyRobotsAndTheFeedTwice(t *testing.T) {
	for profile, want := range map[Profile]string{"": "/robots.txt /rss /rss", Yandex: "/robots.txt /rss /rss /robots.txt"} {
		p := newPublisher(t, "")
		wantFaults(t, p.check(t, profile), "", "")
		var paths []string
		for _, request := range p.Requests() {
			paths = append(paths, request.Path)
			if agent := request.Header.Get("User-Agent"); !strings.HasPrefix(agent, "MedyaFeedReader/") {
				t.Errorf("asked for %s as %s", request.Path, agent)
			}
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("profile %q requested %s, want %s", profile, got, want)
		}
	}
}

func TestConditionalRequests(t *testing.T) {
	p := newPublisher(t, "")
	changing := func(text string) http.Handler {
		var answers atomic.Int32
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			n := fmt.Sprint(answers.Add(1))
			publisher{body: strings.Replace(p.body, text, text+n, 1)}.feedWith("ETag", `"`+n+`"`).ServeHTTP(w, r)
		})
	}
	for name, tt := range map[string]struct {
		handler    http.Handler
		said, want string
	}{
		"by ETag":             {p.feedWith("ETag", `"1"`), "answered 304", ""},
		"by Last-Modified":    {p.feedWith("Last-Modified", now.Format(http.TimeFormat)), "answered 304", ""},
		"no validators":       {p.feedWith(), "neither ETag nor", "warning conditional"},
		"a new ETag for each": {changing("günlük"), "same items in full", "warning conditional"},
		"news in between":     {changing("Limana"), "could not be judged", ""},
	} {
		t.Run(name, func(t *testing.T) {
			p.Handle("/rss", tt.handler)
			findings := p.check(t, "")
			wantFaults(t, findings, "", tt.want)
			wantSaid(t, findings, "conditional", tt.said)
		})
	}
}

func TestRobots(t *testing.T) {
	for name, tt := range map[string]struct {
		file, want, rule, said string
		feedRequests           int
	}{
		"allowed":            {"User-agent: *\nAllow: /rss\nCrawl-delay: 0.01", "", "robots", "line 2: Allow: /rss) and sets a Crawl-delay", 2},
		"disallowed for us":  {"User-agent: MedyaFeedReader\nDisallow: /", "error robots", "robots", "line 2", 0},
		"disallowed for all": {"User-agent: *\nDisallow: /rss", "error robots, error yandex-robots", "yandex-robots", "line 2", 0},
		"for YandexNews":     {"User-agent: YandexNews\nDisallow: /rss", "error yandex-robots", "yandex-robots", "line 2", 2},
		"for all of Yandex":  {"User-agent: Yandex\nDisallow: /rss", "error yandex-robots", "yandex-robots", "line 2", 2},
		"its own group wins": {"User-agent: Yandex\nDisallow: /\nUser-agent: YandexNews\nAllow: /", "", "robots", "no rule matches", 2},
		"images disallowed":  {"User-agent: *\nDisallow: /foto/", "error yandex-image-robots", "yandex-image-robots", "iskele.jpg", 2},
		"logo disallowed":    {"User-agent: *\nDisallow: /*.png", "error yandex-image-robots", "yandex-image-robots", "logo.png", 2},
		"videos disallowed":  {"User-agent: *\nDisallow: /video/", "", "robots", "allows", 2},
		"a delay of 600":     {"User-agent: YandexNews\nCrawl-delay: 600", "", "robots", "allows", 2},
		"a delay of 601":     {"User-agent: YandexNews\nCrawl-delay: 601", "error yandex-crawl-delay", "yandex-crawl-delay", "at most 600", 2},
		"a long one for all": {"User-agent: *\nCrawl-delay: 900", "error robots, warning yandex-crawl-delay", "yandex-crawl-delay", "15 min", 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPublisher(t, tt.file)
			findings := p.check(t, Yandex)
			wantFaults(t, findings, "", tt.want)
			wantSaid(t, findings, tt.rule, tt.said)
			if got := len(p.Requests("/rss")); got != tt.feedRequests {
				t.Errorf("the feed was requested %d times, want %d", got, tt.feedRequests)
			}
		})
	}
}

func TestImagesAnswerToTheirOwnHostsRobots(t *testing.T) {
	p, images := newPublisher(t, ""), newPublisher(t, "User-agent: *\nDisallow: /foto/")
	p.body = strings.Replace(p.body, p.URL("/foto"), images.URL("/foto"), 1)
	p.Handle("/rss", p.feedWith("ETag", `"1"`))
	wantFaults(t, p.check(t, Yandex), "", "error yandex-image-robots")
	if all, robots := len(images.Requests()), len(images.Requests("/robots.txt")); all != robots {
		t.Errorf("%d requests were not for robots.txt", all-robots)
	}
}

func TestHubInTheLinkHeader(t *testing.T) {
	p := newPublisher(t, "")
	wantSaid(t, p.check(t, ""), "hub", "No WebSub hub")
	p.Handle("/rss", p.feedWith("ETag", `"1"`, "Link", `<https://korfez.example/a,b>; title="x, y"; rel=self, <https://hub.example/>; rel="other HUB"`))
	findings := p.check(t, "")
	wantSaid(t, findings, "hub", "The Link header names the WebSub hub https://hub.example/,")
	wantFaults(t, findings, "", "")
}

func TestServerFaults(t *testing.T) {
	for name, tt := range map[string]struct {
		path       string
		handler    http.Handler
		rule, said string
	}{
		"a refusal":          {"/rss", simulator.Status(http.StatusForbidden), "fetch", "403"},
		"a challenge page":   {"/rss", simulator.File("text/html", "<html><body>Wait</body></html>"), "format", "web page"},
		"robots.txt is down": {"/robots.txt", simulator.Status(http.StatusServiceUnavailable), "fetch", "robots.txt is unreachable"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPublisher(t, "")
			p.Handle(tt.path, tt.handler)
			findings := p.check(t, Yandex)
			wantFaults(t, findings, "", "error "+tt.rule)
			wantSaid(t, findings, tt.rule, tt.said)
		})
	}
}

func TestAMovedFeedIsCheckedWhereItIs(t *testing.T) {
	p := newPublisher(t, "")
	p.Handle("/new", p.feedWith("ETag", `"1"`))
	p.Handle("/rss", simulator.Status(http.StatusMovedPermanently, "Location", "/new"))
	findings := p.check(t, "")
	wantSaid(t, findings, "redirect", p.URL("/new"))
	wantSaid(t, findings, "conditional", "304")
}

func TestAPrivateAddressIsRefused(t *testing.T) {
	p := newPublisher(t, "")
	_, err := Address(t.Context(), fetch.New(fetch.Config{}, nil), webAddress(p.URL("/rss")), optionsFor(""))
	if !errors.Is(err, fetch.ErrPrivate) || len(p.Requests()) > 0 {
		t.Errorf("got %v after %d requests, want a refusal before any", err, len(p.Requests()))
	}
}

func TestYandexDownloadTime(t *testing.T) {
	for took, want := range map[time.Duration]string{10 * time.Second: "", 11 * time.Second: "error yandex-download"} {
		p, c := newPublisher(t, ""), checker{Options: optionsFor(Yandex)}
		response := fetch.Response{URL: webAddress(p.URL("/rss")), Body: []byte(p.body), Took: took}
		if _, err := c.checkResponse(t.Context(), fetch.New(fetch.Config{AllowPrivate: true}, nil), response); err != nil {
			t.Fatal(err)
		}
		wantFaults(t, c.findings, "yandex", want)
	}
}
