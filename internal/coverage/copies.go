package coverage

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// An aggregator may hide an article's address. Its copy is then known by the outlet that it credits, the headline and
// the day. Without the day, one takedown would keep out a stock headline for ever.

// An aggregator may date an article from the day before its publisher does to some days after.
const daysBefore, daysAfter = 1, 3

// HeadlineKey is a hash of an outlet, a headline and a day, by which copies without a common link are found.
func HeadlineKey(text Text, outlets source.Outlets, daysLater int64) uint64 {
	day := cmp.Or(text.Published, &text.FirstSeen).Unix()/(24*3600) + daysLater
	return address.Hash("headline", publisherOf(text, outlets), model.BareName(text.Title), strconv.FormatInt(day, 10))
}

// publisherOf gives a blog's or a channel's platform, as an aggregator may credit only that, and as stored keys have it.
func publisherOf(text Text, outlets source.Outlets) string {
	return outlets.Of(address.Publisher(address.HostOfOutlet(text.Outlet))).Domain
}

// KeysOfCopies lists the headline keys that the copies of a publisher's item may have.
func KeysOfCopies(text Text, outlets source.Outlets) (keys []uint64) {
	for days := int64(-daysBefore); days <= daysAfter; days++ {
		keys = append(keys, HeadlineKey(text, outlets, days))
	}
	return keys
}

// Copies is what aggregators list of an article.
type Copies struct {
	// Keys keep later ones out.
	Keys   []uint64
	Stored []Text
}

// copiesOf finds the copies of publishers' own items, by article.
func copiesOf(ctx context.Context, conn *db.DB, items []Text) (map[uint64]Copies, error) {
	originals := slices.DeleteFunc(slices.Clone(items), func(text Text) bool { return text.Relayed || model.BareName(text.Title) == "" })
	if len(originals) == 0 {
		return nil, nil
	}
	outlets, err := source.ReadOutlets(ctx, conn)
	if err != nil {
		return nil, err
	}
	copies, articlesWith, domains := map[uint64]Copies{}, map[uint64][]uint64{}, map[string]bool{}
	addKey := func(article, key uint64) {
		copies[article], articlesWith[key] = Copies{Keys: append(copies[article].Keys, key)}, append(articlesWith[key], article)
	}
	for _, text := range originals {
		for _, key := range KeysOfCopies(text, outlets) {
			addKey(text.Article, key)
		}
		if text.LinkKey != 0 {
			articlesWith[text.LinkKey] = append(articlesWith[text.LinkKey], text.Article)
		}
		domains[outlets.Of(text.Outlet).Domain], domains[publisherOf(text, outlets)] = true, true
	}
	former, err := readFormerHeadlines(ctx, conn, slices.Collect(maps.Keys(copies)))
	if err != nil {
		return nil, err
	}
	for _, headline := range former {
		addKey(headline.Article, headline.Key)
	}
	return copies, eachRelayed(ctx, conn, slices.Collect(maps.Keys(domains)), func(text Text) error {
		articles := slices.Concat(articlesWith[HeadlineKey(text, outlets, 0)], articlesWith[text.LinkKey])
		for _, article := range slices.Compact(slices.Sorted(slices.Values(articles))) {
			found := copies[article]
			found.Stored = append(found.Stored, text.Listed())
			copies[article] = found
		}
		return nil
	})
}

// AddCopies widens an erasure to the copies of its items.
func AddCopies(ctx context.Context, conn *db.DB, e *Erasure) error {
	copies, err := copiesOf(ctx, conn, e.Items)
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
func WithdrawCopies(ctx context.Context, conn *db.DB, listed ...Text) error {
	stored, storedErr := readTakenDownTexts(ctx, conn)
	outlets, outletsErr := source.ReadOutlets(ctx, conn)
	if err := cmp.Or(storedErr, outletsErr); err != nil {
		return err
	}
	// A feed can take down only what its own publisher has written.
	originals := slices.DeleteFunc(append(stored, listed...), func(text Text) bool {
		return !address.Serves(text.Source, text.Outlet) && outlets.Of(address.SiteOf(text.Source)).Domain != outlets.Of(text.Outlet).Domain
	})
	copies, err := copiesOf(ctx, conn, originals)
	if err != nil || len(copies) == 0 {
		return err
	}
	takedowns, err := readTakedownsInForce(ctx, conn, slices.Collect(maps.Keys(copies)))
	var extended []Takedown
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
	return cmp.Or(err, SaveTakedowns(ctx, conn, extended))
}
