// Package websub is a subscriber to the W3C's WebSub: when to ask a hub for what, and the callback it calls.
package websub

import (
	"cmp"
	"crypto/rand"
	"net/http"
	"net/url"
	"strings"
	"time"

	"medya/internal/crawl/fetch"
)

// Path is where callbacks are, on the public listener.
const Path = "/websub/"

const (
	askedLease   = 10 * 24 * time.Hour
	longestLease = 30 * 24 * time.Hour
	longestRetry = 24 * time.Hour
)

// Topic is a feed as its hub knows it. The zero Topic is that of a feed without a hub.
type Topic struct {
	Hub  string `json:"hub"`
	Self string `json:"self"`
}

// HeaderLink returns the first address with a relation in the Link headers.
func HeaderLink(header http.Header, relation string) string {
	for _, link := range fetch.Links(header) {
		if link.Is(relation) {
			return link.Target
		}
	}
	return ""
}

// Discover takes the hub from the Link headers, or else from the document. A feed that does not name
// itself is known by the address at which it was read.
func Discover(header http.Header, inDocument Topic, location *url.URL) Topic {
	linked := func(relation string) string {
		link := HeaderLink(header, relation)
		if target, err := location.Parse(link); link != "" && err == nil && (target.Scheme == "http" || target.Scheme == "https") {
			return target.String()
		}
		return ""
	}
	if hub := cmp.Or(linked("hub"), inDocument.Hub); hub != "" {
		return Topic{Hub: hub, Self: cmp.Or(linked("self"), inDocument.Self, location.String())}
	}
	return Topic{}
}

// Policy decides what to ask of hubs. It is pure but for the making of secrets.
type Policy struct {
	// PublicURL is where hubs reach the callbacks. Without it nothing is subscribed.
	PublicURL string
	// Spacing is the least time between two requests about one subscription.
	Spacing time.Duration
}

func (p Policy) callback(token string) string {
	return strings.TrimRight(p.PublicURL, "/") + Path + token
}

func (p Policy) serves(s Subscription, want Topic) bool {
	return p.PublicURL != "" && want == Topic{s.Hub, s.Topic} && s.Callback == p.callback(s.Token)
}

// Live reports whether the hub has confirmed a subscription to the wanted topic, and its lease still runs.
func (p Policy) Live(s Subscription, want Topic, now time.Time) bool {
	return s.Subscribing && p.serves(s, want) && now.Before(s.LeaseUntil)
}

// Due says when the hub must next be asked something, or zero if never.
func (p Policy) Due(s Subscription, want Topic, now time.Time) time.Time {
	switch {
	case !s.Subscribing && (want.Hub == "" || p.PublicURL == ""):
		return time.Time{}
	case !s.Subscribing || !p.serves(s, want):
		return now
	case s.Confirmed():
		return s.VerifiedAt.Add(max(s.LeaseUntil.Sub(s.VerifiedAt)*3/4, p.Spacing))
	}
	return s.RequestedAt.Add(min(p.Spacing<<min(s.Attempts, 20), longestRetry))
}

// Next gives the subscription as it must be stored before the form is sent, because a hub may verify at
// once. A subscription to another topic is ended first.
func (p Policy) Next(s Subscription, want Topic, now time.Time) (Subscription, url.Values) {
	if s.Subscribing && !p.serves(s, want) {
		s.Subscribing, s.RequestedAt = false, now
		return s, url.Values{"hub.mode": {"unsubscribe"}, "hub.topic": {s.Topic}, "hub.callback": {s.Callback}}
	}
	if !s.Subscribing {
		s = Subscription{FeedID: s.FeedID, Version: s.Version, Token: rand.Text(), Secret: rand.Text(), Hub: want.Hub, Topic: want.Self, Subscribing: true}
		s.Callback = p.callback(s.Token)
	} else if s.Confirmed() {
		s.Attempts = 0
	}
	s.RequestedAt, s.Attempts = now, s.Attempts+1
	return s, url.Values{
		"hub.mode": {"subscribe"}, "hub.topic": {s.Topic}, "hub.callback": {s.Callback},
		"hub.secret": {s.Secret}, "hub.lease_seconds": {seconds(askedLease)},
	}
}

// Confirmed reports whether the hub has granted the last request.
func (s Subscription) Confirmed() bool {
	return !s.VerifiedAt.Before(s.RequestedAt.Truncate(time.Millisecond)) && s.LeaseUntil.After(s.VerifiedAt)
}

// Subscription is what was asked of a feed's WebSub hub, and what the hub answered.
type Subscription struct {
	FeedID      uint64    `ch:"feed_id"`
	Token       string    `ch:"token"`
	Secret      string    `ch:"secret"`
	Hub         string    `ch:"hub"`
	Topic       string    `ch:"topic"`
	Callback    string    `ch:"callback"`
	Subscribing bool      `ch:"subscribing"`
	RequestedAt time.Time `ch:"requested_at"`
	Attempts    uint32    `ch:"attempts"`
	Version     int64     `ch:"version"`

	VerifiedAt time.Time `ch:"verified_at"`
	LeaseUntil time.Time `ch:"lease_until"`
}
