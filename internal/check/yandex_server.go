package check

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/robots"
	"medya/internal/words"
)

const (
	yandexDownloadLimit = 10 * time.Second
	yandexInterval      = 10 * time.Minute
	// maxRobotsHosts bounds the requests that a feed with images on many hosts can cause.
	maxRobotsHosts = 6
)

var yandexNewsGroup = regexp.MustCompile(`(?im)^\W*user-agent\s*:\s*yandexnews\b`)

func (c *checker) checkYandexDownload(took time.Duration) {
	if took > yandexDownloadLimit {
		c.add(Error, "yandex-download", "The feed takes over 10 seconds to download. Serve it from a cache, or list fewer items.", words.Roughly(took).String())
	}
}

// checkYandexRobots takes a nil doc for a feed that robots.txt kept us from.
func (c *checker) checkYandexRobots(ctx context.Context, client *fetch.Client, location *url.URL, doc *document) {
	sites := yandexRobots{client: client, byOrigin: map[string]robotsReading{}}
	rules, err := sites.rulesFor(ctx, location)
	if err != nil {
		c.add(Info, "yandex-not-checked", fmt.Sprintf("robots.txt was not read for YandexNews: %s.", err))
		if ours, err := client.Robots(ctx, location, patience); err == nil && ours.CrawlDelay > yandexInterval {
			c.add(Warning, "yandex-crawl-delay", "Unless YandexNews has a group of its own, the Crawl-delay forbids it a read every 10 minutes. Set at most 600.",
				words.Roughly(ours.CrawlDelay).String())
		}
	} else if verdict := rules.Check(location); !verdict.Allowed {
		c.add(Error, "yandex-robots", "robots.txt keeps YandexNews from the feed. Add a group for it that allows the feed's path.", verdict.Rule.String())
	}
	if rules.CrawlDelay > yandexInterval {
		c.add(Error, "yandex-crawl-delay", "The Crawl-delay forbids YandexNews a read every 10 minutes. Set at most 600.", words.Roughly(rules.CrawlDelay).String())
	}
	if doc == nil {
		return
	}
	checkImage := func(it item, link string) {
		image := webAddress(link)
		if image == nil {
			return
		}
		if rules, err := sites.rulesFor(ctx, image); err != nil {
			c.addFor(it, Info, "yandex-not-checked", "The robots.txt of an image's host was not read.", image.Host, err.Error())
		} else if verdict := rules.Check(image); !verdict.Allowed {
			c.addFor(it, Error, "yandex-image-robots", "robots.txt keeps YandexNews from an image. Allow the images' path.", verdict.Rule.String(), link)
		}
	}
	checkImage(item{}, doc.tree.Root.Child("channel").Child("image").Child("url").Text())
	for _, it := range doc.listed {
		for _, enclosure := range it.element.All("enclosure") {
			if link := enclosure.Attributes["url"]; strings.HasPrefix(declaredType(enclosure), "image/") || strings.HasPrefix(typeOfAddress(link), "image/") {
				checkImage(it, link)
			}
		}
	}
}

// yandexRobots reads robots.txt files as YandexNews would. It asks under our own name, and must download
// each file itself, because the client keeps only the rules that are meant for us.
type yandexRobots struct {
	client   *fetch.Client
	byOrigin map[string]robotsReading
}

type robotsReading struct {
	file robots.File
	err  error
}

func (y yandexRobots) rulesFor(ctx context.Context, u *url.URL) (robots.File, error) {
	location := &url.URL{Scheme: u.Scheme, Host: strings.ToLower(u.Host), Path: "/robots.txt"}
	reading, known := y.byOrigin[location.String()]
	if !known {
		if len(y.byOrigin) == maxRobotsHosts {
			return robots.File{}, fmt.Errorf("only %d hosts are asked", maxRobotsHosts)
		}
		reading.file, reading.err = y.download(ctx, location)
		y.byOrigin[location.String()] = reading
	}
	return reading.file, reading.err
}

func (y yandexRobots) download(ctx context.Context, location *url.URL) (robots.File, error) {
	response, err := y.client.Get(ctx, fetch.Request{URL: location, MaxWait: patience})
	var failure *fetch.Failure
	switch {
	case errors.As(err, &failure) && failure.Status/100 == 4 && failure.Status != http.StatusTooManyRequests:
		return robots.File{}, nil // RFC 9309: a site without the file has no rules
	case err != nil:
		return robots.File{}, err
	case yandexNewsGroup.Match(response.Body):
		return robots.Parse(response.Body, "YandexNews"), nil
	}
	// Yandex's robots fall back on the group for their family before that for "*".
	return robots.Parse(response.Body, "Yandex"), nil
}
