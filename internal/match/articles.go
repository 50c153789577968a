package match

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/feed"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
)

// keepFormerArticles gives a new item the ID under which its article is known already, if that is an older form.
func (in *Ingester) keepFormerArticles(ctx context.Context, changes []change) error {
	var articles []uint64
	for _, c := range changes {
		articles = append(articles, feed.FormerArticles(c.job.listing, c.Change)...)
	}
	inUse, err := readArticlesInUse(ctx, in.db, articles)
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
	var takedowns, revised []coverage.Takedown
	var expired []coverage.Text
	ofLink := map[uint64]coverage.Takedown{}
	for _, c := range changes {
		if c.Event == feed.Skipped || c.After.Expires.Equal(c.Before.Expires) {
			continue
		}
		ofItem := takedownsOf(c)
		takedowns = append(takedowns, ofItem...)
		if !c.Item.Relayed() && !c.After.SharesLink() {
			ofLink[coverage.LinkKey(c.Item.Link)] = ofItem[0]
		}
		if !c.Before.Expires.IsZero() {
			revised = append(revised, ofItem[0])
		}
		if !c.After.Expires.IsZero() && !c.After.Expires.After(time.Now()) {
			expired = append(expired, textOf(c))
		}
	}
	// An item's mention may be under the article that its customer had for that page already.
	links := slices.Collect(maps.Keys(ofLink))
	matches, err := coverage.ReadMatchesOfLinks(ctx, in.db, links, links)
	for _, m := range matches {
		if t := ofLink[m.LinkKey]; m.FeedID == t.FeedID && m.ItemKey == t.ItemKey && m.Article != t.Article {
			t.Article = m.Article
			takedowns = append(takedowns, t)
		}
	}
	if err := errors.Join(err, coverage.SaveTakedowns(ctx, in.db, takedowns), coverage.ReviseTakedowns(ctx, in.db, revised)); err != nil || len(expired) == 0 {
		return err
	}
	return coverage.WithdrawCopies(ctx, in.db, expired...)
}

// takedownsOf also withdraws aggregators' copies of the page, if the feed is that of the page's own publisher.
func takedownsOf(c change) []coverage.Takedown {
	record, listing := c.After, c.job.listing
	own := coverage.Takedown{
		Article: record.Article, FeedID: listing.FeedID, ItemKey: record.Key,
		At: record.Expires, Lifted: record.Expires.IsZero(), Version: record.Version,
	}
	ofPage := own
	ofPage.Article = record.Aliases.Page()
	if ofPage.Article == 0 || !address.Serves(listing.Source, address.OutletOf(c.Item.Link)) {
		return []coverage.Takedown{own}
	}
	return []coverage.Takedown{own, ofPage}
}

// learnOutletNames stores what aggregators call the outlets that they credit.
func (in *Ingester) learnOutletNames(ctx context.Context, changes []change) error {
	names := map[string]source.OutletName{}
	for _, c := range changes {
		if c.Item.SourceName == "" {
			continue
		}
		domain := c.Item.OutletIn("")
		if _, known := in.credited.Load(domain); !known {
			names[domain] = source.OutletName{Domain: domain, Name: c.Item.SourceName}
		}
	}
	if err := source.SaveOutletNames(ctx, in.db, slices.Collect(maps.Values(names))...); err != nil {
		return err
	}
	for domain := range names {
		in.credited.Store(domain, true)
	}
	return nil
}

// keepFormerHeadlines comes before updates are stored, because an aggregator may keep the headline that it first read.
func (in *Ingester) keepFormerHeadlines(ctx context.Context, candidates []candidate) error {
	updated := map[[2]uint64]coverage.Text{}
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
	stored, err := coverage.ReadStoredHeadlines(ctx, in.db, feedIDs, itemKeys)
	outlets := in.mirror.Outlets()
	var former []coverage.FormerHeadline
	for _, before := range stored {
		after, found := updated[[2]uint64{before.FeedID, before.ItemKey}]
		if found && model.BareName(before.Title) != "" && coverage.HeadlineKey(before, outlets, 0) != coverage.HeadlineKey(after, outlets, 0) {
			for _, key := range coverage.KeysOfCopies(before, outlets) {
				former = append(former, coverage.FormerHeadline{Article: after.Article, Key: key, FirstSeen: after.FirstSeen})
			}
		}
	}
	return cmp.Or(err, coverage.SaveFormerHeadlines(ctx, in.db, former))
}
