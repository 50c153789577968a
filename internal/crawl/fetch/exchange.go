package fetch

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"medya/internal/crawl/schedule"
	"medya/internal/words"
)

const accept = "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, text/xml;q=0.9, */*;q=0.5"

// hop is one request of a chain of redirects.
type hop struct {
	Request
	form       url.Values // makes it a POST
	crawlDelay time.Duration
	limit      int
	// truncate keeps the start of a body over the limit, instead of failing.
	truncate bool
	// toIssuer marks a request for a certificate, which like one to a hub goes to no publisher.
	toIssuer bool
	// timeout is zero for the usual one.
	timeout time.Duration
}

// exchange makes one request, and once more from the fallback address if it got no answer at all.
func (c *Client) exchange(ctx context.Context, h hop) (Response, error) {
	response, err := c.withIssuers(ctx, h, c.direct)
	var failure *Failure
	if c.fallback != nil && errors.As(err, &failure) && failure.Status == 0 && !errors.Is(err, ErrPrivate) && !isLocal(err) && !c.proxies.carries(h.URL) {
		h.MaxWait = max(h.MaxWait, ReservedWait)
		response, err = c.withIssuers(ctx, h, c.fallback)
	}
	if isSilence(err) && errors.As(err, &failure) {
		return response, c.blame(ctx, h.URL.Hostname(), time.Now().Add(-failure.Took), failure)
	}
	return response, err
}

func (c *Client) inTurn(ctx context.Context, h hop, via *http.Client) (Response, error) {
	host, asked, requested := h.URL.Hostname(), time.Now(), false
	if err := c.mayRequest(ctx, h); err != nil {
		return Response{}, err
	}
	ips, err := c.proxies.resolve(ctx, h.URL)
	if err != nil {
		return Response{}, cmp.Or(ctx.Err(), error(Response{Took: time.Since(asked)}.Fail(err)))
	}
	// The host's turn comes first, so that one host's Crawl-delay holds up no other host on the server.
	if h.crawlDelay > 0 {
		done, err := c.hosts.take(ctx, host, h.crawlDelay, h.MaxWait)
		if err != nil {
			return Response{}, err
		}
		defer func() { done(requested) }()
	}
	server := host // all that is known of a name that only the proxy can look up
	if len(ips) > 0 {
		server = ips[0].String()
	}
	done, err := c.servers.take(ctx, server, c.config.Gap, h.MaxWait)
	if err != nil {
		return Response{}, err
	}
	defer func() { done(requested) }()
	if err := sockets().Acquire(ctx, 1); err != nil {
		return Response{}, err
	}
	defer sockets().Release(1)
	// The site may have been blocked, or have answered 429, while this request waited.
	if err := c.mayRequest(ctx, h); err != nil {
		return Response{}, err
	}
	waited := time.Since(asked)
	response, err := c.send(context.WithValue(ctx, resolvedKey{}, ips), h, via)
	requested = !errors.Is(err, ErrPrivate)
	c.hosts.noteRequest(host) // the Crawl-delay also follows the request that reveals it
	response.Waited, response.Server = waited, server
	return response, err
}

func (c *Client) mayRequest(ctx context.Context, h hop) error {
	c.mu.Lock()
	held := c.holds[h.URL.Hostname()]
	c.mu.Unlock()
	if time.Now().Before(held.until) && held.causedBy != h.asker {
		return &DeferredError{Until: held.until, Cause: words.New("the host answered 429")}
	}
	return c.permit(ctx, h.URL.Hostname())
}

func (c *Client) send(parent context.Context, h hop, via *http.Client) (Response, error) {
	ctx, cancel := context.WithTimeout(parent, cmp.Or(h.timeout, Timeout))
	defer cancel()
	request, err := c.newRequest(ctx, h)
	if err != nil {
		return Response{}, Response{}.Fail(words.Errorf("the address cannot be requested"))
	}
	started := time.Now()
	response := Response{URL: h.URL, CrawlDelay: h.crawlDelay}
	var challenge error
	answer, err := via.Do(request)
	if err == nil {
		defer answer.Body.Close()
		if !c.proxies.mayHaveAnswered(h.URL, answer.StatusCode) {
			c.config.Network.hear(h.URL.Hostname())
		}
		h.cookies.keep(h.URL, answer)
		response.Status, response.Header = answer.StatusCode, answer.Header
		if response.Status < 300 {
			response.Body, err = readBody(answer, h)
			challenge = challengeIn(answer.Header, response.Body)
		} else if mayBeChallenge(response.Status) {
			challenge = challengeIn(answer.Header, startOfRefusal(answer))
		} else {
			challenge = challengeIn(answer.Header, nil)
		}
	}
	response.Took = time.Since(started)
	var withAddress *url.Error
	switch {
	case parent.Err() != nil:
		return response, parent.Err()
	case err != nil && ctx.Err() != nil:
		return response, response.Fail(words.Errorf("no complete answer within %s", Timeout))
	case errors.As(err, &withAddress) && isDropped(withAddress.Err):
		return response, response.Fail(words.Errorf("the server closed the connection without an answer"))
	case errors.As(err, &withAddress): // a query may hold a key, which must stay out of logs
		return response, response.Fail(withAddress.Err)
	case err != nil:
		return response, response.Fail(err)
	case challenge != nil:
		return response, c.refusal(response, words.Errorf("%s: %s", StatusInWords(response.Status), challenge), h.asker)
	case response.Status >= 400:
		return response, c.refusal(response, words.AsError(StatusInWords(response.Status)), h.asker)
	}
	return response, nil
}

func (c *Client) newRequest(ctx context.Context, h hop) (*http.Request, error) {
	method, body := http.MethodGet, io.Reader(nil)
	if h.form != nil {
		method, body = http.MethodPost, strings.NewReader(h.form.Encode())
	}
	request, err := http.NewRequestWithContext(ctx, method, h.URL.String(), body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", c.config.UserAgent(h.Subscribers))
	request.Header.Set("Accept", accept)
	request.Header.Set("Accept-Encoding", "gzip") // set here, so that net/http leaves all unpacking to readBody
	for _, cookie := range h.cookies.to(h.URL) {
		request.AddCookie(cookie)
	}
	if h.form != nil {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	} else if c.config.Signer != nil && !h.toIssuer {
		c.config.Signer.Sign(request, time.Now())
	}
	if h.ETag != "" {
		request.Header.Set("If-None-Match", h.ETag)
	}
	if h.LastModified != "" {
		request.Header.Set("If-Modified-Since", h.LastModified)
	}
	return request, nil
}

var statusNames = map[int]words.Text{
	400: "Bad Request", 401: "Unauthorized", 403: "Forbidden", 404: "Not Found", 405: "Method Not Allowed", 406: "Not Acceptable",
	408: "Request Timeout", 410: "Gone", 429: "Too Many Requests",
	500: "Internal Server Error", 502: "Bad Gateway", 503: "Service Unavailable", 504: "Gateway Timeout",
}

// StatusInWords gives an HTTP status with its name, which only the common ones have in Turkish.
func StatusInWords(status int) words.Message {
	code := words.New("HTTP %d", status)
	return words.Join("%s %s", code, words.New(statusNames[status])).WithEnglish(strings.TrimSpace(code.String() + " " + http.StatusText(status)))
}

func (c *Client) refusal(response Response, cause error, asker string) *Failure {
	failure := response.Fail(cause)
	failure.maybeFromProxy = c.proxies.mayHaveAnswered(response.URL, response.Status)
	failure.RetryAfter = RetryAfter(response.Header.Get("Retry-After"), time.Now())
	if response.Status == http.StatusTooManyRequests {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.holds[response.URL.Hostname()] = hold{until: time.Now().Add(cmp.Or(failure.RetryAfter, c.config.Hold)), causedBy: asker}
	}
	return failure
}

// RetryAfter reads that header, which has seconds or a date. It is 0 if there is none, and at most a day.
func RetryAfter(header string, now time.Time) time.Duration {
	seconds, err := strconv.ParseUint(strings.TrimSpace(header), 10, 31)
	wait := time.Duration(seconds) * time.Second // the largest value, if it was out of range
	if errors.Is(err, strconv.ErrSyntax) {
		if date, err := http.ParseTime(header); err == nil {
			wait = date.Sub(now)
		}
	}
	return min(max(wait, 0), schedule.MaxRetryAfter)
}
