package starter

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/deliver/outgoing"
)

func settingsMailCommand(a *app) *cobra.Command {
	var server outgoing.MailServer
	var passwordFile, tester string
	var cmd *cobra.Command
	cmd = command("mail", "Show, set or test the mail server; MEDYA_SMTP_URL wins over it",
		"medya settings mail --host smtp.example.com --user medya@example.com --password-file parola.txt\nmedya settings mail --test sef@example.com",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			password, readErr := s.readText(passwordFile)
			state, err := s.service.Outgoing.State(ctx)
			if err = cmp.Or(readErr, err); err == nil && cmd.Flags().Changed("host") {
				state, err = s.service.Outgoing.SetMailServer(ctx, server, strings.TrimRight(password, "\r\n"))
			} else if server != (outgoing.MailServer{}) || passwordFile != "" {
				return errors.New("a mail server is set as a whole: give --host too")
			}
			if err == nil && tester != "" {
				if err = s.service.Outgoing.TestMail(ctx, tester); err == nil {
					s.note("The test was delivered to %s.", tester)
				}
			}
			if err != nil {
				return err
			} else if state.MailIsOverridden {
				s.note("The workers were given MEDYA_SMTP_URL, which wins.")
			}
			return s.report(state, "The stored mail server is %s.", cmp.Or(state.MailServer.Host, "not set"))
		}))
	cmd.Flags().StringVar(&server.Host, "host", "", "the server's `name`; '' removes it")
	cmd.Flags().IntVar(&server.Port, "port", 0, "its `port`; 587 unless given, or 25 without a user")
	cmd.Flags().StringVar(&server.User, "user", "", "the `account` to sign in with")
	cmd.Flags().StringVar(&server.From, "from", "", "the sender's `address`, if that is not the user")
	cmd.Flags().StringVar(&passwordFile, "password-file", "", "a `file` with the password, or - for standard input")
	cmd.Flags().StringVar(&tester, "test", "", "send a test to this `address`")
	notFromEnvironment(cmd, "host", "port", "user", "from", "password-file", "test")
	return cmd
}

func settingsTelegramCommand(a *app) *cobra.Command {
	return command("telegram FILE", "Store the Telegram bot's token from a file, or with - from standard input; MEDYA_TELEGRAM_TOKEN wins over it",
		"medya settings telegram token.txt", a.connected(func(ctx context.Context, s *session, args []string) error {
			token, err := s.readText(args[0])
			if err != nil {
				return err
			}
			state, err := s.service.Outgoing.SetBotToken(ctx, token)
			if err != nil {
				return err
			}
			return s.report(state, "Saved. `medya alert add --telegram new` connects a chat.")
		}))
}
