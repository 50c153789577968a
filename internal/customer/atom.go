package customer

import (
	"context"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/settings"
)

// WatchToken returns the secret in the address of a watch's Atom feed, or "" if it has none.
func (s Analyst) WatchToken(ctx context.Context, w Watch) (string, error) {
	return ReadWatchToken(ctx, s.db, w.ID)
}

// ShareWatch gives a watch an Atom feed unless it has one, and returns its token.
func (s Analyst) ShareWatch(ctx context.Context, w Watch) (token string, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		if w, err = s.CurrentWatch(ctx, w); err != nil { // it may have been moved to a customer that is not the actor's
			return nil, err
		} else if w.Internal {
			return nil, caller.Invalid("an internal watch has no Atom feed, because anyone who has the address could read it")
		}
		token, err = ReadWatchToken(ctx, s.db, w.ID)
		if err != nil || token != "" {
			return nil, err
		}
		token, err = ShareWatch(ctx, s.db, w.ID)
		return caller.Changes("watch feed", WatchSubject(w)), err
	})
	return token, err
}

// UnshareWatch ends a watch's Atom feed. Its address never works again.
func (s Analyst) UnshareWatch(ctx context.Context, w Watch) error {
	return s.RevokeAddress(ctx, w, "")
}

// RevokeAddress does that, unless a token is given and the watch has another by now.
func (s Analyst) RevokeAddress(ctx context.Context, w Watch, shown string) error {
	return s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		token, err := ReadWatchToken(ctx, s.db, w.ID)
		if err != nil {
			return nil, err
		} else if shown != "" && token != "" && token != shown {
			return nil, caller.Invalid("that address was revoked already, and the watch has a newer one, which is left as it is")
		}
		return caller.Changes("watch feed --revoke", WatchSubject(w)), UnshareWatch(ctx, s.db, w.ID)
	})
}

// AtomURL is where the feed with a token opens, or "" if no worker has a public listener.
func (s Analyst) AtomURL(ctx context.Context, token string) (string, error) {
	public, err := settings.ReadPublicAddress(ctx, s.db)
	if err != nil || public == "" {
		return "", err
	}
	return AtomURL(public, token), nil
}
