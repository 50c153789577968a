package e2e

import "testing"

func TestCommands(t *testing.T) {
	s := up(t)
	s.run("watch", "add", "vapur", "vapur")
	s.together(edits, anItemsLife(), subtests{"discovery": discovery})
}

// The rules behind these commands are tested in packages customer and coverage.
func commandsSayWhatTheyDid(t *testing.T, s *stack) {
	p := newSite(t)
	_, url := p.serve("/rss", "Şehri sel bastı", "Şehirde vinç devrildi")
	s.feed("add", url)
	contains(t, s.run("watch", "test", "şehir sel"), "[Şehri] [sel] bastı")
	contains(t, s.run("watch", "add", "kent", "şehir", "--customer", "belediye"), "2 new mentions")
	s.refuses("line 2: the query has nothing positive", "watch", "import", s.file("takip.csv", "name,query\nbozuk,NOT sel\n"))
	s.refuses("--all-customers", "user", "add", "herkes@example.com", "--role=analyst")
	s.refuses("ends before it begins", "mentions", "--since", "1d", "--until", "2d")
	notes := func(args ...string) string {
		_, notes, err := s.try(args...)
		must(t, err)
		return notes
	}
	contains(t, notes("mentions", "--tag", "yok"), "no feed or mention has the tag")

	id := lines[struct{ ID string }](s, "mentions", "--customer=belediye", "--search=sel", "--unread", "--source", url)[0].ID
	for _, edit := range [][]string{{"tag", id, "İşçi"}, {"tone", id, "olumsuz"}, {"note", id, "gizlinot"}, {"mark", id}} {
		s.run(append([]string{"mention"}, edit...)...)
	}
	contains(t, s.run("mentions", "--customer=belediye", "--tag=işçi", "--tone=negative", "--marked", "--json"), id, "gizlinot")
	contains(t, s.run("rule", "add", "devril*", "--customer", "belediye", "--hide"), "1 past mention")
	contains(t, s.run("mentions", "--customer=belediye", "--hidden"), "vinç devrildi")

	missed := p.story("Şehir tiyatrosu açıldı")
	s.run("mention", "add", "kent", "--title", missed.Title, "--link", missed.Link)
	equal(t, "requests for the missed article", len(p.Requests("/haber/"+missed.ID)), 0)
	contains(t, notes("item", "erase", "--query", "tiyatrosu", "--yes"), "Later items that match are not covered")
	s.run("item", "erase", "--query", "tiyatrosu", "--from-now-on", "--yes")
	contains(t, s.run("erasure", "lift", lines[struct{ ID string }](s, "erasure", "list")[0].ID), "ifted")
}
