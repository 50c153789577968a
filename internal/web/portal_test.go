package web_test

import (
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/service/servicetest"
	"medya/internal/settings"
	"medya/internal/web/webtest"
)

func openNarbank(t *testing.T) *servicetest.Agency {
	a := servicetest.Open(t)
	a.AddWatch(customer.Watch{Customer: "Narbank", Name: "Narbank", Query: "Narbank", Role: customer.Own})
	a.Publish("ege.example", "Narbank yeni şube açtı", "Lodos Holding kâr açıkladı", "Poyraz Holding zarar açıkladı", "Poyraz Holding'e yeni müdür")
	return a
}

func TestAllThatAClientSeesIsTheAgencys(t *testing.T) {
	a := openNarbank(t)
	_, err := a.Admin.Settings.SetAgency(t.Context(), settings.AgencyEdit{Name: new("Örnek İletişim"), Colour: new("#7A1F5C")}, "")
	dbtest.Must(t, err)
	analyst := a.WithAccount("analist@example.com", servicetest.As(caller.Analyst))
	analyst.Send(http.MethodPost, "/reports?do=publish&customer=Narbank", "")
	client := a.WithAccount("basin@example.com", servicetest.As(caller.Client, "Narbank"))
	front := client.Get("/").Has("Örnek İletişim", "--accent: #7a1f5c", "Narbank was named in 1 article", "yeni şube", "Your reports").Lacks("Medya",
		`id="filters"`)
	if n := strings.Count(front.Header.Get("Content-Security-Policy"), "'sha256-"); n != strings.Count(front.Body, "<style>") {
		t.Errorf("%d style sheets are allowed", n)
	}
	client.Get(regexp.MustCompile(`/reports/\w+`).FindString(front.Body)).Has("Örnek İletişim", "yeni şube").Lacks("analist@")
	a.Visitor().Get("/sign-in").Has("Örnek İletişim").Lacks("Medya")
}

func TestAProspectIsComparedWithoutBecomingACustomer(t *testing.T) {
	a := openNarbank(t)
	a.WithAccount("analist@example.com", servicetest.As(caller.Analyst)).
		Send(http.MethodPost, "/prospect?do=show", "company=Lodos+Holding&rivals=Poyraz+Holding&language=en").
		Has("Lodos Holding was named in 1 article", "Poyraz Holding led in share of voice, with 66.7%", "kâr açıkladı").Lacks("Narbank")
	a.Expect(1, "watches")
}

func TestAnUploadIsPreviewedUntilNothingIsChanged(t *testing.T) {
	a := openNarbank(t)
	analyst := a.WithAccount("analist@example.com", servicetest.As(caller.Analyst))
	send := func(page webtest.Answer, do string, changes url.Values) webtest.Answer {
		form := url.Values{}
		for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllStringSubmatch(page.Body, -1) {
			form.Set(field[1], field[2])
			form.Set(strings.TrimPrefix(field[1], "was_"), field[2])
		}
		maps.Copy(form, changes)
		return analyst.Finish(analyst.Send(http.MethodPost, "/imports?customer=Narbank&do="+do, form.Encode()))
	}
	file := "Tarih;Yayın;Ne yazdı;Sayfa\n03.04.2025;Akşam;Kârlılık arttı;3\n"
	page := analyst.Finish(analyst.Send(http.MethodPost, "/imports?do=import&customer=Narbank", webtest.Upload(file))).Has("assign them by hand")
	page = send(page, "add", url.Values{"column_title": {"Ne yazdı"}}).Has("Kârlılık arttı", "Print, p. 3", "Add 1 article")
	a.Expect(0, "coverage WHERE imported")
	send(page, "add", nil).Has("The list is read")
	a.Expect(1, "coverage WHERE imported AND role = 'own'")
}
