package web

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"medya/internal/model"
	"medya/internal/service"
)

func reportsOf(titles ...string) (reports []report) {
	for _, title := range titles {
		reports = append(reports, report{source: "a.example", title: title})
	}
	return reports
}

func testTuning(_ *testing.T, f *fixture) {
	f.addMentions(model.Watch{}, reportsOf("Turna Vadisi'nde yangın", "Turna Vadisi şenlendi", "Turna Holding, Turna Vadisi'ni aldı", "Vali Turna konuştu")...)
	narrowed := "/try?q=" + url.QueryEscape(`Turna NOT within:"Turna Vadisi"`)
	f.get("/try?q=Turna").has("4 articles", "Only the organisation", "org:Turna", "keeps 1 article", "Turna Vadisi, 3", "NOT&#43;within", "removes 2 articles").lacks("Vali Turna, 1")
	f.get(narrowed).has("2 articles", "<mark>Turna</mark> Holding").lacks("yangın")
	f.get("/try?q=kurum:Turna&lang=tr").has("1 haber").lacks("Yalnızca kurum")
}

func testProposals(t *testing.T, f *fixture) {
	w := f.addWatch("Leylek", "leylek", "Leylek OR LYLK")
	f.addMentions(w, reportsOf("Leylek Köyü'nde hasat", "Leylek Köyü şenlendi", "Yol Leylek Köyü'ne vardı", "Leylek Köyü'ne okul", "Leylek Gıda büyüdü")...)
	var ids []string
	must(t, f.Service.As("test", service.Progress{}).EachMention(t.Context(), model.MentionFilter{WatchID: w.ID}, func(m model.Mention) error {
		if m.Title != "Leylek Gıda büyüdü" {
			ids = append(ids, m.ID)
		}
		return nil
	}))
	here := "watch=" + formatID(w.ID)
	accept := url.Values{"watch": {formatID(w.ID)}, "phrase": {"Leylek Köyü"}, "back": {here}}
	for _, id := range ids[:service.FewestHidden] {
		f.get("/?" + here).is(http.StatusOK).lacks("Add the exception")
		f.post("/except", accept).is(http.StatusNotFound)
		f.post("/hide", url.Values{"mention": {id}}).is(http.StatusSeeOther)
	}
	f.get("/?"+here).has("“Leylek Köyü” is in 3 of", "left out 1 that are not hidden", "Add the exception")
	f.follow(f.post("/except", accept)).has("(Leylek OR LYLK) NOT within:&#34;Leylek Köyü&#34;", "The exception is added").lacks("Add the exception")
}

func testMistakesInTurkish(_ *testing.T, f *fixture) {
	f.get("/try?lang=tr&q=THY,AJet").is(http.StatusUnprocessableEntity).has("seçeneklerin arasına OR yazın").lacks("alternatives")
	f.get("/try?lang=tr&q=a+NEAR+b").has("(0 ile 100 arası), örneğin NEAR/3")
	f.get("/try?lang=tr&q=zam+ya+da+faiz").has("“ya da” bir sözcük olarak aranıyor")
}

func TestEveryMistakeInAQueryHasItsTurkish(t *testing.T) {
	files, err := filepath.Glob("../match/watch/*.go")
	must(t, err)
	raised, verbs := regexp.MustCompile(`(?:p\.fail\(.*?|mistake\("", 0), "([a-zA-Z%*][^"]{10,})"`), regexp.MustCompile(`%(?:\[\d])?[sd]`)
	found := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		must(t, err)
		for _, match := range raised.FindAllSubmatch(source, -1) {
			format := string(match[1])
			found[format] = true
			if got := mistakesInTurkish[format]; got == "" || !slices.Equal(verbs.FindAllString(got, -1), verbs.FindAllString(format, -1)) {
				t.Errorf("%q is translated as %q", format, got)
			}
		}
	}
	if len(found) != len(mistakesInTurkish) {
		t.Errorf("%d mistakes were found for %d translations", len(found), len(mistakesInTurkish))
	}
}
