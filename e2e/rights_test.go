package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"medya/internal/source/press"
	"medya/internal/web"
	"medya/internal/web/webtest"
)

// caller is someone whose rights are walked, on the pages by a session and in the API by a token.
type caller struct {
	name string
	has  need
	// isOutsider is set for those who may learn nothing of the first customer.
	isOutsider bool
	flags      []string
	pages, api *webtest.Visitor
}

// walk holds two customers, and what the table's names in capitals stand for.
type walk struct {
	*stack
	callers []*caller
	// real has the first customer's things, guessed things that are nobody's, and internal those of its internal watch.
	real, guessed, internal map[string]string
	// firstsOwn is what only the first customer's people may see, and staffOnly what no client may.
	firstsOwn, staffOnly []string
}

// addWatchWithProposals hides all of a watch's mentions, which have three contexts.
func addWatchWithProposals(s *stack, p site) {
	s.run("watch", "add", "turnatakip", "Turna", "--customer", "Kestanebank")
	_, url := p.serve("/turna", "Turna Köyü'nde hasat", "Turna Köyü şenlendi", "Yol Turna Köyü'ne vardı",
		"Turna Vadisi'nde yangın", "Turna Vadisi yeşerdi", "Kuşlar Turna Vadisi'ne döndü",
		"Turna Gölü dondu", "Turna Gölü çekildi", "Balıkçılar Turna Gölü'nde")
	s.feed("add", url)
	s.await(9, "mentions WHERE watch = 'turnatakip'")
	for _, m := range lines[struct{ ID string }](s, "mentions", "--watch", "turnatakip") {
		s.run("mention", "hide", m.ID)
	}
}

func newWalk(t *testing.T) *walk {
	s, p := up(t, "--smtp-url="+listenSMTP(t).URL(), "--public-listen=127.0.0.1:0"), newSite(t)
	for _, listed := range lines[press.Row](s, "press", "list", "--province", blockedProvince) {
		s.run("site", "block", listed.Domain)
	}
	s.run("feed", "import", s.file("anasayfa.txt", p.URL("/bos")))
	s.run("watch", "add", "kestanetakip", "kestane OR gizlisorgu", "--customer", "Kestanebank")
	s.run("watch", "add", "lodostakip", "lodos OR gizlisorgu", "--customer", "Lodoshava")
	feed, url := p.serve("/besleme", "Kestane temettüsü açıklandı", "Kestane şubesi kapandı")
	shared := p.story("Ortak haber")
	shared.Summary = "Kestane ve lodos için gizliözet"
	feed.Publish(shared)
	s.feed("add", url, "--tag", "kıyı")
	s.await(4, "mentions")
	addWatchWithProposals(s, p)
	w := &walk{stack: s, callers: []*caller{
		{name: "nobody", isOutsider: true},
		{name: "second client", has: readers, isOutsider: true, flags: []string{"--role=client", "--customer=Lodoshava"}},
		{name: "second analyst", has: analysts, isOutsider: true, flags: []string{"--role=analyst", "--customer=Lodoshava"}},
		{name: "first client", has: readers, flags: []string{"--role=client", "--customer=Kestanebank"}},
		{name: "first analyst", has: analysts, flags: []string{"--role=analyst", "--customer=Kestanebank"}},
		{name: "analyst of all", has: analysts, flags: []string{"--role=analyst", "--all-customers"}},
		{name: "admin", has: admins, flags: []string{"--role=admin"}},
	}}
	for _, c := range w.callers {
		c.pages, c.api = s.visitor(), s.visitor()
		if c.has != anyone {
			c.pages, c.api = s.withAccount(strings.ReplaceAll(c.name, " ", ".")+"@example.com", c.flags...), s.withToken(c.name, c.flags...)
		}
	}
	mentions := lines[struct{ ID, Story, Event string }](s, "mentions", "--customer", "Kestanebank")
	w.real = map[string]string{
		"CUSTOMER": "Kestanebank", "WATCHNAME": "kestanetakip", "MENTION": mentions[0].ID, "STORY": mentions[0].Story, "EMAIL": "first.Client@example.com",
		"EVENT": mentions[0].Event, "SECONDEVENT": mentions[1].Event, "THIRDEVENT": mentions[2].Event, "THIRDMENTION": mentions[2].ID,
		"ARTICLE": w.caller("admin").articleOf(mentions[0].ID),
		"WATCHID": webtest.Decoded[struct{ ID string }](w.caller("admin").api.Get("/api/v1/watches/kestanetakip")).ID,
		"TUNED":   webtest.Decoded[struct{ ID string }](w.caller("admin").api.Get("/api/v1/watches/turnatakip")).ID,
		"ALERT":   s.added("alert", "add", "kestanetakip", "--email", "basin@kestane.example"),
		"DIGEST":  s.added("digest", "add", "Kestanebank", "--email", "ozet@kestane.example", "--approver", "first.analyst@example.com"),
	}
	w.guessed = map[string]string{
		"CUSTOMER": "Kimsesizbank", "WATCHNAME": "kimsesiztakip", "MENTION": "1111111111111111", "STORY": "2222222222222222",
		"EMAIL": "no.Client@example.com", "WATCHID": "3333333333333333", "TUNED": "aaaaaaaaaaaaaaaa", "ALERT": "444444444444", "DIGEST": "555555555555",
		"EVENT": "6666666666666666", "SECONDEVENT": "7777777777777777", "THIRDEVENT": "8888888888888888", "THIRDMENTION": "9999999999999999",
		"ARTICLE": "cccccccccccccccccccccccc",
	}
	w.addWhatIsRemoved(p)
	w.addInternalWatch(p)
	w.addUploadsAndAReport()
	w.addDossiers()
	s.awaitDraft(w.real["DIGEST"])
	s.awaitDraft(w.real["PAGEDIGEST"])
	w.firstsOwn = append(slices.Collect(maps.Values(w.real)), "temettüsü", "şubesi", "@kestane.example")
	// All customers have the same number for a report.
	w.real["REPORT"], w.guessed["REPORT"] = w.caller("admin").reportOf(w.real["EVENT"]), "dddddddddddddddd"
	w.internal["REPORT"] = w.real["REPORT"]
	w.staffOnly = []string{"gizlisorgu", "gizliözet", "gizlinot", "ajanstakip", "Gizlihaber", "/besleme", "All customers",
		`href="/try`, `href="/feeds`, `href="/customer`, `href="/watches`, `action="/try`, `action="/triage`, `form="detach"`, `action="/except`,
		`class="concern`, `"concern"`, `class="excerpt`, `src="/round.js`}
	for name, value := range map[string]string{
		"FEEDURL": url, "FEEDID": w.feedID("besleme"), "PAGEFEED": w.feedID("yedek"), "SITE": p.source, "PASSWORD": goodPassword,
		"HOMEPAGE": p.URL("/bos"), "ERASURE": w.standingErasure("bir"), "PAGEERASURE": w.standingErasure("iki"),
	} {
		w.real[name], w.guessed[name], w.internal[name] = value, value, value
	}
	return w
}

// addWhatIsRemoved gives the pages things of their own to remove, so that the API still finds its.
func (w *walk) addWhatIsRemoved(p site) {
	_, url := p.serve("/yedek")
	w.feed("add", url)
	w.run("customer", "add", "Karayel")
	w.run("watch", "add", "yedektakip", "hiçyok", "--customer", "Kestanebank")
	for name, real := range map[string]string{
		"PAGEWATCH":  webtest.Decoded[struct{ ID string }](w.caller("admin").api.Get("/api/v1/watches/yedektakip")).ID,
		"PAGEALERT":  w.added("alert", "add", "kestanetakip", "--email", "yedek@kestane.example"),
		"PAGEDIGEST": w.added("digest", "add", "Kestanebank", "--email", "yedek@kestane.example", "--approver", "first.analyst@example.com"),
		"PAGERULE":   w.added("rule", "add", "hiçyok", "--customer", "Kestanebank", "--hide"),
		"RULE":       w.added("rule", "add", "hiçolmaz", "--customer", "Kestanebank", "--hide"),
	} {
		w.real[name], w.guessed[name] = real, strings.Repeat("b", len(real))
	}
}

func (w *walk) addUploadsAndAReport() {
	upload := func(title string) string {
		return w.added("coverage", "import", w.file("kupur.csv", strings.Replace(clippings, "kupürü", title, 1)), "--customer", "Kestanebank")
	}
	for name, real := range map[string]string{
		"UPLOAD": upload("basında"), "CLIPPING": w.added("coverage", "--customer", "Kestanebank", "--medium", "print"), "PAGEUPLOAD": upload("dergide"),
		"PUBLISHED": w.added("report", "publish", "Kestanebank"),
	} {
		w.real[name], w.guessed[name], w.internal[name] = real, strings.Repeat("e", len(real)), real
	}
}

// addDossiers has one that is not shared stand where the internal watch's things do.
func (w *walk) addDossiers() {
	add := func(flags ...string) string {
		return w.added(append([]string{"dossier", "add", "--customer", "Kestanebank", "--query", "kestane OR gizlisorgu OR Gizlihaber"}, flags...)...)
	}
	shared, unshared := add("Paylaşılan", "--shared"), add("ajanstakip dosyası")
	note := func() string { return w.added("dossier", "note", shared, "gizlinot", "--call") }
	for name, real := range map[string]string{"DOSSIER": shared, "PAGEDOSSIER": unshared, "NOTE": note(), "PAGENOTE": note()} {
		w.real[name], w.guessed[name], w.internal[name] = real, fmt.Sprintf("ffffffffff%02d", len(name)), real
	}
	w.internal["DOSSIER"] = unshared
}

func (w *walk) feedID(search string) string {
	return regexp.MustCompile(`/feeds/(\w{16})`).FindStringSubmatch(w.caller("admin").pages.Get("/feeds?q=" + search).Body)[1]
}

func (w *walk) standingErasure(word string) string {
	return lines[struct{ Standing string }](w.stack, "item", "erase", "--query", "hiç"+word, "--from-now-on", "--yes")[0].Standing
}

func (w *walk) caller(name string) *caller {
	return w.callers[slices.IndexFunc(w.callers, func(c *caller) bool { return c.name == name })]
}

var (
	placeholder = regexp.MustCompile(`[A-Z]{4,}`)
	// postedForm matches a form up to its first field.
	postedForm = regexp.MustCompile(`<form [^>]*method="post"[^>]*>[^>]*`)
)

func fill(text string, with map[string]string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string { return with[name] })
}

// unfill undoes fill, so that answers which repeat different requests can be compared.
func unfill(a webtest.Answer, asked string, with map[string]string) webtest.Answer {
	a.Body = webtest.WithoutOnce(a.Body)
	for name, value := range with {
		if slices.Contains(placeholder.FindAllString(asked, -1), name) {
			a.Body = strings.ReplaceAll(a.Body, value, name)
		}
	}
	return a
}

func (w *walk) check(method, prefix string, a ask, door func(*caller) *webtest.Visitor) {
	hasSucceeded, isAimed := false, fill(a.path+a.body, w.real) != fill(a.path+a.body, w.guessed)
	sendAs := func(c *caller, with map[string]string) webtest.Answer {
		return unfill(door(c).Send(method, prefix+fill(a.path, with), fill(a.body, with)), a.path+a.body, with)
	}
	// Edits go in the callers' order. So do exports, of which only a few are made at once.
	answers, keepsOrder := make([]webtest.Answer, len(w.callers)), method != http.MethodGet || strings.Contains(a.path, "export")
	var asking sync.WaitGroup
	for i, c := range w.callers {
		if !keepsOrder || c.has < a.need {
			asking.Go(func() { answers[i] = sendAs(c, w.real) })
		}
	}
	asking.Wait()
	for i, c := range w.callers {
		send, got := func(with map[string]string) webtest.Answer { return sendAs(c, with) }, answers[i]
		if got.Status == 0 {
			got = send(w.real)
		}
		got.Asked += " as " + c.name
		isRefused := got.Status == http.StatusUnauthorized || got.Status == http.StatusForbidden || got.AsksToSignIn() && a.need != anyone
		switch {
		case isRefused != (c.has < a.need) || got.Status >= 500:
			w.t.Errorf("%s: got %d: %.300s", got.Asked, got.Status, got.Body)
		case isRefused && (c.has == anyone) == (got.Status == http.StatusForbidden):
			w.t.Errorf("%s: %d is the wrong refusal", got.Asked, got.Status)
		case c.isOutsider && isAimed:
			w.expectAlike(got, w.real, w.guessed, send)
		case !isRefused && !hasSucceeded && a.need != anyone:
			hasSucceeded = true
			if got.Status >= 400 {
				w.t.Errorf("%s: got %d: %.300s", got.Asked, got.Status, got.Body)
			}
		}
		if prefix != "" && got.Status >= 400 {
			equal(w.t, got.Asked+": the type", got.Header.Get("Content-Type"), "application/problem+json")
		}
		for _, form := range postedForm.FindAllString(got.Body, -1) {
			if !strings.Contains(form, "once") && !strings.Contains(form, `action="/sign-`) {
				w.t.Errorf("%s: a double click would send this twice: %s", got.Asked, form)
			}
		}
		if c.isOutsider {
			got.Lacks(w.firstsOwn...)
		} else if strings.HasPrefix(c.name, "first") {
			got.Lacks("Lodoshava", "lodostakip")
		}
		if c.has <= readers {
			got.Lacks(w.staffOnly...)
		}
	}
	if asked := a.path + a.body; a.need == readers && fill(asked, w.internal) != fill(asked, w.real) {
		send := func(with map[string]string) webtest.Answer { return sendAs(w.caller("first client"), with) }
		w.expectAlike(send(w.internal).Lacks(w.staffOnly...), w.internal, w.guessedOfFirst(), send)
	}
}

// expectAlike checks that another customer's things are answered as nobody's are. A page's chart and its times move
// on with the clock, so two answers that differ are asked for again.
func (w *walk) expectAlike(real webtest.Answer, others, nobodys map[string]string, send func(with map[string]string) webtest.Answer) {
	asked, guessed := real.Asked, send(nobodys)
	for range 2 {
		if real.Status == guessed.Status && real.Body != guessed.Body {
			real, guessed = send(others), send(nobodys)
		}
	}
	if real.Status != guessed.Status || real.Body != guessed.Body {
		at := 0
		for at < min(len(real.Body), len(guessed.Body)) && real.Body[at] == guessed.Body[at] {
			at++
		}
		from := max(at-100, 0)
		w.t.Errorf("%s: another's and nobody's are told apart:\n%d %.400s\n%d %.400s", asked, real.Status, real.Body[from:], guessed.Status, guessed.Body[from:])
	}
}

// all walks a table, which must have exactly the routes that are served.
func (w *walk) all(table []rightsRow, served []string, prefix string, door func(*caller) *webtest.Visitor) {
	for _, r := range table {
		if !slices.Contains(served, r.route) {
			w.t.Errorf("%s is in the table, but is not served", r.route)
		}
		for _, a := range r.asks {
			w.check(strings.Fields(r.route)[0], prefix, a, door)
		}
	}
	for _, route := range served {
		if !slices.ContainsFunc(table, func(r rightsRow) bool { return r.route == route }) {
			w.t.Errorf("%s is served, but the table does not say to whom", route)
		}
	}
}

func describedRoutes(v *webtest.Visitor) (routes []string) {
	described := webtest.Decoded[struct {
		Paths map[string]map[string]json.RawMessage
	}](v.Get("/api/v1/openapi.json").Is(http.StatusOK))
	for path, methods := range described.Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+path)
		}
	}
	return routes
}

func TestEveryRouteAsEveryRole(t *testing.T) {
	w := newWalk(t)
	for name, sees := range map[string]struct{ articles, mentions int }{
		"first client": {3, 5}, "first analyst": {7, 10}, "second client": {1, 1}, "second analyst": {1, 1}, "analyst of all": {8, 11},
	} {
		c, mentions := w.caller(name), sees.mentions
		c.pages.Get("/?view=all").Has(fmt.Sprintf(`id="total">%d<`, sees.articles))
		c.api.Get("/api/v1/mentions/count").Has(fmt.Sprintf(`"count":%d}`, mentions))
		equal(t, name+"'s mentions", strings.Count(c.api.Get("/api/v1/mentions").Body, `"id"`), mentions)
		equal(t, name+"'s export", strings.Count(c.pages.Get("/export?format=csv").Body, "\n"), 1+sees.articles)
	}
	w.caller("second analyst").api.Get("/api/v1/digests/Kestanebank/preview").Is(http.StatusNotFound)
	w.caller("second analyst").api.Send(http.MethodPost, "/api/v1/watches/lodostakip/move", `{"to": "Kestanebank"}`).Is(http.StatusNotFound)

	routes, metrics := describedRoutes(w.visitor()), w.withToken("prometheus", "--role=metrics")
	metrics.Get("/metrics").Is(http.StatusOK).Has("medya_polls_total")
	w.caller("analyst of all").api.Get("/metrics").Is(http.StatusForbidden)
	equal(t, "a token opens the pages", w.caller("admin").api.Get("/").AsksToSignIn(), true)
	for _, route := range routes {
		method, path, _ := strings.Cut(route, " ")
		metrics.Send(method, "/api/v1"+path, "").Is(http.StatusForbidden)
		w.caller("admin").pages.Send(method, "/api/v1"+path, "").Is(http.StatusUnauthorized)
	}

	w.all(pageRights, web.PrivatePatterns(), "", func(c *caller) *webtest.Visitor { return c.pages })
	w.all(apiRights, routes, "/api/v1", func(c *caller) *webtest.Visitor { return c.api })
	w.expect(1, "changes WHERE action = 'watch add' AND who = 'first.analyst@example.com'")
	w.expect(1, "changes WHERE action = 'watch remove' AND who = 'token first analyst'")
	w.expect(0, "changes WHERE who LIKE '%second%' AND action != 'user password'")
}
