package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestTriage(t *testing.T) {
	box := listenSMTP(t)
	up(t, "--smtp-url="+box.URL()).together(map[string]func(*testing.T, *stack){
		"what an analyst says outlives an edit": triageOutlivesAnEdit,
		"rules reach past and later mentions":   rulesReachPastAndLaterMentions,
		"a missed article is never fetched":     aMissedArticleIsNeverFetched,
		"an erasure stands until it is lifted":  anErasureStandsUntilItIsLifted,
	})
}

func (s *stack) mentionID(flags ...string) string {
	s.t.Helper()
	found := lines[struct{ ID string }](s, append([]string{"mentions"}, flags...)...)
	equal(s.t, "mentions under "+strings.Join(flags, " "), len(found), 1)
	return found[0].ID
}

func triageOutlivesAnEdit(t *testing.T, s *stack) {
	p := newSite(t)
	s.run("watch", "add", "liman", "liman", "--customer", "Liman")
	feed, url := p.serve("/rss", "Liman genişliyor")
	story := p.story("Limanda grev başladı")
	feed.Publish(story)
	s.feed("add", url)
	s.await(2, "mentions WHERE watch = 'liman'")
	id := s.mentionID("--customer=Liman", "--search=GREV")
	s.run("mention", "tag", id, "İşçi")
	s.run("mention", "tone", id, "olumsuz")
	s.run("mention", "note", id, "gizlinot")
	s.run("mention", "mark", id)
	s.refuses("positive, neutral, negative", "mention", "tone", id, "kötü")

	story.Title, story.Updated = "Limanda grev bitti", time.Now()
	feed.List(story)
	s.feed("poll", url)
	s.await(1, "mentions WHERE title = ? AND tags = ['İşçi'] AND tone = 'negative' AND marked AND note = 'gizlinot'", story.Title)
	for _, filter := range []string{"--tag=işçi", "--tone=negative", "--marked"} {
		equal(t, filter, s.mentionID("--customer=Liman", filter), id)
	}
	other := s.mentionID("--customer=Liman", "--unread")
	s.run("mention", "hide", other)
	equal(t, "the hidden one", s.mentionID("--customer=Liman", "--hidden"), other)

	client := s.withToken("liman", "--role=client", "--customer=Liman")
	for _, path := range []string{"/mentions", "/events", "/mentions/export"} {
		client.get("/api/v1" + path).is(http.StatusOK).has(story.Title).lacks("gizlinot")
	}
	s.expect(0, "changes WHERE detail LIKE '%gizlinot%'")
}

func rulesReachPastAndLaterMentions(t *testing.T, s *stack) {
	p, hook := newSite(t), newReceiver(t)
	s.run("watch", "add", "vinç", "vinç", "--customer", "Vinç")
	s.run("watch", "add", "vinç", "vinç", "--customer", "Başkası")
	feed, url := p.serve("/rss", "Vinç devrildi")
	s.feed("add", url)
	s.await(2, "mentions WHERE watch = 'vinç'")
	s.run("alert", "add", "vinç", "--customer", "Vinç", "--webhook", hook.url)
	contains(t, s.run("rule", "add", "devril*", "--customer", "Vinç", "--tag", "kaza", "--tone", "negative"), "1 past mention")
	s.run("rule", "add", "kiralık", "--customer", "Vinç", "--hide")

	feed.Publish(p.story("Kiralık vinç"))
	s.feed("poll", url)
	feed.Publish(p.story("İkinci vinç de devrildi"))
	s.feed("poll", url)
	equal(t, "what was alerted", summarise(hook.await(t, 1)), "mention İkinci vinç de devrildi")
	s.expect(2, "mentions WHERE customer = 'Vinç'")
	s.expect(2, "mentions WHERE customer = 'Vinç' AND tags = ['kaza'] AND tone = 'negative'")
	s.expect(3, "mentions WHERE customer = 'Başkası' AND empty(tags)")
	s.run("mention", "unhide", s.mentionID("--customer=Vinç", "--hidden"))
	s.expect(3, "mentions WHERE customer = 'Vinç'")
}

func aMissedArticleIsNeverFetched(t *testing.T, s *stack) {
	p := newSite(t)
	s.run("watch", "add", "tersane", "tersane")
	story := p.story("Tersane yeni gemiyi indirdi")
	add := []string{"mention", "add", "tersane", "--title", story.Title, "--link", story.Link}
	s.run(add...)
	s.refuses("already", add...)
	feed, url := p.serve("/rss")
	feed.Publish(story, p.story("Tersane işçi alıyor"))
	s.feed("add", url)
	s.await(1, "mentions WHERE title = 'Tersane işçi alıyor'")
	s.expect(1, "mentions WHERE title = ?", story.Title)
	equal(t, "requests for the article", len(p.Requests("/haber/"+story.ID)), 0)

	s.run("item", "erase", "--link", story.Link, "--yes")
	s.expect(0, "mentions WHERE title = ?", story.Title)
	s.refuses("erased", add...)
}

func anErasureStandsUntilItIsLifted(t *testing.T, s *stack) {
	const headline = "Mavna soruşturmasında unutulacak ad"
	p, other, hook := newSite(t), newSite(t), newReceiver(t)
	s.run("watch", "add", "mavna", "mavna")
	s.run("alert", "add", "mavna", "--webhook", hook.url)
	_, url := p.serve("/rss", headline)
	s.feed("add", url)
	hook.await(t, 1)

	eventually(t, "the receiver to be named", func() bool {
		_, notes, _ := s.try("item", "erase", "--query", "unutulacak") // without --yes it only shows
		return strings.Contains(notes, "Already sent to")
	})
	_, notes, err := s.try("item", "erase", "--query", "unutulacak", "--yes")
	must(t, err)
	contains(t, notes, "Later items that match are not covered")
	s.run("item", "erase", "--query", "unutulacak", "--from-now-on", "--yes")

	feed, otherURL := other.serve("/rss", headline, "Mavna yüzdürüldü")
	s.feed("add", otherURL)
	equal(t, "what the receiver got", summarise(hook.await(t, 3)), "mention "+headline+"; mention Mavna yüzdürüldü; retraction ")
	s.expect(0, "items WHERE title = ?", headline)

	s.run("erasure", "lift", lines[struct{ ID string }](s, "erasure", "list")[0].ID)
	feed.Publish(other.story("Mavna davasında unutulacak bir şey yok"))
	s.feed("poll", otherURL)
	s.await(1, "mentions WHERE title LIKE '%unutulacak%'")
}
