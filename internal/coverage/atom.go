package coverage

import (
	"context"
	"slices"

	"medya/internal/customer"
)

// SharedMentions returns the watch whose Atom feed has a token, with its newest mentions first.
func (s Reader) SharedMentions(ctx context.Context, token string, limit int) (w customer.Watch, mentions []Mention, err error) {
	if w, err = customer.ReadWatchByToken(ctx, s.db, token); err != nil {
		return w, nil, err
	}
	q, err := NewQuery(ctx, s.db, Filter{WatchID: w.ID, ForClient: true, Uploads: NoUploads, Limit: limit})
	if err != nil {
		return w, nil, err
	}
	err = q.EachMention(ctx, func(m Mention) error { mentions = append(mentions, m); return nil })
	slices.Reverse(mentions)
	return w, mentions, err
}
