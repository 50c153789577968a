package coverage

import (
	"context"
	"maps"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/match/watch"
)

// mostFound bounds a search, whose results go into the SQL of all that follows.
const mostFound = 500_000

// ErrSearchTooWide refuses a search that finds more.
var ErrSearchTooWide = caller.Invalid("the search finds over %d articles: narrow it, or choose a customer or a shorter period", mostFound)

// search gives the keys of the articles that the filter's Search matches: in their titles and matched names, and for the staff in their summaries.
// ClickHouse leaves out those that lack the query's words, and the rest are matched here, as a watch would.
func (q Query) search(ctx context.Context) ([]uint64, error) {
	parsed, err := watch.Parse(q.filter.Search)
	if err != nil {
		return nil, err
	}
	index, pattern := watch.NewIndex(), db.Text(parsed.Pattern())
	index.Set(1, parsed)
	labels, err := ReadLabels(ctx, q.db, index.AsksForPlaces())
	if err != nil {
		return nil, err
	} else if q.filter.ForClient {
		labels.Tags = nil
	}
	matches := func(text Text) bool { return len(index.Match(labels.Matchable(text))) > 0 }
	q.filter.Search, q.filter.Tone, q.filter.WithHidden = "", "", true
	s := q.SQL()

	// byText has the answer for the articles whose whole text was read.
	byText := map[uint64]bool{}
	if q.filter.ByArticle && (!q.filter.ForClient || q.filter.InSummaries) {
		err := db.Each(db.ForReport(ctx), q.db, func(text Text) error { byText[text.Article] = byText[text.Article] || matches(text); return nil }, `
			SELECT article, feed_id, source, outlet, title, summary, link
			FROM medya_data.kept_text FINAL
			PREWHERE first_seen >= `+db.Moment(q.filter.Since)+` AND article IN (`+s.Select("article")+`)
			WHERE match(title, `+pattern+`) OR match(summary, `+pattern+`)`)
		if err != nil {
			return nil, err
		}
	}
	var inText []uint64
	for article, isFound := range byText {
		if isFound {
			inText = append(inText, article)
		}
	}
	if len(inText) > mostFound {
		return nil, ErrSearchTooWide
	}
	type row struct {
		Text
		Key   uint64   `ch:"article_key"`
		Words []string `ch:"words"`
	}
	found := map[uint64]bool{}
	err = db.Each(db.ForReport(ctx), q.db, func(r row) error {
		r.Summary = strings.Join(r.Words, " · ")
		if isFound, wasRead := byText[r.Article]; isFound || !wasRead && !found[r.Key] && matches(r.Text) {
			found[r.Key] = true
		}
		if len(found) > mostFound {
			return ErrSearchTooWide
		}
		return nil
	}, s.Select(s.ArticleKey()+" AS article_key, article, feed_id, source, outlet, title, link, words")+`
		AND (match(title, `+pattern+`) OR match(arrayStringConcat(words, ' '), `+pattern+`) OR article IN `+db.Keys(inText)+`)`)
	return slices.Collect(maps.Keys(found)), err
}
