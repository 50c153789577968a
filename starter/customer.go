package starter

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/store/mirror"
	"medya/internal/watchbook"
)

func (a *app) customerCommand() *cobra.Command {
	return group("customer", "Keep the customers, their plans and the feeds they follow", a.customerAddCommand(), a.customerListCommand(),
		a.customerSetCommand(), a.customerFollowCommand("follow", true), a.customerFollowCommand("unfollow", false), a.customerRemoveCommand())
}

func planFlag(cmd *cobra.Command, plan *string) {
	cmd.Flags().Var(choice(plan, model.Free, model.Pro, model.Team), "plan", "the plan")
}

func (s *session) findCustomer(ctx context.Context, name string) (model.Customer, error) {
	customer, err := s.store.Customer(ctx, name)
	if errors.Is(err, model.ErrNotFound) {
		err = fmt.Errorf("the customer %q was %w: `medya customer list` shows the customers", name, err)
	}
	return customer, err
}

func (a *app) customerAddCommand() *cobra.Command {
	customer := model.Customer{Plan: model.Free, Active: true}
	cmd := command("add NAME", "Add a customer", "medya customer add banka --plan pro", a.connected(func(ctx context.Context, s *session, args []string) error {
		spell, err := s.book().Spellings(ctx)
		if err != nil {
			return err
		}
		if known, err := s.store.Customer(ctx, spell(args[0])); err == nil {
			return fmt.Errorf("the customer %q exists already: `medya customer set` changes it", known.Name)
		} else if !errors.Is(err, model.ErrNotFound) {
			return err
		}
		customer.Name = args[0]
		if err := watchbook.CheckName(customer.Name); err != nil {
			return err
		}
		if err := s.store.SaveCustomers(ctx, customer); err != nil {
			return err
		}
		return s.report(customer, "Added the customer %s, on the %s plan.", customer.Name, customer.Plan)
	}))
	planFlag(cmd, &customer.Plan)
	return cmd
}

func (a *app) customerListCommand() *cobra.Command {
	return command("list", "List the customers", "medya customer list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		customers, err := s.store.Customers(ctx)
		if err != nil {
			return err
		}
		return list(a, customers, "No customers. `medya customer add NAME` adds one.", []string{"NAME", "PLAN", "ACTIVE", "WATCHES", "FOLLOWS"},
			func(c model.CustomerView) []string {
				return []string{c.Name, c.Plan, fmt.Sprint(c.Active), fmt.Sprint(c.Watches), fmt.Sprint(c.Follows)}
			})
	}))
}

func (a *app) customerSetCommand() *cobra.Command {
	var plan string
	var active bool
	var cmd *cobra.Command
	cmd = command("set NAME", "Change a customer's plan, or mark it inactive", "medya customer set banka --plan team\nmedya customer set banka --active=false",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			customer, err := s.findCustomer(ctx, args[0])
			if err != nil {
				return err
			}
			if plan != "" {
				customer.Plan = plan
			}
			if cmd.Flags().Changed("active") {
				customer.Active = active
			}
			followed, err := s.store.Followers(ctx, customer.Name)
			err = errors.Join(err, s.store.SaveCustomers(ctx, customer))
			if err != nil {
				return err
			}
			if err := s.reschedule(ctx, followed); err != nil {
				return err
			}
			return s.report(customer, "%s: on the %s plan, active: %t", customer.Name, customer.Plan, customer.Active)
		}))
	planFlag(cmd, &plan)
	cmd.Flags().BoolVar(&active, "active", true, "whether the customer counts as a follower")
	cmd.MarkFlagsOneRequired("plan", "active")
	return cmd
}

// reschedule makes a change of followers take effect on their feeds.
func (s *session) reschedule(ctx context.Context, followed []model.Follower) error {
	var ids []uint64
	for _, f := range followed {
		ids = append(ids, f.FeedID)
	}
	mirror.AwaitWorkers()
	feeds, err := s.store.FeedsByID(ctx, ids)
	if err != nil {
		return err
	}
	return s.tell(ctx, feeds)
}

func (a *app) customerFollowCommand(verb string, following bool) *cobra.Command {
	var boost bool
	short := map[bool]string{true: "Make a customer follow feeds", false: "End a customer's following of feeds"}[following]
	cmd := command(verb+" NAME URL...", short, "medya customer "+verb+" banka "+exampleFeed, a.connected(func(ctx context.Context, s *session, args []string) error {
		customer, err := s.findCustomer(ctx, args[0])
		if err != nil {
			return err
		} else if boost && customer.Plan == model.Free {
			return fmt.Errorf("%s is on the free plan, and only pro and team may boost a feed", customer.Name)
		}
		feeds, err := s.pickFeeds(ctx, args[1:], model.FeedFilter{})
		if err != nil {
			return err
		}
		var follows []model.Follow
		for _, f := range feeds {
			follows = append(follows, model.Follow{Customer: customer.Name, FeedID: f.ID, Following: following, Boost: boost})
		}
		if err := s.store.SaveFollows(ctx, follows...); err != nil {
			return err
		}
		mirror.AwaitWorkers()
		if err := s.tell(ctx, feeds); err != nil {
			return err
		}
		return s.reportFeeds(ctx, feeds)
	}))
	if following {
		cmd.Flags().BoolVar(&boost, "boost", false, "poll an audience feed every 10 minutes; needs a paid plan")
	}
	return cmd
}

func (a *app) customerRemoveCommand() *cobra.Command {
	var yes bool
	cmd := command("remove NAME", "Remove a customer with its watches, mentions, alerts and digests", "medya customer remove banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			customer, err := s.findCustomer(ctx, args[0])
			if err != nil {
				return err
			}
			watches, watchesErr := s.store.Watches(ctx, customer.Name, "")
			mentions, mentionsErr := s.store.CountMentions(ctx, model.MentionFilter{Customer: customer.Name})
			if err := errors.Join(watchesErr, mentionsErr); err != nil {
				return err
			}
			what := fmt.Sprintf("the customer %s with %s and %s", customer.Name, plural(len(watches), "watch"), plural(mentions, "mention"))
			if err := s.confirm(yes, "This removes %s, and ends its alerts and digests.", what); err != nil {
				return err
			}
			if err := s.removeCustomer(ctx, customer, watches); err != nil {
				return err
			}
			return s.report(customer, "Removed %s.", what)
		}))
	yesFlag(cmd, &yes)
	return cmd
}

// removeCustomer removes the customer itself last, so that an interrupted removal can be repeated.
func (s *session) removeCustomer(ctx context.Context, customer model.Customer, watches []model.Watch) error {
	digests, err := s.store.Digests(ctx, 0)
	for _, d := range digests {
		if d.Customer == customer.Name {
			err = errors.Join(err, s.removeDigest(ctx, d))
		}
	}
	followed, followedErr := s.store.Followers(ctx, customer.Name)
	var ended []model.Follow
	for _, f := range followed {
		f.Following = false
		ended = append(ended, f.Follow)
	}
	if err := errors.Join(err, followedErr, s.store.SaveFollows(ctx, ended...), s.book().Remove(ctx, watches), s.reschedule(ctx, followed)); err != nil {
		return err
	}
	customer.Removed = true
	return s.store.SaveCustomers(ctx, customer)
}
