package match

import (
	"context"

	"medya/internal/coverage"
	"medya/internal/feed"
	"medya/internal/model/address"
)

// compareWithOtherFeeds corrects the articles of new items that have matched. A link's keys join one article's items in
// most cases. They miss one that has moved to another section's feed, and join two columns that have their author's number.
func (in *Ingester) compareWithOtherFeeds(ctx context.Context, candidates []candidate) error {
	var fresh []*candidate
	var articles []uint64
	var titles []string
	for i := range candidates {
		// An expiry has been stored under the article already.
		if c := &candidates[i]; c.isNew && len(c.hits) > 0 && c.text.Link != "" && c.change.Item.Expires.IsZero() {
			fresh, articles, titles = append(fresh, c), append(articles, c.text.Article), append(titles, c.text.Title)
		}
	}
	stored, err := readKeptLike(ctx, in.db, articles, titles)
	if err != nil {
		return err
	}
	known := knownTexts{ofArticle: map[uint64][]coverage.Text{}, ofHeadline: map[headline][]coverage.Text{}}
	for _, text := range stored {
		known.add(text)
	}
	for _, c := range fresh {
		c.text.Article = known.articleOf(*c)
		c.change.After.Article = c.text.Article
		known.add(c.text)
	}
	return nil
}

// headline has the site whose feed lists it too, so that no site can join its item to another's.
type headline struct{ site, outlet, title string }

func headlineOf(text coverage.Text) headline {
	return headline{address.SiteOf(text.Source), text.Outlet, text.Title}
}

type knownTexts struct {
	ofArticle  map[uint64][]coverage.Text
	ofHeadline map[headline][]coverage.Text
}

func (k knownTexts) add(text coverage.Text) {
	const mostCompared = 20
	if texts := k.ofArticle[text.Article]; len(texts) < mostCompared {
		k.ofArticle[text.Article] = append(texts, text)
	}
	if texts := k.ofHeadline[headlineOf(text)]; len(texts) < mostCompared && !text.Relayed {
		k.ofHeadline[headlineOf(text)] = append(texts, text)
	}
}

func (k knownTexts) articleOf(c candidate) uint64 {
	item, article := c.change.Item, c.text.Article
	for _, other := range k.ofArticle[c.text.Article] {
		own, isAnother := feed.OwnArticle(c.change.job.listing, item, itemOf(other))
		if !isAnother {
			return c.text.Article
		}
		article = own
	}
	for _, other := range k.ofHeadline[headlineOf(c.text)] {
		if !c.text.Relayed && feed.AreOneArticle(item, itemOf(other)) {
			return other.Article
		}
	}
	return article
}

func itemOf(text coverage.Text) feed.Item {
	item := feed.Item{Title: text.Title, Summary: text.Summary, Link: text.Link}
	if text.Published != nil {
		item.Published = *text.Published
	}
	return item
}
