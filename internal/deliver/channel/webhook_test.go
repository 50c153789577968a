package channel

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"medya/internal/coverage"
	"medya/internal/crawl/fetch"
	"medya/internal/words"
)

var (
	istanbul  = time.FixedZone("+03", 3*60*60)
	inEnglish = Reader{words.English, istanbul}
	sender    = Client{HTTP: fetch.GuardedClient(true), UserAgent: "Medya/test"}
	mention   = Notification{ID: "e1", Type: TypeMention, Outlets: 3, Mention: coverage.Mention{
		ID: "m1", Customer: "Örnek", Watch: "İhale", Source: "kiyi.example", Title: "Köprü ihalesi", Link: "https://kiyi.example/1",
		FirstSeen: time.Date(2026, 3, 1, 9, 30, 0, 0, time.UTC), Words: []string{"ihalesi"}, Story: "s1",
	}}
)

func titled(title, link string) Notification {
	e := mention
	e.Mention.Title, e.Mention.Link = title, link
	return e
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// received returns the request that send makes.
func received(t *testing.T, send func(url string) error) (header http.Header, body []byte) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, body = r.Header, must(io.ReadAll(r.Body))
		w.WriteHeader(http.StatusAccepted)
	}))
	defer server.Close()
	if err := send(server.URL); err != nil {
		t.Fatal(err)
	}
	return header, body
}

func TestWebhookIsSignedFlatJSON(t *testing.T) {
	retraction := mention
	retraction.Type, retraction.Outlets = TypeRetraction, 0
	tests := map[string]Notification{
		`{"type":"mention","id":"e1","mention_id":"m1","customer":"Örnek","watch":"İhale","title":"Köprü ihalesi","link":"https://kiyi.example/1",` +
			`"source":"kiyi.example","first_seen":"2026-03-01T09:30:00Z","words":["ihalesi"],"story":"s1","outlets":3}`: mention,
		`{"type":"retraction","id":"e1","mention_id":"m1","customer":"Örnek","watch":"İhale",` +
			`"source":"kiyi.example","first_seen":"2026-03-01T09:30:00Z","story":"s1"}`: retraction,
		`{"type":"system","id":"e2","message":"a feed stopped"}`: {ID: "e2", Type: TypeSystem, Message: "a feed stopped"},
	}
	for want, e := range tests {
		secret := NewSecret()
		header, body := received(t, func(url string) error { return sender.Webhook(t.Context(), url, secret, e) })
		if string(body) != want || header.Get("webhook-id") != e.ID || header.Get("User-Agent") != sender.UserAgent {
			t.Errorf("got %s with %v, want %s", body, header, want)
		}
		if err := must(standardwebhooks.NewWebhook(secret)).Verify(body, header); err != nil {
			t.Error(err)
		}
		if must(standardwebhooks.NewWebhook(NewSecret())).Verify(body, header) == nil {
			t.Error("another secret verifies it")
		}
	}
}

func TestFailuresSayWhyAndQuoteNothing(t *testing.T) {
	raw := func(answer string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			conn, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(conn, answer)
			_ = conn.Close()
		}
	}
	tests := map[string]http.HandlerFunc{
		"500 Internal Server Error": raw("HTTP/1.1 500 gizli\r\n\r\ngizli"),
		"302 Found":                 raw("HTTP/1.1 302 Found\r\nLocation: /gizli\r\n\r\n"),
		"not valid HTTP":            raw("gizli gizli\r\n\r\n"),
		"closed without an answer":  raw(""),
		"no answer came in time": func(_ http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		},
	}
	for want, handler := range tests {
		server := httptest.NewServer(handler)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		err := Client{HTTP: server.Client()}.Webhook(ctx, server.URL+"/gizli?key=gizli", NewSecret(), titled("gizli", ""))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "gizli") {
			t.Errorf("got %v, want %q", err, want)
		}
		cancel()
		server.Close()
	}
}

func TestWebhookRefusals(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request arrived") }))
	defer server.Close()
	if err := (Client{HTTP: fetch.GuardedClient(false)}).Webhook(t.Context(), server.URL, NewSecret(), mention); !errors.Is(err, fetch.ErrPrivate) {
		t.Errorf("loopback: got %v", err)
	}
	for url, secret := range map[string]string{server.URL: "whsec_gizli!", server.URL + "/gizli%zz": NewSecret(), "gizli": NewSecret()} {
		if err := sender.Webhook(t.Context(), url, secret, mention); err == nil || strings.Contains(err.Error(), "gizli") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func slackTextOf(t *testing.T, notifications ...Notification) string {
	t.Helper()
	return slackTextFor(t, inEnglish, notifications...)
}

func slackTextFor(t *testing.T, reader Reader, notifications ...Notification) string {
	t.Helper()
	_, body := received(t, func(url string) error {
		_, err := sender.Slack(t.Context(), url, notifications, reader)
		return err
	})
	var message slackMessage
	if err := json.Unmarshal(body, &message); err != nil {
		t.Fatal(err)
	}
	return message.Text
}

func TestSlackShowsMarkupAsText(t *testing.T) {
	got := slackTextOf(t, titled("<!channel>\r\n*A* & B", "https://kiyi.example/?a=1&b=|><!here>"))
	want := "<https://kiyi.example/?a=1&amp;b=%7C%3E%3C!here%3E|&lt;!channel&gt; \u200b*\u200bA\u200b*\u200b &amp; B>\n" +
		"İhale · kiyi.example · 2026-03-01 12:30 · 3 outlets · ihalesi"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := slackTextOf(t, titled("Başlık", "!channel")); strings.Contains(got, "<") {
		t.Errorf("a link that is no URL became markup: %q", got)
	}
}

func TestSlackIsSentNoMessageThatItWouldSplit(t *testing.T) {
	for _, link := range []string{"https://kiyi.example/1", "https://kiyi.example/" + strings.Repeat("a", 2000)} {
		e := titled(strings.Repeat("&😀", 500), link)
		e.Mention.Watch = strings.Repeat("<", 500)
		spike := Notification{Type: TypeSpike, Mention: e.Mention, Behind: slices.Repeat([]coverage.Event{{Earliest: []coverage.Article{{Mention: e.Mention}}}}, 5)}
		for entries, notifications := range map[int][]Notification{2: {e, e, e}, 6: {spike, e}} {
			if text := slackTextOf(t, notifications...); lengthOf(text) > 4000 || strings.Count(text, "\n\n")+1 != entries {
				t.Errorf("got %d characters in %d entries, want %d entries", lengthOf(text), strings.Count(text, "\n\n")+1, entries)
			}
		}
	}
}
