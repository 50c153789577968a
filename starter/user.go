package starter

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/words"
)

func userCommand(a *app) *cobra.Command {
	return group("user", "Let staff and clients sign in to the web pages",
		userAddCommand(a), userListCommand(a), userSetCommand(a), userResetCommand(a), userRemoveCommand(a))
}

// accessFlags holds what --role, --customer and --all-customers say.
type accessFlags struct {
	role         string
	customers    []string
	allCustomers bool
}

func (f *accessFlags) edit() account.AccessEdit {
	return account.AccessEdit{Role: &f.role, Customers: &f.customers, AllCustomers: &f.allCustomers}
}

func (f *accessFlags) bind(cmd *cobra.Command, moreRoles ...string) {
	cmd.Flags().Var(choice(&f.role, append([]string{caller.Admin, caller.Analyst, caller.Client}, moreRoles...)...), "role", "the role")
	cmd.Flags().StringArrayVar(&f.customers, "customer", nil, "a client's `customer`, or one to which an analyst is limited; may be repeated")
	cmd.Flags().BoolVar(&f.allCustomers, "all-customers", false, "let an analyst work for every customer")
	exclusive(cmd, "customer", "all-customers")
}

func userAddCommand(a *app) *cobra.Command {
	var flags accessFlags
	var language string
	cmd := command("add EMAIL", "Add a user, and print the link at which to choose a password",
		"medya user add sef@ajans.example --role admin\nmedya user add analist@ajans.example --role analyst --all-customers\n"+
			"medya user add basin@banka.example --role client --customer banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			invited, err := s.service.Accounts.AddUser(ctx, args[0], flags.edit(), language)
			if err != nil {
				return err
			} else if invited.First {
				s.note("This is the first user, so from now on the pages need an account or MEDYA_WEB_PASSWORD, and /metrics a token or that password.")
			}
			return s.reportInvited("Added "+invited.Email+" as "+account.AccessInWords(invited.Access).String(), invited)
		}))
	flags.bind(cmd)
	mailLanguageFlag(cmd, &language)
	cmd.MarkFlagsOneRequired("role")
	return cmd
}

func (s *session) reportInvited(done string, invited account.InvitedUser) error {
	switch {
	case invited.Mailed:
		s.note("A link has been mailed to %s too.", invited.Email)
	case !invited.MailError.IsZero():
		s.note("Warning: no link was mailed, so pass this one on yourself: %s", invited.MailError)
	default:
		s.note("There is no mail server, so pass the link on yourself.")
	}
	if strings.HasPrefix(invited.Link, "/") {
		s.note("No worker has served the pages yet. Put their address before this path.")
	}
	return s.report(invited, "%s. This link is for choosing a password, and works once, until %s:\n%s", done, s.clock(&invited.Expires), invited.Link)
}

func userListCommand(a *app) *cobra.Command {
	return command("list", "List the users", "medya user list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		users, err := s.service.Accounts.Users(ctx)
		if err != nil {
			return err
		}
		return list(a, users, "No users. `medya user add --help` has examples.", []string{"EMAIL", "ROLE", "PASSWORD"}, func(u account.User) []string {
			if u.HasPassword {
				return []string{u.Email, account.AccessInWords(u.Access).String(), "chosen"}
			}
			return []string{u.Email, account.AccessInWords(u.Access).String(), "not chosen yet"}
		})
	}))
}

func userSetCommand(a *app) *cobra.Command {
	var flags accessFlags
	var cmd *cobra.Command
	cmd = command("set EMAIL", "Change a user's role or customers, also in open sessions; --customer replaces them all",
		"medya user set analist@ajans.example --customer banka --customer sigorta\nmedya user set analist@ajans.example --all-customers",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			edit := account.AccessEdit{
				Role: ifGiven(cmd, "role", flags.role), Customers: ifGiven(cmd, "customer", flags.customers),
				AllCustomers: ifGiven(cmd, "all-customers", flags.allCustomers),
			}
			u, err := s.service.Accounts.SetUser(ctx, args[0], edit)
			if err != nil {
				return err
			}
			return s.report(u, "%s is now %s.", u.Email, account.AccessInWords(u.Access))
		}))
	flags.bind(cmd)
	notFromEnvironment(cmd, "role", "customer")
	cmd.MarkFlagsOneRequired("role", "customer", "all-customers")
	return cmd
}

func userResetCommand(a *app) *cobra.Command {
	var language string
	cmd := command("reset EMAIL", "End a user's password and sessions, and print a link for choosing a new one", "medya user reset basin@banka.example",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			invited, err := s.service.Accounts.ResetUser(ctx, args[0], language)
			if err != nil {
				return err
			}
			return s.reportInvited("The password of "+invited.Email+" works no longer", invited)
		}))
	mailLanguageFlag(cmd, &language)
	return cmd
}

func mailLanguageFlag(cmd *cobra.Command, language *string) {
	*language = words.Turkish
	cmd.Flags().Var(choice(language, "tr", "en"), "language", "that of the mail with the link")
}

func userRemoveCommand(a *app) *cobra.Command {
	cmd := command("remove EMAIL", "Remove a user, who is signed out at once", "medya user remove basin@banka.example",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			removed, err := s.service.Accounts.RemoveUser(ctx, args[0])
			if err != nil {
				return err
			} else if removed.Last {
				s.note("That was the last user. The pages stay closed: `medya user add EMAIL --role admin` lets someone in again.")
			}
			return s.report(removed, "Removed the user %s.", removed.Email)
		}))
	acceptYes(cmd)
	return cmd
}

// acceptYes lets scripts give every `remove` the same flag, also one that has nothing to ask.
func acceptYes(cmd *cobra.Command) {
	yesFlag(cmd, new(bool))
	cmd.Flags().Lookup("yes").Hidden = true
}
