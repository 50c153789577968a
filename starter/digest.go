package starter

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/deliver"
	"medya/internal/deliver/digest"
	"medya/internal/model"
)

func digestCommand(a *app) *cobra.Command {
	return group("digest", "E-mail customers a daily, weekly or monthly summary",
		digestAddCommand(a), digestListCommand(a), digestEditCommand(a), digestPreviewCommand(a), digestTestCommand(a), digestSendCommand(a),
		digestApproveCommand(a), digestPauseCommand(a), digestResumeCommand(a), digestRemoveCommand(a))
}

// digestFlags binds those that adding and editing share, and returns a function that gives what they ask for.
func digestFlags(cmd *cobra.Command, shownDefaults digest.Digest) func() digest.Edit {
	d := shownDefaults
	cmd.Flags().StringSliceVar(&d.Emails, "email", nil, "a recipient's `address`; may be repeated")
	cmd.Flags().Var(choice(&d.Every, model.Daily, model.Weekly, model.Monthly), "every", "how often")
	cmd.Flags().StringVar(&d.At, "at", d.At, "the local `time`")
	cmd.Flags().StringVar(&d.Timezone, "timezone", "", "the `zone` of that time, if not the stored one")
	cmd.Flags().Var(choice(&d.Language, "tr", "en"), "language", "the language")
	cmd.Flags().StringArrayVar(&d.Sections, "section", nil, "show this `watch`; repeat it in the order wanted, or give '' for all, own news first")
	cmd.Flags().StringArrayVar(&d.LeftOut, "leave-out", nil, "never show this `watch`; may be repeated, or '' for none")
	cmd.Flags().StringVar(&d.Note, "note", "", "the editor's `text` at the top of the next digest")
	cmd.Flags().StringVar(&d.Approver, "approver", "", "mail a draft to this `address` and wait for approval; '' ends that")
	cmd.Flags().StringVar(&d.Deadline, "deadline", "", "the local `time` by which it should be approved; an hour after --at unless given")
	cmd.Flags().Var(choice(&d.AtDeadline, digest.Remind, digest.SendAnyway), "at-deadline", "what happens without approval; remind unless given")
	cmd.Flags().BoolVar(&d.Report, "report", false, "attach the period report to a monthly digest")
	return func() digest.Edit {
		return digest.Edit{
			Emails: ifGiven(cmd, "email", d.Emails), Every: ifGiven(cmd, "every", d.Every), At: ifGiven(cmd, "at", d.At),
			Timezone: ifGiven(cmd, "timezone", d.Timezone), Language: ifGiven(cmd, "language", d.Language),
			Sections: ifGiven(cmd, "section", d.Sections), LeftOut: ifGiven(cmd, "leave-out", d.LeftOut), Note: ifGiven(cmd, "note", d.Note),
			Approver: ifGiven(cmd, "approver", d.Approver), Deadline: ifGiven(cmd, "deadline", d.Deadline), AtDeadline: ifGiven(cmd, "at-deadline", d.AtDeadline),
			Report: ifGiven(cmd, "report", d.Report),
		}
	}
}

func digestAddCommand(a *app) *cobra.Command {
	var asked func() digest.Edit
	cmd := command("add [CUSTOMER]", "Add a digest. Weekly ones go on Mondays, and monthly ones on the 1st",
		"medya digest add banka --email basin@example.com --at 08:30\nmedya digest add banka --email board@example.com --every weekly --language en",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.Digests.Add(ctx, cmp.Or(args...), asked())
			if err != nil {
				return err
			}
			warnOfNoMailServer(s.app, d.NoMailServer)
			return s.report(d, "Added the digest %s: %s at %s, %s.", d.ID, d.Every, d.At, d.Timezone)
		}))
	asked = digestFlags(cmd, digest.Usual)
	cmd.MarkFlagsOneRequired("email")
	return cmd
}

func digestEditCommand(a *app) *cobra.Command {
	var asked func() digest.Edit
	cmd := command("edit ID|CUSTOMER", "Change a digest; --email, --section and --leave-out each replace their whole list",
		"medya digest edit banka --at 07:30\nmedya digest edit banka --email basin@example.com --email board@example.com\n"+
			"medya digest edit banka --section banka --section rakip --note 'Açıklama 10.00’da yapılacak.'\n"+
			"medya digest edit banka --approver analist@example.com --deadline 09:00 --at-deadline send",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.Digests.Edit(ctx, args[0], asked())
			if err != nil {
				return err
			}
			return s.report(d, "Changed the digest %s: %s at %s, %s, to %s.", d.ID, d.Every, d.At, d.Timezone, strings.Join(d.Emails, ", "))
		}))
	asked = digestFlags(cmd, digest.Digest{})
	notFromEnvironment(cmd, "timezone")
	cmd.MarkFlagsOneRequired("email", "every", "at", "timezone", "language", "section", "leave-out", "note", "approver", "deadline", "at-deadline", "report")
	return cmd
}

func digestListCommand(a *app) *cobra.Command {
	return command("list", "List the digests", "medya digest list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		digests, err := s.service.Digests.List(ctx)
		if err != nil {
			return err
		}
		return list(a, digests, "No digests. `medya digest add --help` has examples.",
			[]string{"ID", "CUSTOMER", "WHEN", "LANGUAGE", "TO", "STATE", "LAST SENT", "LAST ERROR"},
			func(d digest.Digest) []string {
				return []string{d.ID.String(), d.Customer, d.When(), d.Language, strings.Join(d.Emails, ","), digestState(d), s.clock(&d.LastSent), d.Error.String()}
			})
	}))
}

func digestState(d digest.Digest) string {
	state := "on"
	if d.Paused {
		state = "paused"
	} else if !d.WaitingSince.IsZero() {
		state = "waiting for approval"
	}
	for _, off := range d.SwitchedOff {
		state += ", " + off.Email + " " + off.Why
	}
	return state
}

func digestSendCommand(a *app) *cobra.Command {
	return command("send ID|CUSTOMER", "Send a digest now, covering everything since the last one", "medya digest send banka", sendDigest(a, digest.Analyst.Send))
}

func digestApproveCommand(a *app) *cobra.Command {
	return command("approve ID|CUSTOMER", "Send the draft that is waiting for approval", "medya digest approve banka", sendDigest(a, digest.Analyst.Approve))
}

func sendDigest(a *app, send func(digest.Analyst, context.Context, string) (digest.Digest, int, error)) func(context.Context, []string) error {
	return a.connected(func(ctx context.Context, s *session, args []string) error {
		d, articles, err := send(s.service.Digests, ctx, args[0])
		if err != nil {
			return err
		}
		for _, off := range d.SwitchedOff {
			if off.Why == deliver.Refused {
				s.note("Warning: %s is switched off: %s. `medya digest resume %s` switches it on again.", off.Email, off.Cause, d.ID)
			}
		}
		return s.report(digest.Sent{Mentions: articles, SwitchedOff: d.SwitchedOff}, "Sent %s to %s.",
			plural(articles, "mention"), strings.Join(d.Recipients(), ", "))
	})
}

func digestTestCommand(a *app) *cobra.Command {
	var to string
	cmd := command("test ID|CUSTOMER", "Mail the next digest to one address as a test, which uses nothing up", "medya digest test banka --to analist@example.com",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			sentTo, err := s.service.Digests.Test(ctx, args[0], to)
			if err != nil {
				return err
			}
			return s.report(struct {
				To string `json:"to"`
			}{sentTo}, "Sent a test to %s.", sentTo)
		}))
	cmd.Flags().StringVar(&to, "to", "", "the `address`, if not the digest's approver")
	return cmd
}

func digestPauseCommand(a *app) *cobra.Command {
	return command("pause ID|CUSTOMER", "Send a digest no more until it is resumed", "medya digest pause banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.Digests.Pause(ctx, args[0])
			if err != nil {
				return err
			}
			return s.report(d, "Paused the digest %s. After `medya digest resume`, the next one covers the pause too.", d.ID)
		}))
}

func digestResumeCommand(a *app) *cobra.Command {
	var emails []string
	cmd := command("resume ID|CUSTOMER", "End a pause, and switch on the recipients who were refused; their next digest has what they missed",
		"medya digest resume banka\nmedya digest resume banka --email basin@example.com",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.service.Digests.Resume(ctx, args[0], emails...)
			if err != nil {
				return err
			}
			return s.report(d, "The digest %s is %s.", d.ID, digestState(d))
		}))
	cmd.Flags().StringSliceVar(&emails, "email", nil, "switch on only this `address`, even if it has unsubscribed; may be repeated")
	notFromEnvironment(cmd, "email")
	return cmd
}

func digestRemoveCommand(a *app) *cobra.Command {
	return command("remove ID|CUSTOMER", "Remove a digest", "medya digest remove banka", a.connected(func(ctx context.Context, s *session, args []string) error {
		d, err := s.service.Digests.Remove(ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(d, "Removed the digest %s.", d.ID)
	}))
}

func digestPreviewCommand(a *app) *cobra.Command {
	var path, language string
	cmd := command("preview [ID|CUSTOMER]", "Write the next digest to a file, and send nothing", "medya digest preview banka --output digest.html",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			preview, err := s.service.Digests.Preview(ctx, cmp.Or(args...), language)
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
