package websub

import (
	"context"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/db"
	"medya/internal/model"
)

const maxChallenge = 4096

var signatureMethods = map[string]func() hash.Hash{"sha1": sha1.New, "sha256": sha256.New, "sha384": sha512.New384, "sha512": sha512.New}

// Callback answers hubs. Any worker can, whichever lane the feed is on.
type Callback struct {
	DB  *db.DB
	Log *slog.Logger
	// Deliver returns once the pushed items are safe from a crash.
	Deliver func(ctx context.Context, feedID uint64, body []byte, contentType string) error
	// Changed tells a feed's workflow of a new lease.
	Changed func(ctx context.Context, feedID uint64) error
}

func (c Callback) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s, err := readSubscriptionByToken(r.Context(), c.DB, strings.TrimPrefix(r.URL.Path, Path))
	switch {
	case errors.Is(err, model.ErrNotFound):
		http.NotFound(w, r)
		return
	case err != nil:
	case r.Method == http.MethodGet:
		err = c.verify(w, r, s)
	case r.Method == http.MethodPost:
		err = c.receive(w, r, s)
	default:
		w.WriteHeader(http.StatusMethodNotAllowed)
	}
	if err != nil {
		c.Log.Warn("a hub's request could not be served", "cause", err)
		w.WriteHeader(http.StatusServiceUnavailable) // the hub tries again
	}
}

// verify confirms only what was asked for.
func (c Callback) verify(w http.ResponseWriter, r *http.Request, s Subscription) error {
	query, now := r.URL.Query(), time.Now()
	mode, challenge := query.Get("hub.mode"), query.Get("hub.challenge")
	lease, leaseErr := strconv.ParseUint(query.Get("hub.lease_seconds"), 10, 63)
	intended := mode == "subscribe" && s.Subscribing && leaseErr == nil || mode == "unsubscribe" && !s.Subscribing
	if query.Get("hub.topic") != s.Topic || mode != "denied" && (!intended || challenge == "" || len(challenge) > maxChallenge) {
		http.NotFound(w, r)
		return nil
	}
	if mode != "unsubscribe" {
		until := now.Add(time.Duration(min(lease, uint64(longestLease.Seconds()))) * time.Second)
		if mode == "denied" {
			until, challenge = time.Time{}, ""
		}
		if err := saveLease(r.Context(), c.DB, s, now, until); err != nil {
			return err
		}
		if err := c.Changed(r.Context(), s.FeedID); err != nil {
			return err
		}
	}
	w.Header().Set("Content-Type", "application/octet-stream") // the challenge is a stranger's text
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = io.WriteString(w, challenge)
	return nil
}

func (c Callback) receive(w http.ResponseWriter, r *http.Request, s Subscription) error {
	if !s.Subscribing {
		w.WriteHeader(http.StatusGone)
		return nil
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, fetch.MaxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		w.WriteHeader(http.StatusRequestEntityTooLarge)
		return nil
	} else if err != nil {
		return err
	}
	// A forgery gets the same answer as the real thing, so that the secret cannot be tested by guessing.
	if signed(body, s.Secret, r.Header.Get("X-Hub-Signature")) {
		if err := c.Deliver(r.Context(), s.FeedID, body, r.Header.Get("Content-Type")); err != nil {
			return err
		}
	}
	w.WriteHeader(http.StatusAccepted)
	return nil
}

func signed(body []byte, secret, header string) bool {
	method, digits, _ := strings.Cut(header, "=")
	newHash := signatureMethods[strings.ToLower(method)]
	signature, err := hex.DecodeString(digits)
	if newHash == nil || err != nil {
		return false
	}
	mac := hmac.New(newHash, []byte(secret))
	mac.Write(body)
	return hmac.Equal(mac.Sum(nil), signature)
}

func seconds(d time.Duration) string { return strconv.Itoa(int(d.Seconds())) }
