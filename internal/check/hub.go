package check

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

var (
	linkValue    = regexp.MustCompile(`<([^>]*)>((?:"[^"]*"|[^",])*)`)
	linkRelation = regexp.MustCompile(`(?i);\s*rel\s*=\s*(?:"([^"]*)"|([^\s;]+))`)
)

// checkHub prefers the header to the document, as WebSub subscribers must.
func (c *checker) checkHub(doc *document, header http.Header) {
	hub, where := headerLink(header, "hub"), "The Link header"
	if hub == "" {
		hub, where = doc.Hub, "A link in the feed"
	}
	if hub == "" {
		c.add(Info, "hub", `No WebSub hub is named, so news waits for the next poll. To push it, add links with rel="hub" and rel="self".`)
		return
	}
	c.add(Info, "hub", where+" names the WebSub hub "+shortened(hub)+", so news can be pushed within seconds.")
	if cmp.Or(headerLink(header, "self"), doc.Self) == "" {
		c.add(Warning, "hub", `A hub is named, but not the address that it knows the feed by. Add a link with rel="self".`)
	}
}

func headerLink(header http.Header, relation string) string {
	for _, link := range linkValue.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		if rel := linkRelation.FindStringSubmatch(link[2]); rel != nil && slices.Contains(strings.Fields(strings.ToLower(rel[1]+rel[2])), relation) {
			return strings.TrimSpace(link[1])
		}
	}
	return ""
}
