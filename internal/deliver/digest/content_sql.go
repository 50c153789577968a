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

// leadPlace is that of the Lead, which the sections follow.
const leadPlace = 1

// inSections gives a digest's mentions, each with the `nth` place of its section. `home` is the first place that has anything of its event.
// `weight` is 2 for what is negative for the customer, and 1 for what is starred.
func inSections(q coverage.Query, sections []Section, from Progress) string {
	places := map[uint64]uint64{}
	for i, section := range sections {
		for _, w := range section.Voice.Watches {
			places[w.ID] = uint64(leadPlace + 1 + i)
		}
	}
	s := q.SQL()
	isUnsent := fmt.Sprintf("(first_seen >= %s OR bitXor(watch_id, article) NOT IN (SELECT key FROM medya_data.deliveries WHERE sender = %d AND at >= %s))",
		db.Moment(from.Until), uint64(from.Sender), db.Moment(from.Until.Add(-digestOverlap-time.Second)))
	return fmt.Sprintf(`(
		SELECT * EXCEPT (bad, good, plain), multiIf(is_own AND has(bad, voice), 2, marked, 1, 0) AS weight,
			min(if(weight > 0, %d, nth)) OVER (PARTITION BY event_key) AS home
		FROM (%s) AS m
		ANY LEFT JOIN (%s) AS t ON decided = article_key)`, leadPlace,
		s.Select("watch_id, article, first_seen, "+coverage.Day+" AS day, "+s.ArticleKey()+" AS article_key, "+s.Voice()+" AS voice, "+s.Role()+" = 0 AS is_own, "+
			s.EventKey()+" AS event_key, "+s.Appeared()+" AS appeared, cityHash64("+s.Outlet()+") AS outlet_key, "+s.Reach()+" AS reach, "+
			s.PerWatch(func(_ int, w customer.Watch) uint64 { return places[w.ID] })+" AS nth", isUnsent), s.Tones())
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
	q, err := coverage.NewQuery(ctx, conn, coverage.Filter{
		WatchIDs: customer.IDsOf(watches), ForClient: true, Since: reach, Until: until, Uploads: coverage.RecentUploads,
	})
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
	// An event's articles begin with the one for which it leads. Then come outlets' second ones, which a wide event must not crowd out.
	rows, err := db.All[row](db.ForReport(ctx), conn, fmt.Sprintf(`
		SELECT home, event_key, last_seen, articles, outlets, watches, picked.4 AS earliest, arrayDistinct(picked.5) AS days
		FROM (
			SELECT home, event_key, max(last) AS last_seen, sum(length(its)) AS articles, count() AS outlets, groupUniqArrayArray(found_by) AS watches,
				max(heaviest) AS lead_weight, sum(audience) AS event_reach,
				arraySlice(arraySort(groupArray(its[1])), 1, %[1]d) AS firsts,
				arraySlice(arraySort(groupArrayArray(arrayPopFront(its))), 1, %[2]d) AS seconds,
				arrayConcat(arraySlice(firsts, 1, 1), seconds, arrayPopFront(firsts)) AS picked
			FROM (
				SELECT home, event_key, arraySort(groupArray(one)) AS its, max(seen) AS last, groupUniqArrayArray(labels) AS found_by,
					max(its_weight) AS heaviest, max(its_reach) AS audience
				FROM (
					SELECT home, event_key, any(outlet_key) AS outlet, max(weight) AS its_weight, max(reach) AS its_reach, max(first_seen) AS seen,
						groupArray(watch_id) AS labels, (-its_weight, min(appeared), min(first_seen), article, min(day)) AS one
					FROM %[3]s
					GROUP BY home, event_key, article
				)
				GROUP BY home, event_key, outlet
			)
			GROUP BY home, event_key
			ORDER BY lead_weight DESC, event_reach DESC, outlets DESC, articles DESC, last_seen DESC, event_key
			LIMIT %[4]d BY home
		)`, 1+maxOtherHeadlines+MaxOtherOutlets, maxSecondArticles, mentions, events))
	if err != nil {
		return content, err
	}
	keys, homes := make([]coverage.EventKeys, len(rows)), map[uint64]uint64{}
	for i, r := range rows {
		keys[i], homes[r.Key] = r.EventKeys, r.Home
	}
	widest, err := q.ByEvent().FillEvents(ctx, keys)
	for _, e := range widest {
		section := content.at(homes[e.Key()])
		section.Widest = append(section.Widest, e)
	}
	return content, err
}

func (c *Content) at(place uint64) *Section {
	if place == leadPlace {
		return &c.Lead
	}
	return &c.Sections[place-leadPlace-1]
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
		section := content.at(r.Place)
		section.Articles, section.Events, section.Above, section.EventsHere = int(r.Articles), int(r.Events), int(r.Articles-r.Here), int(r.EventsHere)
		return nil
	}, `
		SELECT place, uniqExact(article) AS articles, uniqExactIf(article, is_here) AS articles_here, uniqExact(event_key) AS events,
			uniqExactIf(event_key, is_here) AS events_here, uniqExact(outlet_key) AS outlets,
			groupUniqArrayIf(bitXor(watch_id, article), first_seen >= `+db.Moment(until.Add(-digestOverlap))+`) AS at_the_end
		FROM (SELECT *, toUInt64(arrayJoin(if(home = ?, [nth, home], [nth]))) AS place, place = home AS is_here FROM `+mentions+`)
		GROUP BY place WITH ROLLUP`, leadPlace)
}
