package feed

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"medya/internal/words"
)

// entry is an item as its format gave it. Each list holds candidates, best first.
type entry struct {
	position           int // 1-based
	id, title, summary string
	// content is the full text, whose first words serve as the title of a post that has nothing else.
	content string
	// original is the address to which a feed proxy's link leads.
	original           string
	source, sourceName string
	// channelID and authorPage may say whose a video is.
	channelID, authorPage string
	links, images         []string
	published             []string
	updated, expires      string
	base                  *url.URL
}

// reader collects the entries of any format and makes items of them.
type reader struct {
	options  Options
	warnings warnings
	doc      Document
	home     *url.URL
	built    string
	// dates waits for the end, because any item may show whether the day or the month comes first.
	dates []entryDates
}

type entryDates struct {
	position         int
	published        []string
	updated, expires string
}

// pieceReader is the part of a format that differs: it reads well-formed XML.
type pieceReader interface {
	head(r *reader, piece []byte) error
	entries(piece []byte) ([]entry, error)
}

func (r *reader) readXML(text []byte) error {
	m := mender{format: r.doc.Format, warn: &r.warnings}
	if err := m.mend(text, r.options.URL); err != nil {
		return err
	}
	if m.cutOff {
		if len(m.items) == 0 {
			return words.Errorf("the file is cut off before its first item ends")
		}
		r.doc.Partial = true
		r.warnings.add(0, words.New("the file is cut off after item %d", len(m.items)))
	}
	format := map[Format]pieceReader{RSS: rssReader{}, Atom: atomReader{}, Sitemap: sitemapReader{}, SitemapIndex: sitemapReader{}}[r.doc.Format]
	if err := format.head(r, m.head); err != nil {
		r.warnings.add(0, words.New("the feed's header could not be read"))
	}
	read := 0
	r.doc.Items, r.dates = slices.Grow(r.doc.Items, len(m.items)), slices.Grow(r.dates, len(m.items))
	for first, end := 0, 0; first < len(m.items); first = end {
		end = m.pieceEnd(first)
		read += r.readPiece(format, &m.mended, first, end)
	}
	if read == 0 && len(m.items) > 0 {
		return words.Errorf("none of the feed's items could be read")
	}
	return nil
}

// readPiece halves a piece that fails until the item at fault stands alone. It returns how many were read.
func (r *reader) readPiece(format pieceReader, m *mended, first, end int) int {
	entries, err := format.entries(m.document(first, end))
	switch {
	case err == nil && len(entries) == end-first:
		for i, e := range entries {
			e.position, e.base = first+i+1, m.items[first+i].base
			r.add(e)
		}
		return len(entries)
	case end-first == 1:
		r.doc.Partial = true
		r.warnings.add(end, words.New("too damaged to read, and skipped"))
		return 0
	}
	middle := (first + end) / 2
	return r.readPiece(format, m, first, middle) + r.readPiece(format, m, middle, end)
}

func (r *reader) add(e entry) {
	base := r.baseFor(e.base)
	item := Item{
		ID:    strings.TrimSpace(e.id),
		Title: cutAtWord(withoutNotices(plainText(e.title)), MaxTitle),
		Link:  firstAddress(base, e.links),
		Image: firstAddress(base, e.images),
	}
	if target := cmp.Or(firstAddress(nil, []string{e.original}), item.Link); r.doc.Format != SitemapIndex {
		item.leadTo(target)
	}
	item.Summary = ownWords(e.summary, item)
	item.credit(e.source, e.sourceName, r.ownSites())
	item.Outlet = r.channelOf(e, item.Link)
	untitled := item.Title == ""
	if untitled && r.doc.Format != Sitemap {
		item.Title = firstWords(cmp.Or(item.Summary, withoutNotices(summaryText(e.content))))
	}
	if item.Image == "" {
		item.Image = firstAddress(base, imagesIn(e.summary))
	}
	switch {
	case r.doc.Format == SitemapIndex && item.Link == "":
		r.warnings.add(e.position, words.New("no http or https address, so skipped"))
		return
	case r.doc.Format == SitemapIndex:
	case r.doc.Format == Sitemap && item.Title == "":
		r.doc.Pages++
		r.warnings.add(e.position, words.New("no news title, so skipped"))
		return
	case item.Title == "" && item.Summary == "" && item.ID != "" && periodEnd(e.expires) != "":
		// A takedown needs only the ID and the dates.
	case item.Title == "" && item.Summary == "" && item.Link == "":
		r.warnings.add(e.position, words.New("no title, description or link, so skipped"))
		return
	case item.Link == "":
		r.warnings.add(e.position, words.New("no http or https link"))
	case untitled:
		r.warnings.add(e.position, words.New("no title"))
	}
	r.doc.Items = append(r.doc.Items, item)
	// The copy frees the candidates that are absent, which are most.
	published := slices.Clone(slices.DeleteFunc(e.published, func(text string) bool { return text == "" }))
	r.dates = append(r.dates, entryDates{e.position, published, e.updated, e.expires})
}

// baseFor prefers the site's home page to a feed that is served from another host, as feed proxies do.
func (r *reader) baseFor(base *url.URL) *url.URL {
	if base != nil && base != r.options.URL {
		if !base.IsAbs() {
			return rebase(r.baseFor(nil), base.String())
		}
		return base
	}
	if r.home != nil && (r.options.URL == nil || r.home.Host != r.options.URL.Host) {
		return r.home
	}
	return r.options.URL
}

func (r *reader) describe(title, home, hub, self string) {
	r.doc.Title = cutAtWord(plainText(title), 200)
	home = firstAddress(nil, []string{home})
	if home != "" {
		r.home = rebase(nil, home)
	}
	r.doc.Hub = firstAddress(r.options.URL, []string{hub})
	r.doc.Self = firstAddress(r.options.URL, []string{self})
}

func (r *reader) finish() Document {
	calendar := calendar{zone: r.options.Zone, forceZone: r.options.ForceZone}
	for _, d := range r.dates {
		calendar.observe(d.published...)
		calendar.observe(d.updated, d.expires)
	}
	r.doc.Built = calendar.first(func(words.Text) {}, r.built)
	for i, d := range r.dates {
		item := &r.doc.Items[i]
		report := func(fault words.Text) { r.warnings.add(d.position, words.New(fault)) }
		item.Published = calendar.first(report, d.published...)
		item.Updated = calendar.first(report, d.updated)
		item.Expires = calendar.first(report, periodEnd(d.expires))
		item.OnlyExpiry = item.Title == "" && item.Summary == "" && !item.Expires.IsZero()
	}
	if r.doc.Format == SitemapIndex {
		for _, item := range r.doc.Items {
			r.doc.Sitemaps = append(r.doc.Sitemaps, ListedSitemap{URL: item.Link, Modified: item.Published})
		}
		r.doc.Items = nil
	}
	// What looked like a takedown is an empty entry if its expiry cannot be read.
	r.doc.Items = slices.DeleteFunc(r.doc.Items, func(item Item) bool {
		return item.Title == "" && item.Summary == "" && item.Link == "" && item.Expires.IsZero()
	})
	r.creditAdverts()
	r.doc.Warnings = r.warnings.lines()
	return r.doc
}
