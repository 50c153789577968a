package web

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/source"
	"medya/internal/temporal"
)

func total(n int) string { return fmt.Sprintf(`id="total">%d<`, n) }

func TestMentions(t *testing.T) {
	f := newFixture(t)
	f.get("/").is(http.StatusOK).has("Nothing is being watched yet")
	for name, test := range map[string]func(*testing.T, *fixture){
		"filters": testFilters, "dates": testDates, "paging": testPaging, "hostile text": testHostileText,
		"trying and saving": testTryingAndSaving, "a broad query": testTryingABroadQuery, "atom": testAtom,
		"tuning": testTuning, "proposals": testProposals, "mistakes in Turkish": testMistakesInTurkish,
	} {
		t.Run(name, func(t *testing.T) { test(t, f.in(t)) })
	}
}

func testFilters(t *testing.T, f *fixture) {
	lodos, faiz := f.addWatch("Lodos", "lodos", "Lodos"), f.addWatch("Lodos", "faiz", "faiz")
	f.addMentions(lodos,
		article{source: "a.example", title: "Lodos yeni hat açtı", age: 3 * time.Hour},
		article{source: "b.example", title: "Lodos hat açıyor", copyOf: "Lodos yeni hat açtı", age: 2 * time.Hour},
		article{source: "b.example", title: "Lodos geçen ay", age: 20 * day})
	f.addMentions(faiz, article{source: "c.example", title: "Bugün faiz kararı", age: time.Minute})
	f.addMentions(f.addWatch("Rakip", "rakip", "Poyraz"), article{source: "a.example", title: "Poyraz büyüyor"})

	f.get("/?customer=Lodos&period=7d").is(http.StatusOK).
		has(total(3), "Bugün <mark>faiz</mark> kararı", "<mark>Lodos</mark> yeni hat açtı", "2 outlets", "hat açıyor", "Side by side", "Top outlets").
		lacks("büyüyor", "geçen ay", secretSummary)
	f.get("/?customer=Lodos&period=30d").has(total(4), "geçen ay")
	f.get("/?customer=Lodos&period=1h").has(total(1))
	f.get("/?period=7d&watch=" + formatID(faiz.ID)).has(total(1)).lacks("hat açtı")
	f.get("/?period=7d&customer=Rakip&watch="+formatID(faiz.ID)).has("is another customer’s", total(1), "büyüyor")
	f.get("/?customer=Lodos&period=30d&outlet=WWW.B.example").has(total(2)).lacks("hat açtı")
	then := time.Now().In(f.Zone).Add(-20 * day).Format(time.DateOnly)
	f.get("/?customer=Lodos&from="+then+"&to="+then).has(total(1), "geçen ay")
	f.get("/?outlet=" + url.QueryEscape(`x' OR 1 -- ? $1`)).is(http.StatusOK).has("No mentions here")
	f.get("/?customer=Lodos&period=7d", "Accept-Language", "tr-TR,en;q=0.5").has(`lang="tr"`, "2 sa önce", "2 yayın")
	for _, mistake := range []string{"period=2w", "from=yesterday", "from=2026-02-02&to=2026-02-01", "to=0001-01-01"} {
		f.get("/?" + mistake).is(http.StatusBadRequest)
	}
	f.get("/?watch=abc").is(http.StatusNotFound)

	f.get("/export?format=csv&customer=Lodos&period=7d").is(http.StatusOK).has("Lodos yeni hat açtı", "Bugün faiz kararı").
		lacks("geçen ay", "büyüyor", secretSummary)
	if body := f.get("/export?format=xlsx&customer=Lodos").is(http.StatusOK).text(); !strings.HasPrefix(body, "PK") {
		t.Errorf("the workbook is no ZIP file: %.20q", body)
	}
	f.get("/export?format=pdf").is(http.StatusBadRequest)
}

func testDates(t *testing.T, f *fixture) {
	w, today := f.addWatch("Takvim", "takvim", "Takvim"), time.Now().In(f.Zone).Format(time.DateOnly)
	f.addMentions(w, article{source: "takvim.example", title: "Takvim bugün"}, article{
		source: "a.example", title: "Takvim 2015’te", published: time.Date(2015, 3, 4, 12, 0, 0, 0, time.UTC),
	})
	must(t, source.SaveOutlets(t.Context(), f.DB, source.Outlet{Domain: "takvim.example", Name: "Günün Işığı"}))

	f.get("/?customer=Takvim&view=unread").has(total(2), "published 4 Mar 2015, found")
	f.get("/?customer=Takvim&from=2015-03-04&to=2015-03-04").has(total(1), "2015’te")
	f.get("/?customer=Takvim&to=" + today).has(total(1))
	f.get("/?customer=Takvim&period=1h&from="+today).has(`selected>The dates below`, total(1)).lacks(`value="1h" selected`)
	f.get("/?customer=Takvim&search=bugün&from=2026-02-02&to=2026-02-01").is(http.StatusBadRequest).
		has(`value="Takvim" selected`, `value="bugün"`, `value="2026-02-02"`)
	f.get("/?customer=Takvim&outlet=" + url.QueryEscape("günün ışığı")).has(total(1))
	f.get("/?customer=Takvim&period=1y").has(`<dt>Peak`, " – ", "each bar is")
}

func testPaging(t *testing.T, f *fixture) {
	w := f.addWatch("Sayfa", "sayfa", "Sayfa")
	var reports []article
	for i := range 60 { // ever further apart, so that each page needs a longer look back
		reports = append(reports, article{source: "a.example", title: fmt.Sprintf("Haber %02d.", i), age: time.Duration(i*i*i) * time.Minute})
	}
	f.addMentions(w, reports...)
	var seen []string
	for page := 1; page <= 3; page++ {
		a := f.get(fmt.Sprintf("/?period=1y&customer=Sayfa&page=%d", page)).has(total(60))
		if hasNext := strings.Contains(a.text(), `rel="next"`); hasNext != (page < 3) {
			t.Errorf("page %d: has a next page: %v", page, hasNext)
		}
		seen = append(seen, regexp.MustCompile(`>Haber \d+\.<`).FindAllString(a.text(), -1)...)
	}
	for i, r := range reports {
		if len(seen) != len(reports) || seen[i] != ">"+r.title+"<" {
			t.Fatalf("the pages should list each story once, latest first, and list %v", seen)
		}
	}
}

func testHostileText(_ *testing.T, f *fixture) {
	w := f.addWatch(`"><i>müşteri`, "<i>takip", "Tuzak")
	f.addMentions(w, article{source: "a.example", title: `Tuzak <script>alert(1)</script>`, link: "javascript:alert(1)"})
	for _, path := range []string{"/?watch=" + formatID(w.ID), "/try?q=Tuzak"} {
		f.get(path).is(http.StatusOK).has("&lt;script&gt;").lacks("<script", "<i>", "javascript:")
	}
}

func testTryingAndSaving(t *testing.T, f *fixture) {
	f.addMentions(customer.Watch{}, article{source: "a.example", title: "Zeytinyağına zam"}, article{source: "b.example", title: "Zeytinyağı bayat", age: 4 * day})
	f.get("/try?q=zeytinyağı").is(http.StatusOK).has("1 article", "<mark>Zeytinyağına</mark> zam", "Save the watch").lacks("bayat", secretSummary)
	for _, query := range []string{"ZEYTİNYAĞI", "~zeytinyagi", "mürekkep OR zeytin*", "=Zeytinyağına", "zeytinyağı OR site:nowhere.example"} {
		f.get("/try?q="+url.QueryEscape(query)).has("1 article", "<mark>")
	}
	f.get("/try?q=zam+or+faiz").is(http.StatusOK).has("“or” is searched for as a word. The operator is OR.")
	f.get("/try?q=" + url.QueryEscape("zam)")).is(http.StatusUnprocessableEntity).has("zam<mark>)</mark>").lacks("Save the watch")
	f.get("/try?q=%C2%AD").is(http.StatusUnprocessableEntity).has("the query is empty")
	f.get("/try?q=" + strings.Repeat("a", 100_001)).is(http.StatusUnprocessableEntity).has("longer than the limit")

	form := url.Values{"q": {"zeytinyağı"}, "name": {" yağ "}}
	f.follow(f.post("/watches", form)).has("<h1>yağ</h1>", customer.Default, "The watch is saved")
	if started := f.temporal.started; len(started) == 0 || started[0] != temporal.LookBackWorkflow {
		t.Errorf("saving should start a look back, and started %v", started)
	}
	f.post("/watches", form).is(http.StatusUnprocessableEntity).has("/try?lang=tr&amp;name=ya%C4%9F&amp;q=zeytinya", "already has a watch")
	f.post("/watches", url.Values{"q": {"zam"}}).is(http.StatusUnprocessableEntity).has("A name must be one line")
}

func testTryingABroadQuery(t *testing.T, f *fixture) {
	reports := []article{{source: "a.example", title: "Karayel dün esti", age: day}}
	for i := range coverage.Plenty - 1 {
		reports = append(reports, article{source: "a.example", title: fmt.Sprint("Karayel ", i)})
	}
	f.addMentions(customer.Watch{}, reports...)
	f.get("/try?q=Karayel").is(http.StatusOK).has("2,000 articles", "1 outlet").lacks("only the last")

	f.addMentions(customer.Watch{}, article{source: "b.example", title: "Karayel sürüyor"})
	f.get("/try?q=Karayel").is(http.StatusOK).has("only the last 6 h", "2,000 articles", "2 outlets")
}

func testAtom(t *testing.T, f *fixture) {
	w := f.addWatch("Okur", "okur", "Okur")
	f.addMentions(w, article{source: "a.example", title: "Okur <b> & eski", age: 90 * day},
		article{source: "b.example", title: "Okur yeni", link: "javascript:alert(1)"})
	form := url.Values{"watch": {formatID(w.ID)}, "back": {"watch=" + formatID(w.ID)}}
	share := func() string {
		return regexp.MustCompile(`https://bot.example(/watch/\w{26}\.atom)`).FindStringSubmatch(f.follow(f.post("/share", form)).text())[1]
	}
	path := share()
	feed, err := gofeed.NewParser().ParseString(f.getPublic(path).is(http.StatusOK).lacks(secretSummary, "javascript:").text())
	must(t, err)
	if len(feed.Items) != 2 || feed.Items[0].Title != "Okur yeni" || !strings.HasPrefix(feed.Items[1].Link, "https://a.example/") {
		t.Errorf("the feed should have both mentions, latest first: %v", feed)
	}
	f.get(path).is(http.StatusNotFound)

	f.post("/share", url.Values{"watch": form["watch"], "revoke": {"1"}}).is(http.StatusSeeOther)
	f.getPublic("/watch/.atom").is(http.StatusNotFound)
	f.getPublic(share()).is(http.StatusOK)
	f.getPublic(path).is(http.StatusNotFound)
}
