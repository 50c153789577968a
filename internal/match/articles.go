package match

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// keepFormerArticles gives a new item the ID under which its article is known already, if that is an older form.
func (in *Ingester) keepFormerArticles(ctx context.Context, changes []change) error {
	var articles []uint64
	for _, c := range changes {
		articles = append(articles, feed.FormerArticles(c.job.listing, c.Change)...)
	}
	inUse, err := in.store.ArticlesInUse(ctx, articles)
	if err != nil || len(inUse) == 0 {
		return err
	}
	for i, c := range changes {
		for _, former := range slices.Backward(feed.FormerArticles(c.job.listing, c.Change)) {
			if inUse[former] {
				changes[i].After.Article = former
			}
		}
	}
	return nil
}

// saveTakedowns stores the expiries that have been set, moved or lifted.
func (in *Ingester) saveTakedowns(ctx context.Context, changes []change) error {
	var takedowns, revised []store.Takedown
	var expired []model.Text
	for _, c := range changes {
		if c.Event == feed.Skipped || c.After.Expires.Equal(c.Before.Expires) {
			continue
		}
		ofItem := takedownsOf(c)
		takedowns = append(takedowns, ofItem...)
		if !c.Before.Expires.IsZero() {
			revised = append(revised, ofItem[0])
		}
		if !c.After.Expires.IsZero() && !c.After.Expires.After(time.Now()) {
			expired = append(expired, textOf(c))
		}
	}
	if err := errors.Join(in.store.SaveTakedowns(ctx, takedowns), in.store.ReviseTakedowns(ctx, revised)); err != nil || len(expired) == 0 {
		return err
	}
	return WithdrawCopies(ctx, in.store, expired...)
}

// takedownsOf also withdraws aggregators' copies of the page, if the feed is that of the page's own publisher.
func takedownsOf(c change) []store.Takedown {
	record, listing := c.After, c.job.listing
	own := store.Takedown{
		Article: record.Article, FeedID: listing.FeedID, ItemKey: record.Key,
		At: record.Expires, Lifted: record.Expires.IsZero(), Version: record.Version,
	}
	ofPage := own
	ofPage.Article = record.Aliases.Page()
	if ofPage.Article == 0 || address.Publisher(address.SourceOf(c.Item.Link)) != address.Publisher(listing.Source) {
		return []store.Takedown{own}
	}
	return []store.Takedown{own, ofPage}
}

// learnOutletNames stores what aggregators call the outlets that they credit.
func (in *Ingester) learnOutletNames(ctx context.Context, changes []change) error {
	names := map[string]model.OutletName{}
	for _, c := range changes {
		if c.Item.SourceName == "" {
			continue
		}
		domain := address.Publisher(c.Item.Source)
		if _, known := in.credited.Load(domain); !known {
			names[domain] = model.OutletName{Domain: domain, Name: c.Item.SourceName}
		}
	}
	if err := in.store.SaveOutletNames(ctx, slices.Collect(maps.Values(names))...); err != nil {
		return err
	}
	for domain := range names {
		in.credited.Store(domain, true)
	}
	return nil
}
