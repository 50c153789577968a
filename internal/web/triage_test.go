package web

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/model/address"
)

func TestTriage(t *testing.T) {
	f := newFixture(t)
	for name, test := range map[string]func(*testing.T, *fixture){"hiding": testHiding, "hiding a last page": testHidingALastPage} {
		t.Run(name, func(t *testing.T) { test(t, f.in(t)) })
	}
}

// found is the first part of the page that a pattern's group matches.
func (a answer) found(pattern string) string {
	a.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(a.text())
	if match == nil {
		a.t.Fatalf("nothing matches %s in:\n%s", pattern, a.text())
	}
	return html.UnescapeString(match[1])
}

// hideFirstRow presses the button, and returns the address that this leads to.
func (f *fixture) hideFirstRow(path string) string {
	list := f.get(path)
	form := url.Values{"set": {"hide"}, "back": {list.found(`name="back" value="([^"]*)"`)}, "rows": {list.found(`name="rows" value="([^"]*)"`)}}
	next, err := url.Parse(f.post(list.found(`formaction="([^"]+)" name="set" value="hide"`), form).is(http.StatusSeeOther).Header().Get("Location"))
	must(f.t, err)
	return next.RequestURI()
}

func testHiding(t *testing.T, f *fixture) {
	const title = "Kartal yuvası"
	f.addMentions(f.addWatch("Gizli", "kartal", "Kartal"),
		article{source: "a.example", title: title}, article{source: "a.example", title: title + " bulundu", copyOf: title},
		article{source: "b.example", title: title}, article{source: "c.example", title: title}, article{source: "c.example", title: "Kartal ilçesi", age: time.Hour})

	f.get(f.hideFirstRow("/?customer=Gizli&outlet=a.example")).has("digests: 2 mentions", "No mentions here")
	afterHiding := f.hideFirstRow("/?customer=Gizli")
	undo := url.Values{"hid": {f.get(afterHiding).has(total(1)).found(`name="hid" value="(\d+)"`)}, "back": {"customer=Gizli"}}
	f.follow(f.post("/unhide", undo)).has("Restored.", total(3))
	f.get(afterHiding).has(total(3)).lacks("Undo")
	f.get("/?customer=Gizli&view=hidden").has("bulundu", "Restore").lacks("b.example")

	must(t, coverage.SaveTakedowns(t.Context(), f.DB,
		[]coverage.Takedown{{Article: address.Hash("c.example", "Kartal ilçesi"), At: time.Now().Add(-time.Second), Version: 1}}))
	f.get("/?customer=Gizli").has(total(2)).lacks("ilçesi")
}

func testHidingALastPage(_ *testing.T, f *fixture) {
	var reports []article
	for i := range eventsPerPage + 1 {
		reports = append(reports, article{source: "a.example", title: fmt.Sprint("Son ", i), age: time.Duration(i) * time.Minute})
	}
	f.addMentions(f.addWatch("Son", "son", "Son"), reports...)
	f.follow(f.get(f.hideFirstRow("/?customer=Son&page=2"))).has("Undo", total(eventsPerPage)).lacks("No mentions here")
}
