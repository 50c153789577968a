package discover

import (
	"bytes"
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"medya/internal/crawl/fetch"
)

var (
	writtenAddress = regexp.MustCompile(`https?://[^\s"'<>]*[^\s"'<>.,;)]`)
	feedIcon       = regexp.MustCompile(`(?i)(^|[^a-z])rss([^a-z]|$)`)
)

type link struct {
	url *url.URL
	// title is what a reader is told of the link: its text, or else its tooltip.
	title string
	// marked is set where the markup says "feed": by a type, or by an icon.
	marked bool
}

// page holds the links of a web page.
type page struct {
	url *url.URL
	// siteName is what the page says that its site is called.
	title, siteName string
	// announced are the feeds that the Link header and the link elements name.
	announced []link
	// anchors are the links that a reader can follow, and written the addresses that stand as text to be copied.
	anchors, written []link
}

func readPage(response fetch.Response) page {
	p := page{url: response.URL}
	for _, l := range fetch.Links(response.Header) {
		p.announce(response.URL, l)
	}
	text, err := charset.NewReader(bytes.NewReader(response.Body), response.Header.Get("Content-Type"))
	if err != nil {
		return p
	}
	reader := pageReader{page: p, base: response.URL}
	for tokens := html.NewTokenizer(text); tokens.Next() != html.ErrorToken; {
		reader.take(tokens.Token())
	}
	reader.endAnchor()
	return reader.page
}

// announce keeps a link if it names a feed. A page's other alternates are translations and APIs.
func (p *page) announce(base *url.URL, l fetch.Link) {
	target := resolve(base, l.Target)
	if target == nil {
		return
	}
	kind, _, _ := strings.Cut(strings.ToLower(l.Type), ";")
	isFeed := isFeedType(kind) || kind == "" && isFeedAddress(target) ||
		slices.Contains([]string{"application/json", "application/xml", "text/xml"}, kind) && LooksLikeFeed(&url.URL{Path: target.Path})
	if isFeed && (l.Is("alternate") || l.Is("feed")) {
		p.announced = append(p.announced, link{url: target, title: l.Title})
	}
}

func isFeedType(kind string) bool {
	return slices.ContainsFunc([]string{"rss", "atom", "rdf", "feed"}, func(word string) bool { return strings.Contains(kind, word) })
}

// resolve is nil for a reference that leads to no other web address.
func resolve(base *url.URL, reference string) *url.URL {
	if reference == "" || strings.HasPrefix(reference, "#") {
		return nil
	}
	target, err := base.Parse(strings.TrimPrefix(reference, "feed:"))
	if err != nil || target.Scheme != "http" && target.Scheme != "https" {
		return nil
	}
	return target
}

type pageReader struct {
	page
	base *url.URL
	// anchor is the one being read, and text what it has shown so far.
	anchor link
	text   strings.Builder
	// inCode is set within a script or a style sheet.
	inCode, inTitle bool
}

func (r *pageReader) take(token html.Token) {
	value := func(name string) string {
		if i := slices.IndexFunc(token.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
			return strings.TrimSpace(token.Attr[i].Val)
		}
		return ""
	}
	if token.Type == html.TextToken && !r.inCode {
		r.text.WriteString(token.Data + " ")
		r.noteWritten(token.Data)
	}
	if token.Type == html.TextToken && r.inTitle {
		r.title = cmp.Or(r.title, token.Data)
	}
	r.inTitle = token.Type == html.StartTagToken && token.DataAtom == atom.Title
	r.inCode = token.Type == html.StartTagToken && (token.DataAtom == atom.Script || token.DataAtom == atom.Style)
	switch token.DataAtom {
	case atom.Base:
		r.base = cmp.Or(resolve(r.base, value("href")), r.base)
	case atom.Link:
		r.announce(r.base, fetch.Link{Target: value("href"), Rel: value("rel"), Type: value("type"), Title: value("title")})
	case atom.Meta:
		if cmp.Or(value("property"), value("name")) == "og:site_name" {
			r.siteName = value("content")
		}
	case atom.Input:
		r.noteWritten(value("value"))
	case atom.A:
		r.endAnchor()
		r.anchor = link{url: resolve(r.base, value("href")), marked: isFeedType(value("type"))}
	}
	r.anchor.title = cmp.Or(r.anchor.title, value("title"), value("aria-label"), value("alt"))
	if r.anchor.url != nil && !r.anchor.marked {
		r.anchor.marked = feedIcon.MatchString(value("class") + " " + value("src") + " " + value("xlink:href"))
	}
}

func (r *pageReader) endAnchor() {
	if r.anchor.url != nil {
		r.anchor.title = cmp.Or(strings.TrimSpace(r.text.String()), r.anchor.title)
		r.anchors = append(r.anchors, r.anchor)
	}
	r.anchor = link{}
	r.text.Reset()
}

func (r *pageReader) noteWritten(text string) {
	for _, written := range writtenAddress.FindAllString(text, -1) {
		if target := resolve(r.base, written); target != nil {
			r.written = append(r.written, link{url: target})
		}
	}
}
