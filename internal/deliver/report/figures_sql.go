package report

import (
	"context"
	"time"

	"medya/internal/db"
	"medya/internal/model"
)

// periodQuery reads a customer's figures from the views that analysts have too, which are their only definition.
type periodQuery struct {
	db   *db.DB
	args []any
}

// newPeriod takes the customer's present name, in its exact spelling.
func newPeriod(conn *db.DB, customer string, span model.Span) periodQuery {
	const layout = "2006-01-02T15:04:05.000Z"
	return periodQuery{conn, []any{customer, span.Since.UTC().Format(layout), span.Until.UTC().Format(layout)}}
}

const (
	ofPeriod       = "(customer = ?, since = ?, until = ?)"
	articleColumns = "article, title, link, outlet, outlet_name, kind, province, reach, published, first_seen, appeared, role, watches, tone, marked"
	byRole         = "indexOf(['own', 'competitor', 'topic'], role)"
)

func (p periodQuery) with(args ...any) []any {
	return append(p.args[:len(p.args):len(p.args)], args...)
}

// Figures has up to most rows of each part, those with most articles first.
func (p periodQuery) Figures(ctx context.Context, most int) ([]Figures, error) {
	return db.All[Figures](db.ForReport(ctx), p.db,
		"SELECT * FROM medya.report_figures"+ofPeriod+" ORDER BY of, articles DESC, reach DESC, key LIMIT ? BY of", p.with(most)...)
}

// Watches has all of the customer's watches: by role, and then those with most articles first.
func (p periodQuery) Watches(ctx context.Context) ([]WatchFigures, error) {
	return db.All[WatchFigures](db.ForReport(ctx), p.db, "SELECT * FROM medya.report_watches"+ofPeriod+" ORDER BY "+byRole+", articles DESC, watch", p.args...)
}

// Events has up to most events of each role, the widest first. Their First is left empty.
func (p periodQuery) Events(ctx context.Context, most int) ([]ReportEvent, error) {
	return db.All[ReportEvent](db.ForReport(ctx), p.db, `
		SELECT role, articles, outlets, first_article
		FROM medya.report_events`+ofPeriod+`
		ORDER BY `+byRole+`, outlets DESC, articles DESC, began DESC, event
		LIMIT ? BY role`, p.with(most)...)
}

// Articles returns those of the articles that are in the period.
func (p periodQuery) Articles(ctx context.Context, ids []uint64) ([]Article, error) {
	return db.All[Article](db.ForReport(ctx), p.db, "SELECT "+articleColumns+" FROM medya.report_articles"+ofPeriod+" WHERE article IN ?",
		p.with(append(ids, 0))...)
}

// Marked returns up to most of the articles that are marked for the report: by role, and then oldest first.
func (p periodQuery) Marked(ctx context.Context, most int) ([]Article, error) {
	// The first condition only spares reading the others' text.
	return db.All[Article](db.ForReport(ctx), p.db, `
		SELECT `+articleColumns+`
		FROM medya.report_articles`+ofPeriod+`
		WHERE article IN (SELECT article FROM medya_data.triage WHERE marked) AND marked
		ORDER BY `+byRole+`, first_seen, article
		LIMIT ?`, p.with(most)...)
}

// EachArticle visits up to most articles: by role, and then oldest first.
func (p periodQuery) EachArticle(ctx context.Context, most int, visit func(Article) error) error {
	return db.Each(db.ForReport(ctx), p.db, visit, `
		SELECT `+articleColumns+`
		FROM medya.report_articles`+ofPeriod+`
		ORDER BY `+byRole+`, first_seen, appeared, article
		LIMIT ?`, p.with(most)...)
}

// ArticlesOverTime counts each role's articles in steps that are given by their starts, in order.
func (p periodQuery) ArticlesOverTime(ctx context.Context, starts []time.Time) (map[string][]uint64, error) {
	return overTime[string](ctx, p, starts, "role", "medya.report_articles"+ofPeriod)
}

// VoicesOverTime does that for each own and competitor watch that found something.
func (p periodQuery) VoicesOverTime(ctx context.Context, starts []time.Time) (map[uint64][]uint64, error) {
	return overTime[uint64](ctx, p, starts, "watch_id", "(SELECT * FROM medya_data.period_mentions"+ofPeriod+" WHERE rank < 3 LIMIT 1 BY watch_id, article)")
}

func overTime[Key comparable](ctx context.Context, p periodQuery, starts []time.Time, key, from string) (map[Key][]uint64, error) {
	type row struct {
		Key      Key    `ch:"key"`
		Start    int64  `ch:"start"`
		Articles uint64 `ch:"articles"`
	}
	milliseconds, places := make([]int64, len(starts)), map[int64]int{}
	for i, start := range starts {
		milliseconds[i], places[start.UnixMilli()] = start.UnixMilli(), i
	}
	counts := map[Key][]uint64{}
	return counts, db.Each(db.ForReport(ctx), p.db, func(r row) error {
		if counts[r.Key] == nil {
			counts[r.Key] = make([]uint64, len(starts))
		}
		counts[r.Key][places[r.Start]] = r.Articles
		return nil
	}, `
		SELECT `+key+` AS key, roundDown(toUnixTimestamp64Milli(first_seen), CAST(? AS Array(Int64))) AS start, count() AS articles
		FROM `+from+`
		GROUP BY key, start`,
		append([]any{milliseconds}, p.args...)...)
}
