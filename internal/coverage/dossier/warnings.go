package dossier

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/affair"
	"medya/internal/match/event"
)

// Warning is bad news of a customer's own that one province's papers have, and no national outlet yet.
type Warning struct {
	CustomerID string    `json:"-"`
	Customer   string    `json:"customer"`
	Event      string    `json:"event"`
	Province   string    `json:"province"`
	Papers     int       `json:"papers"`
	Outlets    []string  `json:"outlet_names"`
	Title      string    `json:"title"`
	Link       string    `json:"link"`
	Began      time.Time `json:"began"`
	Events     []string  `json:"events" doc:"All that its articles are in. The first is the event."`
}

// Warnings lists those of the last two days, the latest first.
func (s Analyst) Warnings(ctx context.Context, now time.Time) ([]Warning, error) {
	return ReadWarnings(ctx, s.db, coverage.Filter{Scope: s.caller.Actor.Scope()}, now)
}

// ReadWarnings looks among the own news of a filter's watches.
func ReadWarnings(ctx context.Context, conn *db.DB, filter coverage.Filter, now time.Time) (warnings []Warning, err error) {
	filter.Role, filter.Since, filter.Uploads = customer.Own, now.Add(-event.Window), coverage.NoUploads
	q, err := coverage.NewQuery(ctx, conn, filter)
	if err != nil {
		return nil, err
	}
	suspects, err := readSuspects(ctx, conn, q)
	for i := 0; i < len(suspects) && err == nil; i++ {
		var found []Warning
		filter.Customer = suspects[i]
		found, err = readCustomersWarnings(ctx, conn, filter, now)
		warnings = append(warnings, found...)
	}
	slices.SortFunc(warnings, func(a, b Warning) int { return cmp.Or(b.Began.Compare(a.Began), cmp.Compare(a.Event, b.Event)) })
	return warnings, err
}

// readSuspects names the customers whose texts are worth reading: enough papers of one province have written of them, and one with a concern.
func readSuspects(ctx context.Context, conn *db.DB, q coverage.Query) (names []string, err error) {
	type row struct {
		Customer   uint64 `ch:"owner"`
		Outlet     string `ch:"domain"`
		HasConcern bool   `ch:"has_concern"`
	}
	type place struct {
		customer uint64
		province string
	}
	s := q.SQL()
	rows, err := db.All[row](db.ForReport(ctx), conn,
		s.Select(s.CustomerKey()+" AS owner, toString("+s.Outlet()+") AS domain, toBool(max("+s.HasConcern()+")) AS has_concern")+`
		GROUP BY owner, domain
		QUALIFY max(has_concern) OVER (PARTITION BY owner)`)
	isSuspect := map[uint64]bool{}
	for _, papers := range coverage.Fold(rows, func(r row) place { return place{r.Customer, q.Outlets().Of(r.Outlet).Province} }) {
		if len(papers) >= affair.FewestPapers && q.Outlets().Of(papers[0].Outlet).Province != "" &&
			slices.ContainsFunc(papers, func(r row) bool { return r.HasConcern }) {
			isSuspect[papers[0].Customer] = true
		}
	}
	for _, w := range q.Watches() {
		if isSuspect[customer.Key(w.CustomerID)] {
			names = append(names, w.Customer)
		}
	}
	return caller.WithoutRepeats(names), err
}

func readCustomersWarnings(ctx context.Context, conn *db.DB, filter coverage.Filter, now time.Time) (warnings []Warning, err error) {
	q, err := coverage.NewQuery(ctx, conn, filter)
	if err != nil {
		return nil, err
	}
	texts, err := readTexts(ctx, conn, q, now)
	reports := make([]affair.Report, len(texts))
	for i, text := range texts {
		outlet := q.Outlets().Of(text.Outlet)
		reports[i] = affair.Report{Article: text, Kind: outlet.Kind, Province: outlet.Province}
	}
	for _, trouble := range affair.LocalTroubles(reports) {
		w := Warning{Province: trouble.Province}
		var numbers []uint64
		for _, r := range trouble.Reports {
			numbers, w.Events = append(numbers, r.ID), append(w.Events, coverage.FormatKey(r.Event))
		}
		articles, err := q.ArticlesByNumber(ctx, numbers)
		if err != nil {
			return nil, err
		} else if len(articles) == 0 { // they have just been taken down
			continue
		}
		slices.SortFunc(articles, func(a, b coverage.Article) int {
			return slices.Index(numbers, a.Number) - slices.Index(numbers, b.Number)
		})
		first := articles[0]
		w.CustomerID, w.Customer, w.Event, w.Title, w.Link, w.Began = first.Labels[0].CustomerID, first.Customer, first.Event, first.Title, first.Link, first.Appeared
		w.Outlets, w.Events = coverage.Event{Earliest: articles}.OutletNames(), caller.WithoutRepeats(w.Events)
		w.Papers = len(w.Outlets)
		warnings = append(warnings, w)
	}
	return warnings, err
}
