package store

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"medya/internal/model"
)

func mentionConditions(f model.MentionFilter) conditions {
	var c conditions
	c.add(f.WatchID != 0, "watch_id = ?", f.WatchID)
	// Removed watches count, because the log of mentions still speaks of theirs.
	c.add(f.Scope.Limited, "watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE "+inScope+")", f.Scope.CustomerIDs)
	c.add(f.Customer != "", `watch_id IN (SELECT id FROM medya_data.named_watches WHERE customer_name = ? UNION ALL SELECT id FROM medya_data.watches FINAL
		WHERE removed AND customer IN (SELECT name FROM medya_data.customers FINAL WHERE label = ? AND NOT removed))`, f.Customer, f.Customer)
	c.add(f.Source != "", "source = ?", f.Source)
	c.add(f.Outlet != "", "(outlet = ? OR outlet IN (SELECT domain FROM medya_data.outlets FINAL WHERE merged_into = ?))", f.Outlet, f.Outlet)
	c.add(f.Kind != "", fmt.Sprintf(ofOutlets, "kind = ?"), f.Kind)
	c.add(f.Province != "", fmt.Sprintf(ofOutlets, folded("province")+" = ?"), model.FoldName(f.Province))
	c.add(f.Tag != "", "("+triaged(hasTag)+" OR ? AND feed_id IN (SELECT id FROM medya_data.feed_settings FINAL WHERE "+hasTag+"))",
		model.TagKey(f.Tag), !f.OwnTagsOnly, model.TagKey(f.Tag))
	c.add(f.Tone != "" && f.Tone != model.NoTone, triaged("tone = ?"), f.Tone)
	c.add(f.Tone == model.NoTone, "NOT ("+triaged("tone != ''")+")")
	c.add(f.Marked, triaged("marked"))
	c.add(f.Unread, "bitXor(watch_id, article) NOT IN (SELECT bitXor(watch_id, article) FROM medya_data.looked_at WHERE first_seen >= fromUnixTimestamp64Milli(?))",
		max(f.Since.UnixMilli(), 0))
	for word := range strings.FieldsSeq(f.Search) {
		c.add(true, "position("+withoutMarks("title")+", "+withoutMarks("?")+") > 0", word)
	}
	c.add(!f.Since.IsZero(), "first_seen >= fromUnixTimestamp64Milli(?)", f.Since.UnixMilli())
	c.add(!f.Until.IsZero(), "first_seen < fromUnixTimestamp64Milli(?)", f.Until.UnixMilli())
	c.add(!f.FoundSince.IsZero(), "found_at >= fromUnixTimestamp64Milli(?)", f.FoundSince.UnixMilli())
	return c
}

func triaged(condition string) string {
	return "bitXor(watch_id, article) IN (SELECT bitXor(watch_id, article) FROM medya_data.triage FINAL WHERE " + condition + ")"
}

// withoutMarks folds a text so that it can be typed on any keyboard.
func withoutMarks(text string) string {
	return "lowerUTF8(translateUTF8(toValidUTF8(" + text + "), 'İıÇçĞğÖöŞşÜüÂâÎîÛû’', 'iiccggoossuuaaiiuu\\x27'))"
}

// matchesOf names the view that a filter reads.
func matchesOf(f model.MentionFilter) string {
	if f.Hidden {
		return "(SELECT * FROM medya_data.held_event_matches WHERE is_hidden)"
	}
	return "medya_data.event_matches"
}

const withTriage = ` LEFT JOIN (SELECT bitXor(watch_id, article) AS triage_key, tags, tone, marked, note, version AS triage_version
	FROM medya_data.triage FINAL) AS t ON triage_key = bitXor(watch_id, article) `

const inScope = "has(CAST(? AS Array(String)), customer)"

const ofOutlets = "outlet IN (SELECT arrayJoin(arrayPushBack(merged, outlet)) FROM medya_data.outlet_facts WHERE %s)"

// withOutlet gives the rows of a query a merged_outlet.
func withOutlet(rows string) string {
	return "(SELECT *, " + mergedOutlet + " AS merged_outlet FROM (" + rows + "))"
}

const mentionID = "lower(hex(reinterpretAsFixedString(bitXor(watch_id, article))))"

// selectMentions names the watches of a query over event_matches. The filter is applied inside that query,
// where the table's indexes serve it.
func selectMentions(matches string) string {
	return `SELECT ` + mentionID + ` AS id, customer, name AS watch, source, title, link, published, first_seen, words, found_at,
		lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story,
		lower(hex(reinterpretAsFixedString(event_key))) AS event, appeared, tags, tone, marked, note, merged_outlet AS outlet
		FROM ` + withOutlet(matches) + " AS m" + withTriage + `JOIN (SELECT id AS watch_key, customer_name AS customer, name FROM medya_data.named_watches) AS w ON watch_key = watch_id `
}

// visitMentions runs what selectMentions gives, and names the outlets.
func (s *Store) visitMentions(ctx context.Context, visit func(model.Mention) error, sql string, args ...any) error {
	labels, err := s.OutletLabels(ctx)
	if err != nil {
		return err
	}
	return each(ctx, s, func(m model.Mention) error {
		m.OutletName = labels.Of(m.Outlet)
		return visit(m)
	}, sql, args...)
}

// EachMention visits the mentions that a filter picks, oldest first.
func (s *Store) EachMention(ctx context.Context, filter model.MentionFilter, visit func(model.Mention) error) error {
	c := mentionConditions(filter)
	matches := "SELECT * FROM " + matchesOf(filter) + c.where() + "LIMIT 1 BY watch_id, article"
	if filter.Limit > 0 {
		matches = "SELECT * FROM (" + matches + ") ORDER BY first_seen DESC, published DESC LIMIT " + strconv.Itoa(filter.Limit)
	}
	return s.visitMentions(ctx, visit, selectMentions(matches)+"ORDER BY first_seen, published, id", c.args...)
}

// CountMentions counts the mentions that a filter picks.
func (s *Store) CountMentions(ctx context.Context, filter model.MentionFilter) (int, error) {
	c := mentionConditions(filter)
	return s.count(forReport(ctx), matchesOf(filter)+c.where(), c.args...)
}
