package channel

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"medya/internal/words"
)

// Bot is the installation's Telegram bot.
type Bot struct {
	Token string
	// API is empty for Telegram's own server. Any other is the operator's choice, and so may be private.
	API string
}

var botToken = regexp.MustCompile(`^\d+:[\w-]+$`)

// Check never repeats the token.
func (b Bot) Check() error {
	if b.Token != "" && !botToken.MatchString(b.Token) {
		return words.Errorf("that is not a Telegram bot’s token, which has digits, a colon and letters")
	} else if _, err := parseWebTarget(b.API); b.API != "" && err != nil {
		return errors.New("--telegram-api must be an http or https address")
	}
	return nil
}

// ErrNoBot refuses what needs a token.
var ErrNoBot = words.Errorf("no Telegram bot is set: an admin sets one on the page Mail and Telegram")

func callBot[Result any](ctx context.Context, client Client, method string, body []byte) (Result, error) {
	var answer struct {
		Result      Result
		Description string
		Parameters  struct {
			RetryAfter float64 `json:"retry_after"`
			MovedTo    int64   `json:"migrate_to_chat_id"`
		}
	}
	if client.Bot.Token == "" {
		return answer.Result, ErrNoBot
	} else if client.Bot.API != "" {
		client.HTTP = nil
	}
	target := strings.TrimSuffix(cmp.Or(client.Bot.API, "https://api.telegram.org"), "/") + "/bot" + client.Bot.Token + "/" + method
	read := func(body io.Reader) { _ = json.NewDecoder(body).Decode(&answer) } // the status is enough without it
	// 403 is for a bot that was blocked or removed. A wrong token is our trouble, and switches no chat off.
	err := client.exchange(ctx, target, http.Header{}, body, read, http.StatusForbidden)
	switch {
	case err != nil && answer.Parameters.MovedTo != 0:
		err = MovedError{strconv.FormatInt(answer.Parameters.MovedTo, 10)}
	case err != nil && strings.Contains(answer.Description, "chat not found"):
		err = Refusal{error: words.Errorf("Telegram knows no such chat, or the bot is not in it"), Permanent: true}
	case err != nil && strings.HasPrefix(answer.Description, "Conflict"):
		err = words.Errorf("another program reads this bot’s messages: give Medya a bot of its own")
	case err != nil && (answer.Description == "Unauthorized" || answer.Description == "Not Found"):
		err = words.Errorf("Telegram has refused the bot’s token")
	}
	return answer.Result, waiting(err, answer.Parameters.RetryAfter)
}

// BotName is the one under which people find it.
func (s Client) BotName(ctx context.Context) (string, error) {
	me, err := callBot[struct{ Username string }](ctx, s, "getMe", []byte("{}"))
	return me.Username, err
}

// Start is a message to the bot that may be a code.
type Start struct{ Code, Chat string }

// Starts gives the latest messages from an offset on. Asking with next has Telegram forget them.
func (s Client) Starts(ctx context.Context, offset int64) (starts []Start, next int64, err error) {
	type message struct {
		Text string
		Chat struct{ ID int64 }
	}
	type update struct {
		ID      int64 `json:"update_id"`
		Message message
		Post    message `json:"channel_post"`
	}
	updates, err := callBot[[]update](ctx, s, "getUpdates", fmt.Appendf(nil, `{"offset": %d, "allowed_updates": ["message", "channel_post"]}`, offset))
	for _, u := range updates {
		m := cmp.Or(u.Message, u.Post)
		if typed := strings.Fields(m.Text); len(typed) == 2 && strings.HasPrefix(typed[0], "/start") {
			starts = append(starts, Start{typed[1], strconv.FormatInt(m.Chat.ID, 10)})
		}
		next = u.ID + 1
	}
	return starts, next, err
}
