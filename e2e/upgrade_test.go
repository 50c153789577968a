package e2e

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"medya/internal/simulator"
)

// The commits whose stored formats every later one must open.
const firstRelease, secondRelease = "ae5b3ec", "ba5d4f2"

// builds has a function for each that builds it from the repository's history, once for all tests.
var builds = map[string]func() (string, error){firstRelease: buildOnce(firstRelease), secondRelease: buildOnce(secondRelease)}

func buildOnce(commit string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		released := filepath.Join(buildCache, commit, "medya")
		const script = `test -x "$1" && exit
			source=$(mktemp -d) && trap 'rm -rf "$source"' EXIT
			git -C .. archive "$2" | tar -x -C "$source" && cd "$source" && go build -ldflags='-s -w' -o "$1.$$" . && mv "$1.$$" "$1"`
		if output, err := exec.Command("sh", "-c", script, "sh", released, commit).CombinedOutput(); err != nil {
			return "", fmt.Errorf("%w: %s", err, output)
		}
		return released, nil
	})
}

// upReleased starts a released commit's binary.
func upReleased(t *testing.T, commit string, flags ...string) *stack {
	t.Helper()
	if exec.Command("git", "cat-file", "-e", commit).Run() != nil {
		t.Skip("this copy has no git history to build the released commit from")
	}
	inParallel(t)
	program, err := builds[commit]()
	must(t, err)
	s := &stack{t: t, program: program, dir: t.TempDir(), flags: append([]string{"--allow-private", "--server-gap=0"}, flags...)}
	s.start()
	return s
}

// holdings is what a user would check after an upgrade, in the columns that the release had.
func (s *stack) holdings() string {
	var all strings.Builder
	for _, sql := range []string{
		"SELECT id, customer, watch, source, title, link, published, first_seen, words, story FROM mentions ORDER BY id",
		"SELECT url, name, tags, state = 'paused', workflow_id FROM feeds ORDER BY url",
		"SELECT source, blocked, slow_seconds FROM sites ORDER BY source",
		"SELECT at, action, subject, reason FROM changes WHERE reason = 'önceden' ORDER BY at",
	} {
		all.WriteString(s.run("query", sql))
	}
	fmt.Fprintln(&all, lines[struct{ Customer, Name, Query string }](s, "watch", "list"), lines[struct{ Name, Plan string }](s, "customer", "list"))
	fmt.Fprintln(&all, lines[struct{ ID, Watch, Target string }](s, "alert", "list"), lines[struct{ ID, Customer, At string }](s, "digest", "list"))
	return all.String() + s.run("watch", "feed", "fener")
}

func TestTheFirstReleasesDataAndBackupOpenWhole(t *testing.T) {
	quick := []string{"--min-interval=2s", "--max-interval=2s", "--max-backoff=4s"}
	s := upReleased(t, firstRelease, append(quick, "--keep-matched=26280h", "--timezone=Europe/Berlin")...)
	p, hook := newSite(t), newReceiver(t)
	s.run("watch", "add", "fener", "fener", "--customer", "Kıyı")
	s.run("alert", "add", "fener", "--webhook", hook.url)
	s.run("digest", "add", "Kıyı", "--email", "ozet@example.com")
	feed, url := p.serve("/rss", "Fener yandı", "Fener gizlenen", "Eşleşmeyen haber")
	erased := p.story("Fener silinmiş")
	erased.Link += "?ref=rss"
	numbered := p.story("Fener numaralı")
	numbered.Link = p.URL("/gundem/fener-numarali-4471902")
	feed.Publish(erased, numbered)
	section, sectionURL := p.serve("/kent.xml")
	failingFeed, failing := p.serve("/bozuk.xml")
	_, paused := p.serve("/duran.xml")
	s.run("feed", "add", url, sectionURL, failing, paused, "--tag", "kıyı")
	s.run("customer", "follow", "Kıyı", url)
	hook.await(t, 4)
	s.run("item", "erase", "--link", erased.Link, "--yes", "--reason", "önceden")
	s.run("item", "erase", "--query", "numaralı", "--yes")
	s.run("mention", "hide", lines[struct{ ID string }](s, "query", "SELECT id FROM mentions WHERE title = 'Fener gizlenen'")[0].ID)
	s.run("feed", "pause", paused, "--reason", "önceden")
	s.run("site", "block", "engelli.example", "--reason", "önceden")
	hook.await(t, 6)

	// The upgrade finds a feed in its backoff, and an alert that owes a mention to a receiver that is down.
	hook.down.Store(true)
	feed.Publish(p.story("Fener borçlu"))
	eventually(t, "a refused call", func() bool { _, refused := hook.calls(); return len(refused) > 0 })
	p.Handle("/bozuk.xml", simulator.Status(http.StatusServiceUnavailable))
	s.awaitState(failing, "backoff")
	before, backup := s.holdings(), filepath.Join(t.TempDir(), "medya.zip")
	s.run("backup", backup)
	s.signal(syscall.SIGINT)
	hook.down.Store(false)
	p.Handle("/bozuk.xml", failingFeed)

	isWhole := func(s *stack, calls int, news string) {
		t.Helper()
		equal(t, "the holdings", s.holdings(), before)
		contains(t, s.run("settings", "--json"), `"keep_matched_seconds":94608000`, "Europe/Berlin")
		equal(t, "the owed alert", hook.await(t, calls+1)[calls].Title, "Fener borçlu")
		s.awaitState(failing, "active")
		// What was erased stays so, also when another feed lists it for the first time.
		section.List(numbered, erased)
		equal(t, "erased items in another feed", s.feed("poll", sectionURL).New, 0)
		again := erased
		again.ID += news
		feed.Publish(again, p.story(news))
		equal(t, "the next alert", hook.await(t, calls+2)[calls+1].Title, news)
		s.expect(3, "mentions WHERE outlet = ?", p.source)
		equal(t, "a workflow failed to replay", strings.Contains(strings.ToLower(s.output.String()), "determinis"), false)
	}
	listed := feed.Items()
	s.program, s.flags = "", append([]string{"--allow-private", "--server-gap=0"}, quick...)
	s.start()
	isWhole(s, 6, "Fener yükseltildi")
	s.expect(1, "items WHERE title = 'Eşleşmeyen haber'")
	s.signal(syscall.SIGINT)

	feed.List(listed...)
	section.List()
	s.dir = t.TempDir()
	s.start()
	s.run("restore", backup)
	isWhole(s, 8, "Fener geri yüklendi")
}

func TestTheSecondReleasesDataAndBackupOpenWhole(t *testing.T) {
	box := listenSMTP(t)
	s := upReleased(t, secondRelease, "--smtp-url="+box.URL())
	p, hook := newSite(t), newReceiver(t)
	s.run("watch", "add", "fener", "fener", "--customer", "Kıyı", "--role", "own")
	s.run("alert", "add", "fener", "--webhook", hook.url)
	paused := s.added("alert", "add", "fener", "--email", "duran@example.com")
	s.run("alert", "pause", paused)
	s.run("digest", "add", "Kıyı", "--email", "ozet@example.com")
	s.run("rule", "add", "dava", "--customer", "Kıyı", "--tag", "hukuk", "--tone", "negative")
	s.run("item", "erase", "--query", "unutulan", "--from-now-on", "--yes")
	user, program := s.withAccount("analist@example.com", "--role=analyst"), s.withToken("crm", "--role=client", "--customer=Kıyı")
	feed, url := p.serve("/rss", "Fener için dava açıldı", "Tarihi fener müzeye dönüşüyor", "Balıkçılar feneri onardı")
	s.feed("add", url)
	hook.await(t, 3)
	mentions := lines[struct{ ID, Event, Link string }](s, "query", "SELECT id, event, link FROM mentions ORDER BY title")
	user.Send(http.MethodPost, "/events/merge", "event="+mentions[0].Event+"&event="+mentions[2].Event).Is(http.StatusSeeOther)
	s.run("mention", "note", mentions[0].ID, "müşteriye soruldu")
	s.run("mention", "mark", mentions[2].ID)
	s.run("digest", "send", "Kıyı")
	holdings := func() string {
		return s.holdings() + s.run("query",
			"SELECT id, min(id) OVER (PARTITION BY event) AS folded_with, tags, tone, marked FROM mentions ORDER BY id") + fmt.Sprint(
			lines[struct{ ID, Note string }](s, "mentions"), s.run("rule", "list"), s.run("user", "list"), s.run("erasure", "list"),
			lines[struct{ Name, Role string }](s, "token", "list"), lines[struct{ Paused bool }](s, "alert", "list"))
	}
	s.await(2, "(SELECT DISTINCT event FROM mentions)")
	before, backup := holdings(), filepath.Join(t.TempDir(), "medya.zip")
	s.run("backup", backup)
	s.signal(syscall.SIGINT)

	isWhole := func(news string) {
		t.Helper()
		equal(t, "the holdings", holdings(), before)
		user.SignIn("analist@example.com", goodPassword).Is(http.StatusSeeOther)
		program.Get("/api/v1/mentions").Has("Balıkçılar")
		for _, m := range mentions { // mail has links with the IDs that events had
			program.Get("/api/v1/events/" + m.Event).Is(http.StatusOK).Has(m.Link)
		}
		s.run("alert", "resume", paused)
		feed.List(p.story(news), p.story("Unutulan fener"))
		s.feed("poll", url)
		s.expect(2, "mentions WHERE has(tags, 'hukuk')")
		s.expect(4, "mentions")
		eventually(t, "the alert whose pause has ended", func() bool { return strings.Contains(fmt.Sprint(box.To("duran@example.com")), news) })
		equal(t, "news of the pause is sent", strings.Contains(fmt.Sprint(box.To("duran@example.com")), "Balıkçılar"), false)
		contains(t, s.run("item", "erase", "--link", mentions[0].Link, "--yes", "--json"), `"ozet@example.com"`, `"gets_retractions":true`, `"guessed":true`)
		feed.List()
	}
	s.program = ""
	s.start()
	contains(t, s.output.String(), "before the upgrade")
	isWhole("Fener davası yükseltildi")
	eventually(t, "status to tell of the backup", func() bool { return strings.Contains(s.run("status"), "read back without fault") })
	automatic, err := filepath.Glob(filepath.Join(s.dir, "backups", "*-schema-10.zip"))
	must(t, err)
	equal(t, "backups from before the upgrade", len(automatic), 1)
	s.signal(syscall.SIGINT)

	s.dir = t.TempDir()
	s.start()
	s.run("restore", backup)
	isWhole("Fener davası geri yüklendi")
}
