package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"unicode/utf16"
)

const (
	// Slack splits a message of over 4,000 characters, even in the middle of a link.
	slackMessageLength = 4000
	slackEntryLength   = 1500
	slackBreak         = "\n\n"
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
func (s Client) Slack(ctx context.Context, url string, events []Event, reader Reader) (delivered int, err error) {
	if len(events) == 0 {
		return 0, nil
	}
	parts := []string{slackEvent(events[0], reader)}
	for _, e := range events[1:] {
		longer := append(parts, slackEvent(e, reader))
		if slackLength(strings.Join(longer, slackBreak)) > slackMessageLength {
			break
		}
		parts = longer
	}
	// Unfurling stays off: it would show the summary, and have Slack request the article.
	body, err := json.Marshal(slackMessage{Text: strings.Join(parts, slackBreak)})
	if err != nil {
		return 0, fmt.Errorf("encoding the Slack message: %w", err)
	}
	// These are Slack's answers for a revoked address, a removed app and an archived channel.
	if err := s.post(ctx, url, http.Header{}, body, http.StatusForbidden, http.StatusNotFound, http.StatusGone); err != nil {
		return 0, err
	}
	return len(parts), nil
}

// slackEvent fits into a message, even with the events behind a spike.
func slackEvent(e Event, reader Reader) string {
	var parts []string
	shown := entries([]Event{e}, reader)
	for _, one := range shown {
		parts = append(parts, slackEntry(one, min(slackEntryLength, slackMessageLength/len(shown)-len(slackBreak))))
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
	room := length - slackLength(alarm+details)
	link := strings.ReplaceAll(e.Link, "&", "&amp;")
	const leastHeadline = 80
	if beside := room - slackLength(link) - len("<|>"); link != "" && beside >= leastHeadline {
		return alarm + "<" + link + "|" + slackText(e.Headline, beside) + ">" + details
	}
	return alarm + slackText(e.Headline, room) + details
}

// slackText escapes as much of a text as fits, never cutting an escape in two.
func slackText(text string, room int) string {
	var escaped strings.Builder
	for _, r := range text {
		piece := slackEscaper.Replace(string(r))
		room -= slackLength(piece)
		if room < 1 {
			return escaped.String() + "…"
		}
		escaped.WriteString(piece)
	}
	return escaped.String()
}

func slackLength(text string) int { return len(utf16.Encode([]rune(text))) }
