package websub

import (
	"net/http"
	"net/url"
	"testing"
	"time"
)

func TestDiscover(t *testing.T) {
	location, _ := url.Parse("https://gazete.example/rss")
	inDocument := Topic{"https://b.example/", "https://gazete.example/feed"}
	for name, c := range map[string]struct {
		links            []string
		inDocument, want Topic
	}{
		"headers come first": {
			[]string{`</a>; rel=next, <https://a.example/>; title="x"; rel="hub"`, `</self>; REL="canonical self"`},
			inDocument, Topic{"https://a.example/", "https://gazete.example/self"},
		},
		"then the document":   {[]string{`<ftp://a.example/>; rel=hub`}, inDocument, inDocument},
		"self is the address": {nil, Topic{Hub: "https://b.example/"}, Topic{"https://b.example/", location.String()}},
		"no hub is no topic":  {nil, Topic{Self: "https://gazete.example/feed"}, Topic{}},
	} {
		if got := Discover(http.Header{"Link": c.links}, c.inDocument, location); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestASubscriptionsLife(t *testing.T) {
	now, topic := time.Unix(1e9, 0), Topic{"https://hub.example/", "https://gazete.example/rss"}
	policy := Policy{PublicURL: "https://medya.example/", Spacing: time.Minute}
	expect := func(what string, holds bool) {
		t.Helper()
		if !holds {
			t.Error(what)
		}
	}
	expect("nothing is asked without a public address", Policy{}.Due(Subscription{}, topic, now).IsZero())
	s, form := policy.Next(Subscription{}, topic, now)
	expect("the form subscribes, with a secret",
		form.Get("hub.mode") == "subscribe" && len(form.Get("hub.secret")) > 20 && form.Get("hub.callback") == "https://medya.example/websub/"+s.Token)
	expect("it is not live until verified", !policy.Live(s, topic, now))
	again, _ := policy.Next(s, topic, now)
	expect("unanswered requests back off", policy.Due(s, topic, now).Sub(now) == 2*time.Minute && policy.Due(again, topic, now).Sub(now) == 4*time.Minute)
	s.VerifiedAt, s.LeaseUntil = now, now.Add(4*time.Hour)
	expect("it is live for its lease", policy.Live(s, topic, now) && !policy.Live(s, topic, s.LeaseUntil))
	expect("it is renewed before the lease ends", policy.Due(s, topic, now).Sub(now) == 3*time.Hour)
	s, form = policy.Next(s, Topic{Hub: "https://other.example/"}, now)
	expect("another hub ends it first", form.Get("hub.mode") == "unsubscribe" && policy.Due(s, Topic{}, now).IsZero())
}
