package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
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

// HasUsers reports whether there is any.
func (s *Store) HasUsers(ctx context.Context) (bool, error) {
	n, err := s.count(ctx, liveUsers)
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

// SaveUsers stores new, changed and removed users.
func (s *Store) SaveUsers(ctx context.Context, users ...model.User) error {
	for i := range users {
		users[i].Version = nextVersion(users[i].Version)
	}
	return insert(ctx, s, "users", users...)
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
