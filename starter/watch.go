package starter

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/service"
)

func (a *app) watchCommand() *cobra.Command {
	return group("watch", "Say what to look for", a.watchAddCommand(), a.watchListCommand(), a.watchTestCommand(), a.watchTuneCommand(), a.watchEditCommand(),
		a.watchRenameCommand(), a.watchMoveCommand(), a.watchRemoveCommand(), a.watchImportCommand(), a.watchExportCommand(), a.watchFeedCommand())
}

func customerFlag(cmd *cobra.Command, customer *string, usage string) {
	cmd.Flags().StringVar(customer, "customer", "", usage)
}

// onWatch makes a command whose first argument names a watch.
func (a *app) onWatch(use, short, example string, run func(ctx context.Context, s *session, w model.Watch, rest []string) error) *cobra.Command {
	var customer string
	cmd := command(use, short, example, a.connected(func(ctx context.Context, s *session, args []string) error {
		w, err := s.service.Watch(ctx, customer, args[0])
		if err != nil {
			return err
		}
		return run(ctx, s, w, args[1:])
	}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	return cmd
}

const followedOnlyUsage = "look only at the feeds that the customer follows"

func roleFlag(cmd *cobra.Command, role *string) {
	cmd.Flags().StringVar(role, "role", "", "the watch's `role`: own, competitor, or topic as a new watch is; share of voice leaves topics out")
	notFromEnvironment(cmd, "role") // `user add` has roles of another kind
}

func (a *app) watchAddCommand() *cobra.Command {
	var w model.Watch
	cmd := command("add NAME QUERY", "Add a watch, and run it over the stored items",
		`medya watch add thy 'THY OR "Türk Hava Yolları"' --role own`+"\n"+`medya watch add faiz 'faiz NEAR/3 karar NOT kredi' --customer banka`,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			w.Name, w.Query = args[0], args[1]
			saved, err := s.service.AddWatch(ctx, w)
			if err != nil {
				return err
			}
			return s.reportWatch(ctx, "Added", saved)
		}))
	customerFlag(cmd, &w.Customer, "the `customer` whose watch it is")
	roleFlag(cmd, &w.Role)
	cmd.Flags().BoolVar(&w.FollowedOnly, "followed-only", false, followedOnlyUsage)
	return cmd
}

func (a *app) watchEditCommand() *cobra.Command {
	var edit service.WatchEdit
	var followedOnly, yes bool
	var role string
	var cmd *cobra.Command
	cmd = a.onWatch("edit NAME [QUERY]", "Change a watch, keeping its past mentions unless --rematch is given",
		"medya watch edit thy 'THY NOT voleybol' --rematch\nmedya watch edit pegasus --role competitor",
		func(ctx context.Context, s *session, w model.Watch, rest []string) error {
			edit.FollowedOnly, edit.Role = ifGiven(cmd, "followed-only", followedOnly), ifGiven(cmd, "role", role)
			if len(rest) > 0 {
				edit.Query = &rest[0]
			}
			if edit.Rematch && !yes {
				if err := s.confirmRematch(ctx, w, edit); err != nil {
					return err
				}
			}
			saved, err := s.service.EditWatch(ctx, w, edit)
			if err != nil {
				return err
			}
			return s.reportWatch(ctx, "Changed", saved)
		})
	roleFlag(cmd, &role)
	cmd.Flags().BoolVar(&edit.Rematch, "rematch", false, "also drop the past mentions that the query does not match, after showing them")
	cmd.Flags().BoolVar(&followedOnly, "followed-only", false, followedOnlyUsage)
	yesFlag(cmd, &yes)
	return cmd
}

func (s *session) confirmRematch(ctx context.Context, w model.Watch, edit service.WatchEdit) error {
	dropping, err := s.service.PreviewRematch(ctx, w, edit)
	if err != nil {
		return err
	}
	s.noteHeadlines(dropping.Items)
	return s.confirm(len(dropping.Items) == 0, "This drops %d of the watch's %s.", len(dropping.Items), plural(dropping.Of, "mention"))
}

func (s *session) noteSaved(saved service.SavedWatch) {
	s.noteNewCustomers(saved.NewCustomers)
	if saved.FollowsNothing {
		s.note("Warning: %s follows no feed, so this watch finds nothing. `medya customer follow` adds feeds.", saved.Customer)
	}
}

func (s *session) reportWatch(ctx context.Context, verb string, saved service.SavedWatch) error {
	s.warnOfDoubts(saved.Query)
	s.noteSaved(saved)
	result, err := s.awaitLookBack(ctx, saved.LookBack)
	if err != nil {
		return err
	}
	outcome := "It has " + plural(result.Found, "new mention") + " in the items still held."
	if !saved.LookBack.Started() {
		outcome = "Its role is " + saved.Role + "."
	} else if saved.Rematch {
		outcome += " Dropped " + plural(result.Dropped, "mention") + "."
	}
	return s.report(struct {
		model.Watch
		Found   int `json:"found"`
		Dropped int `json:"dropped"`
	}{saved.Watch, result.Found, result.Dropped}, "%s the watch %s. %s", verb, saved.Name, outcome)
}

func (a *app) warnOfDoubts(queries ...string) {
	var warnings []string
	for _, query := range queries {
		if parsed, err := watch.Parse(query); err == nil && parsed.Doubt.Word != "" {
			warnings = append(warnings, fmt.Sprintf("Warning: %q is searched for as a word in %.60q. The operator is %s.", parsed.Doubt.Word, query, parsed.Doubt.Operator))
		}
	}
	a.noteFirstFew(warnings)
}

func (s *session) awaitLookBack(ctx context.Context, lookBack service.LookBack) (service.LookBackResult, error) {
	result, err := s.service.AwaitLookBack(ctx, lookBack)
	if errors.Is(err, service.ErrNoWorker) {
		s.note("Saved. The items still held are looked through once a worker runs.")
		return result, nil
	}
	return result, err
}

func (a *app) watchListCommand() *cobra.Command {
	var customer string
	cmd := command("list", "List the watches", "medya watch list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		watches, err := s.service.Watches(ctx, customer)
		if err != nil {
			return err
		}
		return list(a, watches, "No watches. `medya watch add NAME QUERY` adds one.", []string{"CUSTOMER", "NAME", "ROLE", "FEEDS", "QUERY"},
			func(w model.Watch) []string {
				if w.FollowedOnly {
					return []string{w.Customer, w.Name, w.Role, "followed only", w.Query}
				}
				return []string{w.Customer, w.Name, w.Role, "all", w.Query}
			})
	}))
	customerFlag(cmd, &customer, "only this `customer`'s")
	return cmd
}

func (a *app) watchRenameCommand() *cobra.Command {
	return a.onWatch("rename OLD NEW", "Rename a watch, keeping its mentions, alerts and Atom address", "medya watch rename thy 'Türk Hava Yolları'",
		func(ctx context.Context, s *session, w model.Watch, rest []string) error {
			w, err := s.service.RenameWatch(ctx, w, rest[0])
			if err != nil {
				return err
			}
			return s.report(w, "The watch is now called %s.", w.Name)
		})
}

func (a *app) watchMoveCommand() *cobra.Command {
	var to string
	cmd := a.onWatch("move NAME", "Give a watch to another customer, with its mentions. Its alerts and Atom address end", "medya watch move faiz --to banka",
		func(ctx context.Context, s *session, w model.Watch, _ []string) error {
			moved, err := s.service.MoveWatch(ctx, w, to)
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

func (a *app) watchRemoveCommand() *cobra.Command {
	var yes bool
	cmd := a.onWatch("remove NAME", "Remove a watch and its mentions", "medya watch remove thy", func(ctx context.Context, s *session, w model.Watch, _ []string) error {
		mentions, err := s.service.CountMentions(ctx, model.MentionFilter{WatchID: w.ID})
		if err != nil {
			return err
		}
		if err := s.confirm(yes, "This removes the watch %s of %s and its %s.", w.Name, w.Customer, plural(mentions, "mention")); err != nil {
			return err
		}
		if err := s.service.RemoveWatch(ctx, w); err != nil {
			return err
		}
		return s.report(w, "Removed the watch %s and its %s.", w.Name, plural(mentions, "mention"))
	})
	yesFlag(cmd, &yes)
	return cmd
}

func (a *app) watchFeedCommand() *cobra.Command {
	type watchFeed struct {
		Customer string `json:"customer"`
		Watch    string `json:"watch"`
		Path     string `json:"path,omitempty"`
		URL      string `json:"url,omitempty"`
	}
	var revoke bool
	cmd := a.onWatch("feed NAME", "Print the secret path of a watch's Atom feed, and its whole address", "medya watch feed thy\nmedya watch feed thy --revoke",
		func(ctx context.Context, s *session, w model.Watch, _ []string) error {
			result := watchFeed{Customer: w.Customer, Watch: w.Name}
			if revoke {
				if err := s.service.UnshareWatch(ctx, w); err != nil {
					return err
				}
				return s.report(result, "The watch %s has no Atom feed now.", w.Name)
			}
			token, err := s.service.ShareWatch(ctx, w)
			if err != nil {
				return err
			}
			result.Path = model.AtomPath(token)
			result.URL, err = s.service.AtomURL(ctx, token)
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
