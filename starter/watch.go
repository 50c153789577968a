package starter

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/match/watch"
)

func watchCommand(a *app) *cobra.Command {
	return group("watch", "Say what to look for", watchAddCommand(a), watchListCommand(a), watchTestCommand(a), watchTuneCommand(a), watchEditCommand(a),
		watchRenameCommand(a), watchMoveCommand(a), watchRemoveCommand(a), watchImportCommand(a), watchExportCommand(a), watchFeedCommand(a))
}

func customerFlag(cmd *cobra.Command, customer *string, usage string) {
	cmd.Flags().StringVar(customer, "customer", "", usage)
}

// onWatch makes a command whose first argument names a watch.
func onWatch(a *app, use, short, example string, run func(ctx context.Context, s *session, w customer.Watch, rest []string) error) *cobra.Command {
	var customer string
	cmd := command(use, short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		w, err := s.service.Customers.Watch(ctx, customer, args[0])
		if err != nil {
			return err
		}
		return run(ctx, s, w, args[1:])
	}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	return cmd
}

const followedOnlyUsage = "look only at the feeds that the customer follows"

// standingFlags say what a watch is to its customer.
func standingFlags(cmd *cobra.Command, w *customer.Watch) {
	cmd.Flags().StringVar(&w.Voice, "voice", "", "count a competitor's watches that are given this `name` as one")
	cmd.Flags().BoolVar(&w.Internal, "internal", false, "keep the watch, and what it alone finds, from clients")
	notFromEnvironment(cmd, "voice")
	notFromEnvironment(cmd, "internal")
	cmd.Flags().StringVar(&w.Role, "role", "", "the watch's `role`: own, competitor, or topic as a new watch is; share of voice leaves topics out")
	notFromEnvironment(cmd, "role") // `user add` has roles of another kind
}

func watchAddCommand(a *app) *cobra.Command {
	var w customer.Watch
	cmd := command("add NAME QUERY", "Add a watch, and run it over the stored items",
		`medya watch add thy 'THY OR "Türk Hava Yolları"' --role own`+"\n"+`medya watch add faiz 'faiz NEAR/3 karar NOT kredi' --customer banka`,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			w.Name, w.Query = args[0], args[1]
			saved, err := s.service.Customers.AddWatch(ctx, w)
			if err != nil {
				return err
			}
			return s.reportWatch(ctx, "Added", saved)
		}))
	customerFlag(cmd, &w.Customer, "the `customer` whose watch it is")
	standingFlags(cmd, &w)
	cmd.Flags().BoolVar(&w.FollowedOnly, "followed-only", false, followedOnlyUsage)
	return cmd
}

func watchEditCommand(a *app) *cobra.Command {
	var edit customer.WatchEdit
	var followedOnly, yes bool
	var given customer.Watch
	var cmd *cobra.Command
	cmd = onWatch(a, "edit NAME [QUERY]", "Change a watch, keeping its past mentions unless --rematch is given",
		"medya watch edit thy 'THY NOT voleybol' --rematch\nmedya watch edit pegasus --role competitor",
		func(ctx context.Context, s *session, w customer.Watch, rest []string) error {
			edit.FollowedOnly, edit.Role = ifGiven(cmd, "followed-only", followedOnly), ifGiven(cmd, "role", given.Role)
			edit.Voice, edit.Internal = ifGiven(cmd, "voice", given.Voice), ifGiven(cmd, "internal", given.Internal)
			if len(rest) > 0 {
				edit.Query = &rest[0]
			}
			if edit.Rematch && !yes {
				if err := s.confirmRematch(ctx, w, edit); err != nil {
					return err
				}
			}
			saved, err := s.service.Customers.EditWatch(ctx, w, edit)
			if err != nil {
				return err
			}
			return s.reportWatch(ctx, "Changed", saved)
		})
	standingFlags(cmd, &given)
	cmd.Flags().BoolVar(&edit.Rematch, "rematch", false, "also drop the past mentions that the query does not match, after showing them")
	cmd.Flags().BoolVar(&followedOnly, "followed-only", false, followedOnlyUsage)
	yesFlag(cmd, &yes)
	return cmd
}

func (s *session) confirmRematch(ctx context.Context, w customer.Watch, edit customer.WatchEdit) error {
	dropping, err := s.service.Coverage.PreviewRematch(ctx, w, edit)
	if err != nil {
		return err
	}
	noteHeadlines(s.app, dropping.Items)
	return s.confirm(len(dropping.Items) == 0, "This drops %d of the watch's %s.", len(dropping.Items), plural(dropping.Of, "mention"))
}

func (s *session) noteSaved(saved customer.SavedWatch) {
	noteNewCustomers(s.app, saved.NewCustomers)
	if saved.FollowsNothing {
		s.note("Warning: %s follows no feed, so this watch finds nothing. `medya customer follow` adds feeds.", saved.Customer)
	}
}

func (s *session) reportWatch(ctx context.Context, verb string, saved customer.SavedWatch) error {
	warnOfDoubts(s.app, saved.Query)
	s.noteSaved(saved)
	result, err := s.awaitLookBack(ctx, saved.LookBack)
	if err != nil {
		return err
	}
	outcome := "It has " + plural(result.Found, "new mention") + " in the items still held."
	if !saved.LookBack.Started() {
		outcome = "Its role is " + standingOf(saved.Watch) + "."
	} else if saved.Rematch {
		outcome += " Dropped " + plural(result.Dropped, "mention") + "."
	}
	return s.report(struct {
		customer.Watch
		Found   int `json:"found"`
		Dropped int `json:"dropped"`
	}{saved.Watch, result.Found, result.Dropped}, "%s the watch %s. %s", verb, saved.Name, outcome)
}

func standingOf(w customer.Watch) string {
	standing := w.Role
	if w.Voice != "" {
		standing += " (" + w.Voice + ")"
	}
	if w.Internal {
		standing += ", internal"
	}
	return standing
}

func warnOfDoubts(a *app, queries ...string) {
	var warnings []string
	for _, query := range queries {
		if parsed, err := watch.Parse(query); err == nil && parsed.Doubt.Word != "" {
			warnings = append(warnings,
				fmt.Sprintf("Warning: %q is searched for as a word in %.60q. The operator is %s.", parsed.Doubt.Word, query, parsed.Doubt.Operator))
		}
	}
	a.noteFirstFew(warnings)
}

func (s *session) awaitLookBack(ctx context.Context, lookBack customer.PendingLookBack) (customer.LookBackResult, error) {
	result, err := s.service.Customers.AwaitLookBack(ctx, lookBack)
	if errors.Is(err, caller.ErrNoWorker) {
		s.note("Saved. The items still held are looked through once a worker runs.")
		return result, nil
	}
	return result, err
}

func watchListCommand(a *app) *cobra.Command {
	var owner string
	cmd := command("list", "List the watches", "medya watch list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		watches, err := s.service.Customers.Watches(ctx, owner)
		if err != nil {
			return err
		}
		return list(a, watches, "No watches. `medya watch add NAME QUERY` adds one.", []string{"CUSTOMER", "NAME", "ROLE", "FEEDS", "QUERY"},
			func(w customer.Watch) []string {
				if w.FollowedOnly {
					return []string{w.Customer, w.Name, standingOf(w), "followed only", w.Query}
				}
				return []string{w.Customer, w.Name, standingOf(w), "all", w.Query}
			})
	}))
	customerFlag(cmd, &owner, "only this `customer`'s")
	return cmd
}

func watchRenameCommand(a *app) *cobra.Command {
	return onWatch(a, "rename OLD NEW", "Rename a watch, keeping its mentions, alerts and Atom address", "medya watch rename thy 'Türk Hava Yolları'",
		func(ctx context.Context, s *session, w customer.Watch, rest []string) error {
			w, err := s.service.Customers.RenameWatch(ctx, w, rest[0])
			if err != nil {
				return err
			}
			return s.report(w, "The watch is now called %s.", w.Name)
		})
}

func watchMoveCommand(a *app) *cobra.Command {
	var to string
	cmd := onWatch(a, "move NAME", "Give a watch to another customer, with its mentions. Its alerts and Atom address end", "medya watch move faiz --to banka",
		func(ctx context.Context, s *session, w customer.Watch, _ []string) error {
			moved, err := s.service.Lifecycle.MoveWatch(ctx, w, to)
			if err != nil {
				return err
			}
			s.noteSaved(moved.SavedWatch)
			for _, alert := range moved.EndedAlerts {
				s.note("Removed its alert to %s (%s), which was the former customer's.", alert.Target, alert.Trigger())
			}
			if moved.EndedAtom {
				s.note("Revoked its Atom address, which was the former customer's.")
			}
			return s.report(moved.Watch, "The watch %s now belongs to %s.", moved.Name, moved.Customer)
		})
	cmd.Flags().StringVar(&to, "to", "", "the `customer` that gets it")
	cmd.MarkFlagsOneRequired("to")
	return cmd
}

func watchRemoveCommand(a *app) *cobra.Command {
	var yes bool
	cmd := onWatch(a, "remove NAME", "Remove a watch and its mentions", "medya watch remove thy",
		func(ctx context.Context, s *session, w customer.Watch, _ []string) error {
			mentions, err := s.service.Coverage.CountMentions(ctx, coverage.Filter{WatchID: w.ID})
			if err != nil {
				return err
			}
			if err := s.confirm(yes, "This removes the watch %s of %s and its %s.", w.Name, w.Customer, plural(mentions, "mention")); err != nil {
				return err
			}
			if err := s.service.Customers.RemoveWatch(ctx, w); err != nil {
				return err
			}
			return s.report(w, "Removed the watch %s and its %s.", w.Name, plural(mentions, "mention"))
		})
	yesFlag(cmd, &yes)
	return cmd
}

func watchFeedCommand(a *app) *cobra.Command {
	type watchFeed struct {
		Customer string `json:"customer"`
		Watch    string `json:"watch"`
		Path     string `json:"path,omitempty"`
		URL      string `json:"url,omitempty"`
	}
	var revoke bool
	cmd := onWatch(a, "feed NAME", "Print the secret path of a watch's Atom feed, and its whole address", "medya watch feed thy\nmedya watch feed thy --revoke",
		func(ctx context.Context, s *session, w customer.Watch, _ []string) error {
			result := watchFeed{Customer: w.Customer, Watch: w.Name}
			if revoke {
				if err := s.service.Customers.UnshareWatch(ctx, w); err != nil {
					return err
				}
				return s.report(result, "The watch %s has no Atom feed now.", w.Name)
			}
			token, err := s.service.Customers.ShareWatch(ctx, w)
			if err != nil {
				return err
			}
			result.Path = customer.AtomPath(token)
			result.URL, err = s.service.Customers.AtomURL(ctx, token)
			if err != nil {
				return err
			} else if result.URL == "" {
				s.note("No worker has --public-listen to serve this path on.")
			} else {
				s.note("The address is %s", result.URL)
			}
			s.note("Anyone who has it can read the watch's mentions.")
			return s.report(result, "%s", result.Path) // scripts put a host of their own before it
		})
	cmd.Flags().BoolVar(&revoke, "revoke", false, "end the feed; the next one gets a new address")
	return cmd
}
