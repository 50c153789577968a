package account

import (
	"context"
	"errors"
	"time"

	"github.com/alexedwards/scs/v2"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
)

var (
	// ErrUnknownActor is for a session or a token that is not, or is no longer, anyone's.
	ErrUnknownActor = errors.New("the token is missing, wrong or revoked")
	// ErrPaused is for a client all of whose customers are paused or removed.
	ErrPaused = errors.New("this account is paused")
)

func (s Gate) identifying() *db.DB { return s.db.WithPool(db.Identifying) }

// Sessions is where the pages keep theirs.
func (s Gate) Sessions() scs.CtxStore { return Sessions{DB: s.identifying()} }

// SignInIsOn reports whether there has ever been a user. While ClickHouse does not answer, the last answer stands.
func (s Gate) SignInIsOn(ctx context.Context) (bool, error) {
	hasUsers, err := hasHadUsers(ctx, s.identifying())
	if err == nil {
		s.limits.hadUsers.Store(&hasUsers)
	} else if last := s.limits.hadUsers.Load(); last != nil {
		return *last, nil
	}
	return hasUsers, err
}

// ActorOfSession reads the user anew, so that every change takes effect on open sessions.
func (s Gate) ActorOfSession(ctx context.Context, ticket Ticket) (caller.Actor, error) {
	u, err := readUserByID(ctx, s.identifying(), ticket.UserID)
	if errors.Is(err, model.ErrNotFound) || err == nil && u.Stamp != ticket.Stamp {
		return caller.Actor{}, ErrUnknownActor
	} else if err != nil {
		return caller.Actor{}, err
	}
	actor, err := s.actorOf(ctx, u.Email, u.Access)
	actor.UserID = u.ID
	return actor, err
}

// TokenActor begins the name of a token's actor.
const TokenActor = "token "

// ActorOfToken also notes that the token was used.
func (s Gate) ActorOfToken(ctx context.Context, secret string) (caller.Actor, error) {
	hash := db.HashOfSecret(secret)
	token, err := readTokenByHash(ctx, s.identifying(), hash)
	if errors.Is(err, model.ErrNotFound) {
		s.limits.metricsTokens.Delete(hash)
		return caller.Actor{}, ErrUnknownActor
	} else if known, found := s.limits.metricsTokens.Load(hash); found && err != nil {
		return known.(caller.Actor), nil //nolint:nilerr // metrics matter most while ClickHouse is down
	} else if err != nil {
		return caller.Actor{}, err
	}
	if time.Since(token.LastUsed) > time.Minute {
		token.LastUsed = time.Now()
		_ = saveTokenUse(ctx, s.identifying(), token) // a full disk must not shut readers out
	}
	actor, err := s.actorOf(ctx, TokenActor+token.Name, token.Access)
	actor.TokenHash = hash
	if err == nil && token.Role == caller.Metrics {
		s.limits.metricsTokens.Store(hash, actor)
	}
	return actor, err
}

// actorOf leaves out a client's paused customers.
func (s Gate) actorOf(ctx context.Context, name string, access caller.Access) (caller.Actor, error) {
	actor := caller.Actor{Name: name, Access: caller.Access{Role: access.Role, AllCustomers: access.AllCustomers, Customers: []string{}}}
	if access.AllCustomers {
		return actor, nil
	}
	customers, err := customer.ReadCustomers(ctx, s.identifying())
	for _, c := range customers {
		if access.Scope().Has(c.ID) && (!c.Paused || access.Role != caller.Client) {
			actor.CustomerIDs, actor.Customers = append(actor.CustomerIDs, c.ID), append(actor.Customers, c.Name)
		}
	}
	if err == nil && access.Role == caller.Client && len(actor.CustomerIDs) == 0 {
		return caller.Actor{}, ErrPaused
	}
	return actor, err
}
