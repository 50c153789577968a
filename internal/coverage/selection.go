package coverage

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
)

// Selection names what an edit is for. Mentions and stories are one watch's, and articles and events the customer's.
type Selection struct {
	Mentions []string `json:"mentions,omitempty"`
	Stories  []string `json:"stories,omitempty"`
	Articles []string `json:"articles,omitempty"`
	Events   []string `json:"events,omitempty"`
}

// Named selects mentions and articles, which it tells apart by their IDs.
func Named(ids ...string) (selection Selection) {
	for _, id := range ids {
		if IsArticleID(id) {
			selection.Articles = append(selection.Articles, id)
		} else {
			selection.Mentions = append(selection.Mentions, id)
		}
	}
	return selection
}

// chosenRow is a mention's keys.
type chosenRow struct {
	WatchID   uint64    `ch:"watch_id"`
	Article   uint64    `ch:"article"`
	Story     uint64    `ch:"story"`
	LinkKey   uint64    `ch:"link_key"`
	FirstSeen time.Time `ch:"first_seen"`
}

// readChosen takes conditions as Select does, and a further one that may depend on the row's version.
func (q Query) readChosen(ctx context.Context, further string, conditions ...string) ([]chosenRow, error) {
	if len(q.watches) == 0 {
		return nil, nil
	}
	return db.All[chosenRow](db.ForReport(ctx), q.db, q.SQL().Select("watch_id, article, story, link_key, first_seen", conditions...)+" AND "+further)
}

// target is a customer's article that an edit is for.
type target struct {
	chosenRow
	// watches are those through which it was chosen, in order.
	watches []customer.Watch
	// isWhole is set if the article is meant, and not only those watches' mentions.
	isWhole bool
}

// selector finds the articles that an edit is for, among those that a query picks.
type selector struct{ Query }

// targetsOf gathers mentions into their customers' articles.
func (q selector) targetsOf(mentions, ofWhole []chosenRow) (targets []target) {
	whole := map[uint64]bool{}
	keyOf := func(m chosenRow) uint64 { return q.facts.customerOf(m.WatchID) ^ m.Article }
	for _, m := range ofWhole {
		whole[keyOf(m)] = true
	}
	for _, rows := range Fold(slices.Concat(mentions, ofWhole), keyOf) {
		slices.SortFunc(rows, func(a, b chosenRow) int { return q.places[a.WatchID] - q.places[b.WatchID] })
		t := target{chosenRow: rows[0], isWhole: whole[keyOf(rows[0])]}
		for _, m := range slices.CompactFunc(rows, func(a, b chosenRow) bool { return a.WatchID == b.WatchID }) {
			t.watches = append(t.watches, q.facts.directory.Watch(m.WatchID))
		}
		targets = append(targets, t)
	}
	return targets
}

// selected refuses a selection that has nothing, or names a mention or an article that is not there.
// With inAllWatches, each mention brings along its customer's others of the same article.
func (q selector) selected(ctx context.Context, selection Selection, inAllWatches bool) ([]target, error) {
	mentions, mentionsErr := q.chosenByID(ctx, "article", selection.Mentions)
	stories, storiesErr := q.chosenByID(ctx, "story", selection.Stories)
	ofArticles, isAmong := q.ofArticleIDs(selection.Articles)
	articles, articlesErr := ofArticles.readChosen(ctx, "true", isAmong)
	events, eventsErr := q.chosenOfEvents(ctx, selection)
	if err := cmp.Or(mentionsErr, storiesErr, articlesErr, eventsErr); err != nil {
		return nil, err
	}
	found := map[string]bool{}
	for _, m := range mentions {
		found[MentionID(m.WatchID, m.Article)] = true
	}
	for _, m := range articles {
		found[ArticleID(q.facts.customerOf(m.WatchID), m.Article)] = true
	}
	isMissing := func(id string) bool { return !found[strings.ToLower(id)] }
	if at := slices.IndexFunc(selection.Mentions, isMissing); at >= 0 {
		return nil, &caller.NotFoundError{Noun: caller.AMention, Name: selection.Mentions[at]}
	} else if at := slices.IndexFunc(selection.Articles, isMissing); at >= 0 {
		return nil, &caller.NotFoundError{Noun: caller.AnArticle, Name: selection.Articles[at]}
	}
	mentions, whole := append(mentions, stories...), append(articles, events...)
	switch {
	case len(mentions)+len(whole) == 0 && len(selection.Events) > 0:
		return nil, &caller.NotFoundError{Noun: caller.AnEvent, Name: selection.Events[0]}
	case len(mentions)+len(whole) == 0:
		return nil, &caller.NotFoundError{Noun: caller.AStory, Name: selection.Stories[0]}
	case !inAllWatches:
		return q.targetsOf(mentions, whole), nil
	}
	var ids []string
	for _, m := range append(mentions, whole...) {
		ids = append(ids, ArticleID(q.facts.customerOf(m.WatchID), m.Article))
	}
	ofArticles, isAmong = q.ofArticleIDs(ids)
	widened, err := ofArticles.unfiltered().readChosen(ctx, "true", isAmong)
	return q.targetsOf(nil, widened), err
}

func (q selector) chosenByID(ctx context.Context, column string, ids []string) ([]chosenRow, error) {
	keys, err := q.locate(ctx, column, parseKeys(ids))
	if err != nil {
		return nil, err
	}
	return q.ofWatches(watchesOfKeys(keys)).readChosen(ctx, "bitXor(watch_id, "+column+") IN "+db.Keys(parseKeys(ids)), onDays(daysOf(keys)))
}

func (q selector) chosenOfEvents(ctx context.Context, selection Selection) ([]chosenRow, error) {
	narrowed, keys, conditions, err := q.ByEvent().locateEvents(ctx, parseKeys(selection.Events))
	if err != nil || len(keys) == 0 {
		return nil, err
	}
	return narrowed.readChosen(ctx, narrowed.SQL().isInEvents(keys), conditions...)
}
