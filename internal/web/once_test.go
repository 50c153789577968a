package web

import (
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

func TestAFormThatIsSentTwiceActsOnce(t *testing.T) {
	var acted atomic.Int32
	serve := newReplies(func(*http.Request) viewer { return viewer{} }).oncePerForm(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("name") == "" {
			w.WriteHeader(http.StatusUnprocessableEntity)
		}
		fmt.Fprint(w, "edit ", acted.Add(1))
	}))
	var clicks sync.WaitGroup
	for range 5 {
		clicks.Go(func() { ask(t, serve, "/", url.Values{"once": {"a"}, "name": {"bir"}}).has("edit 1") })
	}
	clicks.Wait()
	ask(t, serve, "/", url.Values{"once": {"a"}, "name": {"iki"}}).has("edit 2") // after Back, with other input
	ask(t, serve, "/", url.Values{"once": {"b"}, "name": {"bir"}}).has("edit 3")
	ask(t, serve, "/", url.Values{"once": {"c"}}).has("edit 4")
	ask(t, serve, "/", url.Values{"once": {"c"}}).has("edit 5") // a refusal may have a passing cause
}
