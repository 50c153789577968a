package service

import (
	"context"
	"slices"
	"time"

	"medya/internal/model"
)

// SetPublicAddress notes where a worker's public listener is reached, or with "" that it has none.
func (s Admin) SetPublicAddress(ctx context.Context, worker, url string) error {
	return s.store.SavePublicAddress(ctx, worker, url)
}

// AtomURL is where the feed with a token opens, or "" if no worker has a public listener.
func (s Analyst) AtomURL(ctx context.Context, token string) (string, error) {
	public, err := s.store.PublicAddress(ctx)
	if err != nil || public == "" {
		return "", err
	}
	return model.AtomURL(public, token), nil
}

// SharedMention is an entry of a watch's Atom feed.
type SharedMention struct {
	model.Mention
	// Updated is when the publisher's last change was read, or else when the item was first seen.
	Updated time.Time
}

// SharedMentions returns the watch whose Atom feed has a token, with its newest mentions first.
func (s *Service) SharedMentions(ctx context.Context, token string, limit int) (model.Watch, []SharedMention, error) {
	w, err := s.store.WatchByToken(ctx, token)
	if err != nil {
		return w, nil, err
	}
	mentions, err := s.store.LatestMentions(ctx, w.ID, limit)
	if err != nil || len(mentions) == 0 {
		return w, nil, err
	}
	oldest := slices.MinFunc(mentions, func(a, b model.Mention) int { return a.FirstSeen.Compare(b.FirstSeen) })
	corrected, err := s.store.Corrections(ctx, w.ID, oldest.FirstSeen)
	shared := make([]SharedMention, len(mentions))
	for i, m := range mentions {
		shared[i] = SharedMention{m, m.FirstSeen}
		if corrected[m.ID].After(m.FirstSeen) {
			shared[i].Updated = corrected[m.ID]
		}
	}
	return w, shared, err
}
