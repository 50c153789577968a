package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/watchbook"
)

func (a *app) watchCommand() *cobra.Command {
	return group("watch", "Say what to look for", a.watchAddCommand(), a.watchListCommand(), a.watchTestCommand(), a.watchEditCommand(),
		a.watchRemoveCommand(), a.watchImportCommand(), a.watchFeedCommand())
}

func customerFlag(cmd *cobra.Command, customer *string, usage string) {
	cmd.Flags().StringVar(customer, "customer", "", usage)
}

// findWatch refuses a name that several customers use, unless the customer is given.
func (s *session) findWatch(ctx context.Context, customer, name string) (model.Watch, error) {
	watches, err := s.store.Watches(ctx, customer, name)
	switch {
	case err != nil:
		return model.Watch{}, err
	case len(watches) == 0 || name == "":
		return model.Watch{}, fmt.Errorf("the watch %q was %w: `medya watch list` shows the watches", name, model.ErrNotFound)
	case len(watches) > 1:
		var customers []string
		for _, w := range watches {
			customers = append(customers, w.Customer)
		}
		return model.Watch{}, fmt.Errorf("the name %q is ambiguous: choose among %s with --customer", name, strings.Join(customers, ", "))
	}
	return watches[0], nil
}

func (s *session) book() watchbook.Book { return watchbook.Book{Store: s.store, Temporal: s.temporal} }

const followedOnlyUsage = "look only at the feeds that the customer follows"

func (a *app) watchAddCommand() *cobra.Command {
	var w model.Watch
	cmd := command("add NAME QUERY", "Add a watch, and run it over the items still held",
		`medya watch add thy 'THY OR "Türk Hava Yolları"'`+"\n"+`medya watch add faiz 'faiz NEAR/3 karar NOT kredi' --customer banka`,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			w.Customer, w.Name, w.Query = cmp.Or(w.Customer, model.DefaultCustomer), args[0], args[1]
			saved, err := s.book().Add(ctx, &w)
			if errors.Is(err, watchbook.ErrExists) {
				return fmt.Errorf("%w: `medya watch edit` changes it", err)
			} else if err != nil {
				return err
			}
			return s.reportWatch(ctx, "Added", w, saved)
		}))
	customerFlag(cmd, &w.Customer, "the `customer` whose watch it is")
	cmd.Flags().BoolVar(&w.FollowedOnly, "followed-only", false, followedOnlyUsage)
	return cmd
}

func (a *app) watchEditCommand() *cobra.Command {
	var customer string
	var rematch, followedOnly, yes bool
	var cmd *cobra.Command
	cmd = command("edit NAME [QUERY]", "Change a watch, keeping its past mentions unless --rematch is given", `medya watch edit thy 'THY NOT voleybol' --rematch`,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			w, err := s.findWatch(ctx, customer, args[0])
			if err != nil {
				return err
			}
			if len(args) > 1 {
				w.Query = args[1]
			}
			if cmd.Flags().Changed("followed-only") {
				w.FollowedOnly = followedOnly
			}
			if err := watchbook.Check(w); err != nil {
				return err
			}
			if err := s.confirmRematch(ctx, w, rematch && !yes); err != nil {
				return err
			}
			saved, err := s.book().Save(ctx, []model.Watch{w}, rematch)
			if err != nil {
				return err
			}
			return s.reportWatch(ctx, "Changed", w, saved)
		}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	cmd.Flags().BoolVar(&rematch, "rematch", false, "also drop the past mentions that the query does not match")
	cmd.Flags().BoolVar(&followedOnly, "followed-only", false, followedOnlyUsage)
	yesFlag(cmd, &yes)
	return cmd
}

func (s *session) confirmRematch(ctx context.Context, w model.Watch, ask bool) error {
	if !ask {
		return nil
	}
	mentions, err := s.store.CountMentions(ctx, model.MentionFilter{WatchID: w.ID})
	if err != nil {
		return err
	}
	return s.confirm(mentions == 0, "Of the watch's %s, this drops those that the new query does not match.", plural(mentions, "mention"))
}

func (s *session) reportWatch(ctx context.Context, verb string, w model.Watch, saved watchbook.Saved) error {
	s.warnOfDoubt(w.Query)
	found, err := s.awaitLookBack(ctx, saved)
	if err != nil {
		return err
	}
	return s.report(struct {
		model.Watch
		Found int `json:"found"`
	}{w, found}, "%s the watch %s. It has %s in the items still held.", verb, w.Name, plural(found, "new mention"))
}

func (a *app) warnOfDoubt(query string) { a.noteFirstFew(doubtsAbout(query)) }

func doubtsAbout(query string) []string {
	parsed, err := watch.Parse(query)
	if err != nil || parsed.Doubt.Word == "" {
		return nil
	}
	return []string{fmt.Sprintf("Warning: %q is searched for as a word in %.60q. The operator is %s.", parsed.Doubt.Word, query, parsed.Doubt.Operator)}
}

func (s *session) awaitLookBack(ctx context.Context, saved watchbook.Saved) (found int, err error) {
	for _, customer := range saved.NewCustomers {
		if customer.Name != model.DefaultCustomer {
			s.note("Added the customer %s.", customer.Name)
		}
	}
	err = s.await(ctx, "Saved. Looking through the items still held, which goes on if you stop waiting", func(ctx context.Context) error {
		found, err = saved.LookBack(ctx)
		return err
	})
	if errors.Is(err, errNoWorker) {
		s.note("Saved. The items still held are looked through once a worker runs.")
		return 0, nil
	}
	return found, err
}

func (a *app) watchListCommand() *cobra.Command {
	var customer string
	cmd := command("list", "List the watches", "medya watch list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		watches, err := s.store.Watches(ctx, customer, "")
		if err != nil {
			return err
		}
		return list(a, watches, "No watches. `medya watch add NAME QUERY` adds one.", []string{"CUSTOMER", "NAME", "QUERY"},
			func(w model.Watch) []string { return []string{w.Customer, w.Name, w.Query} })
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
		mentions, err := s.store.CountMentions(ctx, model.MentionFilter{WatchID: w.ID})
		if err != nil {
			return err
		}
		if err := s.confirm(yes, "This removes the watch %s of %s and its %s.", w.Name, w.Customer, plural(mentions, "mention")); err != nil {
			return err
		}
		if err := s.book().Remove(ctx, []model.Watch{w}); err != nil {
			return err
		}
		return s.report(w, "Removed the watch %s and its %s.", w.Name, plural(mentions, "mention"))
	}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	yesFlag(cmd, &yes)
	return cmd
}
