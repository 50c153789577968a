package starter

import (
	"context"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/service"
)

func (a *app) tokenCommand() *cobra.Command {
	return group("token", "Let programs use the API, or read the metrics", a.tokenAddCommand(), a.tokenListCommand(), a.tokenRemoveCommand())
}

func (a *app) tokenAddCommand() *cobra.Command {
	var flags accessFlags
	cmd := command("add NAME", "Make a token, and print it this once. An analyst's without --customer has them all", "medya token add crm --role client --customer banka\nmedya token add prometheus --role metrics",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			// A token is the operator's own, who sees everything anyway.
			flags.allCustomers = flags.allCustomers || flags.role == model.Analyst && len(flags.customers) == 0
			token, err := s.service.AddToken(ctx, args[0], flags.edit())
			if err != nil {
				return err
			}
			s.note("Added the token %s, as %s. It is shown only this once.", token.Name, service.AccessInWords(token.Access))
			return s.report(token, "%s", token.Secret)
		}))
	flags.bind(cmd, model.Metrics)
	cmd.MarkFlagsOneRequired("role")
	return cmd
}

func (a *app) tokenListCommand() *cobra.Command {
	return command("list", "List the tokens", "medya token list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		tokens, err := s.service.Tokens(ctx)
		if err != nil {
			return err
		}
		return list(a, tokens, "No tokens. `medya token add --help` has examples.", []string{"NAME", "ROLE", "ADDED", "LAST USED"}, func(t model.Token) []string {
			return []string{t.Name, service.AccessInWords(t.Access), s.clock(&t.AddedAt), s.clock(&t.LastUsed)}
		})
	}))
}

func (a *app) tokenRemoveCommand() *cobra.Command {
	cmd := command("remove NAME", "Revoke a token at once", "medya token remove crm", a.connected(func(ctx context.Context, s *session, args []string) error {
		token, err := s.service.RemoveToken(ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(token, "Removed the token %s.", token.Name)
	}))
	acceptYes(cmd)
	return cmd
}
