package web

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"github.com/xuri/excelize/v2"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/digest"
	reports "medya/internal/deliver/report"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/words"
)

const (
	bank         = `Kestane 'Bank' \t {A.Ş.} ?`
	hostileTitle = `=1+1 <script>alert(1)</script>`
)

// workedCase is a bank's day, of which every figure has been worked out from the list in newWorkedCase.
type workedCase struct {
	*fixture
	day model.Span
	// query picks the customer and the day on any page.
	query string
}

func newWorkedCase(t *testing.T) workedCase {
	f := newFixture(t)
	start := model.StartOfDay(time.Now().In(f.Zone)).AddDate(0, 0, -10)
	date := start.Format(time.DateOnly)
	c := workedCase{f, model.Span{Since: start, Until: start.AddDate(0, 0, 1)}, queryOf(link("", nil, "customer", bank, "from", date, "to", date))}
	must(t, customer.SaveCustomers(t.Context(), f.DB, customer.Customer{Name: bank, Active: true}, customer.Customer{Name: "Lodos", Active: true}))
	watches := []customer.Watch{
		{Customer: bank, Name: "kestane", Role: customer.Own}, {Customer: bank, Name: "genel müdür", Role: customer.Own},
		{Customer: bank, Name: "palamut", Role: customer.Competitor}, {Customer: bank, Name: "palamut kart", Role: customer.Competitor, Voice: "PALAMUT"},
		{Customer: bank, Name: "faiz", Role: customer.Topic}, {Customer: bank, Name: "DAHİLİ: risk", Role: customer.Own, Internal: true},
		{Customer: "Lodos", Name: "lodos", Role: customer.Own},
	}
	for i := range watches {
		watches[i].Query, watches[i].Added = "hiçyok", start.AddDate(0, 0, -5).UnixMicro()+int64(i)
	}
	watches[5].Added = time.Now().UnixMicro() // which must not shorten any comparison
	must(t, customer.SaveWatches(t.Context(), f.DB, watches))
	own, chief, rival, card, topic, internal, stranger := watches[0].ID, watches[1].ID, watches[2].ID, watches[3].ID, watches[4].ID, watches[5].ID, watches[6].ID
	must(t, source.SaveOutlets(t.Context(), f.DB,
		source.Outlet{Domain: "ulus.example", Name: "Ulus", Kind: model.National, Reach: 1000}, source.Outlet{Domain: "ulusspor.example", MergedInto: "ulus.example"},
		source.Outlet{Domain: "ege.example", Name: "Ege", Kind: model.Local, Province: "İzmir", Reach: 200}))

	var found coverage.Findings
	add := func(article, event uint64, at time.Duration, outlet, title string, watchIDs ...uint64) {
		address := fmt.Sprintf("https://%s/%d", outlet, article)
		if title == hostileTitle {
			address = "javascript:alert(1)"
		}
		for _, id := range watchIDs {
			found.Matches = append(found.Matches, coverage.Match{
				WatchID: id, Article: article, LinkKey: 100 + article, Story: article, Event: 200 + event, Source: outlet, Outlet: outlet, Title: title, Link: address,
				FirstSeen: start.Add(at), FoundAt: start.Add(at), Version: 1,
			})
		}
	}
	add(1, 1, 0, "ulus.example", "Kestane Bank’ta kesinti", own, chief, topic, internal)
	add(2, 1, 9*time.Hour, "ege.example", "Kesinti iki bankayı etkiledi", own, rival, card, topic)
	add(3, 1, 10*time.Hour, "ulusspor.example", "Kesinti bilet satışını durdurdu", chief)
	add(4, 2, day-time.Millisecond, "adsiz.example", "Kestane Bank özür diledi", own)
	for _, at := range []time.Duration{3*time.Hour - time.Second, 3 * time.Hour} { // two workers, on either side of midnight in UTC
		add(5, 3, at, "ege.example", "Palamut şube açtı", card)
	}
	add(6, 4, 12*time.Hour, "ulus.example", hostileTitle, topic)
	add(7, 5, 13*time.Hour, "adsiz.example", "Bir takipte gizlenen", own, topic)
	add(8, 6, 14*time.Hour, "gizli.example", "Her takipte gizlenen", own, topic, stranger)
	add(9, 1, 15*time.Hour, "gizli.example", "Yayından kaldırılan", own, rival)
	add(10, 7, -time.Millisecond, "ulus.example", "Dünün son haberi", own)
	add(11, 8, -16*time.Hour, "ege.example", "Dünün ilk haberi", rival)
	add(12, 9, day, "ulus.example", "Yarının ilk haberi", own)
	add(13, 1, 16*time.Hour, "gizli.example", "Yalnız içeride", internal)
	must(t, coverage.SaveFindings(t.Context(), f.DB, found))
	must(t, coverage.SaveTakedowns(t.Context(), f.DB, []coverage.Takedown{{Article: 9, At: time.Now().Add(-time.Second), Version: 1}}))

	decide := func(watch, article uint64, edit coverage.TriageEdit) {
		_, err := f.Service.AsAdmin("test", caller.Progress{}).Coverage.Triage(t.Context(), coverage.Filter{},
			coverage.Named(coverage.MentionID(watch, article)), edit)
		must(t, err)
	}
	decide(own, 7, coverage.TriageEdit{Hidden: new(true)})
	decide(own, 8, coverage.TriageEdit{Hidden: new(true), ForCustomer: true})
	decide(chief, 1, coverage.TriageEdit{Tone: new(coverage.Negative)})
	decide(card, 2, coverage.TriageEdit{Tone: new(coverage.Negative)}) // which says nothing of the bank
	decide(own, 4, coverage.TriageEdit{Tone: new(coverage.Positive), Marked: new(true), Note: new("Analistin notu")})
	return c
}

var neverShown = []string{"Her takipte gizlenen", "kaldırılan", "Dünün", "Yarının", "gizli.example", "lodos", "Analistin notu", "DAHİLİ", "içeride"}

func TestAWorkedCaseHasTheSameFiguresEverywhere(t *testing.T) {
	c := newWorkedCase(t)
	for name, test := range map[string]func(workedCase){
		"the list": checkList, "the page and the file": checkPageAndFile, "Turkish": checkTurkish, "the workbook": checkWorkbook, "SQL": checkSQL,
		"the digest": checkDigest, "attachments": checkAttachments, "other periods": checkOtherPeriods,
	} {
		t.Run(name, func(t *testing.T) { test(workedCase{c.in(t), c.day, c.query}) })
	}
	t.Run("with a late watch", func(t *testing.T) { checkLateWatch(workedCase{c.in(t), c.day, c.query}) })
}

func checkList(c workedCase) {
	c.get("/?"+c.query).is(http.StatusOK).
		has("Articles", total(8), "1 only for the agency", "Share of voice", "Kestane", "<b>4</b><small>67%", "DAHİLİ", "<b>2</b><small></small>",
			"palamut", "<b>2</b><small>33%", "faiz", "<b>4</b><small></small>").
		has("Top outlets", "Ulus</span><b>3<", "adsiz.example</span><b>2<", "Ege</span><b>2<")
	c.get("/?tone=negative&" + c.query).has(total(1))
	c.get("/?tone=negative&voice=palamut&"+c.query).has(total(1), "iki bankayı")
	c.get("/?period=30d&customer=Lodos").has("Her takipte gizlenen")
}

var markup = regexp.MustCompile(`(?s)(<style>.*?</style>|<svg.*?</svg>|<[^>]+>|\s)+`)

// reads checks the words of a page, in order.
func (a answer) reads(parts ...string) {
	a.t.Helper()
	a.Body = bytes.NewBufferString(html.UnescapeString(markup.ReplaceAllString(a.Body.String(), " ")))
	a.has(parts...)
}

func checkPageAndFile(c workedCase) {
	file := c.get("/report/export?format=html&"+c.query).lacks("<link", " src=", "url(")
	for _, a := range []answer{c.get("/report?" + c.query), file} {
		a.is(http.StatusOK).lacks(neverShown...).lacks("<script", "javascript:", "ZgotmplZ").has(`href="https://ulus.example/1"`).reads(
			bank, "was named in 4 articles in 3 outlets. That is 300.0% more than in the period before, which had 1 article.",
			"Own news Articles 4 +300.0% Before: 1 Events 2 +100.0% Before: 1 Outlets 3 +200.0% Before: 1 Reach 1,200 +20.0% Before: 1,000",
			"All articles Articles 7 +250.0% Before: 2 Events 5 +150.0% Before: 2 Outlets 3 +50.0% Before: 2 Reach 1,200 0.0% Before: 1,200",
			"audience is not known: 1 of 3.",
			"Selected articles", "Kestane Bank özür diledi", "Negative news", "Kestane Bank’ta kesinti Ulus",
			"Largest events · Own news", "Kestane Bank’ta kesinti Ulus", " 2 3 Kestane Bank özür diledi",
			bank+" 1 0 1 2 50.0% palamut 0 0 1 1 50.0% All articles 1 0 1 5 71.4%", bank+" 4 66.7% 1 50.0% palamut 2 33.3% 1 50.0%",
			"Largest events · Competitors", "Palamut şube açtı", "faiz 4 0 –", "Largest events · Topics", hostileTitle,
			"National 3 42.9% 1 Local 2 28.6% 1 No kind given 2 28.6% 1", "İzmir 2 28.6% 1", "Ulus 3 2 1,000 Ege 2 2 200 adsiz.example 2 2 –")
	}
}

func checkTurkish(c workedCase) {
	date := c.day.Since.Format(time.DateOnly)
	c.get("/report?lang=tr&"+c.query).lacks("Articles", "Before").
		reads("Medya raporu", "Tüm haberler Haberler 7 +%250,0 Önceki: 2", "Erişim 1.200", bank+" 4 %66,7")
	for path, want := range map[string]string{
		"/report/export?format=xlsx&lang=tr&":     "-rapor-" + date + ".xlsx",
		"/export?format=csv&lang=tr&":             "-yansimalar-" + date + ".csv",
		"/export?format=csv&lang=tr&headings=en&": "-mentions-" + date + ".csv",
	} {
		if got := c.get(path + c.query).Header().Get("Content-Disposition"); got != "attachment; filename=kestane-bank-t-as"+want {
			c.t.Errorf("%s is saved as %s", path, got)
		}
	}
	c.get("/export?format=csv&lang=tr&"+c.query).has("Kimlik;Müşteri;Takip;", ";olumsuz")
	c.get("/export?format=csv&" + c.query).has("id,customer,watch,source,title,link,published,first_seen,words,story,")
}

func (c workedCase) workbook() *excelize.File {
	book, err := excelize.OpenReader(c.get("/report/export?format=xlsx&" + c.query).is(http.StatusOK).Body)
	must(c.t, err)
	c.t.Cleanup(func() { _ = book.Close() })
	return book
}

func (c workedCase) sheet(name string) answer {
	rows, err := c.workbook().GetRows(name)
	must(c.t, err)
	a := answer{httptest.NewRecorder(), c.t}
	for _, row := range rows {
		fmt.Fprintln(a, strings.Join(row, "|"))
	}
	return a.lacks(neverShown...)
}

func checkWorkbook(c workedCase) {
	c.sheet("Summary").has(bank, "Own news", "Articles|4|1|+300.0%", "All articles",
		"Articles|7|2|+250.0%\nEvents|5|2|+150.0%\nOutlets|3|2|+50.0%\nReach|1,200|1,200|",
		bank+"|4|66.7%|1|50.0%\npalamut|2|33.3%|1|50.0%", "All articles|1|0|1|5|71.4%", "National|3|42.9%|1")
	c.sheet("Over time").has("From|Own news|Competitors|Topics", "00:00|1|0|0", "02:00|0|1|0", "03:00|0|0|0", "23:00|1|0|0", "From|"+bank+"|palamut", "09:00|1|1")
	c.sheet("Top outlets").has("Ulus|3|2|1,000", "İzmir|2|28.6%|1")
	list := c.sheet("Article list").
		has("00:00|Ulus|Kestane Bank’ta kesinti|Open|Own news|kestane, genel müdür, faiz|Negative|National||1,000|",
			"|https://ulus.example/1", hostileTitle+"||Topics")
	if rows := strings.Count(list.text(), "\n"); rows != 1+7 {
		c.t.Errorf("the list has %d rows", rows)
	}
	if _, target, _ := c.workbook().GetCellHyperLink("Article list", "D2"); target != "https://ulus.example/1" {
		c.t.Errorf("the first link leads to %q", target)
	}
}

func connect(t testing.TB, dsn string) driver.Conn {
	options, err := clickhouse.ParseDSN(dsn)
	must(t, err)
	db, err := clickhouse.Open(options)
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// expectInSQL takes the figures of a view as an analyst asks for them. %s stands for the customer and the day.
func (c workedCase) expectInSQL(wanted map[string]string) {
	analyst, date := connect(c.t, c.server.AnalystDSN), c.day.Since.Format(time.DateOnly)
	for view, want := range wanted {
		var got []string
		query := "SELECT groupArray(toString(figures)) FROM (SELECT " + strings.Replace(view, " FROM", " AS figures FROM", 1) + ")"
		query = strings.NewReplacer("coverage%s", "coverage WHERE customer = ? AND day BETWEEN ? AND ?", "%s", "(customer = ?, since = ?, until = ?)").Replace(query)
		must(c.t, analyst.QueryRow(c.t.Context(), query, bank, date, date).Scan(&got))
		if strings.Join(got, " ") != want {
			c.t.Errorf("%s: got %s, want %s", view, got, want)
		}
	}
}

func checkSQL(c workedCase) {
	c.expectInSQL(map[string]string{
		"(articles, events, outlets, reach, positive, negative, no_tone) FROM medya.report_figures%s WHERE of = 'all'": "(7,5,3,1200,1,1,5)",
		"(articles, events, outlets, reach) FROM medya.report_figures%s WHERE of = 'role' AND key = 'own'":             "(4,2,3,1200)",

		"(count(), uniqExact(event), uniqExact(outlet), countIf(tone = 'positive'), " +
			"countIf(tone = 'negative')) FROM medya.coverage%s AND NOT internal": "(7,5,3,1,1)",

		"(watch, articles, round(share, 3), negative) FROM medya.report_watches%s ORDER BY watch":  "('faiz',4,NULL,0) ('kestane',4,0.667,1) ('palamut',2,0.333,1)",
		"(title, outlets, articles) FROM medya.report_events%s ORDER BY outlets DESC LIMIT 1":      "('Kestane Bank’ta kesinti',2,3)",
		"(article, role) FROM medya.report_articles%s WHERE article IN (2, 5, 7) ORDER BY article": "(2,'own') (5,'competitor') (7,'topic')",
	})
	// Every article is the same in the view as in the pages and the API.
	q, err := coverage.NewQuery(c.t.Context(), c.DB, coverage.Filter{Customer: bank, Since: c.day.Since, Until: c.day.Until, OnDay: true})
	must(c.t, err)
	var rows []string
	must(c.t, q.EachArticle(c.t.Context(), false, func(a coverage.Article) error {
		rows = append(rows, strings.Join([]string{a.ID, a.Day, a.Event, a.Tone, a.Role, a.Outlet, strings.Join(a.Watches, "+")}, ","))
		return nil
	}))
	c.expectInSQL(map[string]string{
		"concatWithSeparator(',', id, toString(day), event, tone, role, outlet, arrayStringConcat(watches, " +
			"'+')) FROM medya.coverage%s ORDER BY first_seen": strings.Join(rows, " "),
	})
}

// digest has the worked case's day as a first digest, which covers the day before it was added.
func (c workedCase) digest() answer {
	d := digest.Digest{CustomerID: bank, Customer: bank, Every: model.Daily, At: "00:00", Timezone: c.Zone.String(), Language: words.English, AddedAt: c.day.Until}
	content, err := digest.Compose(c.t.Context(), c.DB, d, c.day.Until)
	must(c.t, err)
	letter, err := content.Render(digest.Copy{})
	must(c.t, err)
	shown := answer{httptest.NewRecorder(), c.t}
	fmt.Fprintln(shown, letter.Subject+"\n"+letter.HTML)
	return shown.lacks(neverShown...).lacks("<script", "javascript:")
}

func checkDigest(c workedCase) {
	c.digest().reads(
		": 7 articles", "7 articles · 3 outlets",
		"Highlights 4 articles · 2 events", "Negative Kestane Bank’ta kesinti 2 outlets · Ulus", "kestane, genel müdür, palamut, palamut kart, faiz",
		"Kesinti bilet satışını durdurdu · Ulus", "Editor’s pick Kestane Bank özür diledi",
		"palamut · Competitor 2 articles · 1 article in an earlier section", "Palamut şube açtı",
		"faiz 4 articles · 3 events · 2 articles in earlier sections", hostileTitle, "Bir takipte gizlenen")
}

// checkLateWatch adds a rival that counts as watched from eight o'clock, by when the bank has had one article and its other rival one.
func checkLateWatch(c workedCase) {
	eight := c.day.Since.Add(8 * time.Hour)
	late := []customer.Watch{{Customer: bank, Name: "ardıç", Role: customer.Competitor, Added: eight.Add(3 * day).UnixMicro()}}
	must(c.t, customer.SaveWatches(c.t.Context(), c.DB, late))
	must(c.t, coverage.SaveFindings(c.t.Context(), c.DB, coverage.Findings{Matches: []coverage.Match{{
		WatchID: late[0].ID, Article: 14, Story: 14, Outlet: "ege.example", Title: "Ardıç Bank kuruldu", FirstSeen: eight, Version: 1,
	}}}))
	c.get("/?"+c.query).has("<b>4</b><small>60%", "palamut", "<b>2</b><small>20%", "ardıç", "<b>1</b><small>20%", "Share of voice is counted from")
	c.get("/report?"+c.query).lacks("Before").reads("All articles Articles 8", "Not all watches reach back", "Share of voice is counted from", "08:00",
		bank+" 1 0 1 2", bank+" 3 60.0% ardıç 1 20.0% palamut 1 20.0%")
	c.sheet("Summary").has("Articles|8\n", bank+"|3|60.0%\nardıç|1|20.0%\npalamut|1|20.0%")
	c.digest().reads(": 8 articles", "ardıç · Competitor 1 article")
	c.expectInSQL(map[string]string{
		"(watch, articles, share) FROM medya.report_watches%s WHERE role != 'topic' ORDER BY watch": "('ardıç',1,0.2) ('kestane',3,0.6) ('palamut',1,0.2)",
		"count() FROM medya.coverage%s AND NOT internal":                                            "8",
	})
}

func checkAttachments(c workedCase) {
	attached, err := reports.Attachments(c.t.Context(), c.DB.WithPool(db.Deliveries), customer.Customer{ID: bank, Name: bank}, c.day, "tr")
	must(c.t, err)
	files := attached.Files
	if len(attached.Articles) == 0 || len(files) != 3 || !bytes.Contains(files[0].Content, []byte("%66,7")) ||
		!strings.HasSuffix(files[1].Name, ".xlsx") || !bytes.HasPrefix(files[1].Content, []byte("PK")) {
		c.t.Errorf("got %.200q", files)
	}
}

func checkOtherPeriods(c workedCase) {
	customer := "&customer=" + url.QueryEscape(bank)
	c.get("/report?period=30d"+customer).lacks("Before").reads("All articles Articles 10 Events 8", "The period has not ended yet.", "so there is no comparison")
	c.get("/report?period=24h"+customer).reads("Articles 0", "Nothing was found in this period.")
	c.get("/report").is(http.StatusOK).reads(bank, "All articles Articles 10")
	for _, period := range []string{"period=24h", "period=1y", "from=2000-01-01&to=2100-12-31", "from=2090-01-01&to=2090-01-01"} {
		for _, format := range []string{"html", "xlsx", "pdf"} {
			c.get("/report/export?format=" + format + "&" + period + customer).is(http.StatusOK)
		}
	}
	for _, mistake := range []string{"period=2w", "from=dün", "from=2026-02-02&to=2026-02-01"} {
		c.get("/report?"+mistake+customer).is(http.StatusBadRequest).has(`id="filters"`, `role="alert"`)
	}
	c.get("/report/export?format=docx" + customer).is(http.StatusBadRequest)
	c.get("/report?customer=nobody").is(http.StatusNotFound)
}
