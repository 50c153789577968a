package match

import (
	"context"
	"errors"

	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/store"
)

// Found is an item that a query matches.
type Found struct {
	model.Text
	Hit watch.Hit
	// Matchable is the item as queries see it.
	Matchable watch.Text
}

// Search visits those of the filter's items that match a query. It stores nothing.
func Search(ctx context.Context, s *store.Store, query string, filter model.TextFilter, visit func(model.Text, watch.Hit)) error {
	return Find(ctx, s, query, filter, func(found Found) { visit(found.Text, found.Hit) })
}

// Find is Search for those who try other queries on what it finds.
func Find(ctx context.Context, s *store.Store, query string, filter model.TextFilter, visit func(Found)) error {
	parsed, err := watch.Parse(query)
	if err != nil {
		return err
	}
	return FindParsed(ctx, s, parsed, filter, visit)
}

// FindParsed also looks at some items that are not stored.
func FindParsed(ctx context.Context, s *store.Store, parsed *watch.Query, filter model.TextFilter, visit func(Found), others ...model.Text) error {
	index := watch.NewIndex()
	index.Set(1, parsed)
	labels, err := readLabels(ctx, s, index.AsksForPlaces())
	if err != nil {
		return err
	}
	filter.Pattern = parsed.Pattern()
	try := func(text model.Text) error {
		seen := labels.matchable(text)
		for _, hit := range index.Match(seen) {
			visit(Found{text, hit, seen})
		}
		return nil
	}
	for _, text := range others {
		_ = try(text)
	}
	return s.EachText(ctx, filter, try)
}

// NoLongerMatched visits the items whose mentions a rematch of an edited watch would drop.
func NoLongerMatched(ctx context.Context, s *store.Store, edited model.Watch, visit func(model.Text)) error {
	parsed, err := watch.ParseStored(edited.Query)
	if err != nil {
		return err
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	labels, labelsErr := readLabels(ctx, s, index.AsksForPlaces())
	follows, followsErr := s.Followers(ctx, edited.CustomerID)
	if err := errors.Join(labelsErr, followsErr); err != nil {
		return err
	}
	followed := map[uint64]bool{}
	for _, f := range follows {
		followed[f.FeedID] = true
	}
	return s.EachText(ctx, model.TextFilter{MentionedBy: edited.ID}, func(text model.Text) error {
		if edited.FollowedOnly && !followed[text.FeedID] || len(index.Match(labels.matchable(text))) == 0 {
			visit(text)
		}
		return nil
	})
}

// MentionTexts returns what a query sees of a watch's latest mentions: either the hidden ones or the others.
func MentionTexts(ctx context.Context, s *store.Store, watchID uint64, query *watch.Query, hidden bool, limit int) ([]watch.Text, error) {
	index := watch.NewIndex()
	index.Set(1, query)
	labels, err := readLabels(ctx, s, index.AsksForPlaces())
	if err != nil {
		return nil, err
	}
	stored, err := s.MentionTexts(ctx, watchID, hidden, limit)
	texts := make([]watch.Text, len(stored))
	for i, text := range stored {
		texts[i] = labels.matchable(text)
	}
	return texts, err
}

// labels holds what queries can ask of a stored item's feed and outlet.
type labels struct {
	tags    map[uint64][]string
	outlets model.Outlets
}

// readLabels reads nothing unless they are needed, as they are not for queries that ask only about words.
func readLabels(ctx context.Context, s *store.Store, needed bool) (l labels, err error) {
	if !needed {
		return l, nil
	}
	var outletsErr error
	l.tags, err = s.FeedTags(ctx)
	l.outlets, outletsErr = s.Outlets(ctx)
	return l, errors.Join(err, outletsErr)
}

func (l labels) matchable(text model.Text) watch.Text {
	return matchable(text, l.tags[text.FeedID], l.outlets)
}
