package web

import (
	"net/http"
	"net/url"
	"testing"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
)

func reportsOf(titles ...string) (reports []article) {
	for _, title := range titles {
		reports = append(reports, article{source: "a.example", title: title})
	}
	return reports
}

func testTuning(_ *testing.T, f *fixture) {
	f.addMentions(customer.Watch{}, reportsOf("Turna Vadisi'nde yangın", "Turna Vadisi şenlendi", "Turna Holding, Turna Vadisi'ni aldı", "Vali Turna konuştu")...)
	narrowed := "/try?q=" + url.QueryEscape(`Turna NOT within:"Turna Vadisi"`)
	f.get("/try?q=Turna").has("4 articles", "Only the organisation", "org:Turna", "keeps 1 article", "Turna Vadisi, 3", "NOT&#43;within", "removes 2 articles").
		lacks("Vali Turna, 1")
	f.get(narrowed).has("2 articles", "<mark>Turna</mark> Holding").lacks("yangın")
	f.get("/try?q=kurum:Turna&lang=tr").has("1 haber").lacks("Yalnızca kurum")
}

func testProposals(t *testing.T, f *fixture) {
	w := f.addWatch("Leylek", "leylek", "Leylek OR LYLK")
	f.addMentions(w, reportsOf("Leylek Köyü'nde hasat", "Leylek Köyü şenlendi", "Yol Leylek Köyü'ne vardı", "Leylek Köyü'ne okul", "Leylek Gıda büyüdü")...)
	var ids []string
	must(t, f.Service.AsAdmin("test", caller.Progress{}).Coverage.EachMention(t.Context(), coverage.Filter{WatchID: w.ID}, func(m coverage.Mention) error {
		if m.Title != "Leylek Gıda büyüdü" {
			ids = append(ids, coverage.ArticleID(customer.Key(w.CustomerID), m.Number))
		}
		return nil
	}))
	here := "watch=" + formatID(w.ID)
	accept := url.Values{"watch": {formatID(w.ID)}, "phrase": {"Leylek Köyü"}, "back": {here}}
	for _, id := range ids[:coverage.FewestHidden] {
		f.get("/?" + here).is(http.StatusOK).lacks("that were hidden")
		f.post("/triage", url.Values{"article": {id}, "set": {"hide"}}).is(http.StatusSeeOther)
	}
	f.get("/?"+here).has("“Leylek Köyü” is in 3 of the 3", "left out 1 that are not hidden", "Add the exception")
	f.follow(f.post("/except", accept)).has("(Leylek OR LYLK) NOT within:&#34;Leylek Köyü&#34;", "The exception is added").lacks("Add the exception")
	f.post("/except", accept).is(http.StatusNotFound)
}

func testMistakesInTurkish(_ *testing.T, f *fixture) {
	f.get("/try?lang=tr&q=THY,AJet").is(http.StatusUnprocessableEntity).has("seçeneklerin arasına OR yazın").lacks("alternatives")
	f.get("/try?lang=tr&q=a+NEAR+b").has("(0 ile 100 arası), örneğin NEAR/3")
	f.get("/try?lang=tr&q=zam+ya+da+faiz").has("“ya da” bir sözcük olarak aranıyor")
}
