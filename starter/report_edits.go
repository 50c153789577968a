package starter

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/customer"
	"medya/internal/deliver/report"
)

func reportSummaryCommand(a *app) *cobra.Command {
	var flags reportFlags
	cmd := command("summary CUSTOMER [FILE]", "Print a report's summary, or replace it with a file's text; an empty file brings the draft back",
		"medya report summary banka --since 2026-03-01 --until 2026-03-31 > ozet.txt\nmedya report summary banka ozet.txt --since 2026-03-01 --until 2026-03-31",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			choice, err := flags.resolve(ctx, s, args[0])
			if err != nil {
				return err
			}
			var r report.Report
			if len(args) == 1 {
				r, err = s.service.Reports.Read(ctx, choice)
			} else {
				r, err = s.setSummary(ctx, choice, args[1])
			}
			if err != nil {
				return err
			}
			return s.report(r, "%s", r.Summary)
		}))
	flags.bind(cmd)
	return cmd
}

func (s *session) setSummary(ctx context.Context, choice report.Choice, path string) (report.Report, error) {
	text, err := s.readText(path)
	if err != nil {
		return report.Report{}, err
	}
	return s.service.Reports.SetSummary(ctx, choice, text, nil)
}

func reportSetCommand(a *app) *cobra.Command {
	var logoFile string
	var messages, leftOut []string
	var cmd *cobra.Command
	cmd = command("set CUSTOMER", "Show or change what holds for all of a customer's reports; an empty value clears one",
		"medya report set banka --logo banka.png --message 'Yeşil finans = yeşil OR sürdürülebilir*' --leave-out provinces,value",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			var logo []byte
			if logoFile != "" {
				if logo, err = a.readInput(logoFile, maxFile); err != nil {
					return err
				}
			}
			profile, err := s.service.Reports.SetProfile(ctx, args[0], report.ProfileEdit{
				Logo: ifGiven(cmd, "logo", logo), Messages: ifGiven(cmd, "message", customer.ParseMessages(messages)),
				LeftOut: ifGiven(cmd, "leave-out", report.ParseSections(leftOut)),
			})
			if err != nil {
				return err
			} else if a.json {
				return a.printJSON(profile)
			}
			t := a.table()
			t.field("Logo", fmt.Sprint(profile.HasLogo))
			t.field("Left out", strings.Trim(fmt.Sprint(profile.LeftOut), "[]"))
			for _, message := range profile.Messages {
				t.field("Key message", message.Name+" = "+message.Query)
			}
			return t.Flush()
		}))
	cmd.Flags().StringVar(&logoFile, "logo", "", "the customer's logo: a PNG, JPEG or GIF `file` of at most 200 KB")
	cmd.Flags().StringArrayVar(&messages, "message", nil, "a key message, as `'NAME = QUERY'`; may be repeated, and replaces all former ones")
	cmd.Flags().StringSliceVar(&leftOut, "leave-out", nil, "the `sections` to leave out, of: "+strings.Trim(fmt.Sprint(report.Sections), "[]"))
	notFromEnvironment(cmd, "logo", "message", "leave-out")
	return cmd
}

func reportProspectCommand(a *app) *cobra.Command {
	prospect := report.Prospect{Language: "tr"}
	var files reportFiles
	cmd := command("prospect NAME", "Compare a company that is no customer with its rivals, on one page",
		"medya report prospect 'Türk Hava Yolları, THY' --rival Pegasus --rival AJet --pdf thy.pdf",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			prospect.Name = args[0]
			r, err := s.service.Reports.Compare(ctx, prospect)
			if err != nil {
				return err
			}
			return cmp.Or(files.write(ctx, s, r), s.report(r, "%s", r.Summary))
		}))
	cmd.Flags().StringArrayVar(&prospect.Rivals, "rival", nil, "a competitor's `name`; may be repeated")
	cmd.Flags().Var(choice(&prospect.Language, "tr", "en"), "language", "that of the summary and the files")
	files.bind(cmd)
	return cmd
}

func reportPublishCommand(a *app) *cobra.Command {
	var flags reportFlags
	cmd := command("publish CUSTOMER", "Freeze a report behind a link that needs no sign-in, and put it in the customer's archive",
		"medya report publish banka --since 2026-03-01 --until 2026-03-31",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			choice, err := flags.resolve(ctx, s, args[0])
			if err != nil {
				return err
			}
			published, err := s.service.Reports.Publish(ctx, choice)
			if err != nil {
				return err
			}
			s.note("`medya report revoke %s` ends the link.", published.ID)
			return s.report(published, "%s", published.Link)
		}))
	flags.bind(cmd)
	return cmd
}

func reportArchiveCommand(a *app) *cobra.Command {
	return command("archive [CUSTOMER]", "List the published reports", "medya report archive banka",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			archive, err := s.service.Reports.Archive(ctx, cmp.Or(args...))
			if err != nil {
				return err
			}
			return list(a, archive, "No report is published.", []string{"ID", "CUSTOMER", "FROM", "TO", "TAG", "PUBLISHED", "LINK"}, func(p report.Published) []string {
				return []string{
					p.ID.String(), p.Customer, p.Since.Format(time.DateOnly), p.Last().Format(time.DateOnly), cmp.Or(p.Tag, p.Dossier),
					s.clock(&p.At), cmp.Or(p.Link, "revoked"),
				}
			})
		}))
}

func reportRevokeCommand(a *app) *cobra.Command {
	var remove, yes bool
	cmd := command("revoke ID", "End a published report's link", "medya report revoke 3f9c2a7be01d4c55",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			found, err := s.service.Reports.Find(ctx, args[0])
			if err != nil {
				return err
			} else if err := s.confirm(yes || !remove, "This deletes the report of %s for %s.", found.Customer, found.Period("en")); err != nil {
				return err
			} else if found, err = s.service.Reports.Revoke(ctx, args[0], remove); err != nil {
				return err
			}
			return s.report(found, "The link no longer works.")
		}))
	cmd.Flags().BoolVar(&remove, "remove", false, "take the report out of the archive too")
	notFromEnvironment(cmd, "remove")
	yesFlag(cmd, &yes)
	return cmd
}
