package channel

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"medya/internal/words"
)

// Discord is the name of that channel.
const Discord = "discord"

type discord struct{}

// A channel takes 30 messages a minute from its webhooks.
func (discord) Traits() Traits {
	return Traits{
		Name: Discord, Label: "Discord", Usage: "post to this Discord webhook `URL`; MEDYA_DISCORD keeps it out of the process list",
		Gap: 2 * time.Second, Flood: chatFlood,
	}
}

func (discord) ParseTarget(typed string) (string, error) { return parseWebTarget(typed) }

type discordMessage struct {
	Embeds []discordEmbed `json:"embeds"`
	// An empty list lets no @everyone ring.
	Mentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
}

type discordEmbed struct {
	Title       string `json:"title"`
	URL         string `json:"url,omitempty"`
	Description string `json:"description,omitempty"`
	Colour      int    `json:"color,omitempty"`
}

var discordEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "<", `\<`, ">", `\>`, "[", `\[`, "#", `\#`)

func discordEmbedOf(e entry) discordEmbed {
	const longestTitle, red = 256, 0xcf4a3f
	embed := discordEmbed{Title: escapeWithin(discordEscaper, e.Headline, longestTitle), URL: e.Link}
	var alarm, timeline string
	if e.Alarm != "" {
		alarm, embed.Colour = "🚨 **"+discordEscaper.Replace(e.Alarm)+"**", red
	}
	if e.Timeline != "" {
		timeline = "[" + e.TimelineLabel + "](" + e.Timeline + ")"
	}
	embed.Description = joinLines(alarm, discordEscaper.Replace(e.Details), discordEscaper.Replace(e.Outlets), timeline)
	return embed
}

// fitsDiscord also keeps two embeds with one link apart, of which Discord would show only the first.
func fitsDiscord(embeds []discordEmbed) bool {
	const mostEmbeds, mostLetters = 10, 6000
	letters, isLinked := 0, map[string]bool{}
	for _, embed := range embeds {
		if embed.URL != "" && isLinked[embed.URL] {
			return false
		}
		letters, isLinked[embed.URL] = letters+lengthOf(embed.Title+embed.Description), true
	}
	return len(embeds) <= mostEmbeds && letters <= mostLetters
}

func (discord) Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (int, error) {
	target, err := url.Parse(to.Target)
	if err != nil {
		return 0, words.Errorf("the receiver's address is not an http or https URL")
	}
	query := target.Query()
	query.Set("wait", "true") // without which a message that is not saved gets no error
	target.RawQuery, target.Path = query.Encode(), strings.TrimSuffix(target.Path, "/slack")
	embeds, filled := fill(notifications, to.Reader, discordEmbedOf, fitsDiscord)
	var answer struct {
		RetryAfter float64 `json:"retry_after"`
	}
	read := func(body io.Reader) { _ = json.NewDecoder(body).Decode(&answer) } // the status is enough without it
	err = client.exchange(ctx, target.String(), http.Header{}, encode(discordMessage{Embeds: embeds}), read, http.StatusUnauthorized, http.StatusNotFound)
	if err != nil {
		return 0, waiting(err, answer.RetryAfter)
	}
	return filled, nil
}
