package simulator

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// Hub is a WebSub hub with room for one subscriber.
type Hub struct {
	Lease time.Duration

	mu           sync.Mutex
	subscription Subscription
}

// Subscription is what a hub has verified.
type Subscription struct {
	Callback, Secret, Topic string
	Active                  bool
	// Verified counts the subscriptions and renewals, and Lapsed those that came after the lease had ended.
	Verified, Lapsed int
	Until            time.Time
}

// Subscription returns the present state.
func (h *Hub) Subscription() Subscription {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.subscription
}

// ServeHTTP takes a request and verifies its intent afterwards, as the specification has it.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.ParseForm() != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	w.WriteHeader(http.StatusAccepted)
	go h.verify(r.PostForm)
}

func (h *Hub) verify(form url.Values) {
	challenge := rand.Text()
	query := url.Values{
		"hub.mode": form["hub.mode"], "hub.topic": form["hub.topic"],
		"hub.challenge": {challenge}, "hub.lease_seconds": {fmt.Sprint(int(h.Lease.Seconds()))},
	}
	if status, echo, _ := call(http.MethodGet, form.Get("hub.callback")+"?"+query.Encode(), nil, nil); status/100 != 2 || echo != challenge {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	s := &h.subscription
	if s.Active && time.Now().After(s.Until) {
		s.Lapsed++
	}
	s.Active = form.Get("hub.mode") == "subscribe"
	if s.Active {
		s.Callback, s.Secret, s.Topic = form.Get("hub.callback"), form.Get("hub.secret"), form.Get("hub.topic")
		s.Verified, s.Until = s.Verified+1, time.Now().Add(h.Lease)
	}
}

// Push delivers a body signed with the subscription's secret, and returns the answer's status.
func (s Subscription) Push(body []byte) (int, error) {
	mac := hmac.New(sha256.New, []byte(s.Secret))
	mac.Write(body)
	status, _, err := call(http.MethodPost, s.Callback, body,
		http.Header{"Content-Type": {"application/rss+xml"}, "X-Hub-Signature": {fmt.Sprintf("sha256=%x", mac.Sum(nil))}})
	return status, err
}

func call(method, address string, body []byte, header http.Header) (status int, answer string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	if header != nil {
		request.Header = header
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return response.StatusCode, string(content), err
}
