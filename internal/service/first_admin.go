package service

import (
	"cmp"
	"context"
	"crypto/hmac"
	"strings"

	"medya/internal/model"
	"medya/internal/store"
)

// OfferSetup makes the link for the first admin, unless there is one already, or withdraws it where the pages have another way in.
func (s Admin) OfferSetup(ctx context.Context, isWanted bool) error {
	return s.store.InTurn(ctx, store.CustomersTurn, func(ctx context.Context) error {
		hadUsers, usersErr := s.store.HasHadUsers(ctx)
		secret, secretErr := s.store.SetupSecret(ctx)
		switch isWanted = isWanted && !hadUsers; {
		case usersErr != nil || secretErr != nil:
			return cmp.Or(usersErr, secretErr)
		case isWanted && secret == "":
			return s.store.SaveSetupSecret(ctx, store.NewSecret())
		case !isWanted && secret != "":
			return s.store.SaveSetupSecret(ctx, "")
		}
		return nil
	})
}

// setupSecret is empty once there has been a user.
func setupSecret(ctx context.Context, s *store.Store) (string, error) {
	if hadUsers, err := s.HasHadUsers(ctx); err != nil || hadUsers {
		return "", err
	}
	return s.SetupSecret(ctx)
}

// SetupLink is where the first admin is made, or "" if that is not offered. Without the pages' address it takes the stored one.
func (s Admin) SetupLink(ctx context.Context, pages string) (string, error) {
	secret, err := setupSecret(ctx, s.store)
	if err != nil || secret == "" {
		return "", err
	}
	stored, err := s.store.WebAddress(ctx)
	return strings.TrimSuffix(cmp.Or(pages, stored), "/") + model.SetupPath(secret), err
}

// CheckSetupLink gives model.ErrNotFound for a secret that is wrong or used up.
func (s *Service) CheckSetupLink(ctx context.Context, given string) error {
	secret, err := setupSecret(ctx, s.identifying())
	if err == nil && (secret == "" || !hmac.Equal([]byte(secret), []byte(given))) {
		return model.ErrNotFound
	}
	return err
}

// AddFirstAdmin uses the link up.
func (s *Service) AddFirstAdmin(ctx context.Context, secret, email, password string) (Ticket, error) {
	u, err := newUser(email)
	if err := cmp.Or(s.CheckSetupLink(ctx, secret), err); err != nil {
		return Ticket{}, err
	}
	u.Access = model.FullAccess
	u.PasswordHash, err = s.hashNewPassword(ctx, password)
	if err != nil {
		return Ticket{}, err
	}
	return ticketOf(u), s.For(model.Actor{Name: email}).edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		if err := s.CheckSetupLink(ctx, secret); err != nil { // another request has used it meanwhile
			return nil, err
		}
		return logged("user add", email, AccessInWords(u.Access)), s.store.SaveUsers(ctx, u)
	})
}
