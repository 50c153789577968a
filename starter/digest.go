package starter

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/service"
)

func (a *app) digestCommand() *cobra.Command {
	return group("digest", "E-mail customers a daily, weekly or monthly summary",
		a.digestAddCommand(), a.digestListCommand(), a.digestEditCommand(), a.digestPreviewCommand(), a.digestTestCommand(), a.digestSendCommand(), a.digestRemoveCommand())
}

// digestFlags binds those that adding and editing share, and returns a function that gives what they ask for.
func digestFlags(cmd *cobra.Command, shownDefaults model.Digest) func() service.DigestEdit {
	d := shownDefaults
	cmd.Flags().StringSliceVar(&d.Emails, "email", nil, "a recipient's `address`; may be repeated")
	cmd.Flags().Var(choice(&d.Every, model.Daily, model.Weekly, model.Monthly), "every", "how often")
	cmd.Flags().StringVar(&d.At, "at", d.At, "the local `time`")
	cmd.Flags().StringVar(&d.Timezone, "timezone", "", "the `zone` of that time, if not the stored one")
	cmd.Flags().Var(choice(&d.Language, "tr", "en"), "language", "the language")
	return func() service.DigestEdit {
		return service.DigestEdit{
			Emails: ifGiven(cmd, "email", d.Emails), Every: ifGiven(cmd, "every", d.Every), At: ifGiven(cmd, "at", d.At),
			Timezone: ifGiven(cmd, "timezone", d.Timezone), Language: ifGiven(cmd, "language", d.Language),
		}
	}
}

func (a *app) digestAddCommand() *cobra.Command {
	var asked func() service.DigestEdit
	cmd := command("add [CUSTOMER]", "Add a digest. Weekly ones go on Mondays, and monthly ones on the 1st",
		"medya digest add banka --email basin@example.com --at 08:30\nmedya digest add banka --email board@example.com --every weekly --language en",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.AddDigest(ctx, cmp.Or(args...), asked())
			if err != nil {
				return err
			}
			return s.report(d, "Added the digest %s: %s at %s, %s.", d.ID, d.Every, d.At, d.Timezone)
		}))
	asked = digestFlags(cmd, service.UsualDigest)
	cmd.MarkFlagsOneRequired("email")
	return cmd
}

func (a *app) digestEditCommand() *cobra.Command {
	var asked func() service.DigestEdit
	cmd := command("edit ID|CUSTOMER", "Change a digest's time, language or recipients; --email replaces them all",
		"medya digest edit banka --at 07:30\nmedya digest edit banka --email basin@example.com --email board@example.com",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.EditDigest(ctx, args[0], asked())
			if err != nil {
				return err
			}
			return s.report(d, "Changed the digest %s: %s at %s, %s, to %s.", d.ID, d.Every, d.At, d.Timezone, strings.Join(d.Emails, ", "))
		}))
	asked = digestFlags(cmd, model.Digest{})
	notFromEnvironment(cmd, "timezone")
	cmd.MarkFlagsOneRequired("email", "every", "at", "timezone", "language")
	return cmd
}

func (a *app) digestListCommand() *cobra.Command {
	return command("list", "List the digests", "medya digest list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		digests, err := s.service.Digests(ctx)
		if err != nil {
			return err
		}
		return list(a, digests, "No digests. `medya digest add --help` has examples.", []string{"ID", "CUSTOMER", "WHEN", "LANGUAGE", "TO", "LAST SENT", "LAST ERROR"},
			func(d model.Digest) []string {
				return []string{d.ID.String(), d.Customer, d.When(), d.Language, strings.Join(d.Emails, ","), s.clock(&d.LastSent), d.Error}
			})
	}))
}

func (a *app) digestSendCommand() *cobra.Command {
	return command("send ID|CUSTOMER", "Send a digest now, covering everything since the last one", "medya digest send banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, mentions, err := s.service.SendDigest(ctx, args[0])
			if err != nil {
				return err
			}
			return s.report(struct {
				Mentions int `json:"mentions"`
			}{mentions}, "Sent %s to %s.", plural(mentions, "mention"), strings.Join(d.Emails, ", "))
		}))
}

func (a *app) digestTestCommand() *cobra.Command {
	return command("test ID|CUSTOMER", "Mail the next digest to its recipients as a test, which uses nothing up", "medya digest test banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			to, err := s.service.TestDigest(ctx, args[0])
			if err != nil {
				return err
			}
			return s.report(struct {
				Emails []string `json:"emails"`
			}{to}, "Sent a test to %s.", strings.Join(to, ", "))
		}))
}

func (a *app) digestRemoveCommand() *cobra.Command {
	return command("remove ID|CUSTOMER", "Remove a digest", "medya digest remove banka", a.connected(func(ctx context.Context, s *session, args []string) error {
		d, err := s.service.RemoveDigest(ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(d, "Removed the digest %s.", d.ID)
	}))
}

func (a *app) digestPreviewCommand() *cobra.Command {
	var path, language string
	cmd := command("preview [ID|CUSTOMER]", "Write the next digest to a file, and send nothing", "medya digest preview banka --output digest.html",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			preview, err := s.service.PreviewDigest(ctx, cmp.Or(args...), language)
			if err != nil {
				return err
			}
			body := preview.HTML
			if strings.HasSuffix(path, ".txt") {
				body = preview.Text
			}
			if err := writeFile(path, func(w io.Writer) error { _, err := io.WriteString(w, body); return err }); err != nil {
				return err
			}
			return s.report(struct {
				File     string `json:"file"`
				Subject  string `json:"subject"`
				Mentions int    `json:"mentions"`
			}{path, preview.Subject, preview.Mentions}, "Wrote %s: %s", path, preview.Subject)
		}))
	cmd.Flags().StringVarP(&path, "output", "o", "digest.html", "the `file`; one ending in .txt gets the plain text")
	cmd.Flags().Var(choice(&language, "tr", "en"), "language", "the language, if not the digest's")
	return cmd
}
