package coverage

import (
	"cmp"
	"context"
	"strconv"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/watch"
)

// sample is a mention with all that a query sees of it.
type sample struct {
	watch.Sample
	mention Mention
	// kept is cut into an excerpt only for the few mentions that a proposal removes.
	kept Text
}

// readSamples returns, by watch, the latest of the mentions that a filter picks.
func (s Analyst) readSamples(ctx context.Context, filter Filter) (map[uint64][]sample, error) {
	q, err := s.Mentions(ctx, filter)
	if err != nil {
		return nil, err
	}
	type row struct {
		Match
		Day      string `ch:"day"`
		IsUnread bool   `ch:"is_unread"`
	}
	columns := "watch_id, article, story, feed_id, item_key, first_seen, found_at, words, " + Day + " AS day, toBool(" + q.SQL().isUnread() + ") AS is_unread"
	rows, err := db.All[row](db.ForReport(ctx), s.db, q.SQL().Select(columns)+" ORDER BY first_seen DESC LIMIT "+strconv.Itoa(mostSamples)+" BY watch_id")
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	var items []Text
	for _, r := range rows {
		items = append(items, Text{FeedID: r.FeedID, ItemKey: r.ItemKey, FirstSeen: r.FirstSeen})
	}
	texts, textsErr := readKeptItems(ctx, s.db, items)
	labels, labelsErr := ReadLabels(ctx, s.db, asksForPlaces(q.watches))
	samples := map[uint64][]sample{}
	for _, r := range rows {
		text, isHeld := texts[itemKey{r.FeedID, r.ItemKey}]
		if !isHeld { // a typed article
			continue
		}
		samples[r.WatchID] = append(samples[r.WatchID], sample{
			watch.Sample{Text: labels.Matchable(text), Report: r.Story, Day: r.Day},
			Mention{
				ID: MentionID(r.WatchID, r.Article), Title: text.Title, Link: text.Link, Source: text.Source, FirstSeen: r.FirstSeen, Words: r.Words,
				FoundAt: r.FoundAt, LookedAt: !r.IsUnread,
			},
			text,
		})
	}
	return samples, cmp.Or(textsErr, labelsErr)
}

func asksForPlaces(watches []customer.Watch) bool {
	index := watch.NewIndex()
	for _, w := range watches {
		if query, err := watch.ParseStored(w.Query); err == nil { // propose tells of one that cannot be read
			index.Set(w.ID, query)
		}
	}
	return index.AsksForPlaces()
}
