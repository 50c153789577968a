package channel

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/simulator/chats"
	"medya/internal/words"
)

func chatTargets(server *chats.Server, chat string) map[string]string {
	return map[string]string{Teams: server.URL + "/teams/" + chat, Discord: server.URL + "/discord/" + chat, Telegram: chat}
}

func TestAHeadlineStaysTextInEveryChat(t *testing.T) {
	const title = `*Kâr* _arttı_ <b>&amp;</b> [tıkla](https://kotu.example) @everyone {{DATE(2026-01-01T00:00:00Z)}} ~~\ "son" #1`
	spike := Notification{Type: TypeSpike, Mentions: 9}
	for i := range 5 {
		long := coverage.Mention{Title: strings.Repeat("😀<_", 400), Link: fmt.Sprint("https://ornek.example/", i, strings.Repeat("a", 1900))}
		spike.Behind = append(spike.Behind, coverage.Event{Earliest: []coverage.Article{{Mention: long}}})
	}
	for _, name := range []string{Teams, Discord, Telegram} {
		server := chats.Start()
		defer server.Close()
		send := func(chat string, n Notification) (chats.Message, error) {
			to := Receiver{Target: chatTargets(server, chat)[name], Reader: Reader{Language: words.Turkish, Zone: time.UTC}}
			_, err := Named(name).Send(t.Context(), Client{Bot: Bot{chats.Token, server.URL}}, to, []Notification{n})
			messages, faults := server.Accepted(chat)
			if len(faults) > 0 {
				t.Errorf("%s: %q", name, faults)
			}
			return append(messages, chats.Message{})[0], err
		}
		link := "https://ornek.example/haber?a=1&b=(2)"
		if m, err := send("1", Notification{Type: TypeMention, Mention: coverage.Mention{Title: title, Link: link}}); err != nil ||
			!strings.Contains(m.Text, title) || !slices.Equal(m.Links, []string{link}) {
			t.Errorf("%s shows %q: %v", name, m, err)
		}
		if m, err := send("2", spike); err != nil || len(m.Links) == 0 {
			t.Errorf("%s has none of a spike's long headlines: %v", name, err)
		}
		_, err := send(map[bool]string{true: "403", false: "gone"}[name == Telegram], spike)
		if refusal, _ := errors.AsType[Refusal](err); !refusal.Permanent || strings.Contains(err.Error(), "gone") || strings.Contains(err.Error(), chats.Token) {
			t.Errorf("%s, for a chat that is gone: %v", name, err)
		}
		server.SetBusy(true)
		_, err = send("3", spike)
		if refusal, isOne := errors.AsType[Refusal](err); !isOne || refusal.Permanent || name != Teams && refusal.RetryAfter < time.Second {
			t.Errorf("%s, when it is busy: %#v", name, err)
		}
	}
}

func TestAnAddressGetsTheMessagesThatItsServiceShows(t *testing.T) {
	for _, c := range []struct{ given, target, want string }{
		{Slack, "https://discord.com/api/webhooks/1/a/slack", Discord}, {Webhook, "https://discord.com/api/webhooks/1/a", Discord},
		{Slack, "https://prod-1.westeurope.logic.azure.com:443/workflows/a", Teams}, {Teams, "https://hooks.slack.com/services/a", Slack},
		{Webhook, "https://prod-1.westeurope.logic.azure.com/workflows/a", Webhook}, {Slack, "https://notdiscord.com/a", Slack},
	} {
		if got := Fitting(c.given, c.target); got != c.want {
			t.Errorf("%s at %s is %s, want %s", c.given, c.target, got, c.want)
		}
	}
	if _, err := Named(Teams).ParseTarget("https://ajans.webhook.office.com/webhookb2/a"); err == nil {
		t.Error("a connector's address is accepted")
	}
}

func TestAChatThatImitatesSlackGetsShorterMessages(t *testing.T) {
	var posted slackMessage
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _ = json.NewDecoder(r.Body).Decode(&posted) }))
	defer server.Close()
	sent, err := Client{}.Slack(t.Context(), server.URL+"/api/webhooks/1/a/slack", slices.Repeat([]Notification{mention}, 100), inEnglish)
	if err != nil || sent < 2 || posted.Text == "" || lengthOf(posted.Text) > 2000 {
		t.Errorf("%d articles went in %d characters: %v", sent, lengthOf(posted.Text), err)
	}
}
