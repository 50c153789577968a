package notify

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"medya/internal/crawl/fetch"
)

// NewSecret makes a key for signing webhooks.
func NewSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

type payload struct {
	Type       string         `json:"type"`
	ID         string         `json:"id"`
	MentionID  string         `json:"mention_id,omitempty"`
	Customer   string         `json:"customer,omitempty"`
	Watch      string         `json:"watch,omitempty"`
	Title      string         `json:"title,omitempty"`
	Link       string         `json:"link,omitempty"`
	Source     string         `json:"source,omitempty"`
	Outlet     string         `json:"outlet,omitempty"`
	OutletName string         `json:"outlet_name,omitempty"`
	Published  time.Time      `json:"published,omitzero"`
	FirstSeen  time.Time      `json:"first_seen,omitzero"`
	Words      []string       `json:"words,omitempty"`
	Story      string         `json:"story,omitempty"`
	Outlets    int            `json:"outlets,omitempty"`
	Message    string         `json:"message,omitempty"`
	Event      string         `json:"event,omitempty"`
	Mentions   int            `json:"mentions,omitempty"`
	Usual      *float64       `json:"usual,omitempty"`
	Events     []eventPayload `json:"events,omitempty"`
}

// eventPayload is an event behind a spike, shown by its first mention.
type eventPayload struct {
	Event     string `json:"event"`
	MentionID string `json:"mention_id"`
	Title     string `json:"title"`
	Link      string `json:"link"`
	Outlets   int    `json:"outlets"`
}

func (e Event) payload() payload {
	m := e.Mention
	p := payload{
		Type: e.Type, ID: e.ID, MentionID: m.ID, Customer: m.Customer, Watch: m.Watch, Source: m.Source, Outlet: m.Outlet, OutletName: m.OutletName,
		FirstSeen: m.FirstSeen.UTC(), Story: m.Story, Outlets: e.Outlets, Message: e.Message, Event: m.Event, Mentions: e.Mentions,
	}
	if e.Type == TypeSpike {
		p.Usual = new(math.Round(100*e.Usual) / 100)
	}
	for _, behind := range e.Behind {
		first := behind.First()
		p.Events = append(p.Events, eventPayload{behind.ID, first.ID, first.Title, first.Link, behind.Outlets})
	}
	if m.Published != nil {
		p.Published = m.Published.UTC()
	}
	if e.Type != TypeRetraction { // the matched words are the item's text too
		p.Title, p.Link, p.Words = m.Title, m.Link, m.Words
	}
	return p
}

// Webhook posts an event, signed as Standard Webhooks specifies.
func (s Client) Webhook(ctx context.Context, url, secret string, e Event) error {
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return errors.New("the webhook's secret is not whsec_ followed by base64")
	}
	body, err := json.Marshal(e.payload())
	if err != nil {
		return fmt.Errorf("encoding the alert: %w", err)
	}
	now := time.Now()
	signature, err := signer.Sign(e.ID, now, body)
	if err != nil {
		return fmt.Errorf("signing the alert: %w", err)
	}
	header := http.Header{}
	header.Set(standardwebhooks.HeaderWebhookID, e.ID)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return s.post(ctx, url, header, body, http.StatusGone)
}

// post takes the statuses by which the receiver says that it is gone for good.
func (s Client) post(ctx context.Context, target string, header http.Header, body []byte, gone ...int) error {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
	if err != nil || webLink(target) == "" || request.URL.Host == "" {
		return errors.New("the receiver's address is not an http or https URL")
	}
	request.Header = header
	header.Set("Content-Type", "application/json")
	header.Set("User-Agent", s.UserAgent)

	client := *cmp.Or(s.HTTP, http.DefaultClient)
	// A redirected POST becomes a GET, whose 200 would pass for a delivery.
	client.CheckRedirect = refuseRedirects
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("%s: %w", request.URL.Host, httpFailure(ctx, err, connected.Load()))
	}
	_ = response.Body.Close() // the status is all that counts
	if code := response.StatusCode; code/100 != 2 {
		return Refusal{
			error:     fmt.Errorf("%s answered %s", request.URL.Host, oneLine(strconv.Itoa(code)+" "+http.StatusText(code))),
			Permanent: slices.Contains(gone, code), RetryAfter: fetch.RetryAfter(response.Header.Get("Retry-After"), time.Now()),
		}
	}
	return nil
}

func refuseRedirects(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

func httpFailure(ctx context.Context, err error, connected bool) error {
	if failure := networkFailure(ctx, err); failure != nil {
		return failure
	}
	// Before there is a connection, the cause can name no more than the host.
	if withURL, ok := errors.AsType[*url.Error](err); ok && !connected {
		return withURL.Err
	}
	return errors.New("the answer is not valid HTTP")
}
