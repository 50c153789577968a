package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
	"unicode/utf16"
)

const (
	// SlackBatch is how many events one Slack message lists.
	SlackBatch = 50
	// Slack cuts a message at 40,000 characters, so each event gets a little under its share.
	slackEntryLength = 790
)

// Slack has no escape for its emphasis marks, but zero-width spaces keep them from pairing up.
var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;",
	"*", "\u200b*\u200b", "_", "\u200b_\u200b", "~", "\u200b~\u200b", "`", "\u200b`\u200b")

type slackMessage struct {
	Text        string `json:"text"`
	UnfurlLinks bool   `json:"unfurl_links"`
	UnfurlMedia bool   `json:"unfurl_media"`
}

// Slack posts one message to an incoming webhook. Events beyond SlackBatch are only counted.
func (s Client) Slack(ctx context.Context, url string, events []Event, zone *time.Location) error {
	if len(events) == 0 {
		return nil
	}
	var parts []string
	shown := entries(events, zone)
	for _, e := range shown[:min(len(shown), SlackBatch)] {
		parts = append(parts, slackEntry(e))
	}
	if more := len(shown) - SlackBatch; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	// Unfurling stays off: it would show the summary, and have Slack request the article.
	body, err := json.Marshal(slackMessage{Text: strings.Join(parts, "\n\n")})
	if err != nil {
		return fmt.Errorf("encoding the Slack message: %w", err)
	}
	return s.post(ctx, url, http.Header{}, body)
}

func slackEntry(e entry) string {
	var alarm, details string
	if e.Alarm != "" {
		alarm = ":rotating_light: *" + slackText(e.Alarm, 80) + "*\n"
	}
	if e.Details != "" {
		details = "\n" + slackText(e.Details, 160)
	}
	room := slackEntryLength - slackLength(alarm+details)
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
