package coverage

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
)

func (q Query) mentionsByID(ctx context.Context, id string) ([]Mention, error) {
	keys, err := q.locate(ctx, "article", parseKeys([]string{id}))
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	return q.withWatches(q.watches, func(w customer.Watch) bool { return w.ID == keys[0].WatchID }).readMentions(ctx, articlesOf(keys), daysOf(keys)...)
}

// locate finds the rows of mentions or stories by the index of their IDs. Some may have ended.
func (q Query) locate(ctx context.Context, column string, ids []uint64) ([]RowKey, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	keys, err := db.All[RowKey](ctx, q.db, `
		SELECT DISTINCT watch_id, article, `+Day+` AS day
		FROM medya_data.matches
		WHERE bitXor(watch_id, `+column+") IN "+db.Keys(ids))
	return slices.DeleteFunc(keys, func(key RowKey) bool {
		place, isShown := q.places[key.WatchID]
		return !isShown || place >= len(q.watches)
	}), err
}

// ofArticleIDs narrows a query to the customers of some articles, and gives the condition that finds those.
func (q Query) ofArticleIDs(ids []string) (narrowed Query, condition string) {
	var numbers, keys []uint64
	owners := map[uint64]bool{}
	for _, id := range ids {
		for _, owner := range q.customerKeys {
			if number, ok := ParseKey(id[:min(len(id), 16)]); ok && strings.EqualFold(id, ArticleID(owner, number)) {
				owners[owner], numbers, keys = true, append(numbers, number), append(keys, owner^number)
			}
		}
	}
	q = q.ofCustomers(func(key uint64) bool { return owners[key] })
	return q, "article IN " + db.Keys(numbers) + " AND " + q.SQL().ArticleKey() + " IN " + db.Keys(keys)
}

// Mention finds a mention, or an article's leading one, whether or not it is hidden.
func (s Analyst) Mention(ctx context.Context, id string) (Mention, error) {
	if IsArticleID(id) {
		article, err := s.Article(ctx, id)
		return article.Mention, err
	}
	q, err := s.Mentions(ctx, Filter{WithHidden: true})
	if err != nil {
		return Mention{}, err
	}
	mentions, err := q.mentionsByID(ctx, id)
	if err != nil || len(mentions) == 0 {
		return Mention{}, cmp.Or[error](err, &caller.NotFoundError{Noun: caller.AMention, Name: id})
	}
	return mentions[0], nil
}

// Article finds an article by its ID, or by that of one of its mentions. The staff find a hidden one too.
func (s Reader) Article(ctx context.Context, id string) (Article, error) {
	q, err := s.Articles(ctx, Filter{WithHidden: true})
	if err != nil {
		return Article{}, err
	}
	notFound := &caller.NotFoundError{Noun: caller.AnArticle, Name: id}
	if !IsArticleID(id) {
		notFound.Noun = caller.AMention
		mentions, err := q.mentionsByID(ctx, id)
		if err != nil || len(mentions) == 0 {
			return Article{}, cmp.Or[error](err, notFound)
		}
		id = ArticleID(q.facts.customerOf(mentions[0].WatchID), mentions[0].Number)
	}
	q, _ = q.ofArticleIDs([]string{id})
	number, _ := ParseKey(id[:16])
	articles, err := q.readArticles(ctx, []uint64{number})
	for _, article := range articles {
		return article, err
	}
	return Article{}, cmp.Or[error](err, notFound)
}
