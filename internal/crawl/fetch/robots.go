package fetch

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"time"

	"medya/internal/crawl/robots"
	"medya/internal/model"
	"medya/internal/words"
)

const robotsLifetime = 24 * time.Hour

// robotsEntry is one reading of a robots.txt. Its other fields are set when done is closed.
type robotsEntry struct {
	done  chan struct{}
	asked time.Time
	file  robots.File
	err   error
}

func origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// Robots returns the robots.txt that governs an address. Concurrent callers share one request.
func (c *Client) Robots(ctx context.Context, u *url.URL, maxWait time.Duration) (robots.File, error) {
	for {
		entry, mine := c.robotsEntry(origin(u))
		if mine {
			entry.file, entry.err = c.readRobots(ctx, u, maxWait)
			if entry.err != nil {
				c.ForgetRobots(u)
			}
			close(entry.done)
		}
		select {
		case <-entry.done:
		case <-ctx.Done():
			return robots.File{}, ctx.Err()
		}
		// Another caller's cancellation or reserved turn is not ours.
		if mine || entry.err == nil || errors.As(entry.err, new(*Failure)) || errors.As(entry.err, new(*OutageError)) {
			return entry.file, entry.err
		}
	}
}

// ForgetRobots makes the next request to the address's host read robots.txt again.
func (c *Client) ForgetRobots(u *url.URL) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.robots, origin(u))
}

func (c *Client) robotsEntry(origin string) (entry *robotsEntry, created bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.pruned) > time.Hour {
		c.pruned = time.Now()
		maps.DeleteFunc(c.robots, func(_ string, e *robotsEntry) bool { return time.Since(e.asked) > robotsLifetime })
		maps.DeleteFunc(c.holds, func(_ string, h hold) bool { return time.Since(h.until) > 0 })
	}
	entry = c.robots[origin]
	if entry != nil && time.Since(entry.asked) < robotsLifetime {
		return entry, false
	}
	c.robots[origin] = &robotsEntry{done: make(chan struct{}), asked: time.Now()}
	return c.robots[origin], true
}

// knownCrawlDelay makes no request, and is 0 for a host whose robots.txt has not been read.
func (c *Client) knownCrawlDelay(u *url.URL) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	if entry := c.robots[origin(u)]; entry != nil {
		select {
		case <-entry.done:
			return entry.file.CrawlDelay
		default:
		}
	}
	return 0
}

func robotsRequest(u *url.URL, maxWait time.Duration) Request {
	return Request{URL: &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/robots.txt"}, MaxWait: maxWait, asker: u.String()}
}

func (c *Client) readRobots(ctx context.Context, u *url.URL, maxWait time.Duration) (robots.File, error) {
	response, err := c.follow(ctx, robotsRequest(u, maxWait), func(request Request) (Response, error) {
		return c.exchange(ctx, hop{Request: request, limit: robots.MaxSize, truncate: true})
	})
	var failure *Failure
	switch {
	case err == nil:
		return robots.Parse(response.Body, c.config.AgentName), nil
	case !errors.As(err, &failure) || errors.Is(err, ErrPrivate):
		return robots.File{}, err
	case (failure.Status >= 300 || failure.Fault == model.Challenged) && failure.Status < 500 && failure.Status != http.StatusTooManyRequests:
		return robots.File{}, nil // RFC 9309: a site without the file has no rules
	}
	failure.Cause = words.New("robots.txt is unreachable: %s", failure.Cause)
	return robots.File{}, failure
}
