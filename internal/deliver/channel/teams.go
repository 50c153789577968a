package channel

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"medya/internal/model/address"
	"medya/internal/words"
)

// Teams is the name of that channel.
const Teams = "teams"

type teams struct{}

// A flow may post 25 cards in five minutes. It fails beyond that, after its address has answered with success.
func (teams) Traits() Traits {
	return Traits{
		Name: Teams, Label: "Teams", Usage: "post to this Teams workflow's `URL`; MEDYA_TEAMS keeps it out of the process list",
		Gap: 12 * time.Second, Flood: chatFlood,
	}
}

func (teams) ParseTarget(typed string) (string, error) {
	if isUnder(address.SourceOf(typed), "webhook.office.com") {
		return "", words.Errorf("that is the address of an Office 365 connector, which Microsoft has ended: make one with Workflows in Teams")
	}
	return parseWebTarget(typed)
}

type teamsMessage struct {
	Type        string            `json:"type"`
	Attachments []teamsAttachment `json:"attachments"`
}

type teamsAttachment struct {
	ContentType string       `json:"contentType"`
	Content     adaptiveCard `json:"content"`
}

type adaptiveCard struct {
	Type    string     `json:"type"`
	Version string     `json:"version"`
	Body    []richText `json:"body"`
	Teams   struct {
		Width string `json:"width"`
	} `json:"msteams"`
}

// richText is the one block whose text is not read as Markdown.
type richText struct {
	Type    string    `json:"type"`
	Inlines []textRun `json:"inlines"`
	Spacing string    `json:"spacing,omitempty"`
}

type textRun struct {
	Type     string   `json:"type"`
	Text     string   `json:"text"`
	Weight   string   `json:"weight,omitempty"`
	Colour   string   `json:"color,omitempty"`
	IsSubtle bool     `json:"isSubtle,omitempty"`
	Action   *openURL `json:"selectAction,omitempty"`
}

type openURL struct {
	Type string `json:"type"`
	URL  string `json:"url"`
}

func teamsBlocks(e entry) (blocks []richText) {
	add := func(run textRun, link string) {
		if run.Text == "" {
			return
		} else if link != "" {
			run.Action = &openURL{"Action.OpenUrl", link}
		}
		// A card would fill in {{DATE()}} and {{TIME()}}.
		run.Type, run.Text = "TextRun", strings.ReplaceAll(run.Text, "{", "{\u200b")
		if blocks = append(blocks, richText{Type: "RichTextBlock", Inlines: []textRun{run}}); len(blocks) > 1 {
			blocks[len(blocks)-1].Spacing = "None"
		}
	}
	add(textRun{Text: e.Alarm, Weight: "Bolder", Colour: "Attention"}, "")
	add(textRun{Text: e.Headline, Weight: "Bolder"}, e.Link)
	add(textRun{Text: e.Details, IsSubtle: true}, "")
	add(textRun{Text: e.Outlets}, "")
	if e.Timeline != "" {
		add(textRun{Text: e.TimelineLabel}, e.Timeline)
	}
	return blocks
}

func teamsBody(parts [][]richText) []byte {
	card := adaptiveCard{Type: "AdaptiveCard", Version: "1.4", Body: slices.Concat(parts...)}
	card.Teams.Width = "Full"
	return encode(teamsMessage{"message", []teamsAttachment{{"application/vnd.microsoft.card.adaptive", card}}})
}

func (teams) Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (int, error) {
	const mostBytes = 24_000 // of about 28 KB, of which the flow takes some
	parts, filled := fill(notifications, to.Reader, teamsBlocks, func(parts [][]richText) bool { return len(teamsBody(parts)) <= mostBytes })
	// These are the answers for a wrong signature, and for a flow that is deleted.
	if err := client.post(ctx, to.Target, http.Header{}, teamsBody(parts), http.StatusUnauthorized, http.StatusNotFound, http.StatusGone); err != nil {
		return 0, err
	}
	return filled, nil
}
