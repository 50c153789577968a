package coverage

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
)

// mostListed bounds a page of articles or of events.
const mostListed = 5000

func checkLimit(limit int) error {
	if limit < 1 || limit > mostListed {
		return caller.Invalid("the limit must be from 1 to %d", mostListed)
	}
	return nil
}

// CountArticles counts each of a customer's articles once.
func (q Query) CountArticles(ctx context.Context) (int, error) {
	n, err := db.Value[uint64](db.ForReport(ctx), q.db, q.SQL().Select("uniqExact("+q.SQL().ArticleKey()+") AS value"))
	return int(n), err
}

// Articles returns a page of the picked articles, the latest first, and whether more follow.
func (q Query) Articles(ctx context.Context, offset, limit int) (articles []Article, more bool, err error) {
	if err := checkLimit(limit); err != nil {
		return nil, false, err
	}
	s := q.SQL()
	keys, err := nearestFirst(q, limit+1, func(since time.Time) ([]RowKey, error) {
		return db.All[RowKey](db.ForReport(ctx), q.db, s.Select("watch_id, article, "+Day+" AS day", s.Moment()+" >= "+db.Moment(since))+fmt.Sprintf(`
			ORDER BY %s DESC, article, watch_id
			LIMIT 1 BY %s
			LIMIT %d OFFSET %d`, s.Moment(), s.ArticleKey(), limit+1, offset))
	})
	if err != nil {
		return nil, false, err
	}
	articles, err = q.ArticlesByKey(ctx, keys[:min(len(keys), limit)])
	return articles, len(keys) > limit, err
}

// ArticlesByKey returns the articles of some mentions, in their order and with all their labels. One that has gone meanwhile is left out.
func (q Query) ArticlesByKey(ctx context.Context, keys []RowKey) (articles []Article, err error) {
	byKey, err := q.ofWatches(watchesOfKeys(keys)).readArticles(ctx, articlesOf(keys), daysOf(keys)...)
	for _, key := range keys {
		if article, found := byKey[q.facts.customerOf(key.WatchID)^key.Article]; found {
			articles = append(articles, article)
		}
	}
	return articles, err
}

// ArticlesByNumber does that for one customer's articles whose days are not known, in no order.
func (q Query) ArticlesByNumber(ctx context.Context, numbers []uint64) ([]Article, error) {
	byKey, err := q.readArticles(ctx, numbers)
	return slices.Collect(maps.Values(byKey)), err
}

// FirstArticles returns up to most of the picked articles: own news before competitors and topics, and then the oldest first.
func (q Query) FirstArticles(ctx context.Context, most int) ([]Article, error) {
	s := q.SQL()
	keys, err := db.All[RowKey](db.ForReport(ctx), q.db, s.Select("watch_id, article, "+Day+" AS day")+fmt.Sprintf(`
		ORDER BY %s, dated, article
		LIMIT 1 BY %s
		LIMIT %d`, s.Role(), s.ArticleKey(), most))
	if err != nil {
		return nil, err
	}
	return q.ArticlesByKey(ctx, keys)
}

// readArticles goes by some articles' numbers in place of the filter, and returns the articles by their keys. Their days make that quicker.
func (q Query) readArticles(ctx context.Context, numbers []uint64, days ...string) (map[uint64]Article, error) {
	all, err := q.unfiltered().readMentions(ctx, numbers, days...)
	mentions := map[uint64][]Mention{}
	for _, m := range all {
		key := q.facts.customerOf(m.WatchID) ^ m.Number
		mentions[key] = append(mentions[key], m)
	}
	articles := make(map[uint64]Article, len(mentions))
	for key, ofArticle := range mentions {
		articles[key] = q.articleOf(ofArticle)
	}
	return articles, err
}

// EachArticle visits the picked articles, oldest first. With byRole, own news comes before competitors and topics.
func (q Query) EachArticle(ctx context.Context, byRole bool, visit func(Article) error) error {
	s, order := q.SQL(), "min(dated) OVER (PARTITION BY article_key), article_key"
	if !q.filter.OnDay {
		order = "min(seen) OVER (PARTITION BY article_key), article_key"
	}
	if byRole {
		order = "min(" + s.Role() + ") OVER (PARTITION BY article_key), " + order
	}
	picked := s.ArticleKey() + " IN (" + s.Select(s.ArticleKey())
	if q.filter.Limit > 0 {
		picked += fmt.Sprintf(" ORDER BY %s DESC LIMIT 1 BY %s LIMIT %d", s.Moment(), s.ArticleKey(), q.filter.Limit)
	}
	labelled := q.unfiltered()
	if !q.filter.Since.IsZero() {
		labelled.filter.Since = q.filter.Since.Add(-decidedWithin)
	}
	var mentions []Mention
	err := labelled.streamMentions(ctx, func(m Mention) (err error) {
		if len(mentions) > 0 && (mentions[0].Number != m.Number || mentions[0].Customer != m.Customer) {
			err, mentions = visit(q.articleOf(mentions)), nil
		}
		mentions = append(mentions, m)
		return err
	}, "ORDER BY "+order, picked+")")
	if err != nil || len(mentions) == 0 {
		return err
	}
	return visit(q.articleOf(mentions))
}
