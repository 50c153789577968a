package match

import (
	"context"

	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/store"
)

// Search visits those of the filter's items that match a query. It stores nothing.
func Search(ctx context.Context, s *store.Store, query string, filter model.TextFilter, visit func(model.Text, watch.Hit)) error {
	parsed, err := watch.Parse(query)
	if err != nil {
		return err
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	filter.Pattern = parsed.Pattern()
	return s.EachText(ctx, filter, func(text model.Text) error {
		for _, hit := range index.Match(Matchable(text)) {
			visit(text, hit)
		}
		return nil
	})
}

// NoLongerMatched visits the items whose mentions a rematch of an edited watch would drop.
func NoLongerMatched(ctx context.Context, s *store.Store, edited model.Watch, visit func(model.Text)) error {
	parsed, err := watch.Parse(edited.Query)
	if err != nil {
		return err
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	follows, err := s.Followers(ctx, edited.CustomerID)
	if err != nil {
		return err
	}
	followed := map[uint64]bool{}
	for _, f := range follows {
		followed[f.FeedID] = true
	}
	return s.EachText(ctx, model.TextFilter{MentionedBy: edited.ID}, func(text model.Text) error {
		if edited.FollowedOnly && !followed[text.FeedID] || len(index.Match(Matchable(text))) == 0 {
			visit(text)
		}
		return nil
	})
}
