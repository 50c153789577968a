package starter

import (
	"context"

	"github.com/spf13/cobra"

	"medya/internal/account"
	"medya/internal/caller"
)

func tokenCommand(a *app) *cobra.Command {
	return group("token", "Let programs use the API, or read the metrics", tokenAddCommand(a), tokenListCommand(a), tokenRemoveCommand(a))
}

func tokenAddCommand(a *app) *cobra.Command {
	var flags accessFlags
	cmd := command("add NAME", "Make a token, and print it this once. An analyst's without --customer has them all",
		"medya token add crm --role client --customer banka\nmedya token add prometheus --role metrics",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			// A token is the operator's own, who sees everything anyway.
			flags.allCustomers = flags.allCustomers || flags.role == caller.Analyst && len(flags.customers) == 0
			token, err := s.service.Accounts.AddToken(ctx, args[0], flags.edit())
			if err != nil {
				return err
			}
			s.note("Added the token %s, as %s. It is shown only this once.", token.Name, account.AccessInWords(token.Access))
			return s.report(token, "%s", token.Secret)
		}))
	flags.bind(cmd, caller.Metrics)
	cmd.MarkFlagsOneRequired("role")
	return cmd
}

func tokenListCommand(a *app) *cobra.Command {
	return command("list", "List the tokens", "medya token list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		tokens, err := s.service.Accounts.Tokens(ctx)
		if err != nil {
			return err
		}
		return list(a, tokens, "No tokens. `medya token add --help` has examples.", []string{"NAME", "ROLE", "ADDED", "LAST USED"}, func(t account.Token) []string {
			return []string{t.Name, account.AccessInWords(t.Access).String(), s.clock(&t.AddedAt), s.clock(&t.LastUsed)}
		})
	}))
}

func tokenRemoveCommand(a *app) *cobra.Command {
	cmd := command("remove NAME", "Revoke a token at once", "medya token remove crm", a.connected(func(ctx context.Context, s *session, args []string) error {
		token, err := s.service.Accounts.RemoveToken(ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(token, "Removed the token %s.", token.Name)
	}))
	acceptYes(cmd)
	return cmd
}
