package ingest

import (
	"context"
	"time"

	"medya/internal/store"
	"medya/internal/watch"
)

// Search visits the recent items that match a query and were first seen within a period, or all held items
// that match if that is 0. It stores nothing.
func Search(ctx context.Context, s *store.Store, query string, period time.Duration, visit func(store.Text, watch.Hit)) error {
	parsed, err := watch.Parse(query)
	if err != nil {
		return err
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	filter := store.TextFilter{Pattern: parsed.Pattern()}
	if period > 0 {
		filter.Since, filter.RecentOnly = time.Now().Add(-period), true
	}
	return s.EachText(ctx, filter, func(text store.Text) error {
		for _, hit := range index.Match(Matchable(text)) {
			visit(text, hit)
		}
		return nil
	})
}
