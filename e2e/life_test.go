package e2e

import (
	"fmt"
	"testing"
	"time"

	"medya/internal/simulator"
)

func TestUnmatchedItemsExpireAndMatchedOnesStay(t *testing.T) {
	s, p := up(t, "--keep-unmatched=30s", "--no-backups=false"), newSite(t)
	s.run("watch", "add", "kalan", "Kalıcıköy")
	s.run("watch", "add", "silinen", "Silinirköy")
	feed, url := p.serve("/rss", "Kalıcıköy yolu açıldı", "Geçiciköy yolu kapandı", "Sonradanköy barajı doldu", "Silinirköy şenliği")
	s.feed("add", url)
	s.run("watch", "add", "sonradan", "Sonradanköy")
	s.await(1, "mentions WHERE watch = 'sonradan'")
	equal(t, "the unmatched item is on disk", s.onDisk("Geçiciköy"), true)

	s.await(3, "items")
	s.awaitOffDisk("Geçiciköy")
	s.expect(3, "mentions")
	s.expect(1, "items WHERE title = 'Sonradanköy barajı doldu'")

	s.refuses("--yes", "watch", "remove", "silinen")
	s.run("watch", "remove", "silinen", "--yes")
	s.expect(2, "items")
	s.awaitOffDisk("Silinirköy şenliği")

	feed.Publish(p.story("Yeni bir haber"))
	equal(t, "new items", s.feed("poll", url).New, 1)
	s.expect(2, "mentions")
}

// anItemsLife needs a watch on "vapur".
func anItemsLife() subtests {
	then := time.Now().Add(-time.Hour)
	polled := func(s *stack, url string) string {
		result := s.feed("poll", url)
		return fmt.Sprint(result.New, result.Updated, result.Removed)
	}
	return subtests{
		"created, skipped, updated, taken down, stale, revived": func(t *testing.T, s *stack) {
			p := newSite(t)
			feed, url := p.serve("/rss")
			section, sectionURL := p.serve("/kent.xml")
			first := p.story("Vapur ilkhali")
			first.Updated = then
			feed.List(first)
			shown := func(title string, items, mentions int) {
				t.Helper()
				s.expect(items, "items WHERE source = ?", p.source)
				s.expect(mentions, "mentions WHERE source = ?", p.source)
				s.expect(mentions, "mentions WHERE source = ? AND title = ?", p.source, title)
			}
			equal(t, "created", s.feed("add", url).New, 1)
			shown("Vapur ilkhali", 1, 1)
			equal(t, "on disk", s.onDisk("ilkhali"), true)

			edited := first
			edited.Title = "Vapur ikincihali"
			feed.List(edited)
			equal(t, "with the same update date", polled(s, url), "0 0 0")
			equal(t, "on disk", s.onDisk("ikincihali"), false)

			edited.Updated = then.Add(time.Minute)
			feed.List(edited)
			equal(t, "with a newer one", polled(s, url), "0 1 0")
			shown("Vapur ikincihali", 1, 1)

			section.List(simulator.Item{ID: "kent-1", Title: edited.Title, Link: edited.Link + "?utm_source=kent"})
			s.feed("add", sectionURL)
			shown("Vapur ikincihali", 2, 1)

			down := edited
			down.Updated, down.Expires = then.Add(2*time.Minute), then
			feed.List(down)
			equal(t, "with a past expiry", polled(s, url), "0 0 1")
			shown("", 0, 0)
			s.awaitOffDisk("ilkhali")
			s.awaitOffDisk("ikincihali")

			feed.List(edited)
			equal(t, "in its stale form", polled(s, url), "0 0 0")
			shown("", 0, 0)
			equal(t, "on disk", s.onDisk("ikincihali"), false)

			edited.Title, edited.Updated = "Vapur sonhali", then.Add(3*time.Minute)
			feed.List(edited)
			equal(t, "still newer", polled(s, url), "0 1 0")
			shown("Vapur sonhali", 1, 1)

			edited.Title, edited.Updated = "Feribot sonhali", then.Add(4*time.Minute)
			feed.List(edited)
			polled(s, url)
			shown("", 1, 0)
		},
		"a future expiry needs no poll": func(t *testing.T, s *stack) {
			p := newSite(t)
			feed, url := p.serve("/rss")
			story := p.story("Vapur süreli")
			story.Expires = time.Now().Add(40 * time.Second)
			feed.List(story)
			s.feed("add", url)
			s.expect(1, "mentions WHERE source = ?", p.source)
			s.await(0, "items WHERE source = ?", p.source)
			equal(t, "it went early", time.Now().Before(story.Expires), false)
			s.expect(0, "mentions WHERE source = ?", p.source)
			equal(t, "requests", len(p.Requests("/rss")), 1)
		},
		"nothing revives an erased item": func(t *testing.T, s *stack) {
			p := newSite(t)
			feed, url := p.serve("/rss", "Vapur sorguyla silinecek", "Vapur siteyle gidecek")
			story := p.story("Vapur unutulacak")
			feed.Publish(story)
			s.feed("add", url)
			s.refuses("--yes", "item", "erase", "--link", story.Link)
			s.run("item", "erase", "--link", story.Link+"#yorumlar", "--reason", "mahkeme kararı", "--yes")
			s.expect(2, "mentions WHERE source = ?", p.source)
			s.expect(1, "changes WHERE action = 'item erase' AND reason = 'mahkeme kararı'")
			s.awaitOffDisk("unutulacak")

			story.ID, story.Updated = "yeni", time.Now()
			other, otherURL := newSite(t).serve("/rss")
			other.List(story)
			feed.Publish(story)
			equal(t, "listed anew", fmt.Sprint(polled(s, url), " ", s.feed("add", otherURL).New), "0 0 0 0")
			equal(t, "on disk", s.onDisk("unutulacak"), false)

			s.run("item", "erase", "--query", "sorguyla", "--yes")
			s.expect(1, "items WHERE source = ?", p.source)
			s.run("item", "erase", "--site", p.source, "--yes")
			s.expect(0, "items WHERE source = ?", p.source)
		},
		"wrong labels are warned of and can be overridden": func(t *testing.T, s *stack) {
			p := newSite(t)
			p.Handle("/rss", simulator.File("text/xml", "<rss><channel><item><guid>1</guid><title>I\xf0d\xfdr</title><link>/1</link>"+
				"<pubDate>Mon, 10 Mar 2025 12:00:00 GMT</pubDate></item></channel></rss>"))
			s.feed("add", p.URL("/rss"))
			contains(t, s.run("feed", "show", p.URL("/rss")), "feed set --charset")
			s.feed("set", p.URL("/rss"), "--charset=windows-1254", "--timezone=Europe/Istanbul")
			equal(t, "warnings", len(s.feed("poll", p.URL("/rss")).Warnings), 0)
			s.expect(1, "items WHERE source = ? AND title = 'Iğdır' AND published = '2025-03-10 09:00:00'", p.source)
		},
	}
}
