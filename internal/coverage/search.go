package coverage

import (
	"context"
	"errors"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/source"
)

// Found is an item that a query matches.
type Found struct {
	Text
	Hit watch.Hit
	// Matchable is the item as queries see it.
	Matchable watch.Text
}

// Search visits those of the filter's items that match a query. It stores nothing.
func Search(ctx context.Context, conn *db.DB, query string, filter TextFilter, visit func(Text, watch.Hit)) error {
	return Find(ctx, conn, query, filter, func(found Found) { visit(found.Text, found.Hit) })
}

// Find is Search for those who try other queries on what it finds.
func Find(ctx context.Context, conn *db.DB, query string, filter TextFilter, visit func(Found)) error {
	parsed, err := watch.Parse(query)
	if err != nil {
		return err
	}
	return FindParsed(ctx, conn, parsed, filter, visit)
}

// FindParsed also looks at some items that are not stored.
func FindParsed(ctx context.Context, conn *db.DB, parsed *watch.Query, filter TextFilter, visit func(Found), others ...Text) error {
	index := watch.NewIndex()
	index.Set(1, parsed)
	labels, err := ReadLabels(ctx, conn, index.AsksForPlaces())
	if err != nil {
		return err
	}
	filter.Pattern = parsed.Pattern()
	try := func(text Text) error {
		seen := labels.Matchable(text)
		for _, hit := range index.Match(seen) {
			visit(Found{text, hit, seen})
		}
		return nil
	}
	for _, text := range others {
		_ = try(text)
	}
	return EachText(ctx, conn, filter, try)
}

// NoLongerMatched visits the items whose mentions a rematch of an edited watch would drop.
func NoLongerMatched(ctx context.Context, conn *db.DB, edited customer.Watch, visit func(Text)) error {
	parsed, err := watch.ParseStored(edited.Query)
	if err != nil {
		return err
	}
	index := watch.NewIndex()
	index.Set(1, parsed)
	labels, labelsErr := ReadLabels(ctx, conn, index.AsksForPlaces())
	follows, followsErr := customer.ReadFollowers(ctx, conn, edited.CustomerID)
	if err := errors.Join(labelsErr, followsErr); err != nil {
		return err
	}
	followed := map[uint64]bool{}
	for _, f := range follows {
		followed[f.FeedID] = true
	}
	return EachText(ctx, conn, TextFilter{MentionedBy: edited.ID}, func(text Text) error {
		if edited.FollowedOnly && !followed[text.FeedID] || len(index.Match(labels.Matchable(text))) == 0 {
			visit(text)
		}
		return nil
	})
}

// Labels holds what queries can ask of a stored item's feed and outlet.
type Labels struct {
	Tags    map[uint64][]string
	outlets source.Outlets
}

// ReadLabels reads nothing unless they are needed, as they are not for queries that ask only about words.
func ReadLabels(ctx context.Context, conn *db.DB, needed bool) (l Labels, err error) {
	if !needed {
		return l, nil
	}
	var outletsErr error
	l.Tags, err = source.ReadFeedTags(ctx, conn)
	l.outlets, outletsErr = source.ReadOutlets(ctx, conn)
	return l, errors.Join(err, outletsErr)
}

// Matchable gives an item as a query sees it, with its feed's tags and its outlet's facts.
func (l Labels) Matchable(text Text) watch.Text {
	return Matchable(text, l.Tags[text.FeedID], l.outlets)
}

// Matchable is the part of an item that watches see.
func Matchable(text Text, tags []string, outlets source.Outlets) watch.Text {
	outlet := outlets.Of(text.Outlet)
	return watch.Text{Title: text.Title, Summary: text.Summary, Link: text.Link, Source: text.Source, Tags: tags, Kind: outlet.Kind, Province: outlet.Province}
}
