package e2e

import (
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"medya/internal/embedded/datadir"
	"medya/internal/simulator"
)

func TestSettingsBelongToTheData(t *testing.T) {
	s, p := up(t, "--keep-matched=1095d", "--timezone=Asia/Tokyo"), newSite(t)
	contains(t, s.output.String(), "publishers are given no contact")
	s.refuses("not an IP address", "up", "--crawler-address=crawler.example")
	s.run("watch", "add", "köprü", "köprü")
	_, url := p.serve("/rss", "Köprü açıldı", "Başka haber")
	s.feed("add", url)
	added := time.Now()

	s.signal(syscall.SIGINT)
	s.flags = []string{"--allow-private", "--server-gap=0", "--no-backups"}
	s.start()
	contains(t, s.run("settings"), "1095 d", "Asia/Tokyo")
	s.refuses("shorter than --keep-unmatched", "settings", "set", "--keep-matched=1d")

	s.run("settings", "set", "--timezone=America/New_York")
	p.Handle("/saat.xml", simulator.File("text/xml", "<rss><channel><item><title>Saat</title><pubDate>2025-01-10 12:00:00</pubDate></item></channel></rss>"))
	s.feed("add", p.URL("/saat.xml"))
	s.expect(1, "items WHERE published = '2025-01-10 17:00:00'")

	eventually(t, "the mention to age", func() bool { return time.Since(added) > 2*time.Second })
	s.refuses("deletes 1 mention and ", "settings", "set", "--keep-matched=2s", "--keep-unmatched=1s")
	s.expect(1, "mentions")
	s.signal(syscall.SIGINT)
	s.flags = append(s.flags, "--keep-matched=2s", "--keep-unmatched=1s")
	s.start()
	contains(t, s.output.String(), "deletes 1 mentions and 3 items")
	s.expect(0, "mentions")
}

// silence takes the connection and drops it without a word.
var silence = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })

func TestOurOutageStopsNoFeed(t *testing.T) {
	s, hook := up(t, "--min-interval=1s", "--max-interval=1s", "--max-backoff=1s"), newReceiver(t)
	s.run("alert", "add", "--system", "--webhook", hook.url)
	sites := []site{newSite(t), newSite(t), newSite(t)}
	var feeds []*simulator.Feed
	for _, p := range sites {
		feed, url := p.serve("/rss")
		feeds = append(feeds, feed)
		s.feed("add", url)
	}
	for _, p := range sites {
		p.Handle("/rss", silence)
		p.Handle("/robots.txt", silence)
	}
	contains(t, hook.await(t, 1)[0].Message, "Our own network is down")
	eventually(t, "more attempts than the cutoff", func() bool {
		return len(slices.DeleteFunc(sites[0].Requests("/rss"), func(r simulator.Request) bool { return r.Status != 0 })) > 11
	})
	s.refuses("Our own network is down", "status")
	s.expect(0, "polls WHERE outcome = 'failed'")

	// One site stays dead among live ones.
	for i, p := range sites[1:] {
		feeds[i+1].Publish(p.story("Ağ geri geldi"))
		p.Handle("/rss", feeds[i+1])
	}
	s.await(2, "items")
	s.await(1, "feeds WHERE state = 'stopped' AND failures = 10")
	s.expect(2, "feeds WHERE state = 'active'")
	s.run("status")
}

func TestAFrozenEngineIsNamed(t *testing.T) {
	s := up(t)
	pages := s.admin()
	engine, err := strconv.Atoi(processesUsing(s.dir)[0])
	must(t, err)
	must(t, syscall.Kill(engine, syscall.SIGSTOP))
	defer func() { _ = syscall.Kill(engine, syscall.SIGCONT) }()
	for path, says := range map[string]string{"/readyz": "ClickHouse does not answer", "/": "The database does not answer"} {
		pages.Get(path).Is(http.StatusServiceUnavailable).Has(says)
	}
	s.refuses("ClickHouse", "status")
	must(t, syscall.Kill(engine, syscall.SIGCONT))
	eventually(t, "the log to tell of the end", func() bool { return strings.Contains(s.output.String(), "the trouble is over") })
}

func TestOwedWorkSurvivesALostTemporal(t *testing.T) {
	s, p := up(t), newSite(t)
	_, url := p.serve("/rss", "Liman doldu", "Liman boşaldı")
	s.feed("add", url)
	s.signal(syscall.SIGINT)

	flags := s.flags
	s.flags = []string{"--servers-only"}
	must(t, os.Remove(datadir.Dir(s.dir).Path("temporal.db")))
	s.start()
	s.run("watch", "add", "liman", "liman")
	s.signal(syscall.SIGKILL)
	must(t, os.Remove(datadir.Dir(s.dir).Path("temporal.db")))
	s.flags = flags
	s.start()
	s.await(2, "mentions")

	// A pause that is stored by a command which dies before it can tell the workflow.
	must(t, connect(t, s.addresses.ClickHouse).Exec(t.Context(),
		"INSERT INTO medya_data.feed_settings SELECT * REPLACE (true AS paused, version + 1 AS version) FROM medya_data.feed_settings FINAL"))
	s.run("feed", "import", s.file("feeds.txt", url)) // which starts a round
	s.await(1, "feeds WHERE reason LIKE '%paused it'")
}
