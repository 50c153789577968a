package coverage

import (
	"context"
	"strconv"
	"time"

	"medya/internal/db"
	"medya/internal/source"
)

const (
	// storyReach is how long before its last copy a story's other copies are looked for.
	storyReach = 72 * time.Hour
	// MaxCopies bounds the copies that come with a Story.
	MaxCopies = 30
)

// StoryKeys is a group of mentions without their text: its counts, its first articles and their days.
type StoryKeys struct {
	WatchID  uint64    `ch:"watch_id"`
	Mentions uint64    `ch:"mentions"`
	Outlets  uint64    `ch:"outlets"`
	LastSeen time.Time `ch:"last_seen"`
	Articles []uint64  `ch:"articles"`
	Days     []string  `ch:"days"`
}

// readLatestStories folds mentions by a column. It reads no text, and looks further back only while the page
// is not full, so that a long period costs a busy filter no more than a short one.
func readLatestStories(ctx context.Context, conn *db.DB, filter MentionFilter, fold string, offset, limit int) (keys []StoryKeys, more bool, err error) {
	end := time.Now()
	if !filter.Until.IsZero() && filter.Until.Before(end) {
		end = filter.Until
	}
	const day = 24 * time.Hour
	spans := []time.Duration{day, 30 * day, 0}
	if filter.WatchID != 0 || filter.Customer != "" || filter.Outlet != "" { // a day of theirs seldom fills a page, and a month costs little more
		spans = spans[1:]
	}
	for _, span := range spans {
		window, lastSeenSince := filter, end.Add(-span)
		whole := span == 0 || !lastSeenSince.Add(-storyReach).After(filter.Since)
		if whole {
			lastSeenSince = time.Unix(0, 0)
		} else {
			window.Since = lastSeenSince.Add(-storyReach)
		}
		c := MentionConditions(window)
		keys, err = db.All[StoryKeys](db.ForReport(ctx), conn, selectFolded(c.Where()+`GROUP BY watch_id, `+fold+`
			HAVING last_seen >= fromUnixTimestamp64Milli(?) ORDER BY last_seen DESC, watch_id, `+fold+` LIMIT ? OFFSET ?`, MaxCopies),
			append(c.Args, lastSeenSince.UnixMilli(), limit+1, offset)...)
		if err != nil || whole || len(keys) > limit {
			break
		}
	}
	return keys[:min(len(keys), limit)], len(keys) > limit, err
}

// selectFolded gives the storyKeys of a grouping of event_matches, each with the articles that appeared first.
// Sorting and counting a group's copies is left until the few groups that are wanted are known.
func selectFolded(grouping string, articles int) string {
	return `
		SELECT watch_id, last_seen, length(copies) AS mentions, toUInt64(arrayUniq(copies.4)) AS outlets,
			arraySlice(arraySort(copies), 1, ` + strconv.Itoa(articles) + `).3 AS articles,
			arrayDistinct(arrayMap(copy -> toString(toDate(copy.2)), copies)) AS days
		FROM (
			SELECT watch_id, max(first_seen) AS last_seen,
				groupArray((appeared, first_seen, article, cityHash64(` + source.MergedOutlet + `))) AS copies
			FROM medya_data.event_matches` + grouping + `
		)`
}

// fillStories reads the text of the stories' copies by the table's key.
func fillStories(ctx context.Context, conn *db.DB, keys []StoryKeys) ([]Story, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	var days []string
	var watches, articles []uint64
	for _, key := range keys {
		days, watches, articles = append(days, key.Days...), append(watches, key.WatchID), append(articles, key.Articles...)
	}
	byID := map[string]Mention{}
	err := visitMentions(db.ForReport(ctx), conn, func(m Mention) error { byID[m.ID] = m; return nil },
		selectMentions("SELECT * FROM medya_data.event_matches WHERE toDate(first_seen) IN ? AND watch_id IN ? AND article IN ?"), days, watches, articles)
	var stories []Story
	for _, key := range keys {
		story := Story{WatchID: key.WatchID, Mentions: int(key.Mentions), Outlets: int(key.Outlets), LastSeen: key.LastSeen}
		for _, article := range key.Articles {
			id := MentionID(key.WatchID, article)
			if m, found := byID[id]; found { // it may have been taken down meanwhile
				story.Copies = append(story.Copies, m)
				delete(byID, id)
			}
		}
		if len(story.Copies) > 0 {
			stories = append(stories, story)
		}
	}
	return stories, err
}
