package coverage

import (
	"fmt"
	"slices"
	"strconv"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/source"
)

const decidedKey = "bitXor(customer_key, article)"

// decisions gives columns of the customers' decisions. A condition must stay true of a decision once it is, as having an author does.
func (s SQL) decisions(columns string, conditions ...string) string {
	return "SELECT " + columns + " FROM medya_data.decisions FINAL PREWHERE " + allOf(s.ofDecisions(conditions...))
}

func (s SQL) ofDecisions(conditions ...string) []string {
	conditions = append(conditions, "customer_key IN "+db.Keys(s.customerKeys))
	if !s.filter.Since.IsZero() {
		conditions = append(conditions, "first_seen >= "+db.Moment(s.filter.Since.Add(-decidedWithin)))
	}
	return conditions
}

func (s SQL) hasTag() string {
	hasIt := source.ResemblesTag(s.filter.Tag)
	tagged := s.ArticleKey() + " IN (" + s.decisions(decidedKey, "tags_by != ''") + " WHERE " + hasIt + ")"
	if s.filter.ForClient {
		return tagged
	}
	return "(" + tagged + " OR feed_id IN (SELECT id FROM medya_data.feed_settings FINAL WHERE " + hasIt + "))"
}

// ToneOf is the tone for a voice of a row of Tones. Where a voice's watches disagree, negative wins.
func ToneOf(voice string) string {
	return fmt.Sprintf("multiIf(has(bad, %[1]s), 'negative', has(good, %[1]s), 'positive', has(plain, %[1]s), 'neutral', '')", voice)
}

// Tones gives the articles that have a tone or a mark: `decided`, `marked`, and the voices in `bad`, `good` and `plain`.
func (s SQL) Tones() string {
	all := s.Query // a tone may list only a watch that is not shown
	all.filter.ForClient, all.hidesOthers = false, false
	voice := all.ofCustomers(func(uint64) bool { return true }).SQL().Voice()
	voices := func(watches string) string { return "arrayMap(watch_id -> " + voice + ", " + watches + ")" }
	return s.decisions(decidedKey+" AS decided, marked, "+voices("negative")+" AS bad, "+voices("positive")+" AS good, "+voices("neutral")+" AS plain",
		"(tone_by != '' OR marked_by != '')")
}

func (s SQL) hasTone() string {
	among, isWanted := " IN ", ToneOf("voice")+" = "+db.Text(s.filter.Tone)
	if s.filter.Tone == NoTone {
		among, isWanted = " NOT IN ", "true"
	}
	toned := "(SELECT bitXor(decided, voice) FROM (" + s.Tones() + ") ARRAY JOIN arrayConcat(bad, good, plain) AS voice WHERE " + isWanted + ")"
	if !s.filter.ByArticle {
		return "bitXor(" + s.ArticleKey() + ", " + s.Voice() + ")" + among + toned
	}
	s.filter.Tone, s.filter.Shown = "", nil
	return s.ArticleKey() + ` IN (
		` + s.Select(s.ArticleKey()+" AS article_key") + `
		GROUP BY article_key
		HAVING bitXor(article_key, argMin(` + s.Voice() + ", " + s.Place() + "))" + among + toned + ")"
}

// decidedConditions are those of the filter that go by what has been said of an article.
func (s SQL) decidedConditions() (conditions []string) {
	f := s.filter
	if f.Tag != "" {
		conditions = append(conditions, s.hasTag())
	}
	if f.Tone != "" {
		conditions = append(conditions, s.hasTone())
	}
	if f.Marked {
		conditions = append(conditions, s.ArticleKey()+" IN ("+s.decisions(decidedKey, "marked_by != ''")+" WHERE marked)")
	}
	if f.Unread {
		conditions = append(conditions, s.isUnread())
	}
	if f.Concerns {
		conditions = append(conditions, "NOT "+s.hasToneAmong("arrayConcat(good, plain)"))
	}
	if f.Shown == nil || conditions == nil {
		return conditions
	}
	decidedSince := s.decisions(decidedKey, "version >= "+strconv.FormatInt(f.Shown.At.UnixMicro(), 10))
	return []string{"(" + allOf(conditions) + " OR found_at >= " + db.Moment(f.Shown.At) + " OR " + s.ArticleKey() + " IN (" + decidedSince + "))"}
}

func (s SQL) isUnread() string {
	return s.ArticleKey() + " NOT IN (" + s.decisions(decidedKey, "looked_at") + ")"
}

// hasToneAmong holds for a mention whose voice is in a list of a row of Tones.
func (s SQL) hasToneAmong(voices string) string {
	return "bitXor(" + s.ArticleKey() + ", " + s.Voice() + ") IN (SELECT bitXor(decided, arrayJoin(" + voices + ")) FROM (" + s.Tones() + "))"
}

// HasConcern holds for a mention that may be bad news for its voice, unless its tone says otherwise. It depends on the row's version.
func (s SQL) HasConcern() string {
	return "(" + s.mayBeBad() + " AND NOT " + s.hasToneAmong("arrayConcat(good, plain)") + ")"
}

func (s SQL) mayBeBad() string {
	return fmt.Sprintf("(concern != '' AND %s != %d)", s.Role(), slices.Index(customer.WatchRoles, customer.Topic))
}
