package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/deliver"
	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/temporal"
	"medya/worker"
)

func (a *app) digestCommand() *cobra.Command {
	return group("digest", "E-mail customers a daily, weekly or monthly summary", a.digestAddCommand(), a.digestListCommand(), a.digestPreviewCommand(),
		a.onDigest("send", "Send a digest now, covering everything since the last one", func(ctx context.Context, s *session, d model.Digest) error {
			var sent struct {
				Mentions int `json:"mentions"`
			}
			err := s.await(ctx, "Waiting for the mail server", func(ctx context.Context) error {
				return s.temporal.Send(ctx, temporal.DigestNowWorkflow, d.ID, &sent.Mentions)
			})
			if err != nil {
				return err
			}
			return s.report(sent, "Sent %s to %s.", plural(sent.Mentions, "mention"), strings.Join(d.Emails, ", "))
		}),
		a.onDigest("remove", "Remove a digest", func(ctx context.Context, s *session, d model.Digest) error {
			if err := s.removeDigest(ctx, d); err != nil {
				return err
			}
			return s.report(d, "Removed the digest %s.", d.ID)
		}))
}

func (s *session) removeDigest(ctx context.Context, d model.Digest) error {
	d.Removed = true
	return errors.Join(s.store.SaveDigest(ctx, d), s.temporal.UnscheduleDigest(ctx, d.ID))
}

func (a *app) digestAddCommand() *cobra.Command {
	d := model.Digest{Every: model.Daily, Language: "tr"}
	cmd := command("add [CUSTOMER]", "Add a digest. Weekly ones go on Mondays, and monthly ones on the 1st",
		"medya digest add banka --email basin@example.com --at 08:30\nmedya digest add banka --email board@example.com --every weekly --language en",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d.ID, d.Customer, d.Timezone = model.NewSenderID(), append(args, model.DefaultCustomer)[0], cmp.Or(d.Timezone, s.zone.String())
			_, err := s.findCustomer(ctx, d.Customer)
			_, zoneErr := worker.Zone(d.Timezone)
			at, atErr := time.Parse("15:04", strings.ReplaceAll(d.At, ".", ":"))
			if atErr != nil {
				atErr = fmt.Errorf("--at %q is not a time of day such as 08:30", d.At)
			}
			for _, email := range d.Emails {
				err = errors.Join(err, notify.CheckEmail(email))
			}
			if err := errors.Join(err, zoneErr, atErr); err != nil {
				return err
			}
			d.At, d.AddedAt = at.Format("15:04"), time.Now().UTC()
			if err := s.store.SaveDigest(ctx, d); err != nil {
				return err
			}
			if err := s.temporal.ScheduleDigest(ctx, d); err != nil {
				return err
			}
			return s.report(d, "Added the digest %s: %s at %s, %s.", d.ID, d.Every, d.At, d.Timezone)
		}))
	cmd.Flags().StringSliceVar(&d.Emails, "email", nil, "a recipient's `address`; may be repeated")
	cmd.Flags().Var(choice(&d.Every, model.Daily, model.Weekly, model.Monthly), "every", "how often")
	cmd.Flags().StringVar(&d.At, "at", "08:00", "the local `time`")
	cmd.Flags().StringVar(&d.Timezone, "timezone", "", "the `zone` of that time, if not the workers'")
	cmd.Flags().Var(choice(&d.Language, "tr", "en"), "language", "the language")
	cmd.MarkFlagsOneRequired("email")
	return cmd
}

func (a *app) digestListCommand() *cobra.Command {
	return command("list", "List the digests", "medya digest list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		digests, err := s.store.Digests(ctx, 0)
		if err != nil {
			return err
		}
		return list(a, digests, "No digests. `medya digest add --help` has examples.", []string{"ID", "CUSTOMER", "WHEN", "LANGUAGE", "TO", "LAST SENT", "LAST ERROR"},
			func(d model.Digest) []string {
				return []string{d.ID.String(), d.Customer, d.Every + " " + d.At + " " + d.Timezone, d.Language, strings.Join(d.Emails, ","), s.clock(&d.LastSent), d.Error}
			})
	}))
}

func named(name string) func(model.Digest) bool {
	return func(d model.Digest) bool { return d.ID.String() == name || d.Customer == name }
}

func (a *app) onDigest(verb, short string, run func(context.Context, *session, model.Digest) error) *cobra.Command {
	return command(verb+" ID|CUSTOMER", short, "medya digest "+verb+" banka", a.connected(func(ctx context.Context, s *session, args []string) error {
		digests, err := s.store.Digests(ctx, 0)
		if err != nil {
			return err
		}
		d, err := only("digest", args[0], digests, named(args[0]))
		if err != nil {
			return err
		}
		return run(ctx, s, d)
	}))
}

func (a *app) digestPreviewCommand() *cobra.Command {
	var path, language string
	cmd := command("preview [ID|CUSTOMER]", "Write the next digest to a file, and send nothing", "medya digest preview banka --output digest.html",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			d, err := s.digestToPreview(ctx, append(args, model.DefaultCustomer)[0])
			if err != nil {
				return err
			}
			d.Language = cmp.Or(language, d.Language)
			content, err := deliver.Compose(ctx, s.store, d, time.Now())
			if err != nil {
				return err
			}
			subject, body, text, err := content.Render()
			if strings.HasSuffix(path, ".txt") {
				body = text
			}
			if err == nil {
				err = writeFile(path, func(w io.Writer) error { _, err := io.WriteString(w, body); return err })
			}
			if err != nil {
				return err
			}
			return s.report(struct {
				File     string `json:"file"`
				Subject  string `json:"subject"`
				Mentions int    `json:"mentions"`
			}{path, subject, len(content.Mentions)}, "Wrote %s: %s", path, subject)
		}))
	cmd.Flags().StringVarP(&path, "output", "o", "digest.html", "the `file`; one ending in .txt gets the plain text")
	cmd.Flags().Var(choice(&language, "tr", "en"), "language", "the language, if not the digest's")
	return cmd
}

// digestToPreview makes up a daily digest for a customer that has none.
func (s *session) digestToPreview(ctx context.Context, name string) (model.Digest, error) {
	digests, err := s.store.Digests(ctx, 0)
	if err != nil || slices.ContainsFunc(digests, named(name)) {
		d, onlyErr := only("digest", name, digests, named(name))
		return d, cmp.Or(err, onlyErr)
	}
	_, err = s.findCustomer(ctx, name)
	return model.Digest{Customer: name, Every: model.Daily, Language: "tr", Timezone: s.zone.String(), AddedAt: time.Now()}, err
}
