package coverage

import (
	"context"
	"maps"
	"time"
)

// EachMention visits the mentions that a filter picks, oldest first.
func (s Reader) EachMention(ctx context.Context, filter Filter, visit func(Mention) error) error {
	q, err := s.Mentions(ctx, filter)
	if err != nil {
		return err
	}
	return q.EachMention(ctx, visit)
}

// CountMentions counts the mentions that a filter picks.
func (s Reader) CountMentions(ctx context.Context, filter Filter) (int, error) {
	q, err := s.Mentions(ctx, filter)
	if err != nil {
		return 0, err
	}
	return q.CountMentions(ctx)
}

// FollowMentions visits the mentions that a filter picks, and then new ones, until ctx ends or there is an error.
func (s Analyst) FollowMentions(ctx context.Context, filter Filter, visit func(Mention) error) error {
	// Each look overlaps the last, because a mention is dated a little before it is stored.
	const overlap = 3 * time.Minute
	met, news := map[string]time.Time{}, filter
	news.Limit, news.FoundSince = 0, time.Now().Add(-overlap)
	// What the limit leaves out must not show up later as news.
	err := s.EachMention(ctx, news, func(m Mention) error { met[m.ID] = m.FoundAt; return nil })
	if err == nil {
		err = s.EachMention(ctx, filter, func(m Mention) error { met[m.ID] = m.FoundAt; return visit(m) })
	}
	for err == nil {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(500 * time.Millisecond):
		}
		started := time.Now()
		err = s.EachMention(ctx, news, func(m Mention) error {
			_, known := met[m.ID]
			met[m.ID] = m.FoundAt
			if known {
				return nil
			}
			return visit(m)
		})
		news.FoundSince = started.Add(-overlap)
		maps.DeleteFunc(met, func(_ string, found time.Time) bool { return found.Before(news.FoundSince) })
	}
	return err
}
