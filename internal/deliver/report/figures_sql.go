package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/source"
)

// period reads a customer's articles of some days, as a client sees them.
type period struct {
	coverage.Query
	filter  coverage.Filter
	db      *db.DB
	outlets source.Outlets
}

func newPeriod(ctx context.Context, conn *db.DB, customerID string, choice Choice) (period, error) {
	filter := coverage.OfCustomer(customerID)
	filter.ForClient, filter.OnDay = true, true
	filter.Since, filter.Until, filter.Tag, filter.Dossier = choice.Since, choice.Until, choice.Tag, choice.dossier
	return period{filter: filter, db: conn}.narrowed(ctx, func(*coverage.Filter) {})
}

func (p period) narrowed(ctx context.Context, change func(*coverage.Filter)) (_ period, err error) {
	change(&p.filter)
	if p.Query, err = coverage.NewQuery(ctx, p.db, p.filter); err != nil {
		return period{}, err
	}
	p.outlets = p.Outlets()
	return p, nil
}

// ownRole picks the customer's own news, or all if it has no watch for itself.
func (p period) ownRole() string {
	if slices.ContainsFunc(p.Watches(), func(w customer.Watch) bool { return w.Role == customer.Own }) {
		return customer.Own
	}
	return ""
}

func (p period) during(span model.Span) period {
	p.Query = p.During(span.Since, span.Until)
	return p
}

// OutletsWatched goes by the feeds that the customer follows, if its watches look at no others.
func (p period) OutletsWatched(ctx context.Context, span model.Span) (int, error) {
	follower, watches := "", p.Watches()
	if len(watches) > 0 && !slices.ContainsFunc(watches, func(w customer.Watch) bool { return !w.FollowedOnly }) {
		follower = watches[0].CustomerID
	}
	return source.ReadOutletsWatched(ctx, p.db, span, follower)
}

// articles gives a row for each, with some more columns. `role` is an index of customer.WatchRoles.
func (p period) articles(more string) string {
	s := p.SQL()
	return "(" + s.Select(s.ArticleKey()+" AS article_key, min("+s.Role()+") AS role, any("+s.Outlet()+") AS domain, max("+s.EventKey()+") AS event_key, "+more) +
		" GROUP BY article_key)"
}

func reachOf(o source.Outlet) uint64 { return o.Reach }

// rateOf is in hundredths, as an article's own value is.
func rateOf(o source.Outlet) uint64 { return 100 * o.Rate }

const (
	namedMedium    = "if(its_medium = '', 'online', toString(its_medium))"
	sumOfAudiences = "arraySum(maxMap([cityHash64(domain, its_medium)], [reached]).2)"
)

// Figures has up to most rows of each part, those with most articles first.
func (p period) Figures(ctx context.Context, most int) ([]Figures, error) {
	s := p.SQL()
	articles := p.articles("argMin(" + s.Voice() + ", " + s.Place() + ") AS voice, min(" + s.HeadlineRank() + ") % 2 = 0 AS is_named, " +
		"any(medium) AS its_medium, max(audience) AS its_audience, max(value) AS its_value")
	return db.All[Figures](db.ForReport(ctx), p.db, `
		SELECT part.1 AS of, part.2 AS key, key AS name, sum(n) AS articles, uniqExactMerge(event_set) AS events, uniqExact(domain) AS outlets,
			`+sumOfAudiences+` AS reach, toUInt64(outlets - uniqExactIf(domain, reached > 0)) AS outlets_without_reach,
			sum(n_positive) AS positive, sum(n_neutral) AS neutral, sum(n_negative) AS negative, toUInt64(articles - positive - neutral - negative) AS no_tone,
			sum(n_marked) AS marked, sum(all_worth) / 100 AS value, sum(n_valued) AS valued
		FROM (
			SELECT role, domain, its_medium, is_named, count() AS n, uniqExactState(event_key) AS event_set, countIf(marked) AS n_marked,
				`+coverage.OfOutlets(p.outlets, "domain", func(o source.Outlet) string { return o.Kind }, db.Lines, "''")+` AS kind,
				`+coverage.OfOutlets(p.outlets, "domain", func(o source.Outlet) string { return o.Province }, db.Lines, "''")+` AS province,
				`+coverage.OfOutlets(p.outlets, "domain", func(o source.Outlet) uint64 { return uint64(o.Tier) }, db.Keys, "toUInt64(0)")+` AS tier,
				max(`+s.OwnOrOutlets("its_audience", "its_medium", "domain", reachOf)+`) AS reached,
				sum(`+s.OwnOrOutlets("its_value", "its_medium", "domain", rateOf)+` AS worth) AS all_worth, countIf(worth > 0) AS n_valued,
				countIf((`+coverage.ToneOf("voice")+` AS tone) = 'positive') AS n_positive, countIf(tone = 'neutral') AS n_neutral, countIf(tone = 'negative') AS n_negative
			FROM `+articles+` AS a
			ANY LEFT JOIN (`+s.Tones()+`) AS t ON decided = article_key
			GROUP BY role, domain, its_medium, is_named
		)
		ARRAY JOIN arraySlice([
			('all', ''), ('role', ['own', 'competitor', 'topic'][role + 1]), ('kind', kind), ('province', province), ('outlet', toString(domain)),
			('medium', `+namedMedium+`), ('tier', if(tier = 0, '', toString(tier))), ('placement', if(is_named, 'headline', 'passing')),
			('own_outlet', toString(domain))], 1, if(role = 0 OR ?, 9, 5)) AS part
		GROUP BY part
		ORDER BY of, articles DESC, reach DESC, key
		LIMIT ? BY of`, p.ownRole() == "", most)
}

// Totals are the Coverage of all articles, of the customer's own news and of that in each medium, without the cost of the other parts.
func (p period) Totals(ctx context.Context) ([]Figures, error) {
	s := p.SQL()
	return db.All[Figures](db.ForReport(ctx), p.db, `
		SELECT part.1 AS of, part.2 AS key, uniqExactMerge(article_set) AS articles, uniqExactMerge(event_set) AS events, uniqExact(domain) AS outlets,
			`+sumOfAudiences+` AS reach
		FROM (
			SELECT is_own, domain, its_medium, uniqExactState(article) AS article_set, uniqExactState(event_key) AS event_set,
				max(`+s.OwnOrOutlets("audience", "its_medium", "domain", reachOf)+`) AS reached
			FROM (`+s.Select("article, audience, medium AS its_medium, "+s.EventKey()+" AS event_key, "+s.Outlet()+" AS domain, "+s.Role()+" = 0 AS is_own")+`)
			GROUP BY is_own, domain, its_medium
		)
		ARRAY JOIN arraySlice([('all', ''), ('medium', `+namedMedium+`), ('role', 'own')], 1, if(is_own, 3, 1 + ?)) AS part
		GROUP BY part`, p.ownRole() == "")
}

// Events has up to most events of each role, the widest first. An event has the role of most of its articles.
func (p period) Events(ctx context.Context, most int) ([]ReportEvent, error) {
	type row struct {
		coverage.RowKey
		Role     uint64 `ch:"main_role"`
		Articles uint64 `ch:"articles"`
		Outlets  uint64 `ch:"outlets"`
	}
	rows, err := db.All[row](db.ForReport(ctx), p.db, fmt.Sprintf(`
		WITH [countIf(role = 0), countIf(role = 1), countIf(role = 2)] AS by_role,
			bitShiftLeft(toUInt64(toUnixTimestamp64Milli(appeared)), 20) + number %% 1048576 AS arrival
		SELECT toUInt64(indexOf(by_role, arrayMax(by_role)) - 1) AS main_role, count() AS articles,
			uniqExact(cityHash64(domain)) AS outlets, argMin(number, arrival) AS article, toString(argMin(its_day, arrival)) AS day
		FROM %s
		GROUP BY event_key
		ORDER BY main_role, outlets DESC, articles DESC, min(appeared) DESC, event_key
		LIMIT %d BY main_role`, p.articles("any(article) AS number, min("+p.SQL().Appeared()+") AS appeared, any(toDate(dated)) AS its_day"), most))
	keys := make([]coverage.RowKey, len(rows))
	for i, r := range rows {
		keys[i] = coverage.RowKey{WatchID: p.Watches()[0].ID, Article: r.Article, Day: r.Day}
	}
	if err != nil {
		return nil, err
	}
	firsts, err := p.ArticlesByKey(ctx, keys)
	events := []ReportEvent{}
	for _, r := range rows {
		// It may have been taken down meanwhile.
		if i := slices.IndexFunc(firsts, func(a coverage.Article) bool { return a.Number == r.Article }); i >= 0 {
			events = append(events, ReportEvent{customer.WatchRoles[r.Role], r.Articles, r.Outlets, p.articleOf(firsts[i])})
		}
	}
	return events, err
}

func (p period) articleOf(a coverage.Article) Article { return p.withOutlet(articleOf(a)) }

func articleOf(a coverage.Article) Article {
	return Article{
		ID: a.Number, Title: a.Title, Link: a.Link, Outlet: a.Outlet, OutletName: a.OutletName, Source: a.Source, LinkKey: coverage.LinkKey(a.Link),
		Published: a.Published, FirstSeen: a.FirstSeen, Day: a.Day, Dated: a.Dated, Appeared: a.Appeared,
		Role: a.Role, Watches: a.Watches, Tone: a.Tone, Marked: a.Marked, Clipping: a.Clipping, IsTyped: a.FeedID == 0,
	}
}

// withOutlet does for one article what OwnOrOutlets does in SQL.
func (p period) withOutlet(a Article) Article {
	outlet := p.outlets.Of(a.Outlet)
	a.Kind, a.Province, a.Reach = outlet.Kind, outlet.Province, outlet.ReachOf(a.Audience, a.Medium == coverage.Online)
	if a.Medium == coverage.Online || source.IsOffline(a.Outlet) {
		a.Value = cmp.Or(a.Value, float64(outlet.Rate))
	}
	return a
}

// Messages counts the customer's own news that has each in its headline or its summary.
func (p period) Messages(ctx context.Context, messages []customer.Message) ([]MessageFigures, error) {
	counted := make([]MessageFigures, len(messages))
	for i, message := range messages {
		carrying, err := p.narrowed(ctx, func(f *coverage.Filter) { f.Role, f.Search, f.InSummaries = p.ownRole(), message.Query, true })
		if err != nil {
			return nil, err
		}
		n, err := carrying.CountArticles(ctx)
		if err != nil {
			return nil, err
		}
		counted[i] = MessageFigures{Name: message.Name, Articles: uint64(n)}
	}
	return counted, nil
}
