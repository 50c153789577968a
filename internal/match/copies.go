package match

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// An aggregator may hide an article's address. Its copy is then known by the outlet that it credits, the headline and
// the day. Without the day, one takedown would keep out a stock headline for ever.

// An aggregator may date an article from the day before its publisher does to some days after.
const daysBefore, daysAfter = 1, 3

func headlineKey(text model.Text, outlets model.Outlets, daysLater int64) uint64 {
	day := cmp.Or(text.Published, &text.FirstSeen).Unix()/(24*3600) + daysLater
	return address.Hash("headline", outlets.Of(text.Outlet).Domain, model.BareName(text.Title), strconv.FormatInt(day, 10))
}

// keysOfCopies lists the headline keys that the copies of a publisher's item may have.
func keysOfCopies(text model.Text, outlets model.Outlets) (keys []uint64) {
	for days := int64(-daysBefore); days <= daysAfter; days++ {
		keys = append(keys, headlineKey(text, outlets, days))
	}
	return keys
}

// keepFormerHeadlines comes before updates are stored, because an aggregator may keep the headline that it first read.
func (in *Ingester) keepFormerHeadlines(ctx context.Context, candidates []candidate) error {
	updated := map[[2]uint64]model.Text{}
	var feedIDs, itemKeys []uint64
	for _, c := range candidates {
		if !c.isNew && !c.text.Relayed {
			updated[[2]uint64{c.text.FeedID, c.text.ItemKey}] = c.text
			feedIDs, itemKeys = append(feedIDs, c.text.FeedID), append(itemKeys, c.text.ItemKey)
		}
	}
	if len(updated) == 0 {
		return nil
	}
	stored, err := in.store.StoredHeadlines(ctx, feedIDs, itemKeys)
	outlets := in.mirror.Outlets()
	var former []store.FormerHeadline
	for _, before := range stored {
		after, found := updated[[2]uint64{before.FeedID, before.ItemKey}]
		if found && model.BareName(before.Title) != "" && headlineKey(before, outlets, 0) != headlineKey(after, outlets, 0) {
			for _, key := range keysOfCopies(before, outlets) {
				former = append(former, store.FormerHeadline{Article: after.Article, Key: key, FirstSeen: after.FirstSeen})
			}
		}
	}
	return cmp.Or(err, in.store.SaveFormerHeadlines(ctx, former))
}

// Copies is what aggregators list of an article.
type Copies struct {
	// Keys keep later ones out.
	Keys   []uint64
	Stored []model.Text
}

// copiesOf finds the copies of publishers' own items, by article.
func copiesOf(ctx context.Context, s *store.Store, items []model.Text) (map[uint64]Copies, error) {
	originals := slices.DeleteFunc(slices.Clone(items), func(text model.Text) bool { return text.Relayed || model.BareName(text.Title) == "" })
	if len(originals) == 0 {
		return nil, nil
	}
	outlets, err := s.Outlets(ctx)
	if err != nil {
		return nil, err
	}
	copies, articlesOf, domains := map[uint64]Copies{}, map[uint64][]uint64{}, map[string]bool{}
	addKey := func(article, key uint64) {
		copies[article], articlesOf[key] = Copies{Keys: append(copies[article].Keys, key)}, append(articlesOf[key], article)
	}
	for _, text := range originals {
		for _, key := range keysOfCopies(text, outlets) {
			addKey(text.Article, key)
		}
		if text.LinkKey != 0 {
			articlesOf[text.LinkKey] = append(articlesOf[text.LinkKey], text.Article)
		}
		domains[outlets.Of(text.Outlet).Domain] = true
	}
	former, err := s.FormerHeadlines(ctx, slices.Collect(maps.Keys(copies)))
	if err != nil {
		return nil, err
	}
	for _, headline := range former {
		addKey(headline.Article, headline.Key)
	}
	return copies, s.EachRelayed(ctx, slices.Collect(maps.Keys(domains)), func(text model.Text) error {
		articles := slices.Concat(articlesOf[headlineKey(text, outlets, 0)], articlesOf[text.LinkKey])
		for _, article := range slices.Compact(slices.Sorted(slices.Values(articles))) {
			found := copies[article]
			found.Stored = append(found.Stored, text.Listed())
			copies[article] = found
		}
		return nil
	})
}

// AddCopies widens an erasure to the copies of its items.
func AddCopies(ctx context.Context, s *store.Store, e *model.Erasure) error {
	copies, err := copiesOf(ctx, s, e.Items)
	covered := map[[2]uint64]bool{}
	for _, text := range e.Items {
		covered[[2]uint64{text.FeedID, text.ItemKey}] = true
	}
	for _, found := range copies {
		e.Keys = append(e.Keys, found.Keys...)
		for _, text := range found.Stored {
			if item := [2]uint64{text.FeedID, text.ItemKey}; !covered[item] {
				covered[item] = true
				e.Add(text)
			}
		}
	}
	return err
}

// WithdrawCopies extends the takedowns that are in force to the copies of their articles. That needs the headlines:
// those that have not been swept yet, and those that feeds have just listed.
func WithdrawCopies(ctx context.Context, s *store.Store, listed ...model.Text) error {
	stored, storedErr := s.TakenDownTexts(ctx)
	outlets, outletsErr := s.Outlets(ctx)
	if err := cmp.Or(storedErr, outletsErr); err != nil {
		return err
	}
	// A feed can take down only what its own publisher has written.
	originals := slices.DeleteFunc(append(stored, listed...), func(text model.Text) bool {
		return outlets.Of(address.Publisher(text.Source)).Domain != outlets.Of(text.Outlet).Domain
	})
	copies, err := copiesOf(ctx, s, originals)
	if err != nil || len(copies) == 0 {
		return err
	}
	takedowns, err := s.TakedownsInForce(ctx, slices.Collect(maps.Keys(copies)))
	var extended []store.Takedown
	for _, takedown := range takedowns {
		found := copies[takedown.Article]
		keys := slices.Clone(found.Keys)
		for _, text := range found.Stored {
			keys = append(keys, text.Article)
		}
		for _, takedown.Article = range keys {
			extended = append(extended, takedown)
		}
	}
	return cmp.Or(err, s.SaveTakedowns(ctx, extended))
}
