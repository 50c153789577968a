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
