package feed

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/mmcdole/gofeed/rss"
)

type rssReader struct{}

func (rssReader) head(r *reader, piece []byte) error {
	channel, err := new(rss.Parser).Parse(bytes.NewReader(piece))
	if err != nil {
		return err
	}
	more := newExtensions(channel.Extensions)
	r.built = channel.LastBuildDate
	r.describe(channel.Title, cmp.Or(channel.Links...), more.link("hub"), more.link("self"))
	return nil
}

func (rssReader) entries(piece []byte) ([]entry, error) {
	channel, err := new(rss.Parser).Parse(bytes.NewReader(piece))
	if err != nil {
		return nil, err
	}
	entries := make([]entry, len(channel.Items))
	for i, item := range channel.Items {
		entries[i] = rssEntry(item)
	}
	return entries, nil
}

func rssEntry(item *rss.Item) entry {
	more := newExtensions(item.Extensions)
	e := entry{
		title:    cmp.Or(item.Title, more.text("title")),
		summary:  cmp.Or(item.Description, firstValue(item.Extensions["dc"]["description"]), firstValue(item.Extensions["atom"]["summary"]), more.mediaDescription()),
		content:  item.Content,
		original: more.text("origLink"),
		links:    slices.Concat(item.Links, []string{more.link("alternate"), more.link("")}),
		updated:  cmp.Or(more.text("modified"), more.text("updated"), custom(item, "updated")),
		expires:  more.expiry(),
	}
	e.published = []string{
		item.PubDate, more.text("date"), more.text("published"), more.text("issued"), more.text("created"),
		custom(item, "published"), custom(item, "date"), e.updated,
	}
	if item.Source != nil {
		e.source, e.sourceName = item.Source.URL, item.Source.Title
	}
	if item.GUID != nil {
		// Publishers mark numbers as permalinks and addresses as not, so only the form counts.
		e.id = item.GUID.Value
		if isWebAddress(e.id) {
			e.links = append(e.links, e.id)
		}
	}
	for _, enclosure := range item.Enclosures {
		if isImage(enclosure.URL, enclosure.Type) {
			e.images = append(e.images, enclosure.URL)
		}
	}
	e.images = append(e.images, more.images()...)
	e.images = append(e.images, imageElement(custom(item, "image"))...)
	return e
}

// custom gives the text of an element that RSS does not define, and that the feed put in no namespace.
func custom(item *rss.Item, name string) string {
	var text string
	for key, value := range item.Custom {
		if strings.EqualFold(key, name) {
			text = max(text, value) // the same one whatever the map's order
		}
	}
	return text
}
