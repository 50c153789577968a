package robots

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/simulator/shareddata"
	"medya/internal/words"
)

func check(t *testing.T, file []byte, agent, address string) Verdict {
	t.Helper()
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	return Parse(file, agent).Check(u)
}

func TestPublishedCases(t *testing.T) {
	for line := range bytes.Lines(shareddata.Read(t, "robots/cases.jsonl")) {
		var c struct {
			Name, Agent, URL string
			Robots           []byte `json:"robots_b64"`
			Allowed          bool
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		if got := check(t, c.Robots, c.Agent, c.URL); got.Allowed != c.Allowed {
			t.Errorf("%s: %s got %+v from %q", c.Name, c.URL, got, c.Robots)
		}
	}
}

func TestRules(t *testing.T) {
	for name, c := range map[string]struct {
		file, path string
		want       Verdict
	}{
		"our group beats the general one": {
			"User-agent: *\nDisallow: /\nUser-agent: medyafeedreader/2\nDisallow:", "/rss", Verdict{true, words.New("no rule matches")},
		},
		"a shorter name is another crawler": {"User-agent: Medya\nDisallow: /", "/rss", Verdict{true, words.New("no rule matches")}},
		"a bad line costs only itself": {
			"Disallow: /x\nUser-agent : *\nCrawl-delay: soon\nDisallow : /rss # no", "/rss", Verdict{false, byLine(4, "Disallow", "/rss")},
		},
		"Allow wins a tie":                   {"User-agent: *\nDisallow: /rss\nAllow: /rss", "/rss", Verdict{true, byLine(3, "Allow", "/rss")}},
		"a wildcard rule starts at the root": {"User-agent: *\nDisallow: /rss/*.xml", "/spor/rss/a.xml", Verdict{true, words.New("no rule matches")}},
		"a lone star blocks everything":      {"User-agent: *\nDisallow: *", "/rss", Verdict{false, byLine(2, "Disallow", "*")}},
		"escapes are spelt one way":          {"User-agent: *\nDisallow: /gündem", "/g%c3%bcndem/rss", Verdict{false, byLine(2, "Disallow", "/gündem")}},
	} {
		if got := check(t, []byte(c.file), "MedyaFeedReader", "http://gazete.example"+c.path); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestCrawlDelayAndSitemaps(t *testing.T) {
	for written, want := range map[string]time.Duration{
		"10": 10 * time.Second, "10s": 10 * time.Second, "1,5": 1500 * time.Millisecond, "-1": 0, "1e12": time.Hour,
	} {
		file := Parse([]byte("Sitemap: /haber.xml\nSitemap:\nUser-agent: *\nCrawl-delay: "+written), "MedyaFeedReader")
		if file.CrawlDelay != want || !slices.Equal(file.Sitemaps, []string{"/haber.xml"}) {
			t.Errorf("%s: got %+v, want a delay of %s and one sitemap", written, file, want)
		}
	}
}

// Allocations stand in for time, which a busy machine would blur: each regular expression makes hundreds.
func TestWildcardRulesThatDoNotMatchAreCheap(t *testing.T) {
	const rules = 15_000
	var text strings.Builder
	text.WriteString("User-agent: *\nDisallow: /*a*son$\n")
	for i := range rules {
		fmt.Fprintf(&text, "Disallow: /*a*a*a*a*%d$\n", i)
	}
	file := Parse([]byte(text.String()), "MedyaFeedReader")
	for end, allowed := range map[string]bool{"son": false, "son/": true} {
		var verdict Verdict
		allocations := testing.AllocsPerRun(1, func() { verdict = file.Check(&url.URL{Path: "/" + strings.Repeat("a", 4000) + end}) })
		if verdict.Allowed != allowed || allocations > rules/10 {
			t.Errorf("a path that ends in %s: got %+v with %.0f allocations", end, verdict, allocations)
		}
	}
}

func byLine(line int, directive, path string) words.Message {
	return words.New("line %d: %s: %s", line, directive, path)
}
