package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"medya/internal/simulator"
)

func rss(items ...string) http.Handler {
	return simulator.File("text/xml", "<rss><channel><item>"+strings.Join(items, "</item><item>")+"</item></channel></rss>")
}

func TestOutlets(t *testing.T) {
	s, p, hook := up(t), siteOn(t, "127.0.0.1"), newReceiver(t)
	s.run("watch", "add", "baraj", "baraj")
	s.run("alert", "add", "baraj", "--webhook", hook.url)
	const article = "https://www.sabah.example/gundem/baraj-doldu-4471902"
	p.Handle("/ana", rss("<title>Baraj doldu</title><link>"+article+"</link>"))
	p.Handle("/mobil", rss("<title>Baraj taştı</title><link>https://m.sabah.example/gundem/baraj-tasti-4471902?ref=rss</link>",
		"<title>Baraj gezisi</title><link>https://seyahat.sabah.example/baraj</link>"))
	p.Handle("/arama", rss("<title>Baraj doldu</title><link>https://ara.example/url?url="+article+"</link>",
		`<title>Baraj onarıldı - Ege Sesi</title><link>https://ara.example/a/1</link><source url="https://www.egesesi.example">Ege Sesi</source>`,
		"<title>Baraj günlüğü</title><link>https://ara.example/url?url=https://bir.blogspot.com/1</link>",
		"<title>Baraj anıları</title><link>https://ara.example/url?url=https://iki.blogspot.com/1</link>"))
	s.feed("add", p.NamedURL("www.sabah", "/ana"), "--name", "Sabah", "--tag", "Ana")
	s.feed("add", p.NamedURL("rss.sabah", "/mobil"), "--name", "Sabah Mobil")
	s.feed("add", p.NamedURL("arama", "/arama"))
	s.feed("add", p.NamedURL("arama", "/arama"), "--name", "Arama Motoru")
	s.feed("add", p.NamedURL("arama", "/arama"), "--name", "Başka", "--tag", "sonradan")
	s.expect(1, "feeds WHERE name = 'Arama Motoru' AND tags = ['sonradan']")
	outlets := func() string {
		return fmt.Sprint(lines[struct {
			Name string
			N    int
		}](s, "query", "SELECT outlet_name AS name, count() AS n FROM mentions WHERE watch = 'baraj' GROUP BY name ORDER BY name"))
	}
	equal(t, "the outlets", outlets(), "[{Ege Sesi 1} {Sabah 2} {bir.blogspot.com 1} {iki.blogspot.com 1}]")
	s.expect(1, "mentions WHERE source = 'egesesi.example' AND title = 'Baraj onarıldı'")
	contains(t, string(hook.await(t, 5)[1].body), `"outlet":"sabah.example","outlet_name":"Sabah"`)

	list := s.file("mecralar.csv", "Mecra listesi;;;;\r\nYayın Adı;Alan Adı;TÜR;İl;Erişim\r\n;https://www.Sabah.example/;Ulusal;34;1.250.000\r\n"+
		"Ege’nin Sesi;egesesi.example;yerel;IZMIR;12 bin\r\nBozuk;bozuk.example;haftalık;;\r\n")
	s.refuses("line 5: \"haftalık\" is not a kind", "outlet", "import", list)
	s.expect(1, "outlets WHERE name = 'Sabah' AND kind = 'national' AND province = 'İstanbul' AND reach = 1250000 AND feeds = 2")
	s.run("outlet", "merge", "iki.blogspot.com", "bir.blogspot.com")
	s.run("outlet", "merge", "bir.blogspot.com", "ege'nin sesi")
	equal(t, "the outlets after merging", outlets(), "[{Ege’nin Sesi 3} {Sabah 2}]")
	s.expect(1, "daily_by_watch WHERE outlets = 2")
	for flags, want := range map[string]int{"--kind=local": 3, "--province=izmir": 3, "--outlet=SABAH": 2, "--outlet=iki.blogspot.com": 3, "--kind=agency": 0} {
		equal(t, flags, len(lines[struct{}](s, "mentions", flags)), want)
	}
	page := s.admin().Get("/?kind=local&lang=en").Body
	contains(t, page, `id="total">3<`, ">Ege’nin Sesi</a>")

	contains(t, s.run("watch", "add", "yerel", "baraj kind:local NOT province:Van"), "3 new mentions")
	contains(t, s.run("watch", "add", "ana", "tag:ANA"), "1 new mention")
	p.Handle("/ana", rss("<title>Baraj doldu</title><link>"+article+"</link>", "<title>Baraj Ege'de</title><link>https://egesesi.example/2</link>"))
	s.feed("poll", p.NamedURL("www.sabah", "/ana"))
	s.expect(3, "mentions WHERE title = ?", "Baraj Ege'de")
	s.run("outlet", "unmerge", "iki.blogspot.com")
	s.expect(1, "mentions WHERE watch = 'baraj' AND outlet = 'iki.blogspot.com'")

	s.run("item", "erase", "--yes", "--link", "https://www.sabah.example/amp/gundem/baraj-yine-doldu-4471902")
	s.expect(0, "items WHERE link LIKE '%4471902%'")
}
