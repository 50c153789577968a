package e2e

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"medya/internal/crawl/botauth"
	"medya/internal/embedded/engine"
	"medya/internal/web/webtest"
)

func TestBackupMovesEverythingButUnmatchedText(t *testing.T) {
	ports, err := engine.FreePorts(t.Context(), 1)
	must(t, err)
	public := fmt.Sprint("http://127.0.8.9:", ports[0])
	old, p, hook := up(t, "--public-listen="+strings.TrimPrefix(public, "http://"), "--public-url=https://ajans.localhost"), newSite(t), newReceiver(t)
	old.run("watch", "add", "fener", "fener")
	old.run("alert", "add", "fener", "--webhook", hook.url)
	old.run("digest", "add", "--email", "ozet@example.com")
	feed, url := p.serve("/rss", `Fener 'yandı' \ "söndü" $1 ?`, "Eşleşmeyen haber")
	erased := p.story("Fener silinmiş")
	feed.Publish(erased)
	old.feed("add", url, "--tag", "kıyı")
	hook.await(t, 2)
	eventually(t, "the receiver to be named", func() bool {
		_, notes, _ := old.try("item", "erase", "--link", erased.Link) // without --yes it only shows
		return strings.Contains(notes, "Already sent to")
	})
	old.run("item", "erase", "--link", erased.Link, "--yes")
	hook.await(t, 3)
	old.run("site", "block", "engelli.example")
	keys := lines[struct{ ID string }](old, "key", "rotate")
	webtest.New(t, &public).Get(botauth.DirectoryPath).Has(keys[0].ID, keys[1].ID)
	newest := lines[struct{ ID string }](old, "key", "rotate", "--now")[0].ID
	webtest.New(t, &public).Get(botauth.DirectoryPath).Has(newest).Lacks(keys[0].ID, keys[1].ID)
	path := filepath.Join(t.TempDir(), "medya.zip")
	eventually(t, "the retraction to be recorded", func() bool { return strings.Contains(old.run("backup", path, "--json"), `"deliveries":3`) })
	listings := func(s *stack) string {
		return s.run("mentions", "--json") + s.run("watch", "list") + s.run("digest", "list") + s.run("feed", "export") + s.run("site", "list") +
			s.run("key", "list")
	}
	before := listings(old)
	old.refuses("--merge", "restore", path)

	for _, sql := range documentedSQL(t) {
		old.run("query", sql)
	}
	old.signal(syscall.SIGINT)

	archive, err := zip.OpenReader(path)
	must(t, err)
	defer archive.Close()
	for _, entry := range archive.File {
		content, err := fs.ReadFile(archive, entry.Name)
		must(t, err)
		equal(t, entry.Name+" holds unmatched or erased text", regexp.MustCompile("Eşleşmeyen|silinmiş").Match(content), false)
	}

	s := ownServers(t)
	whole, _ := os.ReadFile(path)
	s.refuses("cut off", "restore", s.file("half.zip", string(whole[:len(whole)/2])))
	s.run("restore", path)
	s.worker()
	equal(t, "what was restored", listings(s.stack), before)
	s.expect(1, "items")
	withTTL := s.run("query", "SELECT name FROM system.tables WHERE engine_full LIKE '%TTL%first_seen%'", "--json")
	contains(t, withTTL, `"recent_text"`, `"outlines"`, `"kept_text"`, `"matches"`, `"mention_log"`)
	s.refuses("blocked", "feed", "add", "http://engelli.example/rss")
	erased.ID = "yeniden"
	feed.Publish(erased, p.story("Fener yeni"))
	equal(t, "new items", s.feed("poll", url).New, 1)
	equal(t, "the next alert", hook.await(t, 4)[3].Title, "Fener yeni")
}

// documentedSQL returns the queries of the analysts' manual.
func documentedSQL(t *testing.T) (queries []string) {
	for _, page := range []string{"sql", "reports"} {
		manual, err := os.ReadFile("../docs/" + page + ".md")
		must(t, err)
		for _, block := range regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllSubmatch(manual, -1) {
			queries = append(queries, string(block[1]))
		}
	}
	equal(t, "the manual has queries", len(queries) > 3, true)
	return queries
}
