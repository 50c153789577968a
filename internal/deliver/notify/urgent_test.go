package notify

import (
	"strings"
	"testing"

	"medya/internal/model"
	"medya/internal/simulator/mailbox"
)

func TestEscalationsLookUrgent(t *testing.T) {
	first := model.Mention{Watch: "baraj", Title: "Baraj <b>taştı", Link: "https://a.example/1"}
	box := must(mailbox.ListenSMTP(t.Context()))
	client := Client{SMTP: must(ParseSMTP(box.URL()))}
	for i, tt := range []struct {
		event   Event
		subject string
	}{
		{Event{Type: TypeEvent, Mention: first}, "[baraj] Baraj <b>taştı"},
		{Event{Type: TypeSpread, Mention: first, Message: "Spreading: now in 8 outlets"}, "URGENT [baraj] Spreading: now in 8 outlets · Baraj <b>taştı"},
		{
			Event{Type: TypeSpike, Mention: model.Mention{Watch: "baraj"}, Mentions: 31, Behind: []model.Event{{Outlets: 9, Earliest: []model.Mention{first}}}},
			"URGENT [baraj] Spike: 31 mentions in an hour · Baraj <b>taştı",
		},
	} {
		if err := client.Email(t.Context(), "a@a.example", []Event{tt.event}, istanbul); err != nil {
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
