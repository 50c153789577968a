package check

import (
	"cmp"
	"net/http"

	"medya/internal/crawl/websub"
)

// checkHub prefers the header to the document, as WebSub subscribers must.
func (c *checker) checkHub(doc *document, header http.Header) {
	hub, where := websub.HeaderLink(header, "hub"), "The Link header"
	if hub == "" {
		hub, where = doc.Hub, "A link in the feed"
	}
	if hub == "" {
		c.add(Info, "hub", `No WebSub hub is named, so news waits for the next poll. To push it, add links with rel="hub" and rel="self".`)
		return
	}
	c.add(Info, "hub", where+" names the WebSub hub "+shortened(hub)+", so news can be pushed within seconds.")
	if cmp.Or(websub.HeaderLink(header, "self"), doc.Self) == "" {
		c.add(Warning, "hub", `A hub is named, but not the address that it knows the feed by. Add a link with rel="self".`)
	}
}
