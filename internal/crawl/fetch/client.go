// Package fetch makes courteous HTTP requests: it obeys robots.txt, takes turns, and stays off private networks.
package fetch

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"time"

	"medya/internal/crawl/botauth"
	"medya/internal/crawl/schedule"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/words"
)

// Limits on a download.
const (
	MaxBody      = 8 << 20 // after decompression
	Timeout      = 30 * time.Second
	MaxRedirects = 5
)

// Crowded says why the feeds of a busy server are polled late.
const Crowded words.Text = "the server has more feeds than turns, so they share them"

// Config holds the operator's settings.
type Config struct {
	AgentName, Version, ContactURL string
	AllowPrivate                   bool
	// Fallback is a local address from which a request that got no answer at all is tried once more.
	Fallback netip.Addr
	// Gap is the pause between two requests to one server.
	Gap time.Duration
	// Hold is how long a 429 without Retry-After holds back the host's other requests.
	Hold time.Duration
	// Signer is nil where requests are not signed.
	Signer *botauth.Signer
	// Network is nil where every silence is to be taken for the publisher's.
	Network *Network
}

// UserAgent leaves out the parts that are absent.
func (c Config) UserAgent(subscribers int) string {
	var details []string
	if c.ContactURL != "" {
		details = append(details, "+"+c.ContactURL)
	}
	if subscribers > 0 {
		details = append(details, fmt.Sprintf("%d subscribers", subscribers))
	}
	if details == nil {
		return c.AgentName + "/" + c.Version
	}
	return c.AgentName + "/" + c.Version + " (" + strings.Join(details, "; ") + ")"
}

// Client holds what courtesy needs to remember. Requests to one server must all go through one Client.
type Client struct {
	config Config
	// permit is asked just before every request, and its error is returned as it is.
	permit           func(ctx context.Context, host string) error
	direct, fallback *http.Client
	proxies          proxies
	trust            trust
	hosts, servers   turns

	mu     sync.Mutex
	holds  map[string]hold
	robots map[string]*robotsEntry
	pruned time.Time
}

type hold struct {
	until time.Time
	// causedBy is exempt: its own backoff governs it.
	causedBy string
}

// New makes a client. permit may be nil.
func New(config Config, permit func(ctx context.Context, host string) error) *Client {
	if permit == nil {
		permit = func(context.Context, string) error { return nil }
	}
	c := &Client{
		config: config, permit: permit, proxies: proxiesFromEnvironment(),
		hosts:   turns{cause: "the host's feeds share the turns that its Crawl-delay allows"},
		servers: turns{cause: Crowded},
		holds:   map[string]hold{}, robots: map[string]*robotsEntry{},
	}
	via := transport{allowPrivate: config.AllowPrivate, proxies: c.proxies, trust: &c.trust}
	c.direct = via.client()
	if config.Fallback.IsValid() {
		via.from = config.Fallback
		c.fallback = via.client()
	}
	return c
}

// Request asks for a document.
type Request struct {
	URL                *url.URL
	ETag, LastModified string
	Subscribers        int
	// MaxWait is ShortWait, ReservedWait or LongWait.
	MaxWait time.Duration
	// Avoid, if set, reports an address to which no redirect is followed.
	Avoid func(*url.URL) bool

	// asker is the address first asked for, on whose behalf robots.txt and redirects are requested.
	asker   string
	cookies *cookies
}

// Response is a 2xx or 304 answer.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	// URL is where the answer came from. MovedTo is how far permanent redirects led, or nil.
	URL, MovedTo *url.URL
	// Took is the time spent on requests, and Waited that spent waiting for turns.
	Took, Waited time.Duration
	CrawlDelay   time.Duration
	// Server is the address whose turn the last request took.
	Server string

	// movedWithCookie means that MovedTo was sent a cookie, and may not work without it.
	movedWithCookie bool
	redirects       int
}

// Failure is an error that is the publisher's.
type Failure struct {
	schedule.Failure
	Took time.Duration
	err  error
	// maybeFromProxy marks an answer that our proxy may have made up for a silent site.
	maybeFromProxy bool
}

func (f *Failure) Error() string { return f.Message().String() }

// Message implements words.Worded.
func (f *Failure) Message() words.Message { return f.Cause }
func (f *Failure) Unwrap() error          { return f.err }

// Fail makes a Failure of what is wrong with an answer's body.
func (r Response) Fail(err error) *Failure {
	limit, _ := errors.AsType[feed.TooLargeError](err)
	return &Failure{Failure: schedule.Failure{Status: r.Status, Cause: words.Of(err), Fault: faultOf(r.Status, err), Bytes: int(limit)}, Took: r.Took, err: err}
}

// DisallowedError names the rule of robots.txt that forbids a request.
type DisallowedError struct{ Rule words.Message }

func (e *DisallowedError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e *DisallowedError) Message() words.Message {
	return words.New(model.DisallowedError+" (%s)", e.Rule)
}

// Get downloads a document, checking robots.txt and taking a turn for every hop. Its error is a *Failure,
// a *DisallowedError, a *DeferredError, an *OutageError, or else a trouble of our own.
func (c *Client) Get(ctx context.Context, request Request) (Response, error) {
	response, err := c.get(ctx, request)
	if err == nil && response.movedWithCookie && !c.worksAlone(ctx, request, response) {
		response.MovedTo = nil
	}
	return response, err
}

func (c *Client) get(ctx context.Context, request Request) (Response, error) {
	return c.follow(ctx, request, func(request Request) (Response, error) {
		rules, err := c.Robots(ctx, request.URL, request.MaxWait)
		if err != nil {
			return Response{}, err
		}
		if verdict := rules.Check(request.URL); !verdict.Allowed {
			return Response{}, &DisallowedError{Rule: verdict.Rule}
		}
		return c.exchange(ctx, hop{Request: request, crawlDelay: rules.CrawlDelay, limit: MaxBody})
	})
}

// Post sends a form, in its turn. A hub is no site to crawl, so robots.txt is not read.
func (c *Client) Post(ctx context.Context, target *url.URL, form url.Values, maxWait time.Duration) error {
	_, err := c.follow(ctx, Request{URL: target, MaxWait: maxWait}, func(request Request) (Response, error) {
		return c.exchange(ctx, hop{Request: request, form: form, limit: 4096, truncate: true})
	})
	return err
}

// BlockedError is what a permit returns for a domain that an operator has blocked.
type BlockedError struct{ Domain string }

func (e *BlockedError) Error() string { return e.Message().String() }

// Message implements words.Worded.
func (e *BlockedError) Message() words.Message { return words.New("%s is blocked", e.Domain) }

// IsVerdict reports whether an error is the last word on an address, and not a wait or a trouble of ours.
func IsVerdict(err error) bool {
	return errors.As(err, new(*Failure)) || errors.As(err, new(*DisallowedError)) || errors.As(err, new(*BlockedError))
}
