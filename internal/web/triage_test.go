package web

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"testing"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

func TestTriage(t *testing.T) {
	f := newFixture(t)
	for name, test := range map[string]func(*testing.T, *fixture){
		"hiding": testHiding, "hiding a last page": testHidingALastPage, "the released form": testTheReleasedFormForHiding,
	} {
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
		report{source: "a.example", title: title}, report{source: "a.example", title: title + " bulundu", copyOf: title},
		report{source: "b.example", title: title}, report{source: "c.example", title: title}, report{source: "c.example", title: "Kartal ilçesi", age: time.Hour})

	f.get(f.hideFirstRow("/?customer=Gizli&outlet=a.example")).has("digests: 2 mentions", "No mentions here")
	afterHiding := f.hideFirstRow("/?customer=Gizli")
	undo := url.Values{"hid": {f.get(afterHiding).has(total(1)).found(`name="hid" value="(\d+)"`)}, "back": {"customer=Gizli"}}
	f.follow(f.post("/unhide", undo)).has("Restored.", total(3))
	f.get(afterHiding).has(total(3)).lacks("Undo")
	f.get("/?customer=Gizli&view=hidden").has("bulundu", "Restore").lacks("b.example")

	must(t, f.Store.SaveTakedowns(t.Context(), []store.Takedown{{Article: address.Hash("c.example", "Kartal ilçesi"), At: time.Now().Add(-time.Second), Version: 1}}))
	f.get("/?customer=Gizli").has(total(2)).lacks("ilçesi")
}

func testHidingALastPage(_ *testing.T, f *fixture) {
	var reports []report
	for i := range eventsPerPage + 1 {
		reports = append(reports, report{source: "a.example", title: fmt.Sprint("Son ", i), age: time.Duration(i) * time.Minute})
	}
	f.addMentions(f.addWatch("Son", "son", "Son"), reports...)
	f.follow(f.get(f.hideFirstRow("/?customer=Son&page=2"))).has("Undo", total(eventsPerPage)).lacks("No mentions here")
}

func testTheReleasedFormForHiding(_ *testing.T, f *fixture) {
	const title = "Şahin yuvası"
	w := f.addWatch("Eski", "şahin", "Şahin")
	f.addMentions(w, report{source: "a.example", title: title}, report{source: "b.example", title: title}, report{source: "c.example", title: "Şahin tepesi"})
	for left, form := range map[int]url.Values{1: {"story": {model.MentionID(w.ID, address.Hash(title))}}, 2: {"mention": {model.MentionID(w.ID, address.Hash("a.example", title))}}} {
		form.Set("back", "customer=Eski")
		f.follow(f.post("/hide", form)).has("Undo", total(left))
		form.Set("undo", "1")
		f.follow(f.post("/hide", form)).has(total(3)).lacks("Undo")
	}
	f.post("/hide", url.Values{"story": {"0123456789abcdef"}}).is(http.StatusNotFound)
}
