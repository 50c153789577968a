package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log/slog"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"google.golang.org/protobuf/types/known/timestamppb"

	"medya/internal/simulator"
	"medya/internal/simulator/mailbox"
	"medya/internal/temporal"
)

func (s *stack) temporal() temporal.Client {
	c, err := temporal.Dial(s.t.Context(), temporal.Connection{Address: s.addresses.Temporal, Embedded: true, Logger: slog.New(slog.DiscardHandler)})
	must(s.t, err)
	s.t.Cleanup(c.Close)
	return c
}

// awaitDraft runs the Schedule of a digest that has an approver.
func (s *stack) awaitDraft(id string) {
	must(s.t, s.temporal().ScheduleClient().GetHandle(s.t.Context(), "digest/"+id).Trigger(s.t.Context(), client.ScheduleTriggerOptions{}))
	waiting := regexp.MustCompile(id + ".*waiting for approval")
	eventually(s.t, "a draft", func() bool { return waiting.MatchString(s.run("digest", "list")) })
}

func (s *stack) added(args ...string) (id string) {
	return lines[struct{ ID string }](s, args...)[0].ID
}

func TestDelivery(t *testing.T) {
	box := listenSMTP(t)
	s := up(t, "--smtp-url="+box.URL())
	s.visitor().Get("/metrics").Has(`medya_alert_failures_total{channel="slack"} 0`, `medya_alert_failures_total{channel="digest"} 0`)
	var logo bytes.Buffer
	must(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 300, 60))))
	s.refuses("PNG, JPEG or GIF", "settings", "set", "--agency-logo", s.file("logo.svg", "<svg/>"))
	s.run("settings", "set", "--agency-name", "Örnek İletişim", "--agency-logo", s.file("logo.png", logo.String()))
	s.together(alertsAndDigests(box), receivers(box, logo.Bytes()))
}

func receivers(box *mailbox.Mailbox, logo []byte) subtests {
	return subtests{
		"a link for a password is mailed again after a 451": func(t *testing.T, s *stack) {
			box.Refuse("geciken@example.com", 451)
			s.invite("geciken@example.com", "--role=admin")
			box.Refuse("geciken@example.com", 0)
			awaitLetter(t, box, "geciken@example.com", 1)
		},
		"a 410 is told to the operator, and after switching on Retry-After is obeyed": func(t *testing.T, s *stack) {
			p, hook, pages := newSite(t), new(receiver), s.admin()
			p.Handle("/hook", simulator.Status(http.StatusGone))
			s.run("alert", "add", "--system", "--email", "operator@example.com")
			s.run("watch", "add", "tünel", "tünel")
			id := s.added("alert", "add", "tünel", "--webhook", p.URL("/hook"))
			feed, url := p.serve("/rss", "Tünel açıldı")
			s.feed("add", url)
			eventually(t, "the operator's mail", func() bool {
				return strings.Contains(fmt.Sprint(box.To("operator@example.com")), "The alert "+id+" is switched off")
			})
			feed.Publish(p.story("Tünel kapandı"))
			s.feed("poll", url)
			contains(t, s.run("alert", "list"), "off: refused")
			pages.Get("/alerts/"+id).Has("410 Gone", "Switch on again")
			equal(t, "tries", len(p.Requests("/hook")), 1)

			p.Handle("/hook", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				p.Handle("/hook", hook)
				w.Header().Set("Retry-After", "6")
				w.WriteHeader(http.StatusTooManyRequests)
			}))
			pages.Post("/alerts/" + id + "?do=resume").Is(http.StatusSeeOther)
			equal(t, "the calls", summarise(hook.await(t, 2)), "mention Tünel açıldı; mention Tünel kapandı")
			tries := p.Requests("/hook")
			equal(t, "it waited", tries[2].Start.Sub(tries[1].Start) >= 6*time.Second, true)
		},
		"each address has its own alert, to pause or to unsubscribe from": func(t *testing.T, s *stack) {
			p, pages := newSite(t), s.admin()
			s.run("watch", "add", "vapur", "vapur")
			ids := lines[struct{ ID string }](s, "alert", "add", "vapur", "--email", "kalan@example.com", "--email", "giden@example.com", "--email", "duran@example.com")
			pages.Post("/alerts/" + ids[2].ID + "?do=pause").Is(http.StatusSeeOther)
			feed, url := p.serve("/rss", "Vapur bir")
			s.feed("add", url)
			letter := awaitLetter(t, box, "giden@example.com", 1)
			contains(t, letter.Text, "Vapur bir", "Bu uyarının aboneliğinden çıkın")
			link := strings.Trim(letter.Header.Get("List-Unsubscribe"), "<>")
			mailProgram := s.visitor()
			mailProgram.Site = &link
			mailProgram.Get("").Is(http.StatusOK).Has("Artık gönderilmesin")
			s.expect(0, "changes WHERE action = 'unsubscribe'")
			mailProgram.Post("", "List-Unsubscribe", "One-Click").Is(http.StatusOK)
			pages.Get("/alerts").Has("Unsubscribed", "Paused")

			s.run("alert", "resume", ids[2].ID)
			s.run("alert", "pause", ids[1].ID)
			for range 2 {
				contains(t, s.run("alert", "resume", ids[1].ID), "has unsubscribed")
			}
			feed.Publish(p.story("Vapur iki"))
			s.feed("poll", url)
			equal(t, "news of the pause is sent", strings.Contains(awaitLetter(t, box, "duran@example.com", 1).Text, "Vapur bir"), false)
			eventually(t, "the second mention", func() bool { return strings.Contains(fmt.Sprint(box.To("kalan@example.com")), "Vapur iki") })
			equal(t, "letters to whoever left", len(box.To("giden@example.com")), 1)
			contains(t, s.run("alert", "resume", ids[1].ID, "--resubscribe"), "is on")
		},
		"a digest is arranged, tested and approved in the pages": func(t *testing.T, s *stack) {
			pages := s.admin()
			s.invite("onay@example.com", "--role=analyst", "--all-customers")
			for _, name := range []string{"ayva", "kiraz", "muşmula"} {
				s.run("watch", "add", name, name, "--customer", "bahçe")
			}
			_, url := newSite(t).serve("/rss", "Ayva çiçek açtı", "Kiraz ve ayva pahalandı", "Muşmula toplandı")
			s.feed("add", url)
			id := s.added("digest", "add", "bahçe", "--email", "olu@example.com", "--email", "diri@example.com", "--approver", "onay@example.com")
			page := "/digests/" + id
			placeOf := func(watch string) string {
				return regexp.MustCompile(watch + `<input type="number" name="(\w+)"`).FindStringSubmatch(pages.Get(page).Body)[1]
			}
			pages.Post(page+"?do=sections", placeOf("kiraz"), "1", placeOf("ayva"), "2", placeOf("muşmula"), "").Is(http.StatusSeeOther)
			s.refuses("cannot carry", "digest", "edit", id, "--every", "monthly", "--report", "--leave-out", "muşmula")
			pages.Post(page+"?do=test", "to", "deneme@example.com").Is(http.StatusSeeOther)
			contains(t, awaitLetter(t, box, "deneme@example.com", 1).Subject, "[Deneme]", ": 2 haber")
			pages.Post(page + "?do=approve").Is(http.StatusUnprocessableEntity).Has("not waiting for approval")

			s.awaitDraft(id)
			contains(t, awaitLetter(t, box, "onay@example.com", 2).Text, s.addresses.Web+page)
			pages.Get(page).Has("Approve and send")
			box.Refuse("olu@example.com", 550)
			pages.Post(page+"?do=approve", "note", "Fiyatlar <yükseliyor>.", "was_note", "").Is(http.StatusSeeOther)
			letter := awaitLetter(t, box, "diri@example.com", 1)
			contains(t, letter.HTML, "Fiyatlar &lt;yükseliyor&gt;.", "Örnek İletişim", "cid:logo.png")
			equal(t, "the logo", bytes.Equal(letter.Files[0].Content, logo), true)
			equal(t, "kiraz comes first", strings.Index(letter.Text, "== kiraz") < strings.Index(letter.Text, "== ayva"), true)
			equal(t, "muşmula is shown", strings.Contains(letter.Text, "uşmula"), false)

			pages.Get(page).Has("olu@example.com", "550", "Switch on again").Lacks("yükseliyor")
			box.Refuse("olu@example.com", 0)
			pages.Post(page + "?do=resume&id=olu@example.com").Is(http.StatusSeeOther)
			pages.Post(page + "?do=pause").Is(http.StatusSeeOther)
			s.refuses("paused", "digest", "send", id)
			s.run("digest", "resume", id)
			s.run("digest", "send", id)
			contains(t, awaitLetter(t, box, "olu@example.com", 1).Text, "Ayva çiçek açtı")
		},
		"Temporal runs a digest on the night that its time does not exist": func(t *testing.T, s *stack) {
			s.run("customer", "add", "gece")
			id := s.added("digest", "add", "gece", "--email", "gece@example.com", "--at", "02:30", "--timezone", "Europe/Berlin")
			march := time.Date(time.Now().Year()+1, time.March, 1, 0, 0, 0, 0, time.UTC)
			times, err := s.temporal().WorkflowService().ListScheduleMatchingTimes(t.Context(), &workflowservice.ListScheduleMatchingTimesRequest{
				Namespace: client.DefaultNamespace, ScheduleId: "digest/" + id, StartTime: timestamppb.New(march), EndTime: timestamppb.New(march.AddDate(0, 1, 0)),
			})
			must(t, err)
			equal(t, "runs in March", len(times.GetStartTime()), 31)
		},
	}
}
