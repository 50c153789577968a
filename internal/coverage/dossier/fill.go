package dossier

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/affair"
	"medya/internal/match/watch"
	"medya/internal/model"
)

// candidates picks all of the customer's articles in the dossier's window.
func (d Dossier) candidates(ctx context.Context, conn *db.DB) (coverage.Query, error) {
	filter, window := coverage.OfCustomer(d.CustomerID), d.window()
	filter.OnDay, filter.Since, filter.Until = true, window.Since, window.Until
	return coverage.NewQuery(ctx, conn, filter)
}

// judge gives a verdict for each article.
func (d Dossier) judge(articles []affair.Article, members map[uint64]memberRow) []affair.Verdict {
	known, refused := map[uint64]bool{}, map[uint64]bool{}
	for article, row := range members {
		known[article], refused[article] = row.verdict() == affair.Belongs, row.ByHand && row.verdict() == affair.Apart
	}
	if query, err := watch.ParseStored(d.Query); err == nil && d.Query != "" {
		index := watch.NewIndex()
		index.Set(1, query)
		for _, a := range articles {
			isFound := !a.At.Before(d.Began) && len(index.Match(watch.Text{Title: a.Title, Summary: a.Summary, Source: a.Outlet})) > 0
			known[a.ID] = known[a.ID] || isFound && !refused[a.ID]
		}
	}
	var verdicts []affair.Verdict
	if d.Kind == Crisis {
		verdicts = affair.Follow(articles, known, refused, d.Began)
	} else {
		verdicts = affair.Pickups(d.Release, d.Began, articles)
	}
	for i, a := range articles {
		if known[a.ID] {
			verdicts[i] = affair.Belongs
		}
	}
	return verdicts
}

// fill takes in what has come. What is in stays in, so that figures do not flicker as the words' statistics move.
func fill(ctx context.Context, conn *db.DB, d Dossier) error {
	q, err := d.candidates(ctx, conn)
	if err != nil || d.Closed {
		return err
	}
	articles, textsErr := readTexts(ctx, conn, q, d.Began)
	members, membersErr := readMembers(ctx, conn, d.ID)
	if err := cmp.Or(textsErr, membersErr); err != nil || len(articles) == 0 {
		return err
	}
	var changed []memberRow
	for i, verdict := range d.judge(articles, members) {
		if before := members[articles[i].ID]; !before.ByHand && before.verdict() != affair.Belongs && before.verdict() != verdict {
			changed = append(changed, newMemberRow(d.ID, articles[i].ID, verdict, false))
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return conn.WithLock(ctx, db.CoverageLock(customer.Key(d.CustomerID)), func(ctx context.Context) error {
		if now, err := ReadDossiers(ctx, conn, d.ID); err != nil || len(now) == 0 || now[0].Version != d.Version { // its editor fills it anew
			return err
		}
		return db.Insert(ctx, conn, "dossier_articles", changed...)
	})
}

// Filler keeps the open dossiers filled, for filters and alerts.
type Filler struct {
	DB *db.DB

	mu     sync.Mutex
	filled map[model.SenderID]filling
}

// filling is what a dossier was last filled from.
type filling struct {
	// at is when it is next due, and articles is a checksum of its candidates and their events.
	at       time.Time
	version  int64
	articles uint64
}

// Run fills those that have waited longest, until some time is spent. A dossier rests ten times as long as it took.
func (f *Filler) Run(ctx context.Context, budget time.Duration) (err error) {
	if !f.mu.TryLock() { // another Run is at it
		return nil
	}
	defer f.mu.Unlock()
	all, err := ReadDossiers(ctx, f.DB, 0)
	began, before := time.Now(), f.filled
	all = slices.DeleteFunc(all, func(d Dossier) bool { return d.Closed || began.After(d.window().Until.Add(day)) })
	slices.SortFunc(all, func(a, b Dossier) int { return before[a.ID].at.Compare(before[b.ID].at) })
	f.filled = map[model.SenderID]filling{}
	for _, d := range all {
		if f.filled[d.ID] = before[d.ID]; time.Since(began) < budget && before[d.ID].at.Before(began) {
			err = errors.Join(err, f.fillIfChanged(ctx, d))
		}
	}
	return err
}

func (f *Filler) fillIfChanged(ctx context.Context, d Dossier) error {
	const leastRest = 5 * time.Second
	began, before := time.Now(), f.filled[d.ID]
	q, err := d.candidates(ctx, f.DB)
	now := filling{version: d.Version}
	if err == nil {
		now.articles, err = db.Value[uint64](ctx, f.DB, q.SQL().Select("sum(intHash64(bitXor(article, "+q.SQL().EventKey()+"))) AS value"))
	}
	if err == nil && (now.version != before.version || now.articles != before.articles) {
		err = fill(ctx, f.DB, d)
	}
	if err != nil {
		now = before
	}
	now.at = time.Now().Add(max(10*time.Since(began), leastRest))
	f.filled[d.ID] = now
	return err
}
