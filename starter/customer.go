package starter

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/customer"
)

func customerCommand(a *app) *cobra.Command {
	return group("customer", "Keep the customers, their plans and the feeds they follow", customerAddCommand(a), customerListCommand(a),
		customerSetCommand(a), customerRenameCommand(a), customerFollowCommand(a), customerUnfollowCommand(a),
		customerPauseCommand(a), customerResumeCommand(a), customerRemoveCommand(a))
}

func planFlag(cmd *cobra.Command, plan *string) {
	cmd.Flags().Var(choice(plan, customer.Free, customer.Pro, customer.Team), "plan", "the plan")
}

func warnOfSlip(a *app, c customer.Added) {
	if c.Resembles != "" {
		a.note("Warning: the customer %q is named nearly like %q. If that was a slip, `medya watch move` and `medya customer remove` undo it.", c.Name, c.Resembles)
	}
}

// noteNewCustomers tells of those that were added along with a watch.
func noteNewCustomers(a *app, added []customer.Added) {
	var notes []string
	for _, c := range added {
		warnOfSlip(a, c)
		if c.Name != customer.Default {
			notes = append(notes, "Added the customer "+c.Name+".")
		}
	}
	a.noteFirstFew(notes)
}

func customerAddCommand(a *app) *cobra.Command {
	plan := customer.Free
	cmd := command("add NAME", "Add a customer", "medya customer add banka --plan pro", a.connected(func(ctx context.Context, s *session, args []string) error {
		added, err := s.service.Customers.Add(ctx, args[0], plan)
		if err != nil {
			return err
		}
		warnOfSlip(s.app, added)
		return s.report(added, "Added the customer %s, on the %s plan.", added.Name, added.Plan)
	}))
	planFlag(cmd, &plan)
	return cmd
}

func customerListCommand(a *app) *cobra.Command {
	return command("list", "List the customers", "medya customer list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		customers, err := s.service.Customers.List(ctx)
		if err != nil {
			return err
		}
		return list(a, customers, "No customers. `medya customer add NAME` adds one.", []string{"NAME", "PLAN", "ACTIVE", "WATCHES", "FOLLOWS", "PAUSED"},
			func(c customer.View) []string {
				return []string{c.Name, c.Plan, fmt.Sprint(c.Active), fmt.Sprint(c.Watches), fmt.Sprint(c.Follows), fmt.Sprint(c.Paused)}
			})
	}))
}

func customerSetCommand(a *app) *cobra.Command {
	var plan, analyst, zone string
	var active bool
	var cmd *cobra.Command
	cmd = command("set NAME", "Change a customer's analyst, its time zone, its plan, or whether it counts as a follower",
		"medya customer set banka --analyst analist@example.com\nmedya customer set banka --plan team\nmedya customer set banka --active=false",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			if cmd.Flags().Changed("analyst") {
				c, err := s.service.Accounts.Assign(ctx, args[0], analyst)
				if err != nil {
					return err
				} else if !cmd.Flags().Changed("plan") && !cmd.Flags().Changed("active") && !cmd.Flags().Changed("timezone") {
					return s.report(c, "The analyst of %s is %s.", c.Name, cmp.Or(analyst, "not named"))
				}
			}
			c, err := s.service.Customers.Set(ctx, args[0], customer.Edit{
				Plan: ifGiven(cmd, "plan", plan), Active: ifGiven(cmd, "active", active), Timezone: ifGiven(cmd, "timezone", zone),
			})
			if err != nil {
				return err
			}
			return s.report(c, "%s: on the %s plan, active: %t", c.Name, c.Plan, c.Active)
		}))
	planFlag(cmd, &plan)
	cmd.Flags().BoolVar(&active, "active", true, "whether it counts as a follower on the audience schedule, and nothing else: its alerts and digests go on")
	cmd.Flags().StringVar(&analyst, "analyst", "", "the `address` of the user who looks after it, as the desk shows; empty for none")
	cmd.Flags().StringVar(&zone, "timezone", "", "the `zone` of its alerts' quiet hours; empty for the installation's")
	notFromEnvironment(cmd, "analyst", "timezone")
	cmd.MarkFlagsOneRequired("plan", "active", "analyst", "timezone")
	return cmd
}

func customerPauseCommand(a *app) *cobra.Command {
	return command("pause NAME", "Keep matching a customer's watches, but send it nothing and let its clients not in", "medya customer pause banka",
		setPaused(a, true, "Paused %s. Its watches are still matched."))
}

func customerResumeCommand(a *app) *cobra.Command {
	return command("resume NAME", "End a customer's pause", "medya customer resume banka",
		setPaused(a, false, "Resumed %s. Its alerts begin from now, and its next digest covers the pause too."))
}

func setPaused(a *app, paused bool, outcome string) func(context.Context, []string) error {
	return a.connected(func(ctx context.Context, s *session, args []string) error {
		c, err := s.service.Customers.Set(ctx, args[0], customer.Edit{Paused: &paused})
		if err != nil {
			return err
		}
		return s.report(c, outcome, c.Name)
	})
}

func customerRenameCommand(a *app) *cobra.Command {
	return command("rename OLD NEW", "Rename a customer, keeping all that it has", "medya customer rename banka 'Kestane Bank'",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			c, err := s.service.Customers.Rename(ctx, args[0], args[1])
			if err != nil {
				return err
			} else if c.Resembles != "" {
				s.note("Warning: another customer is named %q.", c.Resembles)
			}
			return s.report(c, "The customer is now called %s.", c.Name)
		}))
}

func customerFollowCommand(a *app) *cobra.Command {
	var boost bool
	cmd := command("follow NAME URL...", "Make a customer follow feeds", "medya customer follow banka "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			how := customer.FollowOnly
			if boost {
				how = customer.FollowAndBoost
			}
			return s.reportFeeds(s.service.Customers.SetFollowing(ctx, args[0], args[1:], how))
		}))
	cmd.Flags().BoolVar(&boost, "boost", false, "poll an audience feed every 10 minutes; needs a paid plan")
	return cmd
}

func customerUnfollowCommand(a *app) *cobra.Command {
	return command("unfollow NAME URL...", "End a customer's following of feeds", "medya customer unfollow banka "+exampleFeed,
		a.connected(func(ctx context.Context, s *session, args []string) error {
			return s.reportFeeds(s.service.Customers.SetFollowing(ctx, args[0], args[1:], customer.Unfollow))
		}))
}

func customerRemoveCommand(a *app) *cobra.Command {
	var yes bool
	cmd := command("remove NAME", "Remove a customer with its watches, mentions, alerts and digests", "medya customer remove banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			has, err := s.service.Lifecycle.Holdings(ctx, args[0])
			if err != nil {
				return err
			}
			what := fmt.Sprintf("the customer %s with %s and %s", has.Name, plural(has.Watches, "watch"), plural(has.Mentions, "mention"))
			if err := s.confirm(yes, "This removes %s, and ends its alerts and digests.", what); err != nil {
				return err
			}
			if err := s.service.Lifecycle.Remove(ctx, has.Customer); err != nil {
				return err
			}
			return s.report(has.Customer, "Removed %s.", what)
		}))
	yesFlag(cmd, &yes)
	return cmd
}
