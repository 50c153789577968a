package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/feed"
	"medya/internal/words"
)

// patience is the longest wait for a turn. A Crawl-delay is obeyed, but a person is waiting.
const patience = time.Minute

// Address downloads a feed and checks both it and its server. What the publisher's server does wrong is a
// finding; an error is a trouble of the caller's.
func Address(ctx context.Context, client *fetch.Client, target *url.URL, options Options) ([]Finding, error) {
	c := checker{Options: options}
	response, err := client.Get(ctx, fetch.Request{URL: target, MaxWait: patience})
	var doc *document
	if err == nil {
		doc, err = c.checkResponse(ctx, client, response)
	} else {
		err = c.explainRefusal(err)
	}
	if err != nil {
		return nil, err
	}
	if c.Profile == Yandex && (doc != nil || c.keptOutByRobots()) {
		c.checkYandexRobots(ctx, client, cmp.Or(response.URL, target), doc)
	}
	return c.sorted(), ctx.Err()
}

func (c *checker) keptOutByRobots() bool {
	return slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Rule == "robots" && f.Severity == Error })
}

func (c *checker) explainRefusal(err error) error {
	var disallowed *fetch.DisallowedError
	switch {
	case errors.Is(err, fetch.ErrPrivate):
		return err
	case errors.As(err, &disallowed):
		c.add(Error, "robots", "robots.txt disallows the feed, so it was not requested and would not be polled. Add an Allow line for its path.",
			disallowed.Rule.String())
	case errors.As(err, new(*fetch.DeferredError)):
		c.add(Error, "robots", "The Crawl-delay in robots.txt is longer than this check waits, so the feed was not requested. Lower it, or check a saved copy.")
	case errors.As(err, new(*fetch.Failure)):
		c.add(Error, "fetch", fmt.Sprintf("The feed could not be downloaded: %s. "+
			"The server must send it whole, with status 200, to a client that keeps no cookie from one poll to the next.", err))
	default:
		return err
	}
	return nil
}

func (c *checker) checkResponse(ctx context.Context, client *fetch.Client, response fetch.Response) (*document, error) {
	c.Reading.URL, c.Reading.ContentType = response.URL, response.Header.Get("Content-Type")
	if response.MovedTo != nil {
		c.add(Info, "redirect", "The feed has moved for good to "+response.MovedTo.String()+", which would be remembered.")
	}
	doc := c.read(response.Body)
	if doc == nil {
		return nil, nil
	}
	rules, err := client.Robots(ctx, response.URL, patience)
	if err != nil {
		return nil, err
	}
	verdict := "robots.txt allows the feed (" + rules.Check(response.URL).Rule.String() + ")"
	if rules.CrawlDelay > 0 {
		verdict += " and sets a Crawl-delay of " + words.Roughly(rules.CrawlDelay).String()
	}
	c.add(Info, "robots", verdict+".")
	c.checkConditional(ctx, client, response, doc)
	c.checkHub(doc, response.Header)
	c.tellInterval(doc, schedule.Success{Bytes: len(response.Body), Took: response.Took, CrawlDelay: response.CrawlDelay})
	if c.Profile == Yandex {
		c.checkYandexDownload(response.Took)
	}
	return doc, c.checkContent(doc)
}

func (c *checker) checkConditional(ctx context.Context, client *fetch.Client, first fetch.Response, doc *document) {
	request := fetch.Request{URL: first.URL, ETag: first.Header.Get("ETag"), LastModified: first.Header.Get("Last-Modified"), MaxWait: patience}
	if request.ETag == "" && request.LastModified == "" {
		c.add(Warning, "conditional",
			"The answer has neither ETag nor Last-Modified, so every poll downloads the whole feed. Send one, and answer 304 while nothing has changed.")
		return
	}
	second, err := client.Get(ctx, request)
	switch {
	case err != nil:
		c.add(Warning, "conditional", fmt.Sprintf("The repeat request failed: %s. Answer If-None-Match and If-Modified-Since with 304 or 200.", err))
	case second.Status == http.StatusNotModified:
		c.add(Info, "conditional", "Conditional requests work: the repeat request was answered 304.")
	case c.listsSameItems(second.Body, doc):
		c.add(Warning, "conditional", "The repeat request brought the same items in full. "+
			"Keep ETag and Last-Modified the same until an item changes, and answer 304 to a request that sends them back.")
	default:
		c.add(Info, "conditional", "The feed changed between two requests, so conditional requests could not be judged. Check again.")
	}
}

// listsSameItems passes over a build date or a cache's comment, which differ in every answer.
func (c *checker) listsSameItems(body []byte, doc *document) bool {
	again, err := feed.Parse(body, c.Reading)
	return err == nil && slices.EqualFunc(again.Items, doc.Items, func(a, b feed.Item) bool {
		return a.Link == b.Link && a.Title == b.Title && a.Summary == b.Summary && a.Updated.Equal(b.Updated)
	})
}
