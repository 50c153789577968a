package ingest

import (
	"context"
	"slices"
	"time"

	"medya/internal/catalog"
	"medya/internal/store"
	"medya/internal/watch"
)

// book keeps one mention for each watch and article while a batch is decided.
type book struct {
	matches map[uint64]map[uint64]store.Match // by article, then watch
	watch   func(id uint64) catalog.Watch
	now     time.Time
	changed []store.Match
}

func (in *Ingester) openBook(ctx context.Context, articles []uint64, now time.Time) (*book, error) {
	matches, err := in.store.MatchesOf(ctx, articles)
	return &book{matches: matches, watch: in.catalog.Watch, now: now}, err
}

// enter makes the mentions that the article does not have yet, and returns their number.
func (b *book) enter(text store.Text, hits []watch.Hit) (made int) {
	for _, hit := range hits {
		match, exists := b.matches[text.Article][hit.ID]
		if exists && !match.Ended {
			continue
		} else if !exists {
			match = store.Match{WatchID: hit.ID, Article: text.Article, FirstSeen: text.FirstSeen}
		}
		match.Words, match.QueryKey, match.FoundAt, match.Ended = hit.Words, b.watch(hit.ID).QueryKey, b.now, false
		b.write(match, text)
		made++
	}
	return made
}

// revise gives the mentions that came from an item its new text. One that the text no longer bears out
// ends, unless its watch was edited since: an edit keeps past mentions.
func (b *book) revise(text store.Text, hits []watch.Hit) {
	for id, match := range b.matches[text.Article] {
		if match.Ended || match.FeedID != text.FeedID || match.ItemKey != text.ItemKey || match.Version >= text.Version {
			continue
		}
		if i := slices.IndexFunc(hits, func(hit watch.Hit) bool { return hit.ID == id }); i >= 0 {
			match.Words, match.QueryKey = hits[i].Words, b.watch(id).QueryKey
		} else {
			match.Ended = match.QueryKey == b.watch(id).QueryKey
		}
		b.write(match, text)
	}
}

func (b *book) write(match store.Match, text store.Text) {
	match.FeedID, match.ItemKey, match.LinkKey, match.Source = text.FeedID, text.ItemKey, text.LinkKey, text.Source
	match.Title, match.Link, match.Published = text.Title, text.Link, text.Published
	if match.Ended { // the row stays as a marker, without text
		match.Title, match.Link, match.Words = "", "", nil
	}
	match.Revised, match.Version = match.Version != 0, max(text.Version, match.Version+1)
	if b.matches[match.Article] == nil {
		b.matches[match.Article] = map[uint64]store.Match{}
	}
	b.matches[match.Article][match.WatchID] = match
	b.changed = append(b.changed, match)
}
