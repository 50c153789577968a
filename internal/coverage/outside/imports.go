package outside

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
)

// Import is an upload of which a customer still has articles.
type Import struct {
	ID         model.SenderID `json:"id"`
	CustomerID string         `json:"-"`
	Customer   string         `json:"customer"`
	File       string         `json:"file"`
	Who        string         `json:"who"`
	At         time.Time      `json:"at"`
	Articles   int            `json:"articles"`
}

// List gives a customer's imports, or everyone's, the latest first.
func (s Analyst) List(ctx context.Context, name string) ([]Import, error) {
	c, err := s.customers.FindOrAll(ctx, name)
	if err != nil {
		return nil, err
	}
	all, err := readImports(ctx, s.db, c.ID)
	return slices.DeleteFunc(all, func(one Import) bool { return !s.caller.Sees(one.CustomerID) }), err
}

// Find gives the import with an ID.
func (s Analyst) Find(ctx context.Context, id string) (Import, error) {
	all, readErr := s.List(ctx, "")
	idOf := func(one Import) string { return one.ID.String() }
	found, err := caller.Pick(caller.AnImport, id, all, idOf, idOf)
	return found, cmp.Or(readErr, err)
}

// Undo takes all of an import's articles away again, but for those that a feed has brought since. It can be repeated if it is cut short.
func (s Analyst) Undo(ctx context.Context, id string) (Import, error) {
	shown, err := s.Find(ctx, id)
	if err != nil {
		return shown, err
	}
	return shown, s.caller.Edit(ctx, db.CoverageLock(customer.Key(shown.CustomerID)), func(ctx context.Context) ([]caller.Change, error) {
		record, recordErr := readImport(ctx, s.db, shown.ID)
		matches, matchesErr := readMatchesOfImport(ctx, s.db, record)
		if err := cmp.Or(recordErr, matchesErr); err != nil {
			return nil, err
		}
		now, articles := time.Now(), make([]uint64, len(matches))
		for i, m := range matches {
			articles[i], matches[i] = m.Article, m.End(now)
		}
		record.Watches = nil
		if err := cmp.Or(saveImport(ctx, s.db, &record), coverage.ForgetUploaded(ctx, s.db, shown.CustomerID, articles)); err != nil {
			return nil, err
		}
		return importChange("coverage undo", shown.ID, shown.Customer, shown.Articles), coverage.SaveFindings(ctx, s.db, coverage.Findings{Matches: matches})
	})
}
