package e2e

import (
	"fmt"
	"strings"
	"testing"

	"medya/internal/simulator"
)

func TestAReceiptAndACrisisFileInABrowser(t *testing.T) {
	s := up(t)
	s.run("watch", "add", "lodos", `"Lodos Havayolları"`, "--customer", "Lodos", "--role", "own")
	s.run("watch", "add", "kestane", `"Kestane Bank"`, "--customer", "Kestane", "--role", "own")
	for i, reports := range [][]simulator.Report{
		{simulator.Pickups[0], simulator.Crisis[0]}, {simulator.Pickups[1], simulator.Crisis[1]}, {simulator.Pickups[3], simulator.Crisis[3]},
	} {
		p := newSite(t)
		feed, url := p.serve("/rss")
		for _, report := range reports {
			item := p.story(report.Title)
			item.Summary = report.Summary
			feed.Publish(item)
		}
		s.feed("add", url)
		s.run("outlet", "set", p.source, "--name", fmt.Sprint("Gazete ", i), "--kind", "local", "--province", "Balıkesir")
	}
	s.await(2, "events WHERE outlets = 3")
	analyst := s.withAccount("analist@example.com", "--role=analyst", "--all-customers")
	b := openTab(t)
	b.open(s.addresses.Web + "/sign-in?lang=tr")
	b.fill("form", "email", "analist@example.com", "password", goodPassword)
	b.enter("form button")
	hasOnePage := func() {
		t.Helper()
		pdf := analyst.Get(*b.find(`a[href$="format=pdf"]`).MustAttribute("href")).Body
		equal(t, "the PDF's pages", strings.Count(pdf, "/Type /Page\n"), 1)
	}

	b.follow(`nav a[href="/dossiers"]`)
	b.follow(`a[href$="kind=release"]`)
	b.submit("#add", "owner", "Lodos", "title", "Filo", "release", simulator.DemoRelease, "messages", "Yakıt = yakıt", "sent_to", "Gazete 0\nBasılı Dergi")
	b.shows("3 haber ve 3 yayın", "aynen kullanan haber: 2", "Yakıt: 2 / 3", "Basılı Dergi")
	hasOnePage()

	b.follow("#desk")
	b.shows("Balıkesir basınında 3 gazete yazdı")
	b.follow(`a.badge[href="/warnings"]`)
	b.follow(`a[href*="seed="]`)
	b.submit("#add", "title", "Sızıntı")
	b.submit("#note", "text", "Kartlar yenileniyor")
	b.shows("3 haber ve 3 yayın", "Kartlar yenileniyor", "Açıklamamız")
	hasOnePage()
	s.expect(6, "dossier_articles")
	equal(t, "a pick-up", lines[struct{ Articles []struct{ Pickup string } }](s, "dossier", "show", "Filo")[0].Articles[0].Pickup, "verbatim")
}
