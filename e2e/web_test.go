package e2e

import (
	"strings"
	"testing"
)

func TestPagesInABrowser(t *testing.T) {
	const hostile = `Tuzak <script>document.title="ran"</script> <img src=x onerror="document.title='ran'">`
	s := up(t)
	s.run("watch", "add", "deprem", "deprem", "--customer", "Afet")
	s.run("watch", "add", "tuzak", "tuzak", "--customer", "Güvenlik")
	// Markup in a feed's title is stripped. Escaped once more, it is the headline's own text.
	escaped := strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(hostile)
	_, url := newSite(t).serve("/rss", "Depremin ardından okullar açıldı", "Zeytinyağına yeni zam geldi", escaped)
	s.feed("add", url)
	s.await(2, "mentions")
	b := s.adminsTab()
	b.follow(`nav [href="/?view=all"]`)

	equal(t, "mentions", b.text("#total"), "2")
	contains(t, b.text(".stories"), hostile)
	equal(t, "elements made of a headline", len(b.MustElements("body script, img")), 0)
	equal(t, "the page's title", b.MustInfo().Title, "Mentions · Medya")
	equal(t, "the style sheet is let through", b.MustEval(`() => getComputedStyle(document.body).margin`).Str(), "0px")

	b.MustElement(`#filters [name=customer]`).MustSelect("Afet")
	b.follow("#filters .primary")
	contains(t, b.MustInfo().URL, "customer=Afet")
	equal(t, "one customer's mentions", b.text("#total"), "1")
	equal(t, "the highlighted word", b.text(".stories mark"), "Depremin")

	b.MustElement(`.search [name=q]`).MustInput("zeytinyağı")
	b.follow(".search button")
	equal(t, "what the query finds", b.text(".stories .headline"), "Zeytinyağına yeni zam geldi")
	b.MustElement(`#save [name=name]`).MustInput("yağ")
	b.follow("#save button")
	equal(t, "the saved watch", b.text("h1"), "yağ")
	s.await(1, "mentions WHERE customer = 'Afet' AND watch = 'yağ'")

	b.MustReload().MustWaitLoad()
	b.find(".stories [value=hide]").MustClick()
	eventually(t, "the row is struck out", func() bool { return len(b.MustElements(".row.gone")) == 1 })
	s.expect(0, "mentions WHERE watch = 'yağ'")

	b.follow(`nav [href="/feeds"]`)
	b.follow(".feeds .headline")
	contains(t, b.text("h1"), "Deneme Gazetesi")
	contains(t, strings.ToLower(b.text("#reason")), "every ")
	contains(t, b.text(".polls"), "Changed")
	contains(t, *b.MustElement("#workflow").MustAttribute("href"), "/workflows/feed%2F")

	path := s.run("watch", "feed", "deprem")
	b.MustNavigate(s.addresses.Web + "/?view=all").MustWaitLoad()
	b.MustElement(`#filters [name=watch]`).MustSelect("deprem")
	b.follow("#filters .primary")
	equal(t, "the Atom path", b.text("#atom"), strings.TrimSpace(path))
	s.run("watch", "feed", "deprem", "--revoke")
	equal(t, "Atom paths after revoking", len(b.MustReload().MustWaitLoad().MustElements("#atom")), 0)
}
