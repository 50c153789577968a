package check

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/words"
)

// clockTolerance is how far ahead a date may be before it is taken for a wrong zone.
const clockTolerance = 10 * time.Minute

var readerWarning = regexp.MustCompile(`^(?:item (\d+)( and later ones)?: )?([^;]*)`)

// remedies give the rule and the advice for a warning of the reader, by the first phrase that it holds.
var remedies = []struct {
	phrases      []string
	severity     Severity
	rule, advice string
}{
	{[]string{"cut off", "too damaged"}, Error, "damage", "Items are lost. Write the file whole under another name, then rename it into place."},
	{[]string{"--charset"}, Warning, "encoding", "Name the encoding that the bytes are in, the same in the XML declaration and in Content-Type."},
	{[]string{"date", "zone"}, Warning, "date", "Write dates with a zone, as in Mon, 16 Mar 2026 09:30:00 +0300."},
	{[]string{"title", "link", "address"}, Warning, "item-field", "Give every item a title and a full http or https link."},
	{[]string{"escaped"}, Warning, "xml", "Write & as &amp; and < as &lt;, or put the text in CDATA."},
	{[]string{""}, Warning, "xml", "Write the feed with an XML library, and send nothing before or after it."},
}

// read returns nil, and says why, for a body that a poll would fail on.
func (c *checker) read(body []byte) *document {
	doc, err := readDocument(body, c.Reading)
	if err != nil {
		c.add(Error, "format", fmt.Sprintf("Nothing can be read: %s. Serve RSS, Atom, JSON Feed or a news sitemap, with no login or challenge page before it.", err))
		return nil
	}
	c.tellWhatIsRead(doc)
	return doc
}

func (c *checker) tellWhatIsRead(doc *document) {
	count := func(has func(feed.Item) bool) (n int) {
		for _, it := range doc.Items {
			if has(it) {
				n++
			}
		}
		return n
	}
	c.add(Info, "read", fmt.Sprintf("%s. Items read: %d; with a title %d, a summary %d, a link %d, a date %d, an image %d. Full text is never kept.",
		strings.TrimSuffix(string(doc.Format)+", "+doc.Title, ", "), len(doc.Items),
		count(func(it feed.Item) bool { return it.Title != "" }),
		count(func(it feed.Item) bool { return it.Summary != "" }),
		count(func(it feed.Item) bool { return it.Link != "" }),
		count(func(it feed.Item) bool { return !it.Published.IsZero() }),
		count(func(it feed.Item) bool { return it.Image != "" })))
	if read := doc.readItems(); len(read) > 0 {
		date := "no date"
		if !read[0].Published.IsZero() {
			date = read[0].Published.Format(time.RFC3339)
		}
		c.addFor(read[0], Info, "read", fmt.Sprintf("The first item is read as: %s (%s).", shortened(cmp.Or(read[0].Title, "no title")), date))
	}
}

func (c *checker) checkReading(doc *document) {
	if len(doc.body) > fetch.MaxBody {
		c.add(Error, "size", fmt.Sprintf("Every poll would fail: %s. List fewer items.", feed.TooLargeError(fetch.MaxBody)))
	}
	if len(doc.listed) == 0 {
		c.add(Warning, "empty", "The feed lists no items. Keep the latest ones listed, however old they are.")
	}
	for _, warning := range words.AllInEnglish(doc.Warnings) {
		c.passOn(doc, warning)
	}
	linkOfID := map[string]uint64{}
	for _, it := range doc.readItems() {
		switch {
		case it.Published.IsZero():
			c.addFor(it, Warning, "date", "The item has no readable date, so it is ordered by when it is first seen. Give it a publication date.")
		case it.Published.After(c.Now.Add(clockTolerance)):
			c.addFor(it, Warning, "date", "The item is dated in the future. Check the zone that the date states.", it.Published.Format(time.RFC3339))
		}
		link := address.LinkKey(it.Link)
		if other, met := linkOfID[it.ID]; met && it.ID != "" && other != link {
			c.addFor(it, Warning, "identity", "The ID is also on another article, so links tell them apart. Give each article an ID of its own.", it.Link)
		}
		linkOfID[it.ID] = link
	}
}

func (c *checker) passOn(doc *document, warning string) {
	it, fault := doc.locate(warning)
	for _, remedy := range remedies {
		for _, phrase := range remedy.phrases {
			if strings.Contains(warning, phrase) {
				c.addFor(it, remedy.severity, remedy.rule, fault+" "+remedy.advice)
				return
			}
		}
	}
}

// locate splits a warning of the reader into the first item that it is about and a sentence.
func (d *document) locate(warning string) (it item, fault string) {
	parts := readerWarning.FindStringSubmatch(warning)
	if position, err := strconv.Atoi(parts[1]); err == nil {
		it.position = position
		if position <= len(d.listed) && d.Format != feed.JSONFeed {
			it = d.listed[position-1]
		}
	}
	fault = strings.ToUpper(parts[3][:1]) + parts[3][1:]
	if parts[2] != "" {
		fault += ", here and in later items"
	}
	return it, fault + "."
}

func (c *checker) tellInterval(doc *document, poll schedule.Success) {
	for _, it := range doc.Items {
		poll.Dates = append(poll.Dates, it.Published)
	}
	interval := c.Limits.Interval(schedule.Status{}.AfterSuccess(poll, c.Now, 0), schedule.Demands{}, c.Now)
	c.add(Info, "interval", fmt.Sprintf("On the news schedule it would be read %s.", interval))
}
