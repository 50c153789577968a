package discover

import (
	"bytes"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"medya/internal/crawl/fetch"
)

type link struct {
	url   *url.URL
	title string
}

// linkedFeeds lists the feeds that a page announces. Its other alternates are translations and APIs.
func linkedFeeds(page fetch.Response) []link {
	text, err := charset.NewReader(bytes.NewReader(page.Body), page.Header.Get("Content-Type"))
	if err != nil {
		return nil
	}
	var links []link
	base := page.URL
	for tokens := html.NewTokenizer(text); tokens.Next() != html.ErrorToken; {
		tag := tokens.Token()
		if tag.DataAtom != atom.Link && tag.DataAtom != atom.Base {
			continue
		}
		value := func(name string) string {
			if i := slices.IndexFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
				return strings.TrimSpace(tag.Attr[i].Val)
			}
			return ""
		}
		target, err := base.Parse(value("href"))
		if err != nil || value("href") == "" {
			continue
		}
		kind := strings.ToLower(value("type"))
		isFeed := strings.Contains(kind, "rss") || strings.Contains(kind, "atom") || strings.Contains(kind, "rdf") || strings.Contains(kind, "feed") ||
			slices.Contains([]string{"application/json", "application/xml", "text/xml"}, kind) && LooksLikeFeed(&url.URL{Path: target.Path})
		if tag.DataAtom == atom.Base {
			base = target
		} else if isFeed && slices.Contains(strings.Fields(strings.ToLower(value("rel"))), "alternate") {
			links = append(links, link{target, value("title")})
		}
	}
	return links
}
