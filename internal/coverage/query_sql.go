package coverage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/source"
)

// SQL writes the parts of a statement about what a Query picks. Its expressions are of a row of `matches`.
type SQL struct{ Query }

// SQL is for subjects that count coverage in their own way.
func (q Query) SQL() SQL { return SQL{q} }

const (
	withdrawnKeys = "(SELECT article FROM " + takedownsInForce + " UNION ALL SELECT key FROM medya_data.erasures)"
	hiddenKeys    = "(SELECT bitXor(watch_id, article) FROM medya_data.hidden FINAL WHERE hidden)"
	// decidedWithin is how long before a period an article of it may have first been decided of, through another feed's item.
	decidedWithin = 31 * 24 * time.Hour
)

// Select gives some columns of the picked mentions. Further conditions must hold alike for all versions of a row, because they
// are tested first: that spares reading the other columns.
func (s SQL) Select(columns string, conditions ...string) string {
	return "SELECT " + columns + " FROM medya_data.matches FINAL PREWHERE " + s.isAmong(conditions) + " WHERE " + s.isShown()
}

func (s SQL) isAmong(conditions []string) string {
	return allOf(slices.Concat([]string{s.isPicked()}, s.conditions(), conditions))
}

// isShown is to be asked of a mention's newest version.
func (s SQL) isShown() string {
	conditions := []string{"NOT ended", "article NOT IN " + withdrawnKeys, "link_key NOT IN " + withdrawnKeys}
	isHidden := "(bitXor(watch_id, article) IN " + hiddenKeys + " OR " + s.ArticleKey() + " IN " + hiddenKeys + ")"
	if s.filter.Hidden {
		conditions = append(conditions, isHidden)
	} else if !s.filter.WithHidden {
		conditions = append(conditions, "NOT "+isHidden)
	}
	if !s.filter.FoundSince.IsZero() {
		conditions = append(conditions, "found_at >= "+db.Moment(s.filter.FoundSince))
	}
	return allOf(conditions)
}

func (s SQL) isPicked() string {
	if len(s.watches) > 100 && len(s.watches) == len(s.facts.directory.Watches) { // which spares a search of the index for each
		return s.PerWatch(func(int, customer.Watch) uint64 { return 1 }) + " = 1"
	}
	return "watch_id IN " + db.Keys(customer.IDsOf(s.watches))
}

func allOf(conditions []string) string { return strings.Join(conditions, " AND ") }

// conditions are the filter's, but for its watches and for what is hidden. The log of mentions has their columns too.
func (s SQL) conditions() []string {
	f := s.filter
	conditions := []string{fmt.Sprintf("first_seen > now64() - %d", int(s.facts.kept.Seconds()))}
	add := func(applies bool, condition func() string) {
		if applies {
			conditions = append(conditions, condition())
		}
	}
	// An article is never dated after it was seen, so this also leaves out the earlier months.
	add(!f.Since.IsZero(), func() string { return "first_seen >= " + db.Moment(f.Since) })
	add(!f.Since.IsZero() && f.OnDay, func() string { return "dated >= " + db.Moment(f.Since) })
	add(!f.Until.IsZero(), func() string { return s.Moment() + " < " + db.Moment(f.Until) })
	add(f.Source != "", func() string { return "source = " + db.Text(f.Source) })
	add(f.Outlet+f.Kind+f.Province != "", func() string { return "outlet IN " + db.Lines(s.pickedDomains()) })
	add(f.Search != "", func() string { return s.ArticleKey() + " IN " + db.Keys(s.found) })
	add(f.InHeadline != nil, s.hasHeadline)
	add(f.Shown != nil && f.Shown.Reports != nil, func() string { return "story IN " + db.Keys(f.Shown.Reports) })
	add(f.Medium != "", func() string { return s.mentionsWhere("medium = " + db.Text(StoredMedium(f.Medium))) })
	add(f.Dossier.ID != 0, f.Dossier.hasArticle)
	add(f.Uploads == NoUploads, func() string { return "import_id = 0" })
	add(f.Uploads == RecentUploads, func() string { return "(import_id = 0 OR dated > first_seen - INTERVAL 4 DAY)" }) // Monday's has the weekend
	add(f.Concerns, func() string { return s.mentionsWhere("concern != ''") })
	return append(conditions, s.decidedConditions()...)
}

// mentionsWhere turns a condition that depends on a row's version into one that does not.
func (s SQL) mentionsWhere(condition string) string {
	return "bitXor(watch_id, article) IN (" + s.ofPeriod().Select("bitXor(watch_id, article)") + " AND " + condition + ")"
}

// ofPeriod has the same watches and period, and no other condition.
func (s SQL) ofPeriod() SQL {
	f := s.filter
	s.filter = Filter{ForClient: f.ForClient, Hidden: f.Hidden, WithHidden: f.WithHidden, Since: f.Since, Until: f.Until, OnDay: f.OnDay}
	return s
}

// HeadlineRank is least for a mention of an article's leading voice, and even if that one has its name in the headline.
func (s SQL) HeadlineRank() string {
	return s.PerWatch(func(place int, w customer.Watch) uint64 {
		for place > 0 && s.labels[place-1].VoiceKey() == w.VoiceKey() {
			place--
		}
		return uint64(2 * place)
	}) + " + (NOT in_headline)"
}

func (s SQL) hasHeadline() string {
	wanted := strconv.FormatBool(*s.filter.InHeadline)
	if !s.filter.ByArticle {
		return s.mentionsWhere("in_headline = " + wanted)
	}
	return s.ArticleKey() + ` IN (
		` + s.ofPeriod().Select(s.ArticleKey()+" AS article_key") + `
		GROUP BY article_key
		HAVING (min(` + s.HeadlineRank() + ") % 2 = 0) = " + wanted + ")"
}

// pickedDomains never has the empty one alone, which rows without an outlet would match.
func (s SQL) pickedDomains() []string {
	f, domains := s.filter, []string{"none"}
	isPicked := func(o source.Outlet) bool {
		return (f.Outlet == "" || f.Outlet == o.Domain) && (f.Kind == "" || f.Kind == o.Kind) &&
			(f.Province == "" || model.FoldName(f.Province) == model.FoldName(o.Province))
	}
	if _, isKnown := s.facts.outlets[f.Outlet]; !isKnown && isPicked(s.facts.outlets.Of(f.Outlet)) {
		domains = append(domains, f.Outlet)
	}
	for domain := range s.facts.outlets {
		if isPicked(s.facts.outlets.Of(domain)) {
			domains = append(domains, domain)
		}
	}
	return domains
}

// PerWatch is a number that depends on the mention's watch and on its place among the labels.
func (s SQL) PerWatch(value func(place int, w customer.Watch) uint64) string {
	values := make([]uint64, len(s.labels))
	for i, w := range s.labels {
		values[i] = value(i, w)
	}
	return db.Mapped("watch_id", customer.IDsOf(s.labels), values, "toUInt64(0)")
}

// Place is least for the watch that leads an article.
func (s SQL) Place() string {
	return s.PerWatch(func(place int, _ customer.Watch) uint64 { return uint64(place) })
}

// Role is the index of the watch's among customer.WatchRoles.
func (s SQL) Role() string {
	return s.PerWatch(func(_ int, w customer.Watch) uint64 { return uint64(slices.Index(customer.WatchRoles, w.Role)) })
}

// Voice is the ID of the first watch of the mention's voice.
func (s SQL) Voice() string {
	return s.PerWatch(func(_ int, w customer.Watch) uint64 { return s.facts.directory.VoiceOf(w)[0] })
}

// CustomerKey is that of the mention's customer.
func (s SQL) CustomerKey() string {
	if len(s.customerKeys) == 1 {
		return fmt.Sprintf("toUInt64(%d)", s.customerKeys[0])
	}
	return s.PerWatch(func(_ int, w customer.Watch) uint64 { return customer.Key(w.CustomerID) })
}

// ArticleKey is shared by a customer's mentions of one article.
func (s SQL) ArticleKey() string { return "bitXor(" + s.CustomerKey() + ", article)" }

// EventKey is that of the mention's event, after an analyst's corrections. A mention without an event has its story for one.
func (s SQL) EventKey() string { return s.eventKeyFrom("if(event = 0, story, event)") }

func (s SQL) eventKeyFrom(event string) string {
	var moved, movedTo, merged, mergedInto []uint64
	for _, c := range s.facts.corrections {
		if !slices.Contains(s.customerKeys, c.CustomerKey) {
			continue
		} else if c.Merge {
			merged, mergedInto = append(merged, c.Key), append(mergedInto, c.Event)
		} else {
			moved, movedTo = append(moved, c.Key), append(movedTo, c.Event)
		}
	}
	key := db.Mapped(s.ArticleKey(), moved, movedTo, fmt.Sprintf("bitXor(%s, bitAnd(%s, %d))", s.CustomerKey(), event, eventBits))
	if len(merged) == 0 {
		return key
	}
	return "transform(" + key + ", " + db.Keys(merged) + ", " + db.Keys(mergedInto) + ")"
}

// Outlet is the domain of the mention's outlet, after merges.
func (s SQL) Outlet() string {
	var merged, into []string
	for domain, o := range s.facts.outlets {
		if o.MergedInto != "" {
			merged, into = append(merged, domain), append(into, o.MergedInto)
		}
	}
	if len(merged) == 0 {
		return "outlet"
	}
	return "transform(outlet, " + db.Lines(merged) + ", " + db.Lines(into) + ")"
}

// OfOutlets gives an expression for something that operators have said of the outlet with a domain.
func OfOutlets[T comparable](outlets source.Outlets, domain string, fact func(source.Outlet) T, list func([]T) string, otherwise string) string {
	var none T
	domains, facts := []string{""}, []T{none}
	for name, o := range outlets {
		if o.MergedInto == "" && fact(o) != none {
			domains, facts = append(domains, name), append(facts, fact(o))
		}
	}
	return "transform(toString(" + domain + "), " + db.Lines(domains) + ", " + list(facts) + ", " + otherwise + ")"
}

// OwnOrOutlets is an article's own figure, or else its outlet's. That is a site's, and says nothing of a paper or a station of the same name.
func (s SQL) OwnOrOutlets(own, medium, domain string, fact func(source.Outlet) uint64) string {
	return fmt.Sprintf("if(%[1]s > 0, %[1]s, (%[2]s = '' OR endsWith(%[3]s, '%[4]s')) * %[5]s)",
		own, medium, domain, source.OfflineEnding, OfOutlets(s.facts.outlets, domain, fact, db.Keys, "toUInt64(0)"))
}

// Reach is the mention's audience.
func (s SQL) Reach() string {
	return s.OwnOrOutlets("audience", "medium", s.Outlet(), func(o source.Outlet) uint64 { return o.Reach })
}

// Appeared is the publication time, unless that is in the future, over two days old, or a date without a time.
// An uploaded article without a time comes last on its day.
func (s SQL) Appeared() string {
	return `multiIf(import_id != 0, least(first_seen, dated + 86399 * (dated = toStartOfDay(dated, ` + db.Text(s.facts.zone.String()) + `))),
		ifNull(published BETWEEN first_seen - INTERVAL 2 DAY AND first_seen AND published != toStartOfDay(published, 'UTC')
		AND published != toStartOfDay(published, ` + db.Text(s.facts.zone.String()) + `), false), toDateTime64(assumeNotNull(published), 3, 'UTC'), first_seen)`
}

// Moment is the column by which the period goes.
func (s SQL) Moment() string {
	if s.filter.OnDay {
		return "dated"
	}
	return "first_seen"
}

// Day is a row's day as the table's key has it, and onDays the condition that finds rows by that.
const Day = "toString(toDate(dated))"

func onDays(days []string) string {
	if len(days) == 0 {
		return "false"
	}
	days = slices.Compact(slices.Sorted(slices.Values(days)))
	// The bounds leave out the other months, each of which would cost a granule for every watch.
	return fmt.Sprintf("toDate(dated) IN CAST(%s AS Array(Date)) AND first_seen >= toDate(%s) AND dated < toDate(%s) + 1",
		db.Lines(days), db.Text(days[0]), db.Text(days[len(days)-1]))
}
