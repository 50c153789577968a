package coverage

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/source"
)

// MentionConditions gives a filter as conditions on the table of matches and on its views.
func MentionConditions(f MentionFilter) db.Conditions {
	var c db.Conditions
	c.Add(f.WatchID != 0, "watch_id = ?", f.WatchID)
	// Removed watches count, because the log of mentions still speaks of theirs.
	c.Add(f.Scope.Limited, "watch_id IN (SELECT id FROM medya_data.watches FINAL WHERE "+customer.InScope+")", f.Scope.CustomerIDs)
	c.Add(f.Customer != "", `watch_id IN (SELECT id FROM medya_data.named_watches WHERE customer_name = ? UNION ALL SELECT id FROM medya_data.watches FINAL
		WHERE removed AND customer IN (SELECT name FROM medya_data.customers FINAL WHERE label = ? AND NOT removed))`, f.Customer, f.Customer)
	c.Add(f.Source != "", "source = ?", f.Source)
	c.Add(f.Outlet != "", "(outlet = ? OR outlet IN (SELECT domain FROM medya_data.outlets FINAL WHERE merged_into = ?))", f.Outlet, f.Outlet)
	c.Add(f.Kind != "", fmt.Sprintf(ofOutlets, "kind = ?"), f.Kind)
	c.Add(f.Province != "", fmt.Sprintf(ofOutlets, db.Folded("province")+" = ?"), model.FoldName(f.Province))
	c.Add(f.Tag != "", "("+triaged(source.HasTagCondition)+" OR ? AND feed_id IN (SELECT id FROM medya_data.feed_settings FINAL WHERE "+
		source.HasTagCondition+"))",
		model.TagKey(f.Tag), !f.OwnTagsOnly, model.TagKey(f.Tag))
	c.Add(f.Tone != "" && f.Tone != NoTone, triaged("tone = ?"), f.Tone)
	c.Add(f.Tone == NoTone, "NOT ("+triaged("tone != ''")+")")
	c.Add(f.Marked, triaged("marked"))
	c.Add(f.Unread, `bitXor(watch_id, article) NOT IN (
		SELECT bitXor(watch_id, article) FROM medya_data.looked_at WHERE first_seen >= fromUnixTimestamp64Milli(?))`, max(f.Since.UnixMilli(), 0))
	for word := range strings.FieldsSeq(f.Search) {
		c.Add(true, "position("+withoutMarks("title")+", "+withoutMarks("?")+") > 0", word)
	}
	c.Add(!f.Since.IsZero(), "first_seen >= fromUnixTimestamp64Milli(?)", f.Since.UnixMilli())
	c.Add(!f.Until.IsZero(), "first_seen < fromUnixTimestamp64Milli(?)", f.Until.UnixMilli())
	c.Add(!f.FoundSince.IsZero(), "found_at >= fromUnixTimestamp64Milli(?)", f.FoundSince.UnixMilli())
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
func matchesOf(f MentionFilter) string {
	if f.Hidden {
		return "(SELECT * FROM medya_data.held_event_matches WHERE is_hidden)"
	}
	return "medya_data.event_matches"
}

const withTriage = ` LEFT JOIN (SELECT bitXor(watch_id, article) AS triage_key, tags, tone, marked, note, version AS triage_version
	FROM medya_data.triage FINAL) AS t ON triage_key = bitXor(watch_id, article) `

const ofOutlets = "outlet IN (SELECT arrayJoin(arrayPushBack(merged, outlet)) FROM medya_data.outlet_facts WHERE %s)"

// WithOutlet gives the rows of a query a merged_outlet.
func WithOutlet(rows string) string {
	return "(SELECT *, " + source.MergedOutlet + " AS merged_outlet FROM (" + rows + "))"
}

// MentionIDColumn does in SQL what MentionID does.
const MentionIDColumn = "lower(hex(reinterpretAsFixedString(bitXor(watch_id, article))))"

// selectMentions names the watches of a query over event_matches. The filter is applied inside that query,
// where the table's indexes serve it.
func selectMentions(matches string) string {
	return `
		SELECT ` + MentionIDColumn + ` AS id, customer, name AS watch, source, title, link, published, first_seen, words, found_at,
			lower(hex(reinterpretAsFixedString(bitXor(watch_id, m.story)))) AS story, lower(hex(reinterpretAsFixedString(event_key))) AS event,
			appeared, tags, tone, marked, note, merged_outlet AS outlet
		FROM ` + WithOutlet(matches) + ` AS m` + withTriage + `JOIN (
			SELECT id AS watch_key, customer_name AS customer, name
			FROM medya_data.named_watches
		) AS w ON watch_key = watch_id `
}

// visitMentions runs what selectMentions gives, and names the outlets.
func visitMentions(ctx context.Context, conn *db.DB, visit func(Mention) error, sql string, args ...any) error {
	labels, err := source.ReadOutletLabels(ctx, conn)
	if err != nil {
		return err
	}
	return db.Each(ctx, conn, func(m Mention) error {
		m.OutletName = labels.Of(m.Outlet)
		return visit(m)
	}, sql, args...)
}

// EachMention visits the mentions that a filter picks, oldest first.
func EachMention(ctx context.Context, conn *db.DB, filter MentionFilter, visit func(Mention) error) error {
	c := MentionConditions(filter)
	matches := "SELECT * FROM " + matchesOf(filter) + c.Where() + "LIMIT 1 BY watch_id, article"
	if filter.Limit > 0 {
		matches = "SELECT * FROM (" + matches + ") ORDER BY first_seen DESC, published DESC LIMIT " + strconv.Itoa(filter.Limit)
	}
	return visitMentions(ctx, conn, visit, selectMentions(matches)+"ORDER BY first_seen, published, id", c.Args...)
}

// CountMentions counts the mentions that a filter picks.
func CountMentions(ctx context.Context, conn *db.DB, filter MentionFilter) (int, error) {
	c := MentionConditions(filter)
	return conn.Count(db.ForReport(ctx), matchesOf(filter)+c.Where(), c.Args...)
}
