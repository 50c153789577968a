package web

import (
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"testing"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/model/address"
)

func TestTriage(t *testing.T) {
	f := newFixture(t)
	for name, test := range map[string]func(*testing.T, *fixture){
		"hiding": testHiding, "hiding a last page": testHidingALastPage, "only what was seen": testOnlyWhatWasSeen, "notes of the ticked": testNotesOfTheTicked,
		"two colleagues": testTwoColleagues, "a page of 25,000": testAHugePage,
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
		article{source: "a.example", title: title}, article{source: "a.example", title: title + " bulundu", copyOf: title},
		article{source: "b.example", title: title}, article{source: "c.example", title: title}, article{source: "c.example", title: "Kartal ilçesi", age: time.Hour})

	f.get(f.hideFirstRow("/?customer=Gizli&outlet=a.example")).has("digests: 2 articles", "No mentions here")
	afterHiding := f.hideFirstRow("/?customer=Gizli")
	undo := url.Values{"hid": {f.get(afterHiding).has(total(1)).found(`name="hid" value="(\d+)"`)}, "back": {"customer=Gizli"}}
	f.follow(f.post("/unhide", undo)).has("Restored.", total(3))
	f.get(afterHiding).has(total(3)).lacks(`name="hid"`)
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
	f.follow(f.get(f.hideFirstRow("/?customer=Son&page=2"))).has(`name="hid"`, total(eventsPerPage)).lacks("No mentions here")
}

// fields are what a form on the page would send, but for its buttons.
func (a answer) fields(formID string) url.Values {
	fields, form := url.Values{}, regexp.MustCompile(`(?s)<form [^>]*id="`+formID+`".*?</form>`).FindString(a.text())
	const field = `<input type="(?:hidden|text)" name="(\w+)" value="([^"]*)"|<textarea name="(\w+)"[^>]*>([^<]*)|` +
		`(?s:<select name="(\w+)">.*?value="([^"]*)" selected)|name="(\w+)" value="(true)" checked`
	for _, match := range regexp.MustCompile(field).FindAllStringSubmatch(form, -1) {
		if name := match[1] + match[3] + match[5] + match[7]; name != "once" {
			fields.Add(name, html.UnescapeString(match[2]+match[4]+match[6]+match[8]))
		}
	}
	return fields
}

func with(fields url.Values, changes ...string) url.Values {
	fields = maps.Clone(fields)
	for pair := range slices.Chunk(changes, 2) {
		fields.Set(pair[0], pair[1])
	}
	return fields
}

func testOnlyWhatWasSeen(t *testing.T, f *fixture) {
	w := f.addWatch("Kriz", "maden", "Maden")
	report := func(number, story uint64, title string) {
		must(t, coverage.SaveFindings(t.Context(), f.DB, coverage.Findings{Matches: []coverage.Match{{
			WatchID: w.ID, Article: number, Story: story, Event: 1, Title: title, Outlet: fmt.Sprint(number, ".example"), FirstSeen: time.Now(), Version: 1,
		}}}))
	}
	const unread = "/?customer=Kriz&period=7d&view=unread"
	report(1, 1, "Madende göçük")
	shown := f.get(unread).fields("all-read")
	report(2, 1, "MADENDE GÖÇÜK")
	report(3, 3, "İşçilere ulaşılamıyor")
	f.post("/triage", with(shown, "set", coverage.Negative)).is(http.StatusSeeOther)
	f.get(unread).has(total(1), "ulaşılamıyor")
	f.get("/?customer=Kriz&period=7d&tone=negative").has(total(2))
	f.get("/?customer=Kriz&period=7d").has(`badge negative`, "1 new").lacks("Mixed tone")
	f.post("/triage", with(shown, "set", "read")).is(http.StatusSeeOther) // as when a colleague was quicker
	f.post("/triage", with(shown, "set", "hide", "back", "customer=Kriz&period=7d")).is(http.StatusSeeOther)
	f.get("/?customer=Kriz&period=7d").has(total(1), "ulaşılamıyor")
}

func testNotesOfTheTicked(_ *testing.T, f *fixture) {
	f.addMentions(f.addWatch("Not", "not", "Not"), article{source: "a.example", title: "Not edilen"})
	list := f.get("/?customer=Not")
	ticked := with(list.fields("ticked"), "event", list.found(`name="event" value="(\w+)"`), "set", "note")
	f.post("/triage", with(ticked, "note", "Muhabir arandı")).is(http.StatusSeeOther)
	f.post("/triage", ticked).is(http.StatusUnprocessableEntity).has("Write the note first")
	f.follow(f.post("/triage", with(ticked, "note", "Dönüş yok"))).has("Muhabir arandı\nDönüş yok")
}

func testTwoColleagues(_ *testing.T, f *fixture) {
	w := f.addWatch("Ortak", "ortak", "Ortak")
	f.addMentions(w, article{source: "a.example", title: "Ortak haber"})
	page, tone := "/articles/"+f.get("/?customer=Ortak").found(`/articles/(\w+)`), "tone_"+formatID(w.ID)
	save := func(fields url.Values, changes ...string) answer {
		return f.post(page+"?do=save", with(fields, changes...))
	}
	save(f.get(page).fields("save"), "tags", "eski").is(http.StatusSeeOther)

	opened := f.get(page).fields("save")
	save(opened, "tags", "eski, kriz", tone, coverage.Negative, "note", "Birinci").is(http.StatusSeeOther)
	save(opened, "tags", "hukuk", "marked", "true").is(http.StatusSeeOther)
	f.get(page).has(`value="kriz, hukuk"`, `value="negative" selected`, "Set by "+caller.WebActor.Name, "Birinci", `name="marked" value="true" checked`)

	refused := save(opened, "note", "İkinci").is(http.StatusUnprocessableEntity).has("has changed the note meanwhile, to “Birinci”", "İkinci")
	save(refused.fields("save")).is(http.StatusSeeOther)
	f.get(page).has(`value="kriz, hukuk"`, `value="negative" selected`, "İkinci")
}

func testAHugePage(t *testing.T, f *fixture) {
	must(t, f.DB.Exec(t.Context(), `
		INSERT INTO medya_data.matches (watch_id, article, story, title, outlet, first_seen, version)
		SELECT ?, 100 + number, 100 + number % 25, 'Ajans', toString(intDiv(number, 25)), now64(), 1 FROM numbers(25000)`, f.addWatch("Ajans", "ajans", "Ajans").ID))
	const unread = "/?customer=Ajans&period=7d&view=unread"
	f.follow(f.post("/triage", with(f.get(unread).has(`id="total">25,000<`).fields("all-read"), "set", "read"))).has("Everything here has been looked at")
}
