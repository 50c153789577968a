package e2e

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/simulator"
)

func TestNoWorkHoldsUpTheRest(t *testing.T) {
	s, big := up(t, "--min-interval=2s", "--max-interval=2s"), newSite(t)
	var sitemap strings.Builder
	for i := range 9000 { // more than two steps of ingestion
		fmt.Fprintf(&sitemap, "<url><loc>/h/%d</loc><n:news><n:title>Karayel %d %s</n:title></n:news></url>", i, i, strings.Repeat(rand.Text()+" ", 5))
	}
	big.Handle("/sitemap.xml", simulator.File("text/xml", "<urlset>"+sitemap.String()+"</urlset>"))
	s.run("watch", "import", s.file("once.csv", "name,query\nönce1,karayel\nönce2,karayel\nönce3,karayel\n"))
	equal(t, "entries", s.feed("add", big.URL("/sitemap.xml")).New, 9000)
	s.feed("pause", big.URL("/sitemap.xml"))
	s.expect(27_000, "mentions")

	p, hook := newSite(t), newReceiver(t)
	feed, url := p.serve("/rss")
	s.feed("add", url)
	s.run("watch", "add", "sağlam", "sağlam")
	s.run("alert", "add", "sağlam", "--webhook", hook.url)
	alerts, pages := 0, s.admin()
	stillWorks := func() {
		t.Helper()
		alerts++
		feed.Publish(p.story(fmt.Sprint("Sağlam haber ", alerts)))
		hook.await(t, alerts)
		pages.Get("/feeds").Is(http.StatusOK)
	}

	// More downloads than ClickHouse has connections for crawling, none of which is read.
	for range 17 {
		response, err := s.admin().Client.Get(s.addresses.Web + "/export?format=csv&period=7d")
		must(t, err)
		defer response.Body.Close()
		equal(t, "an export", response.StatusCode, http.StatusOK)
	}
	stillWorks()

	var adding errgroup.Group
	for i := range 17 {
		adding.Go(func() error {
			_, _, err := s.try("watch", "add", fmt.Sprint("sonra", i), "karayel "+fmt.Sprint(i))
			return err
		})
	}
	must(t, adding.Wait())
	s.expect(17, "mentions WHERE watch LIKE 'sonra%'")

	hung := newSite(t)
	s.run("watch", "add", "askıda", "haber")
	for i := range 12 {
		hung.Handle(fmt.Sprint("/", i), simulator.Slow(time.Hour, nil))
		s.run("alert", "add", "askıda", "--webhook", hung.URL(fmt.Sprint("/", i)))
	}
	stillWorks()
	eventually(t, "all of the hung alerts to be tried", func() bool { return len(hung.Requests()) >= 12 })
	stillWorks()

	const greedy = "SELECT length(groupArray(a.title || b.title)) FROM items AS a CROSS JOIN items AS b"
	s.refuses("more than an analyst's 2 GB", "query", greedy)
	if err := s.db.Exec(t.Context(), greedy+" SETTINGS max_memory_usage = 0"); err == nil || !strings.Contains(err.Error(), "max_memory_usage") {
		t.Errorf("an analyst who lifts the limit got %v", err)
	}
	stillWorks()
}
