package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"medya/internal/model"
)

// NewSecret has 130 random bits, which need no slow hash.
func NewSecret() string { return strings.ToLower(rand.Text()) }

// HashOfSecret is what is stored of a token or a link.
func HashOfSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

const liveUsers = "medya_data.users FINAL WHERE NOT removed"

// Users lists the users by address.
func (s *Store) Users(ctx context.Context) ([]model.User, error) {
	return all[model.User](ctx, s, "SELECT * FROM "+liveUsers+" ORDER BY email")
}

// HasHadUsers reports whether there has ever been one. A removed user leaves a row.
func (s *Store) HasHadUsers(ctx context.Context) (bool, error) {
	n, err := s.count(ctx, "medya_data.users")
	return n > 0, err
}

// UserByID finds a user.
func (s *Store) UserByID(ctx context.Context, id string) (model.User, error) {
	return one[model.User](ctx, s, "SELECT * FROM "+liveUsers+" AND id = ?", id)
}

// UserByEmail finds a user by an address in any letter case.
func (s *Store) UserByEmail(ctx context.Context, email string) (model.User, error) {
	return one[model.User](ctx, s, "SELECT * FROM "+liveUsers+" AND "+folded("email")+" = ? ORDER BY added_at", model.FoldName(email))
}

// CanApprove reports whether an address is that of someone who can sign in and approve a customer's digest. Where
// there has never been a user, whoever has the pages' password can.
func (s *Store) CanApprove(ctx context.Context, email, customerID string) (bool, error) {
	u, err := s.UserByEmail(ctx, email)
	if errors.Is(err, model.ErrNotFound) {
		hadUsers, err := s.HasHadUsers(ctx)
		return !hadUsers, err
	}
	return u.Role != model.Client && u.Scope().Has(customerID), err
}

// SaveUsers stores new, changed and removed users.
func (s *Store) SaveUsers(ctx context.Context, users ...model.User) error {
	for i := range users {
		users[i].Version = nextVersion(users[i].Version)
	}
	return insert(ctx, s, "users", users...)
}

// MergeDoubledUsers leaves one user for each address, where a restore has brought a second. The one that was changed
// last stays, and takes the other's password if it has none.
func (s *Store) MergeDoubledUsers(ctx context.Context) error {
	users, err := all[model.User](ctx, s, "SELECT * FROM "+liveUsers+" ORDER BY version DESC, id")
	if err != nil {
		return err
	}
	var changed []model.User
	staying := map[string]model.User{}
	for _, u := range users {
		address := model.FoldName(u.Email)
		newer, isDoubled := staying[address]
		if !isDoubled {
			staying[address] = u
			continue
		}
		if newer.PasswordHash == "" && u.PasswordHash != "" {
			newer.PasswordHash = u.PasswordHash
			staying[address], changed = newer, append(changed, newer)
		}
		changed = append(changed, u.Marker())
	}
	return s.SaveUsers(ctx, changed...)
}

// SetupSecret is that of the link for making the first admin, or "" if none is offered.
func (s *Store) SetupSecret(ctx context.Context) (string, error) {
	return value[string](ctx, s, "SELECT secret AS value FROM medya_data.setup_secret FINAL")
}

// SaveSetupSecret replaces it.
func (s *Store) SaveSetupSecret(ctx context.Context, secret string) error {
	return insert(ctx, s, "setup_secret", struct {
		Secret  string `ch:"secret"`
		Version int64  `ch:"version"`
	}{secret, nextVersion(0)})
}

// NewPasswordLink makes an address at which a user can choose a password. It is only a path if no worker has served the pages yet.
func (s *Store) NewPasswordLink(ctx context.Context, u model.User, expires time.Time) (string, error) {
	pages, err := s.WebAddress(ctx)
	if err != nil {
		return "", err
	}
	secret := NewSecret()
	return pages + model.PasswordPath(secret), insert(ctx, s, "password_links", struct {
		Hash    string    `ch:"hash"`
		UserID  string    `ch:"user_id"`
		Stamp   string    `ch:"stamp"`
		Expires time.Time `ch:"expires"`
	}{HashOfSecret(secret), u.ID, u.Stamp, expires})
}

// UserOfLink finds the user whose link has a secret, unless it has expired or the password has changed since.
func (s *Store) UserOfLink(ctx context.Context, secret string) (model.User, error) {
	return one[model.User](ctx, s, "SELECT * FROM "+liveUsers+
		" AND (id, stamp) IN (SELECT user_id, stamp FROM medya_data.password_links WHERE hash = ? AND expires > now64())", HashOfSecret(secret))
}

// WebAddress is where people reach the pages, without a final slash, or "" if no worker has served them yet.
func (s *Store) WebAddress(ctx context.Context) (string, error) {
	pages, err := value[string](ctx, s, "SELECT url AS value FROM medya_data.web_address FINAL ORDER BY given DESC")
	return strings.TrimSuffix(pages, "/"), err
}

// SaveWebAddress notes where people reach the pages. One that an operator has given outranks all others.
func (s *Store) SaveWebAddress(ctx context.Context, url string, given bool) error {
	return insert(ctx, s, "web_address", struct {
		Given   bool   `ch:"given"`
		URL     string `ch:"url"`
		Version int64  `ch:"version"`
	}{given, url, nextVersion(0)})
}

const tokensWithUses = `SELECT t.*, last_used FROM medya_data.tokens AS t FINAL
	LEFT JOIN (SELECT * FROM medya_data.token_uses FINAL) AS u ON u.hash = t.hash WHERE NOT removed `

// Tokens lists the tokens by name.
func (s *Store) Tokens(ctx context.Context) ([]model.Token, error) {
	tokens, err := all[model.Token](ctx, s, tokensWithUses+"ORDER BY name")
	for i := range tokens {
		tokens[i].LastUsed = orZero(tokens[i].LastUsed)
	}
	return tokens, err
}

// TokenByHash finds a token that has not been removed.
func (s *Store) TokenByHash(ctx context.Context, hash string) (model.Token, error) {
	return one[model.Token](ctx, s, tokensWithUses+"AND t.hash = ?", hash)
}

// SaveTokens stores new, changed and removed tokens.
func (s *Store) SaveTokens(ctx context.Context, tokens ...model.Token) error {
	for i := range tokens {
		tokens[i].Version = nextVersion(tokens[i].Version)
	}
	return insert(ctx, s, "tokens", tokens...)
}

// SaveTokenUse stores a token's LastUsed.
func (s *Store) SaveTokenUse(ctx context.Context, t model.Token) error {
	return insert(ctx, s, "token_uses", t)
}
