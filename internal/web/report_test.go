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

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	reports "medya/internal/deliver/report"
	"medya/internal/model"
	"medya/internal/source"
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
		{Customer: bank, Name: "kestane", Role: customer.Own}, {Customer: bank, Name: "palamut", Role: customer.Competitor},
		{Customer: bank, Name: "faiz", Role: customer.Topic}, {Customer: "Lodos", Name: "lodos", Role: customer.Own},
	}
	must(t, customer.SaveWatches(t.Context(), f.DB, watches))
	own, rival, topic, stranger := watches[0].ID, watches[1].ID, watches[2].ID, watches[3].ID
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
	add(1, 1, 0, "ulus.example", "Kestane Bank’ta kesinti", own, topic)
	add(2, 1, 9*time.Hour, "ege.example", "Kesinti iki bankayı etkiledi", own, rival, topic)
	add(3, 1, 10*time.Hour, "ulusspor.example", "Kesinti bilet satışını durdurdu", own)
	add(4, 2, day-time.Millisecond, "adsiz.example", "Kestane Bank özür diledi", own)
	for _, at := range []time.Duration{3*time.Hour - time.Second, 3 * time.Hour} { // two workers, on either side of midnight in UTC
		add(5, 3, at, "ege.example", "Palamut şube açtı", rival)
	}
	add(6, 4, 12*time.Hour, "ulus.example", hostileTitle, topic)
	add(7, 5, 13*time.Hour, "adsiz.example", "Bir takipte gizlenen", own, topic)
	add(8, 6, 14*time.Hour, "gizli.example", "Her takipte gizlenen", own, topic, stranger)
	add(9, 1, 15*time.Hour, "gizli.example", "Yayından kaldırılan", own, rival)
	add(10, 7, -time.Millisecond, "ulus.example", "Dünün son haberi", own)
	add(11, 8, -16*time.Hour, "ege.example", "Dünün ilk haberi", rival)
	add(12, 9, day, "ulus.example", "Yarının ilk haberi", own)
	must(t, coverage.SaveFindings(t.Context(), f.DB, found))
	must(t, coverage.SaveTakedowns(t.Context(), f.DB, []coverage.Takedown{{Article: 9, At: time.Now().Add(-time.Second), Version: 1}}))

	press := func(button string, watch, article uint64) {
		f.post("/triage", url.Values{"set": {button}, "mention": {coverage.MentionID(watch, article)}, "back": {c.query}, "note": {"Analistin notu"}}).
			is(http.StatusSeeOther)
	}
	press("hide", own, 7)
	press("hide-everywhere", own, 8)
	press(coverage.Negative, own, 1)
	press(coverage.Negative, rival, 2) // which says nothing of the bank
	for _, button := range []string{coverage.Positive, "mark", "note"} {
		press(button, own, 4)
	}
	return c
}

var neverShown = []string{"Her takipte gizlenen", "kaldırılan", "Dünün", "Yarının", "gizli.example", "lodos", "Analistin notu"}

func TestAWorkedCaseHasTheSameFiguresEverywhere(t *testing.T) {
	c := newWorkedCase(t)
	for name, test := range map[string]func(workedCase){
		"the list": checkList, "the page and the file": checkPageAndFile, "Turkish": checkTurkish, "the workbook": checkWorkbook, "SQL": checkSQL,
		"the digest": checkDigest, "attachments": checkAttachments, "other periods": checkOtherPeriods,
	} {
		t.Run(name, func(t *testing.T) { test(workedCase{c.in(t), c.day, c.query}) })
	}
}

func checkList(c workedCase) {
	c.get("/?"+c.query).is(http.StatusOK).
		has("Articles", total(7), "10 mentions", "Outlets</dt><dd>3<", "Share of voice", "kestane", "<b>4</b><small>67%",
			"palamut", "<b>2</b><small>33%", "faiz", "<b>4</b><small></small>").
		has("Top outlets", "Ulus</span><b>3<", "adsiz.example</span><b>2<", "Ege</span><b>2<")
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
			bank,
			"Own news Articles 4 +300.0% Before: 1 Events 2 +100.0% Before: 1 Outlets 3 +200.0% Before: 1 Reach 1,200 +20.0% Before: 1,000",
			"All articles Articles 7 +250.0% Before: 2 Events 5 +150.0% Before: 2 Outlets 3 +50.0% Before: 2 Reach 1,200 0.0% Before: 1,200",
			"audience is not known: 1 of 3.", "kestane 4 66.7% 1 50.0% palamut 2 33.3% 1 50.0%",
			"Largest events · Own news", "Kestane Bank’ta kesinti Ulus", "00:00 2 3 Kestane Bank özür diledi",
			"Largest events · Competitors", "Palamut şube açtı", "Largest events · Topics", hostileTitle,
			"Selected articles", "Kestane Bank özür diledi", "Positive",
			"kestane 1 0 1 2 50.0% palamut 0 0 1 1 50.0% All articles 1 0 1 5 71.4%", "faiz 4 0 –",
			"National 3 42.9% 1 Local 2 28.6% 1 No kind given 2 28.6% 1", "İzmir 2 28.6% 1", "Ulus 3 2 1,000 Ege 2 2 200 adsiz.example 2 2 –")
	}
}

func checkTurkish(c workedCase) {
	date := c.day.Since.Format(time.DateOnly)
	c.get("/report?lang=tr&"+c.query).lacks("Articles", "Before").
		reads("Medya raporu", "Tüm haberler Haberler 7 +%250,0 Önceki: 2", "Erişim 1.200", "kestane 4 %66,7")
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

func checkWorkbook(c workedCase) {
	book, err := excelize.OpenReader(c.get("/report/export?format=xlsx&" + c.query).is(http.StatusOK).Body)
	must(c.t, err)
	defer book.Close()
	sheet := func(name string) answer {
		rows, err := book.GetRows(name)
		must(c.t, err)
		a := answer{httptest.NewRecorder(), c.t}
		for _, row := range rows {
			fmt.Fprintln(a, strings.Join(row, "|"))
		}
		return a.lacks(neverShown...)
	}
	sheet("Summary").has(bank, "Own news", "Articles|4|1|+300.0%", "All articles",
		"Articles|7|2|+250.0%\nEvents|5|2|+150.0%\nOutlets|3|2|+50.0%\nReach|1,200|1,200|",
		"kestane|4|66.7%|1|50.0%\npalamut|2|33.3%|1|50.0%", "All articles|1|0|1|5|71.4%", "National|3|42.9%|1")
	sheet("Over time").has("From|Own news|Competitors|Topics", "00:00|1|0|0", "02:00|0|1|0", "03:00|0|0|0", "23:00|1|0|0", "From|kestane|palamut", "09:00|1|1")
	sheet("Top outlets").has("Ulus|3|2|1,000", "İzmir|2|28.6%|1")
	list := sheet("Article list").
		has("00:00|Ulus|Kestane Bank’ta kesinti|Open|Own news|kestane, faiz|Negative|National||1,000||https://ulus.example/1", hostileTitle+"||Topics")
	if rows := strings.Count(list.text(), "\n"); rows != 1+7 {
		c.t.Errorf("the list has %d rows", rows)
	}
	if _, target, _ := book.GetCellHyperLink("Article list", "D2"); target != "https://ulus.example/1" {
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

func checkSQL(c workedCase) {
	analyst, date := connect(c.t, c.server.AnalystDSN), c.day.Since.Format(time.DateOnly)
	for view, want := range map[string]string{
		"(articles, events, outlets, reach, positive, negative, no_tone) FROM medya.report_figures%s WHERE of = 'all'": "(7,5,3,1200,1,1,5)",
		"(articles, events, outlets, reach) FROM medya.report_figures%s WHERE of = 'role' AND key = 'own'":             "(4,2,3,1200)",

		"(watch, articles, round(share, 3)) FROM medya.report_watches%s ORDER BY watch":            "('faiz',4,NULL) ('kestane',4,0.667) ('palamut',2,0.333)",
		"(title, outlets, articles) FROM medya.report_events%s ORDER BY outlets DESC LIMIT 1":      "('Kestane Bank’ta kesinti',2,3)",
		"(article, role) FROM medya.report_articles%s WHERE article IN (2, 5, 7) ORDER BY article": "(2,'own') (5,'competitor') (7,'topic')",
	} {
		var got []string
		query := "SELECT groupArray(toString(figures)) FROM (SELECT " + strings.Replace(view, " FROM", " AS figures FROM", 1) + ")"
		must(c.t, analyst.QueryRow(c.t.Context(), fmt.Sprintf(query, "(customer = ?, since = ?, until = ?)"), bank, date, date).Scan(&got))
		if strings.Join(got, " ") != want {
			c.t.Errorf("%s: got %s, want %s", view, got, want)
		}
	}
}

func checkAttachments(c workedCase) {
	attached, err := reports.Attachments(c.t.Context(), c.DB.WithPool(db.Deliveries), customer.Customer{ID: bank, Name: bank}, c.day, "tr")
	must(c.t, err)
	files := attached.Files
	if len(attached.Articles) == 0 || len(files) != 2 || !bytes.Contains(files[0].Content, []byte("%66,7")) ||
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
		for _, format := range []string{"html", "xlsx"} {
			c.get("/report/export?format=" + format + "&" + period + customer).is(http.StatusOK)
		}
	}
	for _, mistake := range []string{"period=2w", "from=dün", "from=2026-02-02&to=2026-02-01"} {
		c.get("/report?"+mistake+customer).is(http.StatusBadRequest).has(`id="filters"`, `role="alert"`)
	}
	c.get("/report/export?format=pdf" + customer).is(http.StatusBadRequest)
	c.get("/report?customer=nobody").is(http.StatusNotFound)
}
