package discover

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"medya/internal/crawl/fetch"
	"medya/internal/simulator"
)

func (s site) page(path string, markup ...string) {
	s.Handle(path, simulator.File("text/html", "<!DOCTYPE html><html><body>"+strings.Join(markup, "")+"</body></html>"))
}

func anchor(path, label string) string { return `<a href="` + path + `">` + label + "</a>" }

func TestWhichLinksLeadToFeeds(t *testing.T) {
	for want, links := range map[bool][]string{
		true: {
			anchor("/service/rss.php", "RSS"), anchor("/gundem.rss", "Gündem"), anchor("/xml/spor.xml", ""), anchor("/?feed=rss2", "Abone ol"),
			anchor("/rss/kultur-sanat", "Kültür Sanat"), anchor("/feeds-rss-category-gundem", "Gündem"), anchor("/atom", "Atom"),
			anchor("/sayfa/rss-servisi-15.html", "Servisler"), anchor("/servisler/abonelik", "RSS AKIŞI"), anchor("/rss/1042.xml", "İzmir"),
			anchor("/abonelik", `<i class="fa fa-rss"></i>`), anchor("/abonelik", `<img src="/i/1.png" alt="RSS">`),
			`<a href="/abonelik" aria-label="Subscribe via RSS"><svg></svg></a>`, `<a href="/cikti" type="application/atom+xml">XML</a>`,
			anchor("https://rss.gazete.example/manset", "Manşet"), anchor("https://feeds.servis.example/gazete", "Abone ol"),
		},
		false: {
			anchor("/teknoloji/rss-nedir", "RSS nedir?"), anchor("/teknoloji/rss-oldu", "RSS"), anchor("/rss-okuyucular-geri-dondu", "RSS"),
			anchor("/haber/baraj-doldu", "RSS"), anchor("/haber/12", "RSS"), anchor("/?p=12", "RSS"), anchor("/2026/01/rss", "RSS"),
			anchor("/haber/atom-bombasi", "Atom bombası"), anchor("/film/atom", "Atom"), anchor("/feedback", "Feedback"), anchor("/canli/akis", "Akış"),
			anchor("/rss/haber/baraj-yagmurla-doldu", "Devamı"), anchor("/feed/4471902", "Devamı"), anchor("/haber/baraj?ref=rss", "Baraj"),
			anchor("/haber/baraj-yagmurla-doldu.xml", "Baraj"), anchor("/haber/4471902.xml", "Baraj son yağmurlarla ağzına kadar doldu"),
			anchor("/etiket/rss", "RSS"), anchor("/sitemap.xml", "Site haritası"), anchor("#", "RSS"), anchor("mailto:rss@gazete.example", "RSS"),
			anchor("https://baska.example/rss", "Başka Gazete"), anchor("https://okur.example/feed/https://gazete.example/rss", "RSS"),
			`<script>"<a href='/rss'>RSS</a>"</script>`, `<!-- <a href="/rss">RSS</a> -->`,
		},
	} {
		for _, markup := range links {
			home := fetch.Response{
				URL: resolve(new(url.URL), "https://www.gazete.example/"), Header: http.Header{"Content-Type": {"text/html; charset=utf-8"}}, Body: []byte(markup),
			}
			if got := len(readPage(home).offered()) == 1; got != want {
				t.Errorf("%s: followed is %v", markup, got)
			}
		}
	}
}

func TestAFeedInTheFooterOrTheLinkHeaderIsFound(t *testing.T) {
	s := newSite(t)
	s.feed("/cikti", "")
	s.feed("/service/rss.php", "")
	s.Handle("/", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Add("Link", `</makale/en>; rel=alternate; hreflang=en, </makale/wp-json/1>; rel="alternate"; type="application/json"`)
		w.Header().Add("Link", `</resim/1>; rel=preload, </cikti>; title="Gündem, Spor"; TYPE="application/atom+xml"; rel=alternate`)
		fmt.Fprint(w, "<footer>", anchor("/service/rss.php", "RSS"), "</footer>")
	}))
	s.explore("/", "/cikti", "/service/rss.php")
	s.wantAsked("/makale")
	s.wantAsked("/resim")
}

func TestAPageThatListsFeedsIsFollowed(t *testing.T) {
	for name, tt := range map[string]struct{ start, footer, list string }{
		"from a link":         {"/", anchor("/servisler", "RSS"), "/servisler"},
		"at a common address": {"/", "", "/rss"},
		"given directly":      {"/rss", "", "/rss"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			want := []string{"/rss/gundem.xml", "/rss-spor", "/rss/ekonomi", "/rss/yerel"}
			for _, path := range want {
				s.feed(path, "")
			}
			s.page("/", tt.footer)
			s.page(tt.list, anchor("/makale/rss-nedir", "RSS nedir?"), anchor("/makale/1", "Baraj doldu"), anchor(want[0], "Gündem"), anchor(want[1], "Spor"),
				"<td>Ekonomi: "+s.URL(want[2])+"</td>", `<input value="`+s.URL(want[3])+`">`, tt.footer)
			s.explore(tt.start, want...)
			s.wantAsked("/makale")
		})
	}
}

func TestOneListIsReadAndBounded(t *testing.T) {
	s := newSite(t)
	links, paths := []string{anchor("/rss/yerel", "Yerel")}, []string(nil)
	for i := range MaxLinkedFeeds + 5 {
		path := fmt.Sprintf("/section/%d.xml", i)
		s.feed(path, "")
		links, paths = append(links, anchor(path, "Bölüm"), anchor(path, "XML")), append(paths, path)
	}
	s.page("/", anchor("/rss", "RSS"))
	s.page("/rss", links...)
	s.page("/rss/yerel", anchor("/deeper/1.xml", "İzmir"))
	s.explore("/", paths[:MaxLinkedFeeds-1]...)
	s.wantAsked("/deeper")
}

func TestLinksThatLeadToPagesAreGivenUp(t *testing.T) {
	s := newSite(t)
	paths := []string{"/feeds/a", "/feeds/b", "/feeds/c", "/feeds/d"}
	var links []string
	for _, path := range paths {
		links = append(links, anchor(path, "Bölüm"))
	}
	for _, path := range append(paths, "/") {
		s.page(path, links...)
	}
	s.explore("/")
	s.wantAsked("/feeds/", paths[:MaxStrayPages]...)
}

func TestARedirectToAnArticleIsNotFollowed(t *testing.T) {
	s := newSite(t)
	s.page("/")
	s.Handle("/rss", simulator.Status(http.StatusMovedPermanently, "Location", "/makale/rss-okuyucular-geri-dondu"))
	s.Handle("/feed", simulator.Status(http.StatusMovedPermanently, "Location", "/api/10420/rss"))
	s.feed("/api/10420/rss", "")
	s.explore("/", "/api/10420/rss")
	s.wantAsked("/makale")
}

func TestASectionTakesOnlyItsOwnLinks(t *testing.T) {
	s := newSite(t)
	s.feed("/xml/ekonomi.xml", "")
	s.feed("/xml/hepsi.xml", "")
	s.page("/ekonomi", anchor("/xml/ekonomi.xml", "RSS"), anchor("/xml/hepsi.xml", "RSS"))
	s.explore("/ekonomi", "/xml/ekonomi.xml")
}
