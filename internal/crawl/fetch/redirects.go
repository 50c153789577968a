package fetch

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"medya/internal/feed"
	"medya/internal/model/address"
	"medya/internal/words"
)

var errTooManyRedirects = words.Errorf("more than %d redirects", MaxRedirects)

// ErrAvoided is the failure of a redirect to an address that Request.Avoid turned down.
var ErrAvoided = words.Errorf("it redirects to what may be an article, which is not requested")

// cookies holds those of one chain of redirects. A nil one holds none.
type cookies struct{ jar *cookiejar.Jar }

func newCookies() *cookies {
	jar, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // it has no way to fail
	return &cookies{jar}
}

func (c *cookies) keep(from *url.URL, answer *http.Response) {
	if c != nil {
		c.jar.SetCookies(from, answer.Cookies())
	}
}

func (c *cookies) to(u *url.URL) []*http.Cookie {
	if c == nil {
		return nil
	}
	return c.jar.Cookies(u)
}

func (c *Client) follow(ctx context.Context, request Request, get func(Request) (Response, error)) (Response, error) {
	var movedTo *url.URL
	var took, waited, crawlDelay time.Duration
	start, sentCookie := request.URL.String(), false
	request.asker, request.cookies = cmp.Or(request.asker, start), newCookies()
	for redirects, permanent := 0, true; ; redirects++ {
		response, err := get(request)
		if err != nil {
			return response, err
		}
		took, waited, crawlDelay = took+response.Took, waited+response.Waited, max(crawlDelay, response.CrawlDelay)
		response.MovedTo, response.Took, response.Waited, response.CrawlDelay = movedTo, took, waited, crawlDelay
		if response.Status < 300 || response.Status == http.StatusNotModified {
			response.redirects, response.movedWithCookie = redirects, movedTo != nil && sentCookie
			return response, ctx.Err()
		}
		target := redirectTarget(request.URL, response.Header.Get("Location"))
		switch {
		case target == nil:
			return response, response.Fail(words.Errorf("a redirect leads to no usable address"))
		case redirects == MaxRedirects:
			return response, response.Fail(errTooManyRedirects)
		case request.Avoid != nil && request.Avoid(target):
			return response, response.Fail(ErrAvoided)
		}
		permanent = permanent && (response.Status == http.StatusMovedPermanently || response.Status == http.StatusPermanentRedirect)
		if target.String() == start { // a detour for a cookie is no move
			movedTo = nil
		} else if permanent {
			movedTo = target
		}
		sentCookie = sentCookie || len(request.cookies.to(target)) > 0
		// Giving up now would repeat the hops already made.
		request.URL, request.MaxWait = target, max(request.MaxWait, ReservedWait+crawlDelay)
	}
}

// redirectTarget is nil for an address that cannot be requested.
func redirectTarget(from *url.URL, location string) *url.URL {
	target, err := from.Parse(location)
	if err != nil || location == "" || len(location) > address.MaxLength || target.Scheme != "http" && target.Scheme != "https" ||
		target.Host == "" || target.User != nil {
		return nil
	}
	target.Fragment = ""
	if host, err := address.Host(target.Hostname()); err == nil { // spelt as blocks are, without a final dot
		target.Host = strings.TrimSuffix(net.JoinHostPort(host, target.Port()), ":")
	}
	return target
}

// worksAlone asks for a moved feed afresh, as later polls would: without the cookie that its old address set.
func (c *Client) worksAlone(ctx context.Context, request Request, moved Response) bool {
	if !moved.isFeed() {
		return false
	}
	request.URL, request.MaxWait = moved.MovedTo, max(request.MaxWait, ReservedWait+moved.CrawlDelay)
	again, err := c.get(ctx, request)
	// An address that sends us back for the cookie is not where the feed is.
	return err == nil && again.isFeed() && again.redirects < moved.redirects
}

func (r Response) isFeed() bool {
	_, err := feed.Recognise(r.Body, feed.Options{URL: r.URL, ContentType: r.Header.Get("Content-Type")})
	return err == nil || r.Status == http.StatusNotModified
}
