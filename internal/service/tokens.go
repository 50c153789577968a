package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/store"
)

// Tokens lists the tokens.
func (s Admin) Tokens(ctx context.Context) ([]model.Token, error) {
	tokens, err := s.store.Tokens(ctx)
	var accesses []*model.Access
	for i := range tokens {
		accesses = append(accesses, &tokens[i].Access)
	}
	return tokens, cmp.Or(err, s.nameCustomers(ctx, accesses...))
}

// NewToken is a token with its secret, which is shown only this once.
type NewToken struct {
	model.Token
	Secret string `json:"token"`
}

// AddToken makes a token.
func (s Admin) AddToken(ctx context.Context, name string, access AccessEdit) (NewToken, error) {
	if err := checkName(name); err != nil {
		return NewToken{}, err
	}
	secret := "medya_" + store.NewSecret() // the prefix lets a scanner find one that has leaked
	t := model.Token{Hash: store.HashOfSecret(secret), Name: name, AddedAt: time.Now().UTC().Truncate(time.Millisecond)}
	err := s.editAccounts(ctx, func(ctx context.Context) ([]model.Change, error) {
		all, err := s.store.Tokens(ctx)
		for _, other := range all {
			if sameName(other.Name, name) {
				return nil, &ExistsError{Noun: AToken, Name: other.Name}
			}
		}
		if err := cmp.Or(err, s.editAccess(ctx, &t.Access, access)); err != nil {
			return nil, err
		}
		return logged("token add", name, AccessInWords(t.Access)), s.store.SaveTokens(ctx, t)
	})
	if err != nil {
		return NewToken{}, err
	}
	return NewToken{t, secret}, nil
}

// RemoveToken revokes a token at once, and any other of that name that a restore has brought.
func (s Admin) RemoveToken(ctx context.Context, name string) (t model.Token, err error) {
	err = s.editAccounts(ctx, func(ctx context.Context) ([]model.Change, error) {
		all, err := s.Tokens(ctx)
		if err != nil {
			return nil, err
		}
		named := slices.DeleteFunc(all, func(t model.Token) bool { return !sameName(t.Name, name) })
		if len(named) == 0 {
			return nil, &NotFoundError{AToken, name}
		}
		for i := range named {
			named[i].Removed = true
		}
		t = named[0]
		return logged("token remove", t.Name, ""), s.store.SaveTokens(ctx, named...)
	})
	return t, err
}
