package digest

import (
	"context"
	"fmt"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
)

// digestOverlap is how far a digest reaches into the last one's period, for items that were dated just
// before it ended and stored just after. The deliveries tell which of those were sent already.
const digestOverlap = 10 * time.Minute

// inSections gives a digest's mentions, each with the `place` of its section, counted from 1. `home` is the first section that has anything of its event.
func inSections(q coverage.Query, sections []Section, from Progress) string {
	places := map[uint64]uint64{}
	for i, section := range sections {
		for _, w := range section.Voice.Watches {
			places[w.ID] = uint64(i + 1)
		}
	}
	s := q.SQL()
	isUnsent := fmt.Sprintf("(first_seen >= %s OR bitXor(watch_id, article) NOT IN (SELECT key FROM medya_data.deliveries WHERE sender = %d AND at >= %s))",
		db.Moment(from.Until), uint64(from.Sender), db.Moment(from.Until.Add(-digestOverlap-time.Second)))
	return "(SELECT *, min(place) OVER (PARTITION BY event_key) AS home FROM (" + s.Select("watch_id, article, first_seen, "+coverage.Day+" AS day, "+
		s.EventKey()+" AS event_key, "+s.Appeared()+" AS appeared, cityHash64("+s.Outlet()+") AS outlet_key, "+
		s.PerWatch(func(_ int, w customer.Watch) uint64 { return places[w.ID] })+" AS place", isUnsent) + "))"
}

// readDigestContent gathers what some watches found from where a recipient stands until a time. ClickHouse counts and
// ranks, and only the text of each section's widest events is read, however many mentions there are.
func readDigestContent(ctx context.Context, conn *db.DB, watches []customer.Watch, from Progress, until time.Time, events int) (content Content, err error) {
	if len(watches) == 0 {
		return content, nil
	}
	for _, voice := range customer.Voices(watches) {
		content.Sections = append(content.Sections, Section{Voice: voice})
	}
	reach := from.Until
	if !from.SentAt.IsZero() {
		reach = reach.Add(-digestOverlap)
	}
	q, err := coverage.NewQuery(ctx, conn, coverage.Filter{WatchIDs: customer.IDsOf(watches), ForClient: true, Since: reach, Until: until})
	if err != nil {
		return content, err
	}
	q = q.WithoutOtherLabels()
	mentions := inSections(q, content.Sections, from)
	// Counted first, so that a mention that is stored meanwhile is at worst repeated, and never taken as sent.
	if err := countSections(ctx, conn, &content, mentions, until); err != nil || content.Articles == 0 {
		return content, err
	}
	type row struct {
		coverage.EventKeys
		Home uint64 `ch:"home"`
	}
	rows, err := db.All[row](db.ForReport(ctx), conn, fmt.Sprintf(`
		SELECT home, event_key, last_seen, articles, outlets, watches, firsts.3 AS earliest, arrayDistinct(firsts.4) AS days
		FROM (
			SELECT home, event_key, max(last) AS last_seen, sum(reports) AS articles, count() AS outlets, groupUniqArrayArray(found_by) AS watches,
				groupArraySorted(%d)(first) AS firsts
			FROM (
				SELECT home, event_key, min((appeared, first_seen, article, day)) AS first, max(first_seen) AS last, uniqExact(article) AS reports,
					groupUniqArray(watch_id) AS found_by
				FROM %s
				GROUP BY home, event_key, outlet_key
			)
			GROUP BY home, event_key
			ORDER BY outlets DESC, articles DESC, last_seen DESC, event_key
			LIMIT %d BY home
		)`, coverage.MaxCopies, mentions, events))
	if err != nil {
		return content, err
	}
	keys, homes := make([]coverage.EventKeys, len(rows)), map[uint64]uint64{}
	for i, r := range rows {
		keys[i], homes[r.Key] = r.EventKeys, r.Home
	}
	widest, err := q.ByEvent().FillEvents(ctx, keys)
	for _, e := range widest {
		section := &content.Sections[homes[e.Key()]-1]
		section.Widest = append(section.Widest, e)
	}
	return content, err
}

func countSections(ctx context.Context, conn *db.DB, content *Content, mentions string, until time.Time) error {
	type row struct {
		Place      uint64   `ch:"place"`
		Articles   uint64   `ch:"articles"`
		Here       uint64   `ch:"articles_here"`
		Events     uint64   `ch:"events"`
		EventsHere uint64   `ch:"events_here"`
		Outlets    uint64   `ch:"outlets"`
		AtTheEnd   []uint64 `ch:"at_the_end"`
	}
	return db.Each(db.ForReport(ctx), conn, func(r row) error {
		if r.Place == 0 { // the totals
			content.Articles, content.Outlets, content.AtTheEnd = int(r.Articles), int(r.Outlets), r.AtTheEnd
			return nil
		}
		section := &content.Sections[r.Place-1]
		section.Articles, section.Events, section.Above, section.EventsHere = int(r.Articles), int(r.Events), int(r.Articles-r.Here), int(r.EventsHere)
		return nil
	}, `
		SELECT place, uniqExact(article) AS articles, uniqExactIf(article, is_here) AS articles_here, uniqExact(event_key) AS events,
			uniqExactIf(event_key, is_here) AS events_here, uniqExact(outlet_key) AS outlets,
			groupArrayIf(bitXor(watch_id, article), first_seen >= `+db.Moment(until.Add(-digestOverlap))+`) AS at_the_end
		FROM (SELECT *, place = home AS is_here FROM `+mentions+`)
		GROUP BY place WITH ROLLUP`)
}
