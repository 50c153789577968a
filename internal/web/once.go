package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	// onceField holds a random text that is new in each form that is shown.
	onceField = "once"
	// A redirect is kept for a double click. A page, which may show a secret only once, is kept for a reload too.
	redirectKept, pageKept = 10 * time.Second, 5 * time.Minute
	repliesKept            = 256
	longestEdit            = 2 * time.Minute
)

// reply is a response that can be sent more than once.
type reply struct {
	made   chan struct{}
	header http.Header
	status int
	body   bytes.Buffer
	until  time.Time
	// viewer is the only one who is shown a page again.
	viewer viewer
}

// viewer is someone in one session.
type viewer struct{ name, role, session string }

func (r *reply) Header() http.Header         { return r.header }
func (r *reply) WriteHeader(status int)      { r.status = status }
func (r *reply) Write(p []byte) (int, error) { return r.body.Write(p) }

// replies makes a form that is sent twice act once. It comes before signing in, because the first sending may have
// used up a link or ended a session.
type replies struct {
	mu       sync.Mutex
	byForm   *lru.Cache[[sha256.Size]byte, *reply]
	viewerOf func(*http.Request) viewer
}

func newReplies(viewerOf func(*http.Request) viewer) *replies {
	byForm, _ := lru.New[[sha256.Size]byte, *reply](repliesKept) // it refuses only a size below 1
	return &replies{byForm: byForm, viewerOf: viewerOf}
}

func (known *replies) oncePerForm(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		key, isForm := formKey(r)
		if !isForm {
			next.ServeHTTP(w, r)
			return
		}
		answer := known.replyTo(key, r, next)
		maps.Copy(w.Header(), answer.header)
		w.WriteHeader(answer.status)
		_, _ = w.Write(answer.body.Bytes()) // it fails only if the visitor has left
	})
}

// formKey leaves an upload unread, since its sender is not known yet.
func formKey(r *http.Request) (key [sha256.Size]byte, isForm bool) {
	if r.Method != http.MethodPost {
		return key, false
	}
	var body []byte
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		body, _ = io.ReadAll(io.LimitReader(r.Body, maxForm)) // the handler meets any error again
		r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(body), r.Body))
	}
	fields, _ := url.ParseQuery(string(body))
	key = sha256.Sum256(fmt.Appendf(nil, "%s %d %s", r.URL, r.ContentLength, body))
	return key, fields.Has(onceField) || r.URL.Query().Has(onceField)
}

func (known *replies) replyTo(key [sha256.Size]byte, r *http.Request, next http.Handler) *reply {
	own := &reply{made: make(chan struct{}), header: http.Header{}, status: http.StatusOK}
	for earlier := known.claim(key, own, nil); earlier != own; earlier = known.claim(key, own, earlier) {
		if <-earlier.made; !time.Now().Before(earlier.until) {
			continue
		} else if earlier.status == http.StatusOK && earlier.viewer != known.viewerOf(r) { // it must not act again either
			return &reply{header: http.Header{"Location": {"/"}}, status: http.StatusSeeOther}
		}
		return earlier
	}
	defer close(own.made)
	// A second click cancels the first request, which must not stop halfway.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), longestEdit)
	defer cancel()
	next.ServeHTTP(own, r.WithContext(ctx))
	switch {
	case own.status == http.StatusOK:
		own.until, own.viewer = time.Now().Add(pageKept), known.viewerOf(r.WithContext(ctx))
	case own.status < http.StatusBadRequest:
		own.until = time.Now().Add(redirectKept)
	default:
		known.byForm.Remove(key)
	}
	return own
}

// claim returns the reply that is to answer a form: own, unless there is another that is not the stale one.
func (known *replies) claim(key [sha256.Size]byte, own, stale *reply) *reply {
	known.mu.Lock()
	defer known.mu.Unlock()
	if earlier, found := known.byForm.Get(key); found && earlier != stale {
		return earlier
	}
	known.byForm.Add(key, own)
	return own
}
