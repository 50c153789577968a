package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"medya/internal/embedded/engine"
	"medya/internal/simulator"
)

func followersDecideAnAudienceFeedsPace(t *testing.T, s *stack) {
	p := newSite(t)
	feed, url := p.serve("/rss", "Arıcılık günlüğü")
	_, other := p.serve("/diger.xml", "Arıcılık kursu")
	added := s.feed("add", url, "--schedule", "audience")
	equal(t, "without followers", fmt.Sprint(added.State, added.New), "idle1")
	s.feed("add", other)
	s.run("customer", "add", "okur")
	s.refuses("free plan", "customer", "follow", "okur", url, "--boost")
	followed := func(args ...string) string {
		s.run(append([]string{"customer"}, args...)...)
		shown := s.feed("show", url)
		return fmt.Sprint(shown.State, shown.IntervalSeconds/60)
	}
	equal(t, "with one", followed("follow", "okur", url), "active480")
	equal(t, "on a paid plan", followed("set", "okur", "--plan", "pro"), "active60")
	equal(t, "boosted", followed("follow", "okur", url, "--boost"), "active10")

	s.run("watch", "add", "arı", "arıcılık", "--customer", "okur", "--followed-only")
	edited := p.story("Arıcılıkta verim")
	feed.Publish(edited)
	s.feed("poll", url)
	contains(t, p.Requests("/rss")[1].Header.Get("User-Agent"), "(1 subscribers)")
	s.expect(2, "mentions WHERE watch = 'arı'")
	equal(t, "inactive", followed("set", "okur", "--active=false"), "idle0")
	followed("set", "okur", "--active")
	equal(t, "unfollowed", followed("unfollow", "okur", url), "idle0")
	edited.Title = "Arıcılıkta verim arttı"
	feed.List(edited)
	s.feed("poll", url)
	s.expect(1, "mentions WHERE watch = 'arı' AND title = ?", edited.Title)
}

func TestWebSub(t *testing.T) {
	ports, err := engine.FreePorts(t.Context(), 1)
	must(t, err)
	public := fmt.Sprint("127.0.8.8:", ports[0])
	s, p, hubSite := up(t, "--public-listen="+public, "--public-url=http://"+public, "--min-interval=1s"), newSite(t), newSite(t)
	hub := &simulator.Hub{Lease: 40 * time.Second}
	hubSite.Handle("/hub", hub)
	feed, feedURL := p.serve("/rss")
	feed.Hub, feed.Self = hubSite.URL("/hub"), "https://gazete.example/konu"
	for range 12 { // enough for the shortest interval
		feed.Publish(p.story("Sıradan haber"))
	}
	s.run("watch", "add", "tren", "tren")
	s.feed("add", feedURL)
	s.await(1, "feeds WHERE interval_seconds = 3600 AND reason LIKE '%hub pushes%'")
	eventually(t, "the subscription", func() bool { return hub.Subscription().Active })
	subscription := hub.Subscription()
	equal(t, "the topic", subscription.Topic, feed.Self)
	push := func(to simulator.Subscription, body []byte) int {
		status, err := to.Push(body)
		must(t, err)
		return status
	}
	get := func(address string) int {
		response, err := http.Get(address)
		must(t, err)
		defer response.Body.Close()
		return response.StatusCode
	}

	story, pushed := p.story("Tren seferi başladı"), time.Now()
	equal(t, "a push", push(subscription, feed.Document(story)), http.StatusAccepted)
	s.expect(1, "mentions") // it is acknowledged only once it is stored
	t.Logf("the push was a mention after %s", time.Since(pushed))
	feed.Publish(story)
	polled := s.feed("poll", feedURL)
	equal(t, "polled afterwards", fmt.Sprint(polled.New, polled.IntervalSeconds), "0 3600")

	feed.Publish(p.story("Yalnızca haber verildi"))
	eventually(t, "the poll that an empty push calls for", func() bool {
		equal(t, "an empty push", push(subscription, nil), http.StatusAccepted)
		return s.count("items WHERE title = 'Yalnızca haber verildi'") == 1
	})

	forgery, forger, stranger := feed.Document(p.story("Sahte tren")), subscription, subscription
	forger.Secret, stranger.Callback = "guess", subscription.Callback+"X"
	equal(t, "a forged push", push(forger, forgery), http.StatusAccepted)
	equal(t, "an unknown callback", push(stranger, forgery), http.StatusNotFound)
	if status, err := subscription.Push(append(forgery, bytes.Repeat([]byte(" "), 8<<20)...)); err == nil { // or the connection was closed on it
		equal(t, "an oversized push", status, http.StatusRequestEntityTooLarge)
	}
	s.expect(1, "mentions")
	unasked := url.Values{"hub.mode": {"unsubscribe"}, "hub.topic": {feed.Self}, "hub.challenge": {"x"}}
	equal(t, "an unsubscription we did not ask for", get(subscription.Callback+"?"+unasked.Encode()), http.StatusNotFound)
	equal(t, "metrics on the public listener", get("http://"+public+"/metrics"), http.StatusNotFound)

	eventually(t, "a renewal", func() bool { return hub.Subscription().Verified > 1 })
	equal(t, "lapsed leases", hub.Subscription().Lapsed, 0)

	feed.Publish(p.story("Tren itilmedi"))
	contains(t, s.feed("poll", feedURL).Reason, "its hub has missed items")
	p.awaitRequests("/rss", len(p.Requests("/rss"))+2)

	for _, verb := range []string{"pause", "resume", "remove"} {
		s.run("feed", verb, feedURL)
		eventually(t, "the hub to hear of "+verb, func() bool { return hub.Subscription().Active == (verb == "resume") })
	}
	equal(t, "a push after that", push(hub.Subscription(), forgery), http.StatusGone)
}
