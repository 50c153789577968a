// Package feedlist reads and writes lists of feeds and home pages: OPML, a table, or one address a line.
package feedlist

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/sheet"
	"medya/internal/words"
)

// MaxEntries is the most addresses that one file may hold.
const MaxEntries = 500_000

// The formats of a list.
const (
	OPML  = "opml"
	CSV   = "csv"
	Plain = "list"
)

// Listed is an address as a list writes it.
type Listed struct {
	URL  string   `json:"url"`
	Name string   `json:"name"`
	Tags []string `json:"tags"`
	// IsFeed is set where the list says that the address is a feed. Any other may be a home page.
	IsFeed bool `json:"is_feed"`
}

// Entry is an address that was read.
type Entry struct {
	Listed
	URL  *url.URL
	Line int
	Extras
}

// Extras are what an OPML file may say of a feed besides.
type Extras struct {
	// Timezone replaces the zones that the feed states.
	Timezone string
	// Outlet has a Domain only if that is not the feed's own.
	Outlet Outlet
	// Mended is set for an outline that is not valid XML, and was read as it seems to be meant.
	Mended bool
}

type collector struct {
	entries  []Entry
	problems []error
	ignored  []string
	places   map[uint64]int
}

// The places in columns.
const (
	feedColumn = iota
	siteColumn
	nameColumn
	firstTagColumn
)

var columns = []sheet.Column{
	{IsKey: true, IsAddress: true, MayBeBlank: true, Names: []string{
		"feed url", "xmlurl", "rss url", "rss adresi", "rss linki", "rss bağlantısı", "rss link", "rss feed", "akış adresi", "feed", "rss", "akış", "besleme",
	}},
	{IsKey: true, IsAddress: true, MayBeBlank: true, Names: []string{
		"url", "link", "bağlantı", "website", "web sitesi", "web adresi", "internet sitesi", "site adresi", "site url", "htmlurl",
		"home", "home page", "ana sayfa", "domain", "alan adı", "site", "web", "address", "adres", // last, as beside another it may be a street's
	}},
	{MayBeBlank: true, Names: []string{"name", "title", "outlet", "ad", "adı", "isim", "başlık", "yayın adı", "yayın", "kaynak", "mecra", "gazete"}},
	{MayBeBlank: true, Names: []string{"tags", "tag", "category", "etiketler", "etiket", "kategori"}},
	{MayBeBlank: true, Names: []string{"city", "şehir", "il"}},
}

var (
	tagSeparator     = regexp.MustCompile(`[,;|\n]`)
	secondAddress    = regexp.MustCompile(`(?i)(^[^?]*[,;|]|\s)(https?://|www\.)`)
	otherMarkup      = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html|rss|feed|urlset)\b`)
	errTooLong       = words.Errorf("the list has more than the limit of %d addresses", MaxEntries)
	errManyAddresses = words.Errorf("there is more than one address; give each a line, and write a space within one as %%20")
)

// List has a file's addresses, each once, and a problem for each line that has none.
type List struct {
	Entries        []Entry
	Problems       []error
	IgnoredColumns []string
}

// Read tells the formats apart by their content.
func Read(content []byte) (list List, err error) {
	c := &collector{places: map[uint64]int{}}
	if isOPML(content) {
		err = c.readOPML(content)
	} else {
		err = c.readTable(content)
	}
	switch {
	case errors.Is(err, sheet.ErrTooManyRows), len(c.entries) > MaxEntries:
		return List{}, errTooLong
	case err != nil:
		return List{}, err
	case len(c.entries) == 0:
		return List{}, errors.Join(append([]error{words.Errorf("the file holds no address")}, c.problems[:min(len(c.problems), 5)]...)...)
	}
	return List{c.entries, c.problems, c.ignored}, nil
}

func (c *collector) readTable(content []byte) error {
	file, err := sheet.Open(content)
	if err != nil {
		return err
	} else if otherMarkup.MatchString(file.Text) {
		return words.Errorf("this is a feed or a web page, not a list of addresses")
	}
	table, err := file.Read(columns...)
	if errors.Is(err, sheet.ErrNoHeader) {
		table.Rows, err = headless(file)
	}
	c.ignored = table.Ignored
	for _, row := range table.Rows {
		if row.Err != nil {
			c.problem(row.Line, row.Err)
			continue
		}
		link := row.Cells[feedColumn]
		if !strings.ContainsAny(link, ".:") { // people also write "yok" where they know of no feed
			link = cmp.Or(row.Cells[siteColumn], link)
		}
		if !strings.HasPrefix(link, "#") {
			tags := tagSeparator.Split(strings.Join(slices.Concat(row.Cells[firstTagColumn:], row.Extra), ","), -1)
			c.add(row.Line, Listed{URL: link, Name: row.Cells[nameColumn], Tags: tags}, Extras{})
		}
	}
	return err
}

func (c *collector) add(line int, listed Listed, extras Extras) {
	u, err := address.Parse(listed.URL)
	if strings.TrimSpace(listed.URL) == "" {
		err = words.Errorf("there is no address")
	} else if len(model.Tags(listed.Tags)) > model.MostFeedTags {
		err = words.Errorf("a feed has at most %d tags", model.MostFeedTags)
	} else if err == nil && secondAddress.MatchString(listed.URL) {
		err = errManyAddresses
	}
	if err != nil {
		c.problem(line, err)
		return
	}
	var tags []string
	for _, tag := range listed.Tags {
		tag = oneLine(tag)
		if tag != "" {
			tags = append(tags, tag)
		}
	}
	listed.Name, listed.Tags = oneLine(listed.Name), tags
	key := address.FeedKey(u.String())
	if place, met := c.places[key]; met { // a reader lists a feed under each of its folders
		first := &c.entries[place]
		first.Name, first.Tags = cmp.Or(first.Name, listed.Name), append(first.Tags, tags...)
		first.IsFeed = first.IsFeed || listed.IsFeed
		return
	}
	c.places[key], c.entries = len(c.entries), append(c.entries, Entry{Listed: listed, URL: u, Line: line, Extras: extras})
}

// oneLine also drops control characters, because names and tags are printed to terminals.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

func (c *collector) problem(line int, err error) {
	c.problems = append(c.problems, words.Errorf("line %d: %s", line, err))
}

// Write writes a list that Read reads back.
func Write(w io.Writer, format string, list []Listed) error {
	switch format {
	case OPML:
		return writeOPML(w, list)
	case CSV:
		file, err := sheet.NewCSV(w, ',')
		err = cmp.Or(err, file.Write("url", "name", "tags"))
		for _, listed := range list {
			err = cmp.Or(err, file.Write(listed.URL, listed.Name, strings.Join(listed.Tags, ",")))
		}
		return cmp.Or(err, file.Close())
	}
	for _, listed := range list {
		line := listed.URL
		if strings.ContainsAny(line, separators) {
			line = `"` + strings.ReplaceAll(line, `"`, `""`) + `"`
		}
		if _, err := fmt.Fprintln(w, line); err != nil {
			return err
		}
	}
	return nil
}

// Outlet is what a list says of a feed's publication. Any part may be empty.
type Outlet struct{ Domain, Name, Kind string }
