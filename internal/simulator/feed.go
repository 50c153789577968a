package simulator

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"html"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Item is a story in a simulated feed. Empty fields are left out.
type Item struct {
	ID, Title, Summary, FullText, Link, Image string
	Published, Updated, Expires               time.Time
}

// Feed is an RSS feed that answers conditional requests.
type Feed struct {
	Title string
	// Length is how many items it lists; 0 lists all.
	Length int
	// Hub and Self are its WebSub addresses.
	Hub, Self string

	mu    sync.Mutex
	items []Item
	body  []byte
	etag  string
}

// Publish puts items at the top of the feed.
func (f *Feed) Publish(items ...Item) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.items, f.body = slices.Concat(items, f.items), nil
	if f.Length > 0 {
		f.items = f.items[:min(len(f.items), f.Length)]
	}
}

// List replaces the feed's items.
func (f *Feed) List(items ...Item) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.items, f.body = items, nil
}

// Items returns what the feed lists.
func (f *Feed) Items() []Item {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.items)
}

// Render returns the feed as it is served, and its ETag.
func (f *Feed) Render() (body []byte, etag string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.body == nil {
		f.body = f.Document(f.items...)
		sum := fnv.New64a()
		sum.Write(f.body)
		f.etag = fmt.Sprintf(`W/"%x"`, sum.Sum64())
	}
	return f.body, f.etag
}

func (f *Feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, etag := f.Render()
	w.Header().Set("ETag", etag)
	if r.Header.Get("If-None-Match") == etag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	w.Header().Set("Content-Type", "application/rss+xml; charset=utf-8")
	_, _ = w.Write(body)
}

// Document writes the feed with the given items.
func (f *Feed) Document(items ...Item) []byte {
	var out bytes.Buffer
	write := func(format, text string) {
		if text != "" {
			fmt.Fprintf(&out, format, html.EscapeString(text))
		}
	}
	date := func(format string, t time.Time, layout string) {
		if !t.IsZero() {
			write(format, t.Format(layout))
		}
	}
	out.WriteString(`<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:atom="http://www.w3.org/2005/Atom">
<channel>`)
	write("<title>%s</title>", f.Title)
	write(`<atom:link rel="hub" href="%s"/>`, f.Hub)
	write(`<atom:link rel="self" href="%s"/>`, f.Self)
	for _, item := range items {
		out.WriteString("\n<item>")
		write(`<guid isPermaLink="false">%s</guid>`, item.ID)
		write("<title>%s</title>", html.EscapeString(item.Title))
		write("<link>%s</link>", item.Link)
		write("<description>%s</description>", item.Summary)
		write("<content:encoded>%s</content:encoded>", item.FullText)
		write(`<enclosure type="image/jpeg" url="%s"/>`, item.Image)
		date("<pubDate>%s</pubDate>", item.Published, time.RFC1123Z)
		date("<dcterms:modified>%s</dcterms:modified>", item.Updated, time.RFC3339Nano)
		date("<dcterms:valid>%s</dcterms:valid>", item.Expires, time.RFC3339Nano)
		out.WriteString("</item>")
	}
	out.WriteString("\n</channel></rss>\n")
	return out.Bytes()
}
