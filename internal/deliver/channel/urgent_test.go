package channel

import (
	"strings"
	"testing"

	"medya/internal/coverage"
	"medya/internal/model"
	"medya/internal/simulator/mailbox"
	"medya/internal/words"
)

func TestEscalationsLookUrgent(t *testing.T) {
	first := coverage.Mention{Watch: "baraj", Title: "Baraj <b>taştı", Link: "https://a.example/1"}
	box := must(mailbox.ListenSMTP(t.Context()))
	client := Client{SMTP: must(ParseSMTP(box.URL()))}
	for i, tt := range []struct {
		event   Notification
		subject string
	}{
		{Notification{Type: TypeEvent, Mention: first}, "[baraj] Baraj <b>taştı"},
		{Notification{Type: TypeSpread, Mention: first, Message: "Spreading: now in 8 outlets"}, "URGENT [baraj] Spreading: now in 8 outlets · Baraj <b>taştı"},
		{
			Notification{
				Type: TypeSpike, Mention: coverage.Mention{Watch: "baraj"}, Mentions: 31,
				Behind: []coverage.Event{{Outlets: 9, Earliest: []coverage.Article{{Mention: first}}}},
			},
			"URGENT [baraj] Spike: 31 mentions in an hour · Baraj <b>taştı",
		},
	} {
		if err := client.Email(t.Context(), Envelope{To: "a@a.example"}, []Notification{tt.event}, inEnglish); err != nil {
			t.Fatal(err)
		}
		letter, slack, urgent := box.Letters()[i], slackTextOf(t, tt.event), tt.event.Type != TypeEvent
		if letter.Subject != tt.subject || (letter.Header.Get("Importance") == "high") != urgent || !strings.Contains(letter.HTML, "Baraj &lt;b&gt;taştı") {
			t.Errorf("%s: got the letter %+v", tt.event.Type, letter)
		}
		if strings.HasPrefix(slack, ":rotating_light: *Sp") != urgent || !strings.Contains(slack, "<https://a.example/1|Baraj &lt;b&gt;taştı>") {
			t.Errorf("%s: got %q in Slack", tt.event.Type, slack)
		}
	}
}

func TestTurkishReadersGetTurkishThroughout(t *testing.T) {
	reader, box := Reader{words.Turkish, istanbul}, must(mailbox.ListenSMTP(t.Context()))
	escalated := func(n Notification, kind string) Notification {
		n.Mention, n.Message = coverage.Mention{Watch: "baraj"}, reader.Escalation(n, kind, mention.Mention.FirstSeen)
		return n
	}
	notifications := []Notification{
		mention, titled("", "https://kiyi.example/2"), {Type: TypeRetraction}, {Type: TypeTest, Message: reader.Test()},
		escalated(Notification{Type: TypeEvent}, model.National),
		escalated(Notification{Type: TypeSpread, Outlets: 23}, model.Local),
		escalated(Notification{Type: TypeSpike, Outlets: 14, Mentions: 31, Usual: 2.2}, ""),
	}
	envelope := Envelope{To: "a@a.example", Unsubscribe: "https://medya.example/unsubscribe/x"}
	if err := (Client{SMTP: must(ParseSMTP(box.URL()))}).Email(t.Context(), envelope, notifications, reader); err != nil {
		t.Fatal(err)
	}
	letter := box.Letters()[0]
	for _, text := range []string{letter.Text, letter.HTML, slackTextFor(t, reader, notifications...)} {
		for _, want := range []string{
			"01.03.2026 12:30 · 3 yayın", "(başlıksız)", "yayından kaldırıldı", "deneme iletisidir", "ulusal yayınlar arasında ilk", "Yayılıyor: şu an 23 yerel yayında",
			"Ani artış: bir saatte 31 yansıma",
			"12:30 itibarıyla son bir saatte 14 yayında 31 yansıma çıktı. Pazar günleri bu saatte genellikle yaklaşık 2 yansıma çıkar.",
		} {
			if !strings.Contains(text, want) {
				t.Errorf("%q is missing from %s", want, text)
			}
		}
	}
	if !strings.HasPrefix(letter.Subject, "ACİL [baraj] Ani artış") || !strings.Contains(letter.Text, "aboneliğinden çıkın: "+envelope.Unsubscribe) {
		t.Errorf("got %q with %s", letter.Subject, letter.Text)
	}
}
