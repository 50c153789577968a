package account

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
)

// Tokens lists the tokens.
func (s Admin) Tokens(ctx context.Context) ([]Token, error) {
	tokens, err := readTokens(ctx, s.db)
	var accesses []*caller.Access
	for i := range tokens {
		accesses = append(accesses, &tokens[i].Access)
	}
	return tokens, cmp.Or(err, s.nameCustomers(ctx, accesses...))
}

// NewToken is a token with its secret, which is shown only this once.
type NewToken struct {
	Token
	Secret string `json:"token"`
}

// AddToken makes a token.
func (s Admin) AddToken(ctx context.Context, name string, access AccessEdit) (NewToken, error) {
	if err := caller.CheckName(name); err != nil {
		return NewToken{}, err
	}
	secret := "medya_" + db.NewSecret() // the prefix lets a scanner find one that has leaked
	t := Token{Hash: db.HashOfSecret(secret), Name: name, AddedAt: time.Now().UTC().Truncate(time.Millisecond)}
	err := s.editAccounts(ctx, func(ctx context.Context) ([]caller.Change, error) {
		all, err := readTokens(ctx, s.db)
		for _, other := range all {
			if caller.SameName(other.Name, name) {
				return nil, &caller.ExistsError{Noun: caller.AToken, Name: other.Name}
			}
		}
		if err := cmp.Or(err, s.editAccess(ctx, &t.Access, access)); err != nil {
			return nil, err
		}
		return caller.Changes("token add", name, AccessInWords(t.Access)), saveTokens(ctx, s.db, t)
	})
	if err != nil {
		return NewToken{}, err
	}
	return NewToken{t, secret}, nil
}

// RemoveToken revokes a token at once, and any other of that name that a restore has brought.
func (s Admin) RemoveToken(ctx context.Context, name string) (t Token, err error) {
	err = s.editAccounts(ctx, func(ctx context.Context) ([]caller.Change, error) {
		all, err := s.Tokens(ctx)
		if err != nil {
			return nil, err
		}
		named := slices.DeleteFunc(all, func(t Token) bool { return !caller.SameName(t.Name, name) })
		if len(named) == 0 {
			return nil, &caller.NotFoundError{Noun: caller.AToken, Name: name}
		}
		for i := range named {
			named[i].Removed = true
		}
		t = named[0]
		return caller.Changes("token remove", t.Name), saveTokens(ctx, s.db, named...)
	})
	return t, err
}

// Token lets a program use the API. Only its hash is stored.
type Token struct {
	Hash string `json:"-"`
	Name string `json:"name"`
	caller.Access
	AddedAt time.Time `json:"added_at"`
	// LastUsed is right to about a minute.
	LastUsed time.Time `json:"last_used,omitzero"`
	Removed  bool      `json:"-"`
	Version  int64     `json:"-"`
}
