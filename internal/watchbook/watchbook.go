// Package watchbook adds, changes and removes watches, for the command line and the web pages alike.
package watchbook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

const maxName = 200

// ErrExists means that the customer has a watch of that name.
var ErrExists = errors.New("exists already")

// Book is the set of all watches.
type Book struct {
	Store    *store.Store
	Temporal temporal.Client
}

// CheckName refuses what cannot be the name of a watch or a customer.
func CheckName(name string) error {
	if name == "" || name != strings.TrimSpace(name) || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || utf8.RuneCountInString(name) > maxName {
		return fmt.Errorf("a name must be one line of 1 to %d characters, with no space around it", maxName)
	}
	return nil
}

// Check says what is wrong with a watch. A mistake in its query is a *watch.SyntaxError.
func Check(w model.Watch) error {
	if err := errors.Join(CheckName(w.Name), CheckName(w.Customer)); err != nil {
		return err
	}
	_, err := watch.Parse(w.Query)
	return err
}

// Spellings gives a customer's name as it is stored, or as it was first met, whatever its letter case.
func (b Book) Spellings(ctx context.Context) (func(typed string) string, error) {
	names, err := b.Store.CustomerNames(ctx)
	known := map[string]string{}
	spell := func(typed string) string {
		key := model.FoldName(typed)
		known[key] = cmp.Or(known[key], typed)
		return known[key]
	}
	for _, name := range names {
		spell(name)
	}
	return spell, err
}

// Add saves a new watch, as Save does, and corrects the spelling of its customer.
func (b Book) Add(ctx context.Context, w *model.Watch) (Saved, error) {
	spell, err := b.Spellings(ctx)
	if err := cmp.Or(Check(*w), err); err != nil {
		return Saved{}, err
	}
	w.Customer = spell(w.Customer)
	if same, err := b.Store.Watches(ctx, w.Customer, w.Name); err != nil {
		return Saved{}, err
	} else if len(same) > 0 {
		return Saved{}, fmt.Errorf("the watch %q of %s %w", w.Name, w.Customer, ErrExists)
	}
	return b.Save(ctx, []model.Watch{*w}, false)
}

// Saved is the result of saving watches.
type Saved struct {
	NewCustomers []model.Customer
	// LookBack waits for the run over the items still held, and returns the number of mentions it made.
	LookBack func(context.Context) (int, error)
}

// Save stores checked watches, adding their customers if need be. It returns once they are in force for
// the next poll and their look back has started. With rematch, that also ends mentions that no longer match.
func (b Book) Save(ctx context.Context, watches []model.Watch, rematch bool) (saved Saved, err error) {
	saved.NewCustomers, err = b.Store.EnsureCustomers(ctx, watches)
	if err != nil {
		return saved, err
	}
	asked := time.Now().UnixMicro()
	for i := range watches {
		watches[i].LookBackAsked, watches[i].Rematch = asked, rematch
	}
	if err := b.Store.SaveWatches(ctx, watches); err != nil {
		return saved, err
	}
	mirror.AwaitWorkers()
	saved.LookBack, err = b.Temporal.StartLookBack(ctx, model.LookBack{Watches: model.WatchScope{From: asked, To: asked}, Rematch: rematch})
	if err != nil {
		return saved, fmt.Errorf("the change is saved, and its look back follows when Temporal answers again: %w", err)
	}
	return saved, nil
}

// Remove ends watches with their mentions and alerts. Items left unmatched fall under the short retention again.
func (b Book) Remove(ctx context.Context, watches []model.Watch) error {
	for i := range watches {
		watches[i].Removed = true
	}
	if err := b.Store.SaveWatches(ctx, watches); err != nil {
		return err
	}
	mirror.AwaitWorkers()
	return b.Temporal.Wake(ctx, temporal.SweepWorkflow)
}
