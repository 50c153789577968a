// Package check validates a feed for its publisher: what would be read, what is wrong, and how to mend it.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"medya/internal/crawl/schedule"
	"medya/internal/feed"
)

// Profile names an aggregator whose rules are added. The empty Profile adds none.
type Profile string

// The aggregators whose rules are known.
const (
	Yandex Profile = "yandex"
	MSN    Profile = "msn"
)

// Options say what a feed is checked against.
type Options struct {
	Profile Profile
	Reading feed.Options
	// Previous is an earlier copy of the feed, or nil.
	Previous []byte
	Limits   schedule.Limits
	Now      time.Time
}

// checker collects the findings for one feed.
type checker struct {
	Options
	findings []Finding
	reported map[reportKey]bool
}

// File checks a body that is already at hand, and makes no request. The only error is an unreadable Previous.
func File(body []byte, options Options) ([]Finding, error) {
	c := checker{Options: options}
	doc := c.read(body)
	if doc == nil {
		return c.sorted(), nil
	}
	c.add(Info, "not-checked", "A file shows nothing of robots.txt, conditional requests, headers or download time. Check the feed's address for those.")
	c.checkHub(doc, nil)
	c.tellInterval(doc, schedule.Success{Bytes: len(body)})
	if err := c.checkContent(doc); err != nil {
		return nil, err
	}
	return c.sorted(), nil
}

func (c *checker) checkContent(doc *document) error {
	c.checkReading(doc)
	switch c.Profile {
	case Yandex:
		c.checkYandex(doc)
	case MSN:
		c.checkMSN(doc)
	}
	if c.Previous == nil {
		return nil
	}
	previous, err := readDocument(c.Previous, c.Reading)
	if err != nil {
		return fmt.Errorf("the earlier copy cannot be read: %w", err)
	}
	c.compare(previous, doc)
	return nil
}

// sorted puts the gravest findings first.
func (c *checker) sorted() []Finding {
	order := []Severity{Error, Warning, Info}
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
	})
	return c.findings
}
