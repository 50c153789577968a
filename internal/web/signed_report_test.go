package web

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"rsc.io/pdf"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/outside"
	"medya/internal/customer"
	"medya/internal/deliver/report"
	"medya/internal/service"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/internal/words"
)

func (c workedCase) admin() service.Admin { return c.Service.AsAdmin("test", caller.Progress{}) }

func (c workedCase) choice() report.Choice {
	return report.Choice{Customer: bank, Span: c.day, Language: words.English}
}

// newSignedCase adds to the worked case three uploaded articles of the bank's, an agency, tiers, a rate and two key messages.
func newSignedCase(t *testing.T) workedCase {
	c := newWorkedCase(t)
	admin, date := c.admin(), c.day.Since.Format("02.01.2006")
	_, agencyErr := admin.Settings.SetAgency(t.Context(), settings.AgencyEdit{Name: new("Örnek İletişim"), Colour: new("#7a1f5c")}, "")
	_, outletErr := admin.Sources.SetOutlet(t.Context(), "ulus.example", source.OutletEdit{Tier: new("1"), Rate: new("100")})
	_, profileErr := admin.Reports.SetProfile(t.Context(), bank, report.ProfileEdit{
		Messages: new(customer.ParseMessages([]string{"Özür = özür", "Yeşil finans = yeşil"})),
	})
	_, importErr := admin.Outside.Import(t.Context(), outside.Upload{Customer: bank, Watch: "kestane", Content: []byte(
		"Tarih;Yayın;Başlık;Bağlantı;Mecra;Sayfa;Erişim;Reklam eşdeğeri;Ton\n" +
			date + ";Ulus;Şirket ığdır’daki müşterilerinden özür diledi;https://kupur.example/ğ;Basın;7;500;1.000,50;olumlu\n" +
			date + ";Ulus;Yönetim kurulu yenilendi;;Basın;9;400;;\n" +
			date + ";Kanal Ege;Genel merkezde yangın çıktı;;TV;02:30;3.000;2.000;olumsuz\n")})
	must(t, cmp.Or(agencyErr, outletErr, profileErr, importErr))
	return c
}

// pdfText has a space after each piece of text, and the targets of the links at its end.
func (c workedCase) pdfText(path string) answer {
	content := c.get(path).is(http.StatusOK).Body.Bytes()
	file, err := pdf.NewReader(bytes.NewReader(content), int64(len(content)))
	must(c.t, err)
	a, links := answer{httptest.NewRecorder(), c.t}, ""
	for number := 1; number <= file.NumPage(); number++ {
		page := file.Page(number)
		pdf.Interpret(page.V.Key("Contents"), func(operands *pdf.Stack, operator string) {
			for operands.Len() > 0 {
				if operand := operands.Pop(); operator == "Tj" {
					fmt.Fprint(a, operand.TextFromUTF16(), " ")
				}
			}
		})
		for i := range page.V.Key("Annots").Len() {
			links += page.V.Key("Annots").Index(i).Key("A").Key("URI").RawString() + " "
		}
	}
	fmt.Fprint(a, links)
	return a
}

func TestUploadedRowsHaveTheSameFiguresEverywhere(t *testing.T) {
	c := newSignedCase(t)
	file := c.pdfText("/report/export?format=pdf&" + c.query)
	for _, a := range []answer{c.get("/report?" + c.query), file} {
		a.lacks(neverShown...).lacks("javascript:", "Before").reads("Örnek İletişim", bank,
			"was named in 7 articles in 4 outlets. By medium, that is 4 online, 2 in print and 1 on television.",
			"Own news Articles 7 Events 5 Outlets 4 Reach 4,700 All articles Articles 10 Events 8 Outlets 4 Reach 4,700",
			"One medium (Print) is in only one of the two periods", "Selected articles",
			"Negative news", "Genel merkezde yangın çıktı Kanal Ege (Television, 02:30)", "Şirket ığdır’daki müşterilerinden özür diledi Ulus (Print, p. 7)",
			"Online 4 57.1% 3 1,200 Print 2 28.6% 1 500 Television 1 14.3% 1 3,000", "Tier 1 4 57.1% 1 1,500 Other outlets 3 42.9% 3 3,200",
			"Özür 2 28.6% Yeşil finans 0 0.0%", "Online 2 200.00 TL Print 1 1,000.50 TL Television 1 2,000.00 TL Total 4 3,200.50 TL",
			"that Örnek İletişim has supplied, which cover 4 of 7 articles", bank+" 7 77.8% palamut 2 22.2%")
	}
	file.has("https://ulus.example/1 ", "https://kupur.example/%C4%9F ")
	c.sheet("Summary").has("Örnek İletişim", "was named in 7 articles", "Articles|7\nEvents|5\nOutlets|4\nReach|4,700", bank+"|7|77.8%",
		"Online|4|57.1%|3|1,200\nPrint|2|28.6%|1|500\nTelevision|1|14.3%|1|3,000", "Tier 1|4|57.1%|1|1,500", "Özür|2|28.6%", "Total|4|3,200.50 TL")
	c.sheet("Article list").has("|Kanal Ege|Genel merkezde yangın çıktı||Own news|kestane|Negative|||3,000|", "||Television|02:30|2,000.00 TL")
	c.expectInSQL(map[string]string{
		"(key, articles, events, outlets, reach, value) FROM medya.report_figures%s WHERE of = 'all' OR key = 'own' ORDER BY key": "('',10,8,4,4700,3300.5) " +
			"('own',7,5,4,4700,3200.5)",
		"(key, articles, outlets, reach, value) FROM medya.report_figures%s WHERE of IN ('medium', 'tier') ORDER BY of, key": "('online',4,3,1200,200) " +
			"('print',2,1,500,1000.5) ('tv',1,1,3000,2000) ('',3,3,3200,2000) ('1',4,1,1500,1200.5)",
		"(watch, articles) FROM medya.report_watches%s WHERE role != 'topic' ORDER BY watch": "('kestane',7) ('palamut',2)",
		"(count(), countIf(imported)) FROM medya.coverage%s AND NOT internal":                "(10,3)",
	})
	picture, err := png.Decode(c.get("/report/export?format=png&chart=media&" + c.query).is(http.StatusOK).Body)
	if err != nil || picture.Bounds().Dx() != 1920 {
		t.Errorf("the chart: %v", err)
	}
}

func TestSectionsAndTheirSentencesCanBeLeftOutAndATagLimitsAll(t *testing.T) {
	c := newSignedCase(t)
	_, err := c.admin().Reports.SetProfile(t.Context(), bank, report.ProfileEdit{LeftOut: &[]report.Section{report.Value, report.Voices}})
	must(t, err)
	for _, a := range []answer{c.get("/report?" + c.query), c.sheet("Summary"), c.sheet("Article list")} {
		a.lacks(" TL", "77.8%")
	}
	_, err = c.admin().Coverage.Triage(t.Context(), coverage.Filter{}, coverage.Selection{Articles: []string{c.article("yangın").ID}},
		coverage.TriageEdit{AddTags: []string{"Yangın"}})
	must(t, err)
	c.get("/report?tag=yangın&"+c.query).lacks("kesinti", "Selected articles", "Competitors").
		reads("only the articles tagged “yangın”", "named in 1 article in 1 outlet", "All negative news was on one matter")
}

func (c workedCase) article(search string) coverage.Article {
	q, err := c.admin().Coverage.Articles(c.t.Context(), coverage.Filter{Customer: bank, Search: search})
	must(c.t, err)
	articles, _, err := q.Articles(c.t.Context(), 0, 1)
	must(c.t, err)
	return articles[0]
}

func TestAnEditedSummaryStaysTrueAndIsNotOverwritten(t *testing.T) {
	c := newSignedCase(t)
	reports := c.admin().Reports
	opened, err := reports.Read(t.Context(), c.choice())
	must(t, err)
	hide := func(search string) {
		_, err := c.admin().Coverage.Triage(t.Context(), coverage.Filter{}, coverage.Selection{Articles: []string{c.article(search).ID}},
			coverage.TriageEdit{Hidden: new(true)})
		must(t, err)
	}
	hide("kurulu") // while the form is open
	saved, err := reports.SetSummary(t.Context(), c.choice(), "<b>Zor</b> bir gündü: “Genel merkezde yangın çıktı”.\r\n\r\n"+opened.Summary, new(opened.Shown()))
	must(t, err)
	if !strings.HasPrefix(saved.Summary, "<b>Zor</b> bir gündü: “Genel merkezde yangın çıktı”.\n\nIn this period "+bank+" was named in 6 articles") {
		t.Errorf("got %s", saved.Summary)
	}
	if _, err := reports.SetSummary(t.Context(), c.choice(), "Başka", new(opened.Shown())); err == nil {
		t.Error("a colleague's summary was overwritten")
	}
	hide("yangın")
	c.get("/report?"+c.query).lacks("yangın", "<b>Zor").reads("Zor</b> bir gündü: “[This headline has been removed]”.", "named in 5 articles")
	c.get("/report?language=tr&" + c.query).lacks("Zor")
}

func TestAPublishedReportIsFrozenButForErasuresAndTakedowns(t *testing.T) {
	c := newSignedCase(t)
	admin := c.admin()
	published, err := admin.Reports.Publish(t.Context(), c.choice())
	must(t, err)
	link, err := url.Parse(published.Link)
	must(t, err)
	imports, err := admin.Outside.List(t.Context(), bank)
	must(t, err)
	_, err = admin.Outside.Undo(t.Context(), imports[0].ID.String())
	must(t, err)
	open := func() answer { return ask(t, Public(c.Config), link.Path, nil) }
	open().is(http.StatusOK).lacks(neverShown...).reads("named in 7 articles", "Genel merkezde yangın çıktı", "Kestane Bank’ta kesinti")

	plan, err := admin.Coverage.PlanErasure(t.Context(), coverage.ErasureRequest{Query: "yangın"})
	must(t, err)
	_, err = admin.Coverage.Erase(t.Context(), plan, "request")
	must(t, cmp.Or(err, coverage.SaveTakedowns(t.Context(), c.DB, []coverage.Takedown{{Article: 1, At: time.Now().Add(-time.Second), Version: 1}})))
	for _, a := range []answer{open(), c.pdfText(link.Path + "?format=pdf")} {
		a.lacks("yangın", "Bank’ta kesinti", "ulus.example/1").reads("named in 7 articles", "[This headline has been removed]", "özür diledi")
	}
	must(t, coverage.Sweep(t.Context(), c.DB, c.Settings().Retention))
	for _, stored := range []string{"published_articles WHERE title", "published_reports WHERE content"} {
		if n, err := c.DB.Count(t.Context(), "medya_data."+stored+" LIKE '%yangın%'"); n > 0 || err != nil {
			t.Errorf("%s: %d, %v", stored, n, err)
		}
	}

	_, err = admin.Reports.Revoke(t.Context(), published.ID.String(), false)
	must(t, err)
	open().is(http.StatusNotFound)
	c.get("/reports/" + published.ID.String()).is(http.StatusOK).reads("named in 7 articles")
}
