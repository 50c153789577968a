package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"medya/internal/web/webtest"
)

type reportJSON struct {
	Articles     int
	ShareOfVoice []struct {
		Watch    string
		Articles int
		Share    float64
	} `json:"share_of_voice"`
}

func TestRolesAndTheReport(t *testing.T) {
	s := up(t)
	s.run("watch", "add", "kestane", "kestane", "--customer", "Banka", "--role", "own")
	s.run("watch", "add", "palamut", "palamut", "--customer", "Banka")
	s.run("watch", "import", s.file("takipler.csv", "müşteri;ad;sorgu;rol\nBanka;faiz;faiz;\nBanka;palamut;palamut;Rakip\nLodos;lodos;lodos;kendi\n"))
	s.refuses("own, competitor or topic", "watch", "edit", "faiz", "--role", "rival")
	contains(t, s.run("watch", "edit", "lodos", "--role", "topic"), "Its role is topic.")
	contains(t, s.run("watch", "export"), "Banka,palamut,palamut,false,competitor", "Banka,faiz,faiz,false,topic")
	s.expect(2, "watches WHERE role = 'topic'")

	_, url := newSite(t).serve("/rss", "Kestane faiz indirdi", "Kestane ile Palamut anlaştı", "Kestane şube açtı",
		"Faiz kararı bugün", "Lodos kestane ağacını devirdi, faiz bahane")
	s.feed("add", url)
	s.await(9, "mentions")
	falseHit := lines[struct{ ID string }](s, "query", "SELECT id FROM medya.mentions WHERE watch = 'kestane' AND title LIKE 'Lodos%'")[0].ID
	s.run("mention", "hide", falseHit, "--for-customer")
	s.expect(1, "mentions WHERE title LIKE 'Lodos%'")

	folder := t.TempDir()
	admin := s.withToken("betik", "--role=admin")
	for door, r := range map[string]reportJSON{
		"the command": lines[reportJSON](s, "report", "banka", "--html", folder, "--xlsx", folder)[0],
		"the API":     webtest.Decoded[reportJSON](admin.Get("/api/v1/report?customer=Banka&period=7d").Is(http.StatusOK)),
	} {
		equal(t, door+": articles", r.Articles, 4)
		equal(t, door+": voices", len(r.ShareOfVoice), 2)
		equal(t, door+": the first voice", r.ShareOfVoice[0].Watch, "kestane")
		equal(t, door+": its share", r.ShareOfVoice[0].Share, 0.75)
	}
	contains(t, s.run("report", "Banka"), "75.0%")
	admin.Get("/api/v1/report/export?customer=Banka&period=1h&language=en").Has("so there is no comparison").Lacks("has not ended")
	s.refuses("ends before it begins", "report", "Banka", "--since", "2026-02-02", "--until", "2026-01-01")
	files, err := filepath.Glob(filepath.Join(folder, "banka-rapor-*"))
	must(t, err)
	equal(t, "files named after the customer", len(files), 2)

	workbook, err := os.ReadFile(files[1])
	must(t, err)
	contains(t, convertInCalc(s, t.TempDir(), "rapor.xlsx", string(workbook)), "Ses payı",
		`office:value-type="percentage" office:value="0.75"`, "<chart:chart ", `xlink:href="http://127.`)

	b := s.adminsTab()
	b.follow(`nav [href="/report"]`)
	equal(t, "the customer", b.text("h1"), "Banka")
	equal(t, "the report's style sheet is let through", b.MustEval(`() => getComputedStyle(document.querySelector(".tiles")).display`).Str(), "grid")

	admin.Send(http.MethodPatch, "/api/v1/mentions/"+falseHit, `{"hidden": false, "for_customer": true}`).Is(http.StatusOK)
	s.expect(3, "mentions WHERE title LIKE 'Lodos%'")
	admin.Send(http.MethodPatch, "/api/v1/watches/faiz", `{"role": "competitor"}`).Is(http.StatusOK).Has(`"role":"competitor"`)
	s.expect(3, "mentions WHERE watch = 'faiz' AND role = 'competitor'")
}
