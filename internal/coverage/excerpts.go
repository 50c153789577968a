package coverage

import (
	"context"
	"slices"
	"strings"
	"time"

	"medya/internal/db"
	"medya/internal/match/turkish"
	"medya/internal/match/watch"
)

func hasAnyIn(title string, matched []string) bool {
	return slices.ContainsFunc(matched, func(words string) bool { return watch.HasWords(title, words) })
}

// notIn leaves out the matched words that a title has, also with another suffix.
func notIn(title string, matched []string) []string {
	stemOf := func(words string) string { return turkish.Plain(words[:strings.IndexAny(words+"'", "'’")]) }
	return slices.DeleteFunc(slices.Clone(matched), func(words string) bool {
		return slices.ContainsFunc(matched, func(other string) bool {
			isAlike := strings.HasPrefix(stemOf(words), stemOf(other)) || strings.HasPrefix(stemOf(other), stemOf(words))
			return isAlike && watch.HasWords(title, other)
		})
	})
}

// WordsNotInTitle are the matched words that explain a mention which seems false.
func (m Mention) WordsNotInTitle() []string { return notIn(m.Title, m.Words) }

// excerptOf shows where a summary has the matched words that the title lacks.
func excerptOf(text Text, matched []string) string {
	return watch.Excerpt(text.Summary, notIn(text.Title, matched))
}

// AddExcerpts gives articles the few words around their hits, where those are in the summary. They are for the staff's pages alone.
func (s Analyst) AddExcerpts(ctx context.Context, articles ...*Article) error {
	var items []Text
	for _, a := range articles {
		if len(a.WordsNotInTitle()) > 0 {
			items = append(items, Text{FeedID: a.FeedID, ItemKey: a.ItemKey, FirstSeen: a.FirstSeen})
		}
	}
	texts, err := readKeptItems(ctx, s.db, items)
	for _, a := range articles {
		a.Excerpt = excerptOf(texts[itemKey{a.FeedID, a.ItemKey}], a.Words)
	}
	return err
}

type itemKey struct{ feedID, key uint64 }

// readKeptItems returns the text of some items, of which it needs the keys and about when they were first seen.
func readKeptItems(ctx context.Context, conn *db.DB, items []Text) (map[itemKey]Text, error) {
	if len(items) == 0 {
		return nil, nil
	}
	var feedIDs, keys []uint64
	since := time.Now()
	for _, item := range items {
		feedIDs, keys, since = append(feedIDs, item.FeedID), append(keys, item.ItemKey), earlier(since, item.FirstSeen)
	}
	texts := map[itemKey]Text{}
	return texts, db.Each(db.ForReport(ctx), conn, func(text Text) error { texts[itemKey{text.FeedID, text.ItemKey}] = text; return nil }, `
		SELECT feed_id, item_key, article, source, outlet, title, summary, link, version
		FROM medya_data.kept_text
		PREWHERE feed_id IN `+db.Keys(feedIDs)+" AND item_key IN "+db.Keys(keys)+" AND first_seen >= "+db.Moment(since.Add(-eventReach))+`
		ORDER BY version`)
}
