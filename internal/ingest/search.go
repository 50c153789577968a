package ingest

import (
	"context"
	"time"

	"medya/internal/store"
	"medya/internal/watch"
)

// Search visits the held items that match a query and were first seen within a period, or at any time if
// that is 0. It stores nothing.
func Search(ctx context.Context, s *store.Store, query string, period time.Duration, visit func(store.Text, watch.Hit)) error {
	parsed, err := watch.Parse(query)
	if err != nil {
		return err
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	var since time.Time
	if period > 0 {
		since = time.Now().Add(-period)
	}
	return s.EachText(ctx, since, func(text store.Text) error {
		for _, hit := range index.Match(Matchable(text)) {
			visit(text, hit)
		}
		return nil
	})
}
