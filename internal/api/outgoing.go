package api

import (
	"context"

	"medya/internal/deliver/outgoing"
	"medya/internal/service"
)

type mailServerRequest struct {
	outgoing.MailServer
	Password string `json:"password,omitempty" doc:"Without it, the same server and user keep theirs."`
}

type mailTestRequest struct {
	To string `json:"to"`
}

type botRequest struct {
	Token string `json:"token" doc:"An empty one removes it."`
}

type outgoingState struct{ outgoing.State }

func (a *server) outgoing() {
	route(a, admin, op("GET /outgoing", "get-outgoing", "Show the mail server and the Telegram bot, without their secrets"),
		func(ctx context.Context, s service.Admin, _ *nothing) (outgoingState, error) {
			state, err := s.Outgoing.State(ctx)
			return outgoingState{state}, err
		})
	route(a, admin, op("PUT /outgoing/mail", "set-mail-server", "Set the mail server"),
		func(ctx context.Context, s service.Admin, in *request[mailServerRequest]) (outgoingState, error) {
			state, err := s.Outgoing.SetMailServer(ctx, in.Body.MailServer, in.Body.Password)
			return outgoingState{state}, err
		})
	register(a, admin, op("POST /outgoing/mail/test", "test-mail-server", "Send a test mail"),
		func(ctx context.Context, s service.Admin, in *request[mailTestRequest]) (*nothing, error) {
			return nil, s.Outgoing.TestMail(ctx, in.Body.To)
		})
	route(a, admin, op("PUT /outgoing/telegram", "set-telegram-bot", "Set the Telegram bot's token"),
		func(ctx context.Context, s service.Admin, in *request[botRequest]) (outgoingState, error) {
			state, err := s.Outgoing.SetBotToken(ctx, in.Body.Token)
			return outgoingState{state}, err
		})
}
