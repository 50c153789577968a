package account

import (
	"cmp"
	"context"
	"crypto/hmac"
	"strings"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/settings"
)

// OfferSetup makes the link for the first admin, unless there is one already, or withdraws it where the pages have another way in.
func (s Admin) OfferSetup(ctx context.Context, isWanted bool) error {
	return s.db.WithLock(ctx, db.CustomersLock, func(ctx context.Context) error {
		hadUsers, usersErr := hasHadUsers(ctx, s.db)
		secret, secretErr := readSetupSecret(ctx, s.db)
		switch isWanted = isWanted && !hadUsers; {
		case usersErr != nil || secretErr != nil:
			return cmp.Or(usersErr, secretErr)
		case isWanted && secret == "":
			return saveSetupSecret(ctx, s.db, db.NewSecret())
		case !isWanted && secret != "":
			return saveSetupSecret(ctx, s.db, "")
		}
		return nil
	})
}

// setupSecret is empty once there has been a user.
func setupSecret(ctx context.Context, conn *db.DB) (string, error) {
	if hadUsers, err := hasHadUsers(ctx, conn); err != nil || hadUsers {
		return "", err
	}
	return readSetupSecret(ctx, conn)
}

// SetupLink is where the first admin is made, or "" if that is not offered. Without the pages' address it takes the stored one.
func (s Admin) SetupLink(ctx context.Context, pages string) (string, error) {
	secret, err := setupSecret(ctx, s.db)
	if err != nil || secret == "" {
		return "", err
	}
	stored, err := settings.ReadWebAddress(ctx, s.db)
	return strings.TrimSuffix(cmp.Or(pages, stored), "/") + SetupPath(secret), err
}

// CheckSetupLink gives model.ErrNotFound for a secret that is wrong or used up.
func (s Gate) CheckSetupLink(ctx context.Context, given string) error {
	secret, err := setupSecret(ctx, s.identifying())
	if err == nil && (secret == "" || !hmac.Equal([]byte(secret), []byte(given))) {
		return model.ErrNotFound
	}
	return err
}

// AddFirstAdmin uses the link up.
func (s Gate) AddFirstAdmin(ctx context.Context, secret, email, password string) (Ticket, error) {
	u, err := newUser(email)
	if err := cmp.Or(s.CheckSetupLink(ctx, secret), err); err != nil {
		return Ticket{}, err
	}
	u.Access = caller.FullAccess
	u.PasswordHash, err = s.hashNewPassword(ctx, password)
	if err != nil {
		return Ticket{}, err
	}
	return ticketOf(u), s.caller.WithActor(caller.Actor{Name: email}).Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		if err := s.CheckSetupLink(ctx, secret); err != nil { // another request has used it meanwhile
			return nil, err
		}
		return caller.Changes("user add", email, AccessInWords(u.Access)), SaveUsers(ctx, s.db, u)
	})
}
