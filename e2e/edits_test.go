package e2e

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"
)

var edits = subtests{
	"followers decide an audience feed's pace": followersDecideAnAudienceFeedsPace,
	"commands say what they did":               commandsSayWhatTheyDid,
	"sixteen at once all land": func(t *testing.T, s *stack) {
		p := newSite(t)
		var urls []string
		for i := range 8 {
			_, url := p.serve(fmt.Sprint("/", i, ".xml"))
			urls = append(urls, url)
		}
		s.run("feed", "import", s.file("feeds.txt", strings.Join(urls, "\n")), "--tag", "eski")
		var editing errgroup.Group
		for _, url := range urls {
			editing.Go(func() error { _, _, err := s.try("feed", "pause", url); return err })
			editing.Go(func() error { _, _, err := s.try("feed", "set", url, "--add-tag", "yeni"); return err })
		}
		must(t, editing.Wait())
		s.expect(8, "feeds WHERE source = ? AND state = 'paused' AND tags = ['eski', 'yeni']", p.source)
		s.expect(16, "changes WHERE action IN ('feed pause', 'feed set') AND subject IN ? AND who LIKE '%@%'", urls)

		contains(t, s.run("feed", "set", urls[0], "--remove-tag", "ESKİ"), "tags: yeni\n")
		contains(t, s.run("feed", "boost", urls[0]), "boosted until")
		list := s.file("liste.csv", "url;ad;telefon\n"+urls[0]+";Yeni Ad;0232\n"+urls[1]+";;\n")
		stdout, stderr, err := s.try("feed", "import", list, "--update")
		must(t, err)
		contains(t, stdout+stderr, "2 known already (1 updated)", `ignored: ["telefon"]`)
		s.expect(1, "feeds WHERE name = 'Yeni Ad' AND tags = ['yeni'] AND state = 'paused'")
	},
	"a watch is tuned by its contexts and its hidden mentions": func(t *testing.T, s *stack) {
		_, url := newSite(t).serve("/rss", "Turna Vadisi yandı", "Turna Vadisi'nde şenlik", "Yol Turna Vadisi'ne vardı", "Turna Gıda büyüdü")
		s.feed("add", url)
		_, notes, err := s.try("watch", "test", "Turna")
		must(t, err)
		contains(t, notes, "org:Turna would keep 1 of 4.", "Turna Vadisi, 3", `NOT within:"Turna Vadisi" removes 3`)

		s.run("watch", "add", "turna", "Turna")
		s.refuses("was not found", "watch", "tune", "turna", "--accept", "Turna Gıda")
		contains(t, s.run("watch", "tune", "turna", "--json"), `"phrase":"Turna Vadisi"`, `"why":"name"`, `"also_removes":3`)
		for line := range strings.Lines(s.run("mentions", "--watch", "turna")) {
			if strings.Contains(line, "Vadisi") {
				s.run("mention", "hide", strings.Fields(line)[0])
			}
		}
		contains(t, s.run("watch", "tune", "turna", "--json"), `"phrase":"Turna Vadisi","articles":3`, `"also_removes":0`)
		s.run("watch", "tune", "turna", "--accept", "turna vadisi")
		contains(t, s.run("watch", "list"), `Turna NOT within:"Turna Vadisi"`)
	},
	"a rematch shows what it drops, and revives no removed watch": func(t *testing.T, s *stack) {
		_, url := newSite(t).serve("/rss", "Kartal yuvası", "Kartal ilçesi", "Kartal Belediyesi")
		s.feed("add", url)
		s.run("watch", "add", "kuş", "Kartal")
		s.refuses("drops 1 of the watch's 3 mentions", "watch", "edit", "KUŞ", "Kartal NOT ilçe", "--rematch")
		contains(t, s.run("watch", "edit", "kuş", "Kartal NOT ilçe", "--rematch", "--yes"), "Dropped 1 mention.")

		var asked syncBuffer
		asking := exec.CommandContext(t.Context(), binary, "watch", "edit", "kuş", "Kartal yuva", "--rematch")
		asking.Env, asking.Stderr = append(os.Environ(), s.env...), &asked
		answer, err := asking.StdinPipe()
		must(t, errors.Join(err, asking.Start()))
		eventually(t, "the question", func() bool { return strings.Contains(asked.String(), "Go on?") })
		contains(t, asked.String(), "Kartal Belediyesi")
		s.run("watch", "remove", "kuş", "--yes")
		_, err = io.WriteString(answer, "y\n")
		must(t, err)
		equal(t, "the edit succeeded", asking.Wait() == nil, false)
		s.expect(0, "mentions WHERE watch = 'kuş'")
		s.expect(1, "changes WHERE action = 'watch edit' AND subject = 'default/kuş'")
	},
}

func TestNamesChangeInAReleasedFolder(t *testing.T) {
	s, p, hook := upReleased(t, firstRelease), newSite(t), newReceiver(t)
	s.run("watch", "add", "fener", "fener", "--customer", "Kıyı")
	s.run("watch", "add", "vapur", "vapur", "--customer", "Kıyı")
	s.run("alert", "add", "fener", "--webhook", hook.url)
	s.run("digest", "add", "Kıyı", "--email", "ozet@example.com")
	feed, url := p.serve("/rss", "Fener yandı", "Vapur kalktı")
	s.feed("add", url)
	s.run("customer", "follow", "Kıyı", url)
	s.run("watch", "edit", "vapur", "--followed-only")
	hook.await(t, 1)
	kept := func(watch string) string {
		return fmt.Sprint(s.run("query", "SELECT id, story, title, first_seen FROM mentions ORDER BY id"), s.run("watch", "feed", watch),
			lines[struct{ ID string }](s, "alert", "list"), lines[struct{ ID string }](s, "digest", "list"))
	}
	eventually(t, "the delivery to be recorded", func() bool { return strings.Contains(s.run("alert", "list", "--json"), "last_sent") })
	before := kept("fener")
	s.signal(syscall.SIGINT)
	s.program = ""
	s.start()

	s.run("customer", "rename", "KIYI", "Sahil")
	s.run("customer", "add", "Liman")
	s.run("watch", "rename", "FENER", "ışık")
	equal(t, "mentions, IDs, alerts and the Atom address", kept("ışık"), before)
	s.expect(1, "mentions WHERE customer = 'Sahil' AND watch = 'ışık'")
	contains(t, s.run("digest", "list"), "Sahil")
	s.refuses("exists already", "customer", "rename", "sahil", "LİMAN")

	// The former names are free, and inherit nothing.
	s.run("watch", "add", "fener", "bulunmaz", "--customer", "Kıyı")
	s.expect(0, "mentions WHERE customer = 'Kıyı'")
	feed.Publish(p.story("Fener söndü"), p.story("Vapur yanaştı"))
	s.feed("poll", url)
	call := hook.await(t, 2)[1]
	equal(t, "the next alert", call.Watch+": "+call.Title, "ışık: Fener söndü")
	s.run("customer", "remove", "kıyı", "--yes")
	s.expect(4, "mentions WHERE customer = 'Sahil'")

	// A move takes the mentions along, and nothing that leads to the former customer.
	atom := s.run("watch", "feed", "ışık")
	_, notes, err := s.try("watch", "move", "IŞIK", "--to", "Liman")
	must(t, err)
	contains(t, notes, "Removed its alert", "Revoked its Atom address")
	s.expect(2, "mentions WHERE customer = 'Liman'")
	equal(t, "alerts", len(lines[struct{}](s, "alert", "list")), 0)
	equal(t, "the Atom address is the same", s.run("watch", "feed", "ışık") == atom, false)
}
