// Package robots reads robots.txt by RFC 9309. The library matches patterns; the choice of group, the
// precedence of rules and the spelling of paths are done here, because there it departs from the RFC.
package robots

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/temoto/robotstxt"

	"medya/internal/words"
)

const (
	// MaxSize is how much of a file is read. The RFC asks for at least 500 KiB.
	MaxSize = 512 << 10
	// MaxCrawlDelay bounds the Crawl-delay that is obeyed.
	MaxCrawlDelay = time.Hour
	// anchor goes before both rule and path, because the library lets a wildcard rule match anywhere.
	anchor = "/\x01"
)

var (
	productToken  = regexp.MustCompile(`^[A-Za-z_-]*`)
	stars         = regexp.MustCompile(`\*{2,}`)
	leadingNumber = regexp.MustCompile(`^\d*\.?\d+(e\d+)?`)
)

// File is what a robots.txt says to one crawler. The zero File allows everything.
type File struct {
	CrawlDelay time.Duration
	Sitemaps   []string
	rules      []rule // most specific first
}

type rule struct {
	allow   bool
	pattern string
	line    int
	written string
}

// Verdict is the answer for one address.
type Verdict struct {
	Allowed bool
	// Rule is the line that decided, or says that none did.
	Rule words.Message
}

// Parse reads the groups for the agent's name, or else those for "*". Lines it cannot read are passed over.
func Parse(content []byte, agent string) File {
	text := strings.TrimPrefix(string(content[:min(len(content), MaxSize)]), "\ufeff")
	var own, general File
	var sitemaps []string
	var named, forUs, forAll, inRules bool
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		key, value, found := strings.Cut(line, ":")
		if !found {
			continue
		}
		key, value = strings.ToLower(strings.Trim(key, " \t")), strings.Trim(value, " \t")
		switch key {
		case "user-agent":
			if inRules {
				forUs, forAll, inRules = false, false, false
			}
			forAll = forAll || value == "*" || strings.HasPrefix(value, "* ")
			forUs = forUs || strings.EqualFold(productToken.FindString(value), agent) || strings.EqualFold(value, agent)
			named = named || forUs
		case "sitemap":
			if value != "" {
				sitemaps = append(sitemaps, value)
			}
		case "allow", "disallow", "crawl-delay":
			inRules = inRules || key != "crawl-delay"
			if forUs {
				own.add(key, value, i+1)
			}
			if forAll {
				general.add(key, value, i+1)
			}
		}
	}
	if !named {
		own = general
	}
	own.Sitemaps = sitemaps
	slices.SortStableFunc(own.rules, func(a, b rule) int {
		return cmp.Or(cmp.Compare(len(b.pattern), len(a.pattern)), cmp.Compare(a.rank(), b.rank()))
	})
	return own
}

func (f *File) add(key, value string, line int) {
	if key == "crawl-delay" {
		seconds, _ := strconv.ParseFloat(leadingNumber.FindString(strings.ReplaceAll(value, ",", ".")), 64)
		f.CrawlDelay = max(f.CrawlDelay, time.Duration(min(seconds, MaxCrawlDelay.Seconds())*float64(time.Second)))
	} else if value != "" {
		f.rules = append(f.rules, rule{allow: key == "allow", pattern: normalise(value, ""), line: line, written: value})
	}
}

// rank lets Allow win between rules of one length.
func (r rule) rank() int {
	if r.allow {
		return 0
	}
	return 1
}

// Check says whether the address may be requested.
func (f File) Check(u *url.URL) Verdict {
	path := normalise(u.RequestURI(), "*$")
	if path == "/robots.txt" {
		return Verdict{Allowed: true, Rule: words.New("robots.txt itself is always allowed")}
	}
	for _, rule := range f.rules {
		if rule.matches(path) {
			return Verdict{Allowed: rule.allow, Rule: words.New("line %d: %s: %s", rule.line, []string{"Allow", "Disallow"}[rule.rank()], rule.written)}
		}
	}
	return Verdict{Allowed: true, Rule: words.New("no rule matches")}
}

func (r rule) matches(path string) bool {
	pattern, anchoredAtEnd := strings.CutSuffix(r.pattern, "$")
	pattern = strings.ReplaceAll(pattern, "$", "%24") // elsewhere it is an ordinary character
	if !hasPartsInOrder(path, pattern, anchoredAtEnd) {
		return false
	}
	pattern = stars.ReplaceAllString(pattern, "*")
	if anchoredAtEnd {
		pattern += "$"
	}
	data, err := robotstxt.FromString("User-agent: *\nDisallow: " + anchor + pattern + "\n")
	return err == nil && !data.TestAgent(anchor+path, "*")
}

// hasPartsInOrder looks for the text between a pattern's stars in one pass. It spares the rules that cannot
// match the library's regular expression, which for a file of thousands of them takes many seconds.
func hasPartsInOrder(path, pattern string, anchoredAtEnd bool) bool {
	first, later, hasStar := strings.Cut(pattern, "*")
	rest, begins := strings.CutPrefix(path, first)
	if !begins || !hasStar {
		return begins && (!anchoredAtEnd || rest == "")
	}
	if anchoredAtEnd && !strings.HasSuffix(rest, later[strings.LastIndex(later, "*")+1:]) {
		return false
	}
	for part := range strings.SplitSeq(later, "*") {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			return false
		}
	}
	return true
}

// normalise spells a path one way: unreserved characters plain, and other escapes in upper case.
func normalise(path, alsoEscaped string) string {
	var out strings.Builder
	for i := 0; i < len(path); i++ {
		c, escape := path[i], false
		if c == '%' && i+2 < len(path) {
			if code, err := strconv.ParseUint(path[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
				escape = !unreserved(c)
			}
		}
		if escape || c <= ' ' || c >= 0x7f || strings.IndexByte(alsoEscaped, c) >= 0 {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

func unreserved(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || strings.IndexByte("-._~", c) >= 0
}
