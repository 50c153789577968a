package service

import (
	"context"

	"medya/internal/model"
	"medya/internal/store"
)

// WatchToken returns the secret in the address of a watch's Atom feed, or "" if it has none.
func (s Analyst) WatchToken(ctx context.Context, w model.Watch) (string, error) {
	return s.store.WatchToken(ctx, w.ID)
}

// ShareWatch gives a watch an Atom feed unless it has one, and returns its token.
func (s Analyst) ShareWatch(ctx context.Context, w model.Watch) (token string, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		if w, err = s.current(ctx, w); err != nil { // it may have been moved to a customer that is not the actor's
			return nil, err
		}
		token, err = s.store.WatchToken(ctx, w.ID)
		if err != nil || token != "" {
			return nil, err
		}
		token, err = s.store.ShareWatch(ctx, w.ID)
		return logged("watch feed", watchSubject(w), ""), err
	})
	return token, err
}

// UnshareWatch ends a watch's Atom feed. Its address never works again.
func (s Analyst) UnshareWatch(ctx context.Context, w model.Watch) error {
	return s.RevokeAddress(ctx, w, "")
}

// RevokeAddress does that, unless a token is given and the watch has another by now.
func (s Analyst) RevokeAddress(ctx context.Context, w model.Watch, shown string) error {
	return s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		token, err := s.store.WatchToken(ctx, w.ID)
		if err != nil {
			return nil, err
		} else if shown != "" && token != "" && token != shown {
			return nil, invalid("that address was revoked already, and the watch has a newer one, which is left as it is")
		}
		return logged("watch feed --revoke", watchSubject(w), ""), s.store.UnshareWatch(ctx, w.ID)
	})
}
