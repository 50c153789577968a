package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"medya/internal/simulator"
	"medya/internal/simulator/mailbox"
)

type hookCall struct {
	Type, Watch, Title, Link, Message string
	Outlets                           int
	header                            http.Header
	body                              []byte
	at                                time.Time
}

// receiver records what is posted to it, also while it is down.
type receiver struct {
	url  string
	down atomic.Bool

	mu                sync.Mutex
	accepted, refused []hookCall
}

func newReceiver(t *testing.T) *receiver {
	p := newSite(t)
	r := &receiver{url: p.URL("/hooks/gizli-yol")}
	p.Handle("/hooks/gizli-yol", r)
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	call := hookCall{header: request.Header, at: time.Now()}
	call.body, _ = io.ReadAll(request.Body)
	_ = json.Unmarshal(call.body, &call)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.down.Load() {
		r.refused = append(r.refused, call)
		w.WriteHeader(http.StatusBadGateway)
	} else {
		r.accepted = append(r.accepted, call)
	}
}

func (r *receiver) calls() (accepted, refused []hookCall) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.accepted), slices.Clone(r.refused)
}

func (r *receiver) await(t *testing.T, n int) (accepted []hookCall) {
	t.Helper()
	eventually(t, fmt.Sprint(n, " calls"), func() bool { accepted, _ = r.calls(); return len(accepted) >= n })
	return accepted
}

func summarise(calls []hookCall) string {
	var summaries []string
	for _, call := range calls {
		summaries = append(summaries, call.Type+" "+call.Title)
	}
	slices.Sort(summaries)
	return strings.Join(summaries, "; ")
}

func listenSMTP(t *testing.T) *mailbox.Mailbox {
	box, err := mailbox.ListenSMTP(t.Context())
	must(t, err)
	return box
}

func awaitLetter(t *testing.T, box *mailbox.Mailbox, to string, nth int) mailbox.Letter {
	t.Helper()
	var letters []mailbox.Letter
	eventually(t, "a letter to "+to, func() bool { letters = box.To(to); return len(letters) >= nth })
	return letters[nth-1]
}

func TestAlertsSurviveAKillAndADeadReceiver(t *testing.T) {
	s, p, hook := up(t), newSite(t), newReceiver(t)
	s.run("watch", "add", "kanal", "kanal")
	s.run("alert", "add", "kanal", "--webhook", hook.url)
	_, warning, err := s.try("alert", "add", "kanal", "--email", "kanal@example.com")
	must(t, err)
	contains(t, warning, "Warning: no mail server is set")
	hook.down.Store(true)
	feed, url := p.serve("/rss", "Kanal bir")
	s.feed("add", url)
	eventually(t, "a refused call", func() bool { _, refused := hook.calls(); return len(refused) > 0 })
	feed.Publish(p.story("Kanal iki"), p.story("Kanal üç"))
	s.feed("poll", url)
	s.signal(syscall.SIGKILL)
	hook.down.Store(false)
	s.start()
	equal(t, "the calls", summarise(hook.await(t, 3)), "mention Kanal bir; mention Kanal iki; mention Kanal üç")
	accepted, refused := hook.calls()
	equal(t, "the repeat's ID", accepted[0].header.Get("webhook-id"), refused[0].header.Get("webhook-id"))
}

func alertsAndDigests(box *mailbox.Mailbox) subtests {
	return subtests{
		"only news is alerted, once, signed, and a takedown is retracted": func(t *testing.T, s *stack) {
			p, hook := newSite(t), newReceiver(t)
			feed, url := p.serve("/rss", "Baraj eskiden beri var")
			s.feed("add", url)
			s.run("watch", "add", "baraj", "gölet")
			secret := lines[struct{ Secret string }](s, "alert", "add", "baraj", "--webhook", hook.url)[0].Secret
			s.run("watch", "edit", "baraj", "baraj")
			news, old := p.story("Baraj doldu"), p.story("Baraj arşivden")
			old.Published = time.Now().Add(-49 * time.Hour)
			feed.Publish(news, old)
			s.feed("poll", url)
			call := hook.await(t, 1)[0]
			t.Logf("the alert came %s after the poll", call.at.Sub(p.Requests("/rss")[1].Start))
			equal(t, "the call", call.Watch+call.Link, "baraj"+news.Link)
			verifier, err := webhooks.NewWebhook(secret)
			must(t, err)
			must(t, verifier.Verify(call.body, call.header))

			news.Title, news.Updated = "Baraj taştı", time.Now()
			feed.List(news)
			s.feed("poll", url)
			news.Updated, news.Expires = time.Now(), time.Now()
			feed.List(news, p.story("Baraj son"))
			s.feed("poll", url)
			equal(t, "the calls", summarise(hook.await(t, 3)), "mention Baraj doldu; mention Baraj son; retraction ")
			equal(t, "the secret address is listed or logged", strings.Contains(s.run("alert", "list", "--json")+s.output.String(), "gizli-yol"), false)
			s.run("alert", "test", "baraj")
			equal(t, "the test", hook.await(t, 4)[3].Type, "test")
		},
		"copies are one story, and headlines stay text": func(t *testing.T, s *stack) {
			hook, slack := newReceiver(t), newReceiver(t)
			s.run("watch", "add", "metro", "metro")
			s.run("alert", "add", "metro", "--webhook", hook.url, "--per", "story")
			s.run("alert", "add", "metro", "--slack", slack.url)
			s.run("alert", "add", "metro", "--email", "metro@example.com")
			const report = "Bursa metro hattı 12 kilometre uzatılıyor, ihale gelecek ay yapılacak"
			for _, titles := range [][]string{
				{"Metro <!channel> <b>kalın</b>\r\nBcc: x@example.com", report}, {"SON DAKİKA: " + report}, {strings.Replace(report, "Bursa", "Konya", 1)},
			} {
				_, url := newSite(t).serve("/rss", titles...)
				s.feed("add", url)
			}
			s.expect(3, "stories WHERE watch = 'metro'")
			s.expect(1, "stories WHERE watch = 'metro' AND outlets = 2 AND title = ?", report)
			contains(t, summarise(hook.await(t, 3)), "story Bursa", "story Konya", "story Metro <!channel>")
			burst := string(slack.await(t, 1)[0].body)
			contains(t, burst, "kalın", "Bursa")
			letter := awaitLetter(t, box, "metro@example.com", 1)
			contains(t, letter.Text, "Metro <!channel> <b>kalın</b> Bcc:", "Bursa")
			equal(t, "markup got through", strings.Contains(letter.HTML, "<b>kalın") || len(letter.To) != 1, false)
		},
		"the operator hears of stopped feeds and dead receivers": func(t *testing.T, s *stack) {
			p, dead := newSite(t), newReceiver(t)
			dead.down.Store(true)
			s.run("alert", "add", "--system", "--email", "nobetci@example.com")
			s.run("watch", "add", "viyadük", "viyadük")
			s.run("alert", "add", "viyadük", "--webhook", dead.url)
			_, url := p.serve("/rss", "Viyadük açıldı")
			s.feed("add", url)
			p.Handle("/rss", simulator.Status(http.StatusGone))
			s.refuses("410", "feed", "poll", url)
			eventually(t, "both troubles", func() bool {
				all := fmt.Sprint(box.Letters())
				return strings.Contains(all, url+" was stopped") && strings.Contains(all, "keeps failing")
			})
			contains(t, s.run("alert", "list"), "502")
		},
		"a digest covers each mention once": func(t *testing.T, s *stack) {
			p := newSite(t)
			s.run("watch", "add", "zeytin", "zeytin", "--customer", "birlik")
			feed, url := p.serve("/rss", "=Zeytin hasadı", "Zeytin yanlış isabet")
			s.feed("add", url)
			id := lines[struct{ ID string }](s, "query", "SELECT id FROM mentions WHERE title = 'Zeytin yanlış isabet'")[0].ID
			s.run("mention", "hide", id)
			exported := s.run("mentions", "--customer", "birlik", "--csv")
			contains(t, exported, "'=Zeytin hasadı")
			s.run("digest", "add", "birlik", "--email", "birlik@example.com", "--every", "monthly")
			preview := filepath.Join(t.TempDir(), "digest.html")
			s.run("digest", "preview", "birlik", "--output", preview)
			page, _ := os.ReadFile(preview)
			contains(t, string(page), "hasadı")
			s.run("digest", "send", "birlik")
			first := awaitLetter(t, box, "birlik@example.com", 1)
			contains(t, first.Text, "=Zeytin hasadı")
			equal(t, "the hidden mention is shown", strings.Contains(exported+first.Text, "yanlış"), false)
			feed.Publish(p.story("Zeytin sineği"))
			s.feed("poll", url)
			s.run("digest", "send", "birlik")
			second := awaitLetter(t, box, "birlik@example.com", 2).Text
			equal(t, "the second has only the new one", fmt.Sprint(strings.Contains(second, "sineği"), strings.Contains(second, "hasadı")), "true false")
			s.run("mention", "unhide", id)
			s.expect(3, "mentions WHERE customer = 'birlik'")

			s.run("digest", "add", "birlik", "--email", "saatli@example.com", "--timezone", "Asia/Tokyo", "--at",
				time.Now().Add(80*time.Second).UTC().Add(9*time.Hour).Format("15:04"))
			contains(t, awaitLetter(t, box, "saatli@example.com", 1).Text, "sineği")
			s.run("customer", "remove", "birlik", "--yes")
			equal(t, "the digests are listed", strings.Contains(s.run("digest", "list"), "birlik"), false)
		},
		"alerts and digests change in place": func(t *testing.T, s *stack) {
			p, dead, hook := newSite(t), newReceiver(t), newReceiver(t)
			dead.down.Store(true)
			s.run("watch", "add", "iskele", "iskele", "--customer", "Işık Denizcilik")
			added := lines[struct{ ID string }](s, "alert", "add", "İSKELE", "--webhook", dead.url)[0]
			_, url := p.serve("/rss", "İskele onarıldı")
			s.feed("add", url)
			eventually(t, "a refused call", func() bool { _, refused := dead.calls(); return len(refused) > 0 })
			equal(t, "a secret is shown", strings.Contains(s.run("alert", "edit", added.ID, "--webhook", hook.url), "whsec_"), false)
			equal(t, "what was owed", hook.await(t, 1)[0].Title, "İskele onarıldı")
			equal(t, "alerts for two addresses", len(lines[struct{}](s, "alert", "add", "iskele", "--email", "a@example.com", "--email", "b@example.com")), 2)

			s.run("digest", "add", "IŞIK DENİZCİLİK", "--email", "a@example.com", "--every", "weekly")
			s.refuses("time of day", "digest", "edit", "ışık denizcilik", "--at", "25:00")
			contains(t, s.run("digest", "edit", "ışık denizcilik", "--at", "7.30"), "weekly at 07:30")
			s.expect(1, "changes WHERE action = 'digest edit' AND detail LIKE '%07:30%'")
			s.expect(0, "changes WHERE detail LIKE '%gizli-yol%'")

			_, warnings, err := s.try("watch", "add", "rıhtım", `="Rıhtım Caddesi"`, "--customer", "Isik Denizclik", "--followed-only")
			must(t, err)
			contains(t, warnings, `nearly like "Işık Denizcilik"`, "follows no feed")
			contains(t, s.run("watch", "list"), "followed only")
			exported := s.run("watch", "export", "--customer", "isik denizclik", "--separator", ";")
			s.run("watch", "edit", "rıhtım", "--followed-only=false")
			contains(t, s.run("watch", "import", s.file("watches.csv", exported)), "Added 0 watches and changed 1")
			equal(t, "the export after importing it", s.run("watch", "export", "--customer", "isik denizclik", "--separator", ";"), exported)
		},
	}
}
