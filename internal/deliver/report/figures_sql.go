package report

import (
	"context"
	"errors"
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
	db      *db.DB
	outlets source.Outlets
}

func newPeriod(ctx context.Context, conn *db.DB, customerID string, span model.Span) (period, error) {
	filter := coverage.OfCustomer(customerID)
	filter.ForClient, filter.OnDay, filter.Since, filter.Until = true, true, span.Since, span.Until
	q, err := coverage.NewQuery(ctx, conn, filter)
	if err != nil {
		return period{}, err
	}
	return period{q, conn, q.Outlets()}, nil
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

// outletFacts gives expressions for the kind, the province and the reach of a `domain`.
func (p period) outletFacts() (kind, province, reach string) {
	domains, kinds, provinces, reaches := []string{""}, []string{""}, []string{""}, []uint64{0}
	for domain, o := range p.outlets {
		if o.MergedInto == "" {
			domains, kinds, provinces, reaches = append(domains, domain), append(kinds, o.Kind), append(provinces, o.Province), append(reaches, o.Reach)
		}
	}
	of := "transform(toString(domain), " + db.Lines(domains) + ", "
	return of + db.Lines(kinds) + ", '')", of + db.Lines(provinces) + ", '')", of + db.Keys(reaches) + ", toUInt64(0))"
}

// Figures has up to most rows of each part, those with most articles first.
func (p period) Figures(ctx context.Context, most int) ([]Figures, error) {
	s := p.SQL()
	kind, province, reach := p.outletFacts()
	return db.All[Figures](db.ForReport(ctx), p.db, fmt.Sprintf(`
		SELECT part.1 AS of, part.2 AS key, key AS name, sum(n) AS articles, uniqExactMerge(event_set) AS events,
			uniqExact(domain) AS outlets, arraySum(groupUniqArrayIf((domain, audience), audience > 0).2) AS reach,
			uniqExactIf(domain, audience = 0) AS outlets_without_reach, sum(n_positive) AS positive, sum(n_neutral) AS neutral,
			sum(n_negative) AS negative, toUInt64(articles - positive - neutral - negative) AS no_tone, sum(n_marked) AS marked
		FROM (
			SELECT role, domain, %s AS kind, %s AS province, %s AS audience, count() AS n, uniqExactState(event_key) AS event_set,
				countIf((%s AS tone) = 'positive') AS n_positive, countIf(tone = 'neutral') AS n_neutral, countIf(tone = 'negative') AS n_negative,
				countIf(marked) AS n_marked
			FROM %s AS a
			ANY LEFT JOIN (%s) AS t ON decided = article_key
			GROUP BY role, domain
		)
		ARRAY JOIN [('all', ''), ('role', ['own', 'competitor', 'topic'][role + 1]), ('kind', kind), ('province', province), ('outlet', toString(domain))] AS part
		GROUP BY part
		ORDER BY of, articles DESC, reach DESC, key
		LIMIT %d BY of`,
		kind, province, reach, coverage.ToneOf("voice"), p.articles("argMin("+s.Voice()+", "+s.Place()+") AS voice"), s.Tones(), most))
}

// Totals are the figures of all articles and of the customer's own news, without the cost of the other parts.
func (p period) Totals(ctx context.Context) (all, own Coverage, err error) {
	s := p.SQL()
	_, _, reach := p.outletFacts()
	err = db.Each(db.ForReport(ctx), p.db, func(f Figures) error {
		if f.Of == OfAll {
			all = f.Coverage
		} else {
			own = f.Coverage
		}
		return nil
	}, `
		SELECT of, uniqExact(article) AS articles, uniqExact(event_key) AS events, uniqExact(domain) AS outlets,
			arraySum(arrayMap(domain -> `+reach+`, groupUniqArray(domain))) AS reach
		FROM (`+s.Select("article, "+s.EventKey()+" AS event_key, "+s.Outlet()+" AS domain, "+s.Role()+" AS role")+`)
		ARRAY JOIN if(role = 0, ['all', 'role'], ['all']) AS of
		GROUP BY of`)
	return all, own, err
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

var errEnough = errors.New("enough articles")

// List visits up to most articles: by role, and then oldest first.
func (p period) List(ctx context.Context, most int, visit func(Article) error) error {
	err := p.EachArticle(ctx, true, func(a coverage.Article) error {
		if most--; most < 0 {
			return errEnough
		}
		return visit(p.articleOf(a))
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func (p period) articleOf(a coverage.Article) Article {
	outlet := p.outlets.Of(a.Outlet)
	return Article{
		ID: a.Number, Title: a.Title, Link: a.Link, Outlet: a.Outlet, OutletName: a.OutletName, Kind: outlet.Kind, Province: outlet.Province, Reach: outlet.Reach,
		Published: a.Published, FirstSeen: a.FirstSeen, Day: a.Day, Dated: a.Dated, Appeared: a.Appeared,
		Role: a.Role, Watches: a.Watches, Tone: a.Tone, Marked: a.Marked,
	}
}
