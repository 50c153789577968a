package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"medya/internal/simulator/mailbox"
)

// agency is an office that has only a browser. The commands and SQL are used only to check what it did.
type agency struct {
	tab
	stack *stack
	box   *mailbox.Mailbox
	paper site
}

func (a agency) visit(path string) { a.t.Helper(); a.open(a.stack.addresses.Web + path) }

// linkTo is a selector for the link with a text.
func (a agency) linkTo(text string) string {
	a.t.Helper()
	for _, link := range a.MustElements("main a") {
		if link.MustText() == text {
			return fmt.Sprintf(`main a[href=%q]`, *link.MustAttribute("href"))
		}
	}
	a.t.Fatalf("no link says %q in:\n%s", text, a.text("main"))
	return ""
}

func (a agency) choose(linkText string) { a.t.Helper(); a.follow(a.linkTo(linkText)) }

// confirm follows a link that destroys something, and agrees once the page has said what will go.
func (a agency) confirm(linkText string, told ...string) {
	a.t.Helper()
	a.choose(linkText)
	a.shows(told...)
	a.send("button.danger")
}

func TestAnAgencysDayInABrowser(t *testing.T) {
	box := listenSMTP(t)
	s := up(t, "--smtp-url="+box.URL())
	a := agency{openTab(t), s, box, newSite(t)}
	for _, step := range []func(){
		a.signUp, a.addFeeds, a.setUpACustomer, a.describeOutlets, a.tellPeople,
		a.triage, a.tuneWatches, a.tendFeeds, a.eraseAnArticle, a.tidyUp,
	} {
		step()
	}
	s.expect(0, "(SELECT 1 FROM changes GROUP BY action, subject, detail HAVING count() > 1)")
	a.visit("/changes")
	a.shows("sef@ajans.example", "customer remove")
}

func (a agency) signUp() {
	a.visit("/?lang=en")
	a.shows("Nobody has an account yet")
	a.open(regexp.MustCompile(`First admin +(\S+)`).FindStringSubmatch(a.stack.output.String())[1])
	a.submit("main form", "email", "sef@ajans.example", "password", goodPassword, "again", goodPassword)
	contains(a.t, a.text(".who"), "sef@ajans.example")
	a.shows("Nothing is being watched yet")
}

func (a agency) addFeeds() {
	_, first := a.paper.serve("/rss", "Kestane Bank yeni şube açtı", "Kestane Bank hakkında dava açıldı", "Lodos Bank faizi indirdi", "Zeytin hasadı başladı")
	_, second := newSite(a.t).serve("/rss", "Kestane Bank hakkında dava açıldı")
	a.choose("Add feeds")
	a.mistake("#add", "gave no feed", "url", a.paper.URL("/yok"), "tags", "ege")
	a.submit("#add", "url", first)
	contains(a.t, a.text("#added"), "4 articles")

	a.choose("Add feeds")
	a.submit("#import", "file", a.stack.file("liste.txt", second+"\n"+first+"\nbu bir adres değil\n"))
	a.shows("Could not be read", "line 3")
	a.back()
	a.shows("One address")
	a.forward()
	a.shows("The list is read")
	a.stack.await(5, "items")
}

func (a agency) setUpACustomer() {
	a.follow(`nav [href="/customers"]`)
	a.choose("Set up a customer")
	a.mistake("#preview", "basın", "customer", "Kestane", "own", "Kestane Bank, KB", "competitors", "Lodos Bank\nPoyraz Bank",
		"alerts", "basın", "emails", "ozet@kestane.example", "clients", "basin@kestane.example")
	a.fill("#preview", "alerts", "nobet@kestane.example")
	a.enter("#preview button")
	a.shows("What would be watched", "3 articles", "Poyraz Bank", "Nothing found")
	a.stack.expect(0, "watches")
	a.send("#preview .primary")
	a.shows("Kestane is set up", "basin@kestane.example")
	awaitLetter(a.t, a.box, "basin@kestane.example", 1)
	a.stack.await(4, "mentions")
	a.choose("Watches")
	a.shows("Own name", "Poyraz Bank", "nobet@kestane.example", "ozet@kestane.example")
}

func (a agency) describeOutlets() {
	a.visit("/outlets")
	a.mistake("#add", "çok", "domain", "ege.example", "outlet_name", "Ege Postası", "kind", "local", "reach", "çok")
	a.submit("#add", "reach", "12000")
	a.submit("#merge", "other", "egespor.example")
	a.visit("/outlets")
	a.submit("#import", "file", a.stack.file("yayınlar.csv", "domain;name;kind;province\n"+a.paper.source+";Kıyı Gazetesi;local;İzmir\n"))
	a.stack.expect(2, "outlets WHERE kind = 'local'")
}

func (a agency) tellPeople() {
	hook := newReceiver(a.t)
	a.visit("/customer?name=Kestane")
	a.choose("Add an alert")
	a.mistake("#save", "http or https", "channel", "webhook", "target", "ftp://kanca")
	a.submit("#save", "target", hook.url)
	a.shows("Signing secret")
	a.choose("Go on")
	a.send(`[formaction*="do=test"]`)
	accepted, _ := hook.calls()
	equal(a.t, "tests that were sent", len(accepted), 1)

	a.visit("/customer?name=Kestane")
	a.choose("ozet@kestane.example")
	a.mistake("#save", "Mars", "timezone", "Mars/Olympus")
	a.submit("#save", "timezone", "Europe/Istanbul", "language", "en")
	a.send(`[formaction*="do=test"]`)
	contains(a.t, awaitLetter(a.t, a.box, "sef@ajans.example", 1).Text, "yeni şube açtı")

	a.visit("/tokens")
	a.mistake("#add", "customer", "new_name", "crm")
	a.submit("#add", "customers", "")
	program := a.stack.visitor()
	program.Header.Set("Authorization", "Bearer "+a.text(".copy"))
	program.Get("/api/v1/mentions").Has("yeni şube açtı")
}

// rowOf is a selector for the row of the list that has a text.
func (a agency) rowOf(text string) string {
	a.t.Helper()
	for _, row := range a.MustElements(".stories > li") {
		if strings.Contains(row.MustText(), text) {
			return "#" + *row.MustAttribute("id")
		}
	}
	a.t.Fatalf("no row has %q in:\n%s", text, a.text("main"))
	return ""
}

// triage goes without the script, which the morning round has.
func (a agency) triage() {
	a.stack.await(1, "events WHERE outlets = 2")
	a.blockScript(true)
	defer a.blockScript(false)
	a.visit("/?customer=Kestane")
	lawsuit := a.rowOf("dava açıldı")
	a.send(lawsuit + " [value=negative]")
	equal(a.t, "the place in the list", strings.HasSuffix(a.MustInfo().URL, lawsuit), true)
	a.stack.expect(2, "mentions WHERE tone = 'negative'")

	a.fill(lawsuit, "event", "")
	a.mistake("#ticked", "at most 50 characters", "tags", strings.Repeat("uzun", 20))
	a.submit("#ticked", "tags", "hukuk")
	a.stack.expect(2, "mentions WHERE has(tags, 'hukuk')")

	a.enter(a.rowOf("yeni şube") + ` [href^="/articles/"]`)
	a.submit("#save", "note", "Muhabir arandı", "marked", "")
	a.shows("Muhabir arandı")

	a.choose("Not looked at")
	equal(a.t, "what nobody has looked at", a.text(".stories .headline"), "Lodos Bank faizi indirdi")
	a.send(".stories [value=hide]")
	a.shows("Everything here has been looked at", "Undo")
	a.choose("Hidden")
	a.send(".stories [value=restore]")
	a.back()
	a.back()
	equal(a.t, "Undo is still offered after Back", strings.Contains(a.text("main"), "Undo"), false)

	a.visit("/customer?name=Kestane")
	a.mistake("#rule", "The query has a mistake", "query", "(faiz", "tag", "para")
	a.submit("#rule", "query", "faiz")
	a.visit("/?customer=Kestane")
	a.fill("#filters", "search", "indirdi")
	a.enter("#filters .primary")
	equal(a.t, "mentions that are found", a.text("#total"), "1")
	a.shows("#para")
}

func (a agency) tuneWatches() {
	a.visit("/try?customer=Kestane&q=hasat+veya+zeytin")
	a.fill("main", "q", "hasat OR zeytin", "name", "Tarım")
	a.send("#save button")
	a.shows("Tarım", "hasat OR zeytin")
	a.stack.await(1, "mentions WHERE watch = 'Tarım'")

	a.choose("Edit the watch")
	a.mistake("#article", "http", "title", "Zeytinde rekor yıl", "link", "ftp://dergi")
	a.submit("#article", "link", a.paper.URL("/dergi/rekor"))
	a.shows("Zeytinde rekor yıl")
	equal(a.t, "requests for the typed article", len(a.paper.Requests("/dergi/rekor")), 0)

	a.choose("Edit the watch")
	a.mistake("#preview", "The query has a mistake", "query", "faiz AND")
	a.submit("#preview", "query", "faiz")
	contains(a.t, a.text("#gains"), "Lodos Bank faizi indirdi")
	contains(a.t, a.text("#losses"), "Zeytin hasadı başladı")
	a.fill("#preview", "rematch", "")
	a.send("#preview .primary")
	a.stack.await(0, "mentions WHERE title = 'Zeytin hasadı başladı'")

	a.choose("Edit the watch")
	a.mistake("#rename", "already has a watch", "new_name", "lodos bank")
	a.submit("#rename", "new_name", "Faiz")
	a.mistake("#move", "was not found", "to", "Kestanee")
	a.confirm("Remove…", "Remove Faiz?", "Mentions")
}

func (a agency) tendFeeds() {
	a.visit("/feeds?q=ege")
	a.follow(".feeds .headline")
	for _, do := range []string{"poll", "pause", "resume"} {
		a.send(`[action*="do=` + do + `"] button`)
	}
	a.choose("Edit")
	a.mistake("#edit", "kiril", "feed_name", "Kıyı", "charset", "kiril")
	a.submit("#edit", "charset", "utf-8")
	equal(a.t, "the feed's name", strings.HasPrefix(a.text("h1"), "Kıyı"), true)

	a.visit("/requests")
	a.mistake("#add", "iki kelime", "site", "iki kelime", "reason", "telefonla istedi")
	a.submit("#add", "site", "sessiz.example")
	a.confirm("Lift…", "sessiz.example")
}

func (a agency) eraseAnArticle() {
	a.visit("/erasures")
	a.mistake("#preview", "The query has a mistake", "by", "query", "what", `"dava`)
	a.submit("#preview", "what", "dava", "from_now_on", "")
	a.shows("Kestane Bank hakkında dava açıldı", "Who has been sent them")
	a.send("button.danger")
	a.stack.expect(0, "mentions WHERE title LIKE '%dava%'")
	a.visit("/erasures")
	a.confirm("Lift…", "dava")
}

func (a agency) tidyUp() {
	a.visit("/system")
	a.submit("#settings", "days", "90")
	a.shows("Mentions that are deleted now")
	a.send("button.danger")
	contains(a.t, a.stack.run("settings"), "90")

	a.visit("/tokens")
	a.confirm("Revoke…", "Revoke crm?")
	a.visit("/user?email=basin@kestane.example")
	a.confirm("Remove…", "signed out")
	a.visit("/customer?name=Kestane")
	a.submit("#save", "new_name", "Kestane Grubu", "paused", "")
	a.follow(`[href*="do=remove&"]`)
	a.shows("Remove Kestane Grubu?", "Mentions")
	a.send("button.danger")
	a.stack.expect(0, "mentions")
}
