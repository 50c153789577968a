package alert

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/settings"
	"medya/internal/temporal"
	"medya/internal/words"
)

// connector connects Telegram chats beside the rounds, so that no alert waits for Telegram.
type connector struct {
	working    sync.Mutex
	areAwaited atomic.Bool
	// namedToken is that of which the bot's name has been stored, and mayAskAt when a failure to learn it is tried again.
	namedToken string
	mayAskAt   time.Time
}

// AwaitsChats reports whether someone may be about to open an alert's link, so that the next round should come soon.
func (c *Courier) AwaitsChats() bool { return c.connector.areAwaited.Load() }

// tendChats leaves what fails to the next round. Telegram keeps a code until it is stored here.
func (c *Courier) tendChats(ctx context.Context, alerts []Alert) {
	const eagerFor = time.Hour
	awaiting := slices.DeleteFunc(slices.Clone(alerts), func(a Alert) bool { return a.Off != deliver.Unconnected })
	c.connector.areAwaited.Store(slices.ContainsFunc(awaiting, func(a Alert) bool { return time.Since(time.UnixMicro(a.Version)) < eagerFor }))
	if !c.connector.working.TryLock() {
		return
	}
	go func() {
		defer c.connector.working.Unlock()
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute)
		defer cancel()
		client, err := c.Client(ctx)
		if err != nil || client.Bot.Token == "" {
			return
		} else if err = c.nameBot(ctx, client); err == nil && len(awaiting) > 0 {
			err = c.connectChats(ctx, client)
		}
		for _, a := range awaiting {
			if err != nil && a.Error.String() != words.Of(err).String() {
				a.Error = words.Of(err)
				_ = deliver.SaveSenderStatus(ctx, c.DB, a.ID, a.SenderStatus) // the next round tries again
			}
		}
	}()
}

func (c *Courier) nameBot(ctx context.Context, client channel.Client) error {
	stored, err := settings.TelegramBot.Read(ctx, c.DB)
	if isSame := c.connector.namedToken == client.Bot.Token; err != nil || isSame && (stored != "" || time.Now().Before(c.connector.mayAskAt)) {
		return err
	}
	c.connector.namedToken = client.Bot.Token
	name, err := client.BotName(ctx)
	if err != nil {
		c.connector.mayAskAt = time.Now().Add(time.Minute)
		return err
	}
	return settings.TelegramBot.Save(ctx, c.DB, name)
}

func (c *Courier) connectChats(ctx context.Context, client channel.Client) error {
	for offset := int64(0); ; {
		starts, next, err := client.Starts(ctx, offset)
		if offset = next; err != nil || next == 0 {
			return err
		}
		for _, start := range starts {
			connected, err := c.retarget(ctx, start.Chat, func(a Alert) bool { return channel.StartCode(a.Channel, a.Target) == start.Code })
			if err != nil {
				return err
			}
			for _, a := range connected {
				_ = c.TestAlert(ctx, a.ID) // it only shows that the link has worked
			}
		}
	}
}

// retarget gives some Telegram alerts another chat.
func (c *Courier) retarget(ctx context.Context, chat string, isPicked func(Alert) bool) (picked []Alert, err error) {
	err = c.DB.WithLock(ctx, db.CustomersLock, func(ctx context.Context) error {
		picked, err = ReadAlerts(ctx, c.DB, 0)
		picked = slices.DeleteFunc(picked, func(a Alert) bool { return a.Channel != channel.Telegram || !isPicked(a) })
		for i, a := range picked {
			if picked[i].Target = chat; a.Off == deliver.Unconnected && a.OwedSince.IsZero() { // one that had a chat still owes what that refused
				picked[i].Resubscribe(time.Now())
			}
			err = cmp.Or(err, deliver.SaveSenderStatus(ctx, c.DB, a.ID, deliver.SenderStatus{LastSent: a.LastSent, OwedSince: a.OwedSince}))
		}
		return cmp.Or(err, SaveAlerts(ctx, c.DB, picked...))
	})
	return picked, err
}

// Connecting has the ways in which a chat is connected to a Telegram alert. Whoever has them can take the alert's news.
type Connecting struct {
	Person  string `json:"person,omitempty" doc:"A link that connects whoever opens it. It is missing until Telegram has accepted the bot's token."`
	Group   string `json:"group,omitempty" doc:"A link that lets them choose a group."`
	Command string `json:"command" doc:"What to post in a channel of which the bot is an admin."`
}

func connecting(bot, code string) *Connecting {
	if code == "" {
		return nil
	} else if bot == "" {
		return &Connecting{Command: "/start " + code}
	}
	return &Connecting{"https://t.me/" + bot + "?start=" + code, "https://t.me/" + bot + "?startgroup=" + code, "/start " + code}
}

// awaitChats has the workers listen for those that are to be connected.
func (s Analyst) awaitChats(ctx context.Context, alerts ...Alert) {
	if slices.ContainsFunc(alerts, func(a Alert) bool { return a.startCode != "" }) {
		_ = s.caller.Temporal.Wake(ctx, temporal.CourierWorkflow) // it would find them anyway
	}
}
