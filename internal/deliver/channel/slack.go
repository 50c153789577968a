package channel

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"medya/internal/words"
)

// Slack is the name of that channel.
const Slack = "slack"

type slack struct{}

func (slack) Traits() Traits {
	return Traits{
		Name: Slack, Label: "Slack", Usage: "post to this Slack incoming webhook `URL`; MEDYA_SLACK keeps it out of the process list",
		Gap: time.Second, Flood: chatFlood,
	}
}

func (slack) ParseTarget(typed string) (string, error) { return parseWebTarget(typed) }

func (slack) Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (int, error) {
	return client.Slack(ctx, to.Target, notifications, to.Reader)
}

const (
	// Slack splits a message of over 4,000 characters, even in the middle of a link.
	slackMessageLength = 4000
	// Chats that take Slack's form at an address that ends in /slack, as Discord does behind any name, refuse more than this.
	imitatedSlackLength = 2000
	slackEntryLength    = 1500
	slackBreak          = "\n\n"
)

// Slack has no escape for its emphasis marks, but zero-width spaces keep them from pairing up.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;",
	"*", "\u200b*\u200b", "_", "\u200b_\u200b", "~", "\u200b~\u200b", "`", "\u200b`\u200b")

type slackMessage struct {
	Text        string `json:"text"`
	UnfurlLinks bool   `json:"unfurl_links"`
	UnfurlMedia bool   `json:"unfurl_media"`
}

// Slack posts the first of the events to an incoming webhook, as many as fit into one message.
func (s Client) Slack(ctx context.Context, url string, notifications []Notification, reader Reader) (delivered int, err error) {
	if len(notifications) == 0 {
		return 0, nil
	}
	room := slackMessageLength
	if path, _, _ := strings.Cut(url, "?"); strings.HasSuffix(path, "/slack") {
		room = imitatedSlackLength
	}
	parts := []string{slackNotification(notifications[0], reader, room)}
	for _, e := range notifications[1:] {
		longer := append(parts, slackNotification(e, reader, room))
		if lengthOf(strings.Join(longer, slackBreak)) > room {
			break
		}
		parts = longer
	}
	// Unfurling stays off: it would show the summary, and have Slack request the article.
	body, err := json.Marshal(slackMessage{Text: strings.Join(parts, slackBreak)})
	if err != nil {
		return 0, words.Errorf("encoding the Slack message: %s", err)
	}
	// These are Slack's answers for a revoked address, a removed app and an archived channel.
	if err := s.post(ctx, url, http.Header{}, body, http.StatusForbidden, http.StatusNotFound, http.StatusGone); err != nil {
		return 0, err
	}
	return len(parts), nil
}

// slackNotification fits into a message, even with the events behind a spike.
func slackNotification(e Notification, reader Reader, room int) string {
	var parts []string
	shown := entries([]Notification{e}, reader)
	for _, one := range shown {
		parts = append(parts, slackEntry(one, min(slackEntryLength, room/len(shown)-len(slackBreak))))
	}
	return strings.Join(parts, slackBreak)
}

func slackEntry(e entry, length int) string {
	var alarm, details string
	if e.Alarm != "" {
		alarm = ":rotating_light: *" + slackText(e.Alarm, 80) + "*\n"
	}
	if e.Details != "" {
		details = "\n" + slackText(e.Details, 160)
	}
	if e.Outlets != "" {
		details += "\n" + slackText(e.Outlets, 300)
	}
	if e.Timeline != "" {
		details += "\n<" + strings.ReplaceAll(e.Timeline, "&", "&amp;") + "|" + slackText(e.TimelineLabel, 80) + ">"
	}
	room := length - lengthOf(alarm+details)
	link := strings.ReplaceAll(e.Link, "&", "&amp;")
	const leastHeadline = 80
	if beside := room - lengthOf(link) - len("<|>"); link != "" && beside >= leastHeadline {
		return alarm + "<" + link + "|" + slackText(e.Headline, beside) + ">" + details
	}
	return alarm + slackText(e.Headline, room) + details
}

func slackText(text string, room int) string { return escapeWithin(slackEscaper, text, room) }
