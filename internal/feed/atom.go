package feed

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/mmcdole/gofeed/atom"
)

type atomReader struct{}

func (atomReader) head(r *reader, piece []byte) error {
	feed, err := new(atom.Parser).Parse(bytes.NewReader(piece))
	if err != nil {
		return err
	}
	related := func(rel string) string { return cmp.Or(hrefs(feed.Links, rel)...) }
	r.built = feed.Updated
	r.describe(feed.Title, related("alternate"), related("hub"), related("self"))
	return nil
}

func (atomReader) entries(piece []byte) ([]entry, error) {
	feed, err := new(atom.Parser).Parse(bytes.NewReader(piece))
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(feed.Entries))
	for i, item := range feed.Entries {
		entries[i] = atomEntry(item)
	}
	return entries, nil
}

func atomEntry(item *atom.Entry) entry {
	more := newExtensions(item.Extensions)
	e := entry{
		id:       item.ID,
		title:    cmp.Or(item.Title, more.text("title")),
		summary:  cmp.Or(item.Summary, more.mediaDescription()),
		original: more.text("origLink"),
		links:    hrefs(item.Links, "alternate"),
		updated:  cmp.Or(more.text("modified"), item.Updated),
		expires:  more.expiry(),
	}
	e.published = []string{item.Published, more.text("date"), more.text("issued"), e.updated}
	if item.Content != nil {
		e.content = item.Content.Value
	}
	if e.channelID = more.text("channelId"); len(item.Authors) > 0 {
		e.authorPage = item.Authors[0].URI
	}
	if item.Source != nil {
		e.source, e.sourceName = cmp.Or(hrefs(item.Source.Links, "alternate")...), item.Source.Title
	}
	if isWebAddress(item.ID) {
		e.links = append(e.links, item.ID)
	}
	for _, link := range item.Links {
		if strings.EqualFold(link.Rel, "enclosure") && isImage(link.Href, link.Type) {
			e.images = append(e.images, link.Href)
		}
	}
	e.images = append(e.images, more.images()...)
	return e
}

// hrefs lists the links of a relation, web pages first.
func hrefs(links []*atom.Link, rel string) []string {
	var pages, others []string
	for _, link := range links {
		switch {
		case !strings.EqualFold(cmp.Or(link.Rel, "alternate"), rel):
		case link.Type == "" || strings.Contains(link.Type, "html"):
			pages = append(pages, link.Href)
		default:
			others = append(others, link.Href)
		}
	}
	return append(pages, others...)
}
