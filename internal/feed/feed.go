// Package feed turns the bytes of a feed or news sitemap into items, and follows each item's life.
package feed

import (
	"cmp"
	"net/url"
	"time"
	_ "time/tzdata" // results must not depend on the host's zone files

	"medya/internal/model/address"
	"medya/internal/words"
)

// Limits on what is read. Each is well above what real feeds bring.
const (
	MaxItems   = 100_000
	MaxDepth   = 256
	MaxSummary = 500  // characters
	MaxTitle   = 1000 // characters
)

// Format is a kind of document.
type Format string

// The formats that are read.
const (
	RSS          Format = "RSS"
	Atom         Format = "Atom"
	JSONFeed     Format = "JSON Feed"
	Sitemap      Format = "news sitemap"
	SitemapIndex Format = "sitemap index"
)

// Errors for a body that is no feed. No error or warning of this package quotes an item's text.
var (
	ErrNotFeed = words.Errorf("the body is not a feed or a sitemap")
	ErrWebPage = words.Errorf("the body is a web page, not a feed")
)

// Item is what is kept of an entry. Times are zero when the feed gives none.
type Item struct {
	ID, Title, Summary, Link, Image string
	Published, Updated, Expires     time.Time
	// Wrapper is the link as the feed gave it, if that only led to Link.
	Wrapper string
	// Source is the host of the outlet that an aggregator credits, and SourceName what it calls that.
	Source, SourceName string
	// Outlet is set where the link does not say whose the item is: for a channel's video, and for an advert.
	Outlet string
	// OnlyExpiry marks an entry without text, which is there to say when an item that was listed before ends.
	OnlyExpiry bool
}

// Relayed reports whether an item came through an aggregator, a search engine or a feed proxy.
func (i Item) Relayed() bool { return i.Wrapper != "" || i.Source != "" }

// relayedFrom keeps apart two outlets' copies of one report, which an aggregator may list in the same words.
func (i Item) relayedFrom() string {
	if !i.Relayed() {
		return ""
	}
	return i.OutletIn("")
}

// SourceIn gives the host that is credited with an item which a site's feed lists.
func (i Item) SourceIn(site string) string {
	if i.Wrapper == "" || i.Outlet != "" {
		return cmp.Or(i.Source, site)
	}
	return cmp.Or(i.Source, address.SourceOf(i.Link), site)
}

// OutletIn names the publication of an item which a site's feed lists.
func (i Item) OutletIn(site string) string {
	ofLink := cmp.Or(i.Outlet, address.OutletOf(i.Link))
	if i.Source != "" && !address.Serves(i.Source, ofLink) {
		return address.SiteOf(i.Source)
	}
	return cmp.Or(ofLink, address.SiteOf(site))
}

// Document is a parsed feed.
type Document struct {
	Format Format
	Title  string
	// Hub and Self are the WebSub addresses that the document names.
	Hub, Self string
	// Built is when the feed says that this copy was made.
	Built time.Time
	Items []Item
	// Sitemaps are the entries of a sitemap index.
	Sitemaps []ListedSitemap
	// Pages counts a sitemap's entries that are not news.
	Pages int
	// Partial means that items are missing because of damage, so their absence says nothing.
	Partial  bool
	Warnings []words.Message
}

// ListedSitemap is an entry of a sitemap index.
type ListedSitemap struct {
	URL      string
	Modified time.Time
}

// Options say where a body came from and how to read it.
type Options struct {
	URL         *url.URL // may be nil
	ContentType string
	// Charset overrides the charset that the feed states.
	Charset string
	// Zone is that of dates without one. With ForceZone it also replaces the zones that the feed states.
	Zone      *time.Location
	ForceZone bool
}

// Recognise tells a feed from anything else by its content, without parsing it.
func Recognise(body []byte, options Options) (Format, error) {
	text, err := decode(body, options, new(warnings))
	if err != nil {
		return "", err
	}
	format, _, err := recognise(text, new(warnings))
	return format, err
}

// Parse reads an uncompressed document.
func Parse(body []byte, options Options) (Document, error) {
	r := reader{options: options}
	text, err := decode(body, options, &r.warnings)
	if err != nil {
		return Document{}, err
	}
	r.doc.Format, text, err = recognise(text, &r.warnings)
	if err != nil {
		return Document{}, err
	}
	if r.doc.Format == JSONFeed {
		err = r.readJSON(text)
	} else {
		err = r.readXML(text)
	}
	if err != nil {
		return Document{}, err
	}
	return r.finish(), nil
}

// Unreadable says why a document that parsed still cannot be polled for news, if so.
func (d Document) Unreadable() error {
	switch {
	case d.Format == SitemapIndex:
		return words.Errorf("the body is a sitemap index, which lists no news itself")
	case d.Pages > 0 && len(d.Items) == 0:
		return words.Errorf("the body is a sitemap without news entries")
	}
	return nil
}
