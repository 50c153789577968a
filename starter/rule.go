package starter

import (
	"cmp"
	"context"
	"errors"

	"github.com/spf13/cobra"

	"medya/internal/coverage"
)

func ruleGroupCommand(a *app) *cobra.Command {
	return group("rule", "Tag, tone or hide a customer's mentions by a query", ruleAddCommand(a), ruleShareCommand(a),
		ruleListCommand(a), ruleRemoveCommand(a))
}

func ruleAddCommand(a *app) *cobra.Command {
	var draft coverage.Rule
	cmd := command("add QUERY", "Add a rule, and apply it to past mentions too",
		"medya rule add 'dava OR soruşturma' --customer banka --tag hukuk --tone negative",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			draft.Query = args[0]
			added, err := s.service.Coverage.AddRule(ctx, draft)
			if err != nil {
				return err
			}
			warnOfDoubts(a, draft.Query)
			return s.report(added, "Added the rule %s. It changed %s.", added.ID, plural(added.Changed, "past mention"))
		}))
	customerFlag(cmd, &draft.Customer, "the `customer` whose rule it is")
	cmd.Flags().BoolVar(&draft.AllCustomers, "all-customers", false, "make it a rule of all customers, present and future")
	notFromEnvironment(cmd, "all-customers")
	exclusive(cmd, "customer", "all-customers")
	cmd.Flags().StringVar(&draft.Tag, "tag", "", "give this `tag`")
	cmd.Flags().StringVar(&draft.Tone, "tone", "", "set this `tone`, where there is none")
	cmd.Flags().BoolVar(&draft.Hide, "hide", false, "hide them, before any alert")
	cmd.MarkFlagsOneRequired("tag", "tone", "hide")
	return cmd
}

func ruleShareCommand(a *app) *cobra.Command {
	return command("share ID CUSTOMER...", "Give further customers a rule, and apply it to their past mentions too",
		"medya rule share 4be0c2a1f37d sigorta enerji",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			shared, err := s.service.Coverage.ShareRule(ctx, args[0], args[1:])
			for _, added := range shared {
				err = errors.Join(err, s.report(added, "%s has it as the rule %s. It changed %s.", added.Customer, added.ID, plural(added.Changed, "past mention")))
			}
			return err
		}))
}

func ruleListCommand(a *app) *cobra.Command {
	var customer string
	cmd := command("list", "List the rules", "medya rule list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		rules, err := s.service.Coverage.Rules(ctx, customer)
		if err != nil {
			return err
		}
		return list(a, rules, "No rules. `medya rule add --help` has an example.", []string{"ID", "CUSTOMER", "DOES", "QUERY"},
			func(r coverage.Rule) []string {
				return []string{r.ID.String(), cmp.Or(r.Customer, "(all)"), coverage.RuleInWords(r).String(), r.Query}
			})
	}))
	customerFlag(cmd, &customer, "only this `customer`'s")
	return cmd
}

func ruleRemoveCommand(a *app) *cobra.Command {
	return command("remove ID", "Remove a rule. What it has done stays", "medya rule remove 4be0c2a1f37d",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			r, err := s.service.Coverage.RemoveRule(ctx, args[0])
			if err != nil {
				return err
			}
			return s.report(r, "Removed the rule %s.", r.ID)
		}))
}
