// Package outgoing lets an admin set the mail server and the Telegram bot without a terminal. Their secrets are never shown again.
package outgoing

import (
	"cmp"
	"context"
	"net"
	"net/url"
	"strconv"
	"strings"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/temporal"
)

// Admin has what only an admin may ask.
type Admin struct {
	caller *caller.Caller
	db     *db.DB
}

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin { return Admin{c, c.DB} }

// MailServer is what an admin sets of one. Port 465 has TLS from the start, and any other STARTTLS.
type MailServer struct {
	Host string `json:"host" doc:"An empty one removes the server."`
	Port int    `json:"port,omitempty" doc:"587 unless given, or 25 without a user."`
	User string `json:"user,omitempty"`
	From string `json:"from,omitempty" doc:"The sender's address, if that is not the user."`
}

// State has no secret.
type State struct {
	MailServer       MailServer `json:"mail_server"`
	MailIsOverridden bool       `json:"mail_is_overridden" doc:"Set if the workers were given MEDYA_SMTP_URL, which wins."`
	HasBotToken      bool       `json:"has_telegram_token" doc:"MEDYA_TELEGRAM_TOKEN wins over it."`
	Bot              string     `json:"telegram_bot,omitempty" doc:"Its name, once Telegram has accepted the token in use."`

	password string
}

// State says what is set.
func (s Admin) State(ctx context.Context) (state State, err error) {
	stored, storedErr := settings.MailServer.Read(ctx, s.db)
	token, tokenErr := settings.TelegramToken.Read(ctx, s.db)
	bot, botErr := settings.TelegramBot.Read(ctx, s.db)
	state.MailIsOverridden, err = settings.WorkerHasMailServer(ctx, s.db)
	if u, err := url.Parse(stored); err == nil {
		port, _ := strconv.Atoi(u.Port()) // it may have none
		state.MailServer = MailServer{u.Hostname(), port, u.User.Username(), u.Query().Get("from")}
		state.password, _ = u.User.Password()
	}
	state.HasBotToken, state.Bot = token != "", bot
	return state, cmp.Or(storedErr, tokenErr, botErr, err)
}

func (m MailServer) url(password string) (string, error) {
	const implicitTLS = 465
	if m.Host == "" {
		return "", nil
	}
	u := url.URL{Scheme: "smtp", Host: m.Host, User: url.UserPassword(m.User, password)}
	if m.Port == implicitTLS {
		u.Scheme = "smtps"
	}
	if m.Port != 0 {
		u.Host = net.JoinHostPort(m.Host, strconv.Itoa(m.Port))
	}
	if m.From != "" {
		u.RawQuery = url.Values{"from": {m.From}}.Encode()
	}
	if (m.User == "") != (password == "") {
		return "", caller.Invalid("give the user and the password together, and the password again if you change the server or the user")
	} else if m.From != "" && channel.CheckEmail(m.From) != nil {
		return "", caller.AsInvalid(channel.CheckEmail(m.From))
	} else if _, err := channel.ParseSMTP(u.String()); err != nil || strings.Contains(m.Host, ":") {
		return "", caller.Invalid("a mail server has a name like smtp.example.com, and a port from 1 to 65535")
	}
	return u.String(), nil
}

// SetMailServer keeps the password if none is given, but only for the same server and user, so that it cannot be sent to another.
func (s Admin) SetMailServer(ctx context.Context, server MailServer, password string) (State, error) {
	server.Host, server.User, server.From = strings.ToLower(strings.TrimSpace(server.Host)), strings.TrimSpace(server.User), strings.TrimSpace(server.From)
	err := s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		state, stateErr := s.State(ctx)
		if before := state.MailServer; password == "" && server.Host == before.Host && server.Port == before.Port && server.User == before.User {
			password = state.password
		}
		stored, err := server.url(password)
		if err := cmp.Or(stateErr, err); err != nil {
			return nil, err
		}
		return caller.Changes("settings mail", server.Host), settings.MailServer.Save(ctx, s.db, stored)
	})
	state, stateErr := s.State(ctx)
	return state, cmp.Or(err, stateErr)
}

// TestMail sends through a worker, whose network and settings are what is tested.
func (s Admin) TestMail(ctx context.Context, to string) error {
	if err := channel.CheckEmail(to); err != nil {
		return caller.AsInvalid(err)
	}
	// The worker reads the address from the settings, so tests take turns.
	return s.db.WithJobLock(ctx, "mail test", func(ctx context.Context) error {
		if err := settings.MailTester.Save(ctx, s.db, to); err != nil {
			return err
		}
		return caller.AsNotSent(s.caller.Await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
			return s.caller.Temporal.Send(ctx, temporal.TestAlertWorkflow, model.SenderInput{}, nil)
		}))
	})
}

// SetBotToken takes an empty one to remove it.
func (s Admin) SetBotToken(ctx context.Context, token string) (State, error) {
	token = strings.TrimSpace(token)
	if err := (channel.Bot{Token: token}).Check(); err != nil {
		return State{}, caller.AsInvalid(err)
	}
	err := s.caller.Edit(ctx, db.SettingsLock, func(ctx context.Context) ([]caller.Change, error) {
		return caller.Changes("settings telegram", "Telegram"), cmp.Or(settings.TelegramToken.Save(ctx, s.db, token), settings.TelegramBot.Save(ctx, s.db, ""))
	})
	_ = s.caller.Temporal.Wake(ctx, temporal.CourierWorkflow) // it would learn the bot's name anyway
	state, stateErr := s.State(ctx)
	return state, cmp.Or(err, stateErr)
}
