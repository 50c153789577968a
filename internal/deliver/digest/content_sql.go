package digest

import (
	"context"
	"slices"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/source"
)

// digestOverlap is how far a digest reaches into the last one's period, for items that were dated just
// before it ended and stored just after. The deliveries tell which of those were sent already.
const digestOverlap = 10 * time.Minute

// inSections gives a digest's mentions. `here` is set under the first of the watches that has the article.
const inSections = `(
	SELECT *, place = min(place) OVER (PARTITION BY article) AS here
	FROM (
		SELECT watch_id, article, event_key, appeared, first_seen, cityHash64(` + source.MergedOutlet + `) AS outlet_key,
			toUInt32(indexOf(CAST($1 AS Array(UInt64)), watch_id)) AS place
		FROM medya_data.event_matches
		WHERE watch_id IN CAST($1 AS Array(UInt64))
			AND first_seen >= fromUnixTimestamp64Milli($2)
			AND first_seen < fromUnixTimestamp64Milli($4)
			AND (first_seen >= fromUnixTimestamp64Milli($3)
				OR bitXor(watch_id, article) NOT IN (SELECT key FROM medya_data.deliveries WHERE sender = $5 AND at >= toDateTime(intDiv($2, 1000))))
		LIMIT 1 BY watch_id, article
	))`

// readDigestContent gathers what watches found from where a recipient stands until a time. ClickHouse counts and
// ranks, and only the text of each watch's widest events is read, however many mentions there are.
func readDigestContent(ctx context.Context, conn *db.DB, watches []customer.Watch, from Progress, until time.Time, events int) (content Content, err error) {
	if len(watches) == 0 {
		return content, nil
	}
	var ids []uint64
	for _, w := range watches {
		ids, content.Sections = append(ids, w.ID), append(content.Sections, Section{Watch: w})
	}
	reach := from.Until
	if !from.SentAt.IsZero() {
		reach = reach.Add(-digestOverlap)
	}
	args := []any{ids, reach.UnixMilli(), from.Until.UnixMilli(), until.UnixMilli(), uint64(from.Sender)}
	// Counted first, so that a mention that is stored meanwhile is at worst repeated, and never taken as sent.
	if err := countSections(ctx, conn, &content, args); err != nil || content.Articles == 0 {
		return content, err
	}
	keys, err := db.All[coverage.StoryKeys](db.ForReport(ctx), conn, `
		SELECT watch_id, last_seen, mentions, outlets, firsts.3 AS articles,
			arrayDistinct(arrayMap(first -> toString(toDate(first.2)), firsts)) AS days
		FROM (
			SELECT watch_id, max(last) AS last_seen, sum(reports) AS mentions, count() AS outlets,
				groupArraySorted(`+strconv.Itoa(coverage.MaxCopies)+`)(first) AS firsts
			FROM (
				SELECT watch_id, event_key, min((appeared, first_seen, article)) AS first, max(first_seen) AS last, count() AS reports
				FROM `+inSections+`
				WHERE here
				GROUP BY watch_id, event_key, outlet_key
			)
			GROUP BY watch_id, event_key
			ORDER BY outlets DESC, mentions DESC, last_seen DESC, event_key
			LIMIT `+strconv.Itoa(events)+` BY watch_id
		)`, args...)
	if err != nil {
		return content, err
	}
	widest, err := coverage.FillEvents(ctx, conn, keys)
	for _, e := range widest {
		section := &content.Sections[slices.Index(ids, e.WatchID)]
		section.Widest = append(section.Widest, e)
	}
	return content, err
}

func countSections(ctx context.Context, conn *db.DB, content *Content, args []any) error {
	type row struct {
		Place      uint32   `ch:"place"`
		Articles   uint64   `ch:"articles"`
		Here       uint64   `ch:"articles_here"`
		Events     uint64   `ch:"events"`
		EventsHere uint64   `ch:"events_here"`
		Outlets    uint64   `ch:"outlets"`
		AtTheEnd   []uint64 `ch:"at_the_end"`
	}
	return db.Each(db.ForReport(ctx), conn, func(r row) error {
		if r.Place == 0 { // the totals
			content.Articles, content.Outlets, content.AtTheEnd = int(r.Here), int(r.Outlets), r.AtTheEnd
			return nil
		}
		section := &content.Sections[r.Place-1]
		section.Articles, section.Events, section.Above, section.EventsHere = int(r.Articles), int(r.Events), int(r.Articles-r.Here), int(r.EventsHere)
		return nil
	}, `
		SELECT place, count() AS articles, countIf(here) AS articles_here, uniqExact(event_key) AS events,
			uniqExactIf(event_key, here) AS events_here, uniqExact(outlet_key) AS outlets,
			groupArrayIf(bitXor(watch_id, article), first_seen >= fromUnixTimestamp64Milli($4 - $6)) AS at_the_end
		FROM `+inSections+`
		GROUP BY place WITH ROLLUP`, append(args, digestOverlap.Milliseconds())...)
}
