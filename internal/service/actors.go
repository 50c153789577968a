package service

import (
	"context"
	"errors"
	"time"

	"github.com/alexedwards/scs/v2"

	"medya/internal/model"
	"medya/internal/store"
)

// WebActor stands for all who come without an account: with the shared password, or to the demo.
var WebActor = model.Actor{Name: "web", Access: model.FullAccess}

var (
	// ErrUnknownActor is for a session or a token that is not, or is no longer, anyone's.
	ErrUnknownActor = errors.New("the token is missing, wrong or revoked")
	// ErrPaused is for a client all of whose customers are paused or removed.
	ErrPaused = errors.New("this account is paused")
)

func (s *Service) identifying() *store.Store { return s.store.For(store.Identifying) }

// Sessions is where the pages keep theirs.
func (s *Service) Sessions() scs.CtxStore { return store.Sessions{Store: s.identifying()} }

// SignInIsOn reports whether there has ever been a user. While ClickHouse does not answer, the last answer stands.
func (s *Service) SignInIsOn(ctx context.Context) (bool, error) {
	hasUsers, err := s.identifying().HasHadUsers(ctx)
	if err == nil {
		s.limits.hadUsers.Store(&hasUsers)
	} else if last := s.limits.hadUsers.Load(); last != nil {
		return *last, nil
	}
	return hasUsers, err
}

// ActorOfSession reads the user anew, so that every change takes effect on open sessions.
func (s *Service) ActorOfSession(ctx context.Context, ticket Ticket) (model.Actor, error) {
	u, err := s.identifying().UserByID(ctx, ticket.UserID)
	if errors.Is(err, model.ErrNotFound) || err == nil && u.Stamp != ticket.Stamp {
		return model.Actor{}, ErrUnknownActor
	} else if err != nil {
		return model.Actor{}, err
	}
	actor, err := s.actorOf(ctx, u.Email, u.Access)
	actor.UserID = u.ID
	return actor, err
}

// ActorOfToken also notes that the token was used.
func (s *Service) ActorOfToken(ctx context.Context, secret string) (model.Actor, error) {
	hash := store.HashOfSecret(secret)
	token, err := s.identifying().TokenByHash(ctx, hash)
	if errors.Is(err, model.ErrNotFound) {
		s.limits.metricsTokens.Delete(hash)
		return model.Actor{}, ErrUnknownActor
	} else if known, found := s.limits.metricsTokens.Load(hash); found && err != nil {
		return known.(model.Actor), nil //nolint:nilerr // metrics matter most while ClickHouse is down
	} else if err != nil {
		return model.Actor{}, err
	}
	if time.Since(token.LastUsed) > time.Minute {
		token.LastUsed = time.Now()
		_ = s.identifying().SaveTokenUse(ctx, token) // a full disk must not shut readers out
	}
	actor, err := s.actorOf(ctx, "token "+token.Name, token.Access)
	actor.TokenHash = hash
	if err == nil && token.Role == model.Metrics {
		s.limits.metricsTokens.Store(hash, actor)
	}
	return actor, err
}

// actorOf leaves out a client's paused customers.
func (s *Service) actorOf(ctx context.Context, name string, access model.Access) (model.Actor, error) {
	actor := model.Actor{Name: name, Access: model.Access{Role: access.Role, AllCustomers: access.AllCustomers, Customers: []string{}}}
	if access.AllCustomers {
		return actor, nil
	}
	customers, err := s.identifying().Customers(ctx)
	for _, c := range customers {
		if access.Scope().Has(c.ID) && (!c.Paused || access.Role != model.Client) {
			actor.CustomerIDs, actor.Customers = append(actor.CustomerIDs, c.ID), append(actor.Customers, c.Name)
		}
	}
	if err == nil && access.Role == model.Client && len(actor.CustomerIDs) == 0 {
		return model.Actor{}, ErrPaused
	}
	return actor, err
}
