package channel

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"
	"time"

	"medya/internal/words"
)

// Telegram is the name of that channel.
const Telegram = "telegram"

type telegram struct{}

// A group takes 20 messages a minute.
func (telegram) Traits() Traits {
	return Traits{
		Name: Telegram, Label: "Telegram", Usage: "post to this Telegram `chat`: new for a link that connects one, @name, or its number",
		Gap: 3 * time.Second, Flood: chatFlood,
	}
}

// awaitsChat begins the target of an alert whose chat has yet to be connected. The code that does so follows.
const awaitsChat = "start:"

var chatName = regexp.MustCompile(`^(-?\d{1,19}|@\w{4,32}|` + awaitsChat + `\w+)$`)

func (telegram) ParseTarget(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" || strings.EqualFold(typed, "new") || strings.EqualFold(typed, "yeni") {
		return awaitsChat + rand.Text(), nil
	} else if !chatName.MatchString(typed) {
		return "", words.Errorf("a Telegram chat is new, a public channel’s @name, or a number")
	}
	return typed, nil
}

// StartCode is empty for a target that needs no connecting.
func StartCode(name, target string) string {
	if code, awaits := strings.CutPrefix(target, awaitsChat); awaits && name == Telegram {
		return code
	}
	return ""
}

func redactChat(target string) string {
	switch {
	case strings.HasPrefix(target, "@"):
		return target
	case strings.HasPrefix(target, awaitsChat):
		return "Telegram"
	}
	return "Telegram …" + target[max(len(target)-4, 0):]
}

// MovedError says that a group has a new number, to which its messages must go from now on.
type MovedError struct{ Target string }

func (MovedError) Error() string { return "the chat has moved" }

type telegramMessage struct {
	Chat string `json:"chat_id"`
	Text string `json:"text"`
	Mode string `json:"parse_mode"`
	// A preview would show the summary, and have Telegram request the article.
	Preview struct {
		IsDisabled bool `json:"is_disabled"`
	} `json:"link_preview_options"`
}

// telegramPart has an entry's markup, and the length of what is shown of it.
type telegramPart struct {
	markup  string
	letters int
}

var telegramEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

func telegramPartOf(e entry) telegramPart {
	escape := telegramEscaper.Replace
	alarm, headline, timeline := "", escape(e.Headline), ""
	if e.Alarm != "" {
		alarm = "🚨 <b>" + escape(e.Alarm) + "</b>"
	}
	if e.Link != "" {
		headline = `<a href="` + escape(e.Link) + `">` + headline + "</a>"
	}
	if e.Timeline != "" {
		timeline = `<a href="` + escape(e.Timeline) + `">` + escape(e.TimelineLabel) + "</a>"
	}
	const marks = 10 // the siren and the ends of lines
	letters := marks + lengthOf(e.Alarm+e.Headline+e.Details+e.Outlets+e.TimelineLabel)
	return telegramPart{joinLines(alarm, headline, escape(e.Details), escape(e.Outlets), timeline), letters}
}

// fitsTelegram also keeps to the 100 entities of a message, and to a size at which their links are not dropped.
func fitsTelegram(parts []telegramPart) bool {
	const mostLetters, mostParts, mostMarkup = 4096, 25, 9000
	letters, markup := 0, 0
	for _, part := range parts {
		letters, markup = letters+part.letters, markup+len(part.markup)
	}
	return letters <= mostLetters && len(parts) <= mostParts && markup <= mostMarkup
}

func (telegram) Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (int, error) {
	parts, filled := fill(notifications, to.Reader, telegramPartOf, fitsTelegram)
	message := telegramMessage{Chat: to.Target, Mode: "HTML"}
	for _, part := range parts {
		message.Text = strings.TrimPrefix(message.Text+"\n\n"+part.markup, "\n\n")
	}
	message.Preview.IsDisabled = true
	if _, err := callBot[struct{}](ctx, client, "sendMessage", encode(message)); err != nil {
		return 0, err
	}
	return filled, nil
}
