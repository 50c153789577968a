package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"medya/internal/simulator"
)

func discovery(t *testing.T, s *stack) {
	p := newSite(t)
	home := func(links ...string) {
		page := `<!DOCTYPE html><html><head><link rel="alternate" hreflang="en" href="/haber/en">`
		for _, link := range links {
			page += `<link rel="alternate" type="application/rss+xml" href="` + link + `">`
		}
		p.Handle("/", simulator.File("text/html", page+`</head><body><a href="/haber/1">Haber</a></body></html>`))
	}
	home("/gundem/akis", "/comments/feed/")
	linked, linkedURL := p.serve("/gundem/akis", "Bağlantılı akıştan")
	common, commonURL := p.serve("/rss", "Bilinen adresten")
	p.Handle("/feed", common)
	p.Handle("/robots.txt", simulator.File("text/plain", "Sitemap: "+p.URL("/dizin.xml")))
	p.Handle("/dizin.xml", simulator.File("text/xml",
		"<sitemapindex><sitemap><loc>/sayfalar.xml</loc></sitemap><sitemap><loc>/news-1.xml</loc></sitemap></sitemapindex>"))
	p.Handle("/sayfalar.xml", simulator.File("text/xml", "<urlset><url><loc>/haber/2</loc></url></urlset>"))
	p.Handle("/news-1.xml", simulator.File("text/xml", "<urlset><url><loc>/haber/3</loc><n:news><n:title>Haritadan</n:title></n:news></url></urlset>"))

	stdout, stderr, err := s.try("feed", "add", p.URL("/"), "--tag", "İzmir")
	must(t, err)
	contains(t, stdout, linkedURL, commonURL, p.URL("/news-1.xml"))
	contains(t, stderr, "a comment feed", "without news entries", "the same items as "+commonURL)
	s.expect(3, "items WHERE source = ?", p.source)
	s.expect(1, "sites WHERE feeds = 3 AND tags = ['İzmir'] AND length(found) = 3")
	equal(t, "requests for the three feeds", len(p.Requests("/gundem/akis", "/rss", "/news-1.xml")), 3)
	equal(t, "boosted feeds", len(lines[feedJSON](s, "feed", "boost", "--tag", "IZMIR", "--for", "2h")), 3)
	s.expect(3, "feeds WHERE source = ? AND interval_seconds = 300", p.source)

	p.Handle("/gundem/akis", simulator.Status(http.StatusGone))
	s.refuses("410", "feed", "poll", linkedURL)
	p.Handle("/gundem/akis", linked)
	s.run("feed", "remove", p.URL("/news-1.xml"))
	s.feed("pause", commonURL)
	_, freshURL := p.serve("/spor/akis", "Yeni akıştan")
	home("/gundem/akis", "/spor/akis", "/news-1.xml")
	contains(t, s.run("site", "discover", p.URL("/")), "started now: 2")
	s.awaitState(linkedURL, "active")
	s.awaitState(freshURL, "active")
	s.awaitState(commonURL, "paused")
	s.expect(0, "feeds WHERE url = ?", p.URL("/news-1.xml"))
	for _, request := range p.Requests() {
		equal(t, request.Path+" is an article or a comment feed", strings.HasPrefix(request.Path, "/haber") || strings.HasPrefix(request.Path, "/comments"), false)
	}

	t.Run("a dead feed gets a replacement proposed, not started", func(t *testing.T) {
		s, p := s.in(t), newSite(t)
		_, dead := p.serve("/eski.xml")
		_, replacement := p.serve("/feed", "Yerine geçen")
		s.feed("add", dead)
		s.run("site", "discover", dead)
		equal(t, "requests beyond the feed", len(p.Requests("/", "/feed")), 0)
		p.Handle("/eski.xml", simulator.Status(http.StatusGone))
		s.refuses("410", "feed", "poll", dead)
		contains(t, s.run("site", "discover", dead), "a replacement may be "+replacement)
		s.expect(0, "feeds WHERE url = ?", replacement)
	})
}

func TestImportAndExport(t *testing.T) {
	s, withFeed, withPage, barren := up(t), newSite(t), newSite(t), newSite(t)
	_, feedURL := withFeed.serve("/rss", "Listeden")
	withPage.serve("/feed", "Ana sayfadan")
	for _, p := range []site{withPage, barren} {
		p.Handle("/", simulator.File("text/html", "<html></html>"))
	}
	list := s.file("liste.csv", fmt.Sprintf("Yerel basın\n\nAd;URL;Etiketler\nİmbat; %s ;izmir, yerel\nBozuk;bu bir adres değil;\nYayla;%s;trabzon\nKurak;%s;\n",
		strings.ToUpper(withFeed.URL(""))+"/rss", strings.TrimPrefix(withPage.URL(""), "http://"), barren.URL("/")))
	s.refuses("line 5:", "feed", "import", list)
	s.await(2, "items")
	s.expect(1, "feeds WHERE url = ? AND name = 'İmbat' AND tags = ['izmir', 'yerel']", feedURL)
	s.expect(1, "feeds WHERE url = ? AND name = 'Yayla' AND tags = ['trabzon']", withPage.URL("/feed"))
	s.await(1, "sites WHERE name = 'Kurak' AND feeds = 0 AND discovery LIKE 'no feed:%'")
	contains(t, s.run("site", "list"), "the page links to none")

	exported := s.run("feed", "export")
	for _, format := range []string{"opml", "csv", "list"} {
		again := lines[struct{ Feeds, Known int }](s, "feed", "import", s.file("again", s.run("feed", "export", "--format", format)))[0]
		equal(t, format, fmt.Sprint(again), "{0 4}")
	}
	equal(t, "the export after importing again", s.run("feed", "export"), exported)
}
