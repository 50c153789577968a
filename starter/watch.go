package starter

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/catalog"
	"medya/internal/dispatch"
	"medya/internal/store"
	"medya/internal/watch"
)

func (a *app) watchCommand() *cobra.Command {
	return group("watch", "Say what to look for", a.watchAddCommand(), a.watchListCommand(), a.watchRemoveCommand())
}

func customerFlag(cmd *cobra.Command, customer *string, usage string) {
	cmd.Flags().StringVar(customer, "customer", "", usage)
}

// findWatch refuses a name that several customers use, unless the customer is given.
func (s *session) findWatch(ctx context.Context, customer, name string) (store.Watch, error) {
	watches, err := s.store.Watches(ctx, customer, name)
	switch {
	case err != nil:
		return store.Watch{}, err
	case len(watches) == 0 || name == "":
		return store.Watch{}, fmt.Errorf("the watch %q was %w: `medya watch list` shows the watches", name, store.ErrNotFound)
	case len(watches) > 1:
		var customers []string
		for _, w := range watches {
			customers = append(customers, w.Customer)
		}
		return store.Watch{}, fmt.Errorf("the name %q is ambiguous: choose among %s with --customer", name, strings.Join(customers, ", "))
	}
	return watches[0], nil
}

func (a *app) watchAddCommand() *cobra.Command {
	var customer string
	cmd := command("add NAME QUERY", "Add a watch", "medya watch add thy THY",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			w := store.Watch{Customer: cmp.Or(customer, store.DefaultCustomer), Name: args[0], Query: args[1]}
			if _, err := watch.Parse(w.Query); err != nil {
				return err
			}
			if err := s.store.SaveWatches(ctx, []store.Watch{w}); err != nil {
				return err
			}
			catalog.AwaitWorkers()
			return s.report(w, "Added the watch %s.", w.Name)
		}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	return cmd
}

func (a *app) watchListCommand() *cobra.Command {
	var customer string
	cmd := command("list", "List the watches", "medya watch list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		watches, err := s.store.Watches(ctx, customer, "")
		if err != nil {
			return err
		}
		return list(a, watches, "No watches. `medya watch add NAME QUERY` adds one.", []string{"CUSTOMER", "NAME", "QUERY"},
			func(w store.Watch) []string { return []string{w.Customer, w.Name, w.Query} })
	}))
	customerFlag(cmd, &customer, "only this `customer`'s")
	return cmd
}

func (a *app) watchRemoveCommand() *cobra.Command {
	var customer string
	var yes bool
	cmd := command("remove NAME", "Remove a watch and its mentions", "medya watch remove thy", a.connected(func(ctx context.Context, s *session, args []string) error {
		w, err := s.findWatch(ctx, customer, args[0])
		if err != nil {
			return err
		}
		mentions, err := s.store.CountMentions(ctx, store.MentionFilter{WatchID: w.ID})
		if err != nil {
			return err
		}
		if err := s.confirm(yes, "This removes the watch %s of %s and its %s.", w.Name, w.Customer, plural(mentions, "mention")); err != nil {
			return err
		}
		if err := s.removeWatches(ctx, []store.Watch{w}); err != nil {
			return err
		}
		return s.report(w, "Removed the watch %s and its %s.", w.Name, plural(mentions, "mention"))
	}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	yesFlag(cmd, &yes)
	return cmd
}

func (s *session) removeWatches(ctx context.Context, watches []store.Watch) error {
	for i := range watches {
		watches[i].Removed = true
	}
	if err := s.store.SaveWatches(ctx, watches); err != nil {
		return err
	}
	catalog.AwaitWorkers()
	return s.temporal.Wake(ctx, dispatch.SweepWorkflow)
}
