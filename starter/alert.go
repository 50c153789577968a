package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/model"
	"medya/internal/service"
)

func (a *app) alertCommand() *cobra.Command {
	return group("alert", "Send mentions as they arrive, by webhook, Slack or e-mail",
		a.alertAddCommand(), a.alertListCommand(), a.alertEditCommand(), a.alertTestCommand(), a.alertPauseCommand(), a.alertResumeCommand(), a.alertRemoveCommand())
}

// alertFlags are those that adding and editing share.
type alertFlags struct {
	webhooks, slacks, emails []string
	per, sensitivity, kind   string
	language                 string
	outlets                  int
	spike                    bool
}

func (f *alertFlags) bind(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.webhooks, "webhook", nil, "post signed JSON to this `URL`")
	cmd.Flags().StringArrayVar(&f.slacks, "slack", nil, "post to this Slack incoming webhook `URL`; MEDYA_SLACK keeps it out of the process list")
	cmd.Flags().StringArrayVar(&f.emails, "email", nil, "write to this `address`")
	cmd.Flags().Var(choice(&f.per, "mention", "story", "event", "none"), "per", "tell once of each; with --outlets or --spike, none unless given")
	cmd.Flags().IntVar(&f.outlets, "outlets", 0, "tell when an event reaches `N` outlets, and again as that doubles")
	cmd.Flags().BoolVar(&f.spike, "spike", false, "tell when the watch runs far above its normal for the hour and weekday")
	cmd.Flags().Var(choice(&f.sensitivity, "low", "normal", "high"), "sensitivity", "how readily --spike fires; normal unless given")
	cmd.Flags().StringVar(&f.kind, "kind", "", "count only outlets of this `kind`: national, local, trade or agency")
	cmd.Flags().Var(choice(&f.language, model.Turkish, model.English), "language", "the language of a watch's mail or Slack messages; tr unless given")
	exclusive(cmd, "webhook", "slack", "email")
}

func (f *alertFlags) receivers() (receivers []service.Receiver) {
	for channel, targets := range map[string][]string{model.Webhook: f.webhooks, model.Slack: f.slacks, model.Email: f.emails} {
		for _, target := range targets {
			receivers = append(receivers, service.Receiver{Channel: channel, Target: target, Language: f.language})
		}
	}
	return receivers
}

func (f *alertFlags) trigger(cmd *cobra.Command) service.TriggerEdit {
	return service.TriggerEdit{
		Per: ifGiven(cmd, "per", model.Per(f.per)), Outlets: ifGiven(cmd, "outlets", f.outlets), Kind: ifGiven(cmd, "kind", f.kind),
		Spike: ifGiven(cmd, "spike", f.spike), Sensitivity: ifGiven(cmd, "sensitivity", model.Sensitivity(f.sensitivity)),
	}
}

// learning says until when an alert for spikes waits for history, if it does.
func (s *session) learning(alert model.Alert, format string) string {
	if time.Now().After(alert.SpikeReadyAt) {
		return ""
	}
	return fmt.Sprintf(format, s.clock(&alert.SpikeReadyAt))
}

const learningLine = "\nIt is learning what is normal for the watch, and tells of no spike before %s."

func (a *app) warnOfNoMailServer(missing bool) {
	if missing {
		a.note("Warning: no mail server is set, so no mail goes out yet. Start `medya up` or the workers with MEDYA_SMTP_URL or --smtp-url.")
	}
}

func alertState(alert model.Alert) string {
	switch {
	case alert.Off != "":
		return "off: " + alert.Off
	case alert.Paused:
		return "paused"
	}
	return "on"
}

func secretLine(alert model.Alert) string {
	if alert.Secret == "" {
		return ""
	}
	return "\nIts signing secret, shown only now: " + alert.Secret
}

func (a *app) alertAddCommand() *cobra.Command {
	flags := alertFlags{per: "mention"}
	var customer string
	var system bool
	var cmd *cobra.Command
	cmd = command("add [WATCH]", "Add an alert for a watch, or with --system for the operator; a repeated receiver adds one each",
		"medya alert add thy --email basin@example.com --per event\nmedya alert add thy --email kriz@example.com --outlets 5 --spike\n"+
			"medya alert add thy --email kriz@example.com --per event --kind national\nMEDYA_SLACK=https://hooks.slack.com/services/... medya alert add thy\nmedya alert add --system --webhook https://example.com/hook",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			var w model.Watch
			if system == (len(args) > 0) {
				return errors.New("name either a watch or --system")
			} else if !system {
				w, err = s.service.Watch(ctx, customer, args[0])
			}
			if err != nil {
				return err
			}
			added, err := s.service.AddAlerts(ctx, w, flags.receivers(), flags.trigger(cmd))
			s.warnOfNoMailServer(len(added) > 0 && added[0].NoMailServer)
			for _, alert := range added {
				err = errors.Join(err, s.report(alert, "Added the alert %s. `medya alert test %[1]s` tries it.%s", alert.ID, s.learning(alert, learningLine)+secretLine(alert)))
			}
			return err
		}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	flags.bind(cmd)
	cmd.Flags().BoolVar(&system, "system", false, "tell of stopped feeds, failing deliveries and troubles of our own")
	cmd.MarkFlagsOneRequired("webhook", "slack", "email")
	exclusive(cmd, "system", "per")
	exclusive(cmd, "system", "customer")
	return cmd
}

func (a *app) alertEditCommand() *cobra.Command {
	var flags alertFlags
	var edit service.AlertEdit
	var cmd *cobra.Command
	cmd = command("edit ID|WATCH", "Change an alert's receiver or what fires it; what it still owes goes to the new receiver",
		"medya alert edit 5f1c09a2b7e4 --email yeni@example.com\nmedya alert edit thy --per story",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			if receivers := flags.receivers(); len(receivers) > 1 {
				return errors.New("an alert has one receiver: `medya alert add` adds another")
			} else if len(receivers) == 1 {
				edit.Receiver = &receivers[0]
			}
			edit.Trigger, edit.Language = flags.trigger(cmd), ifGiven(cmd, "language", flags.language)
			alert, err := s.service.EditAlert(ctx, args[0], edit)
			if err != nil {
				return err
			}
			s.warnOfNoMailServer(alert.NoMailServer)
			return s.report(alert, "Changed the alert %s, which goes to %s.%s", alert.ID, alert.Target, s.learning(alert, learningLine)+secretLine(alert))
		}))
	flags.bind(cmd)
	cmd.Flags().BoolVar(&edit.NewSecret, "new-secret", false, "give a webhook a new signing secret")
	cmd.MarkFlagsOneRequired("webhook", "slack", "email", "per", "outlets", "spike", "sensitivity", "kind", "language", "new-secret")
	return cmd
}

func (a *app) alertListCommand() *cobra.Command {
	return command("list", "List the alerts, with their last errors", "medya alert list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		alerts, err := s.service.Alerts(ctx)
		if err != nil {
			return err
		}
		return list(a, alerts, "No alerts. `medya alert add --help` has examples.", []string{"ID", "CUSTOMER", "WATCH", "CHANNEL", "TO", "STATE", "LAST SENT", "LAST ERROR"},
			func(alert model.Alert) []string {
				trigger := alert.Trigger()
				if trigger != (model.Trigger{Per: model.PerMention}) {
					alert.Watch += ", " + trigger.String() + s.learning(alert, ", learning until %s")
				}
				return []string{alert.ID.String(), alert.Customer, cmp.Or(alert.Watch, "(system)"), alert.Channel, alert.Target, alertState(alert), s.clock(&alert.LastSent), alert.Error}
			})
	}))
}

func (a *app) alertTestCommand() *cobra.Command {
	return command("test ID|WATCH", "Send a test message", "medya alert test 5f1c09a2b7e4", a.connected(func(ctx context.Context, s *session, args []string) error {
		alert, err := s.service.TestAlert(ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(alert, "The test was delivered to %s.", alert.Target)
	}))
}

func (a *app) alertPauseCommand() *cobra.Command {
	return command("pause ID|WATCH", "Tell of nothing that is found until the alert is resumed", "medya alert pause 5f1c09a2b7e4",
		a.onAlert(service.Analyst.PauseAlert, "Paused the alert %s."))
}

func (a *app) alertResumeCommand() *cobra.Command {
	var resubscribe bool
	cmd := command("resume ID|WATCH", "End a pause, or switch a receiver on again; one that had refused is sent what it missed", "medya alert resume 5f1c09a2b7e4",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			alert, err := s.service.ResumeAlert(ctx, args[0], resubscribe)
			if err != nil {
				return err
			} else if alert.Off == model.Unsubscribed {
				return s.report(alert, "The alert %s is not paused, but its recipient has unsubscribed. Should they ask for it again, give --resubscribe.", alert.ID)
			}
			return s.report(alert, "The alert %s is on.", alert.ID)
		}))
	cmd.Flags().BoolVar(&resubscribe, "resubscribe", false, "its recipient had unsubscribed, and has asked for it again")
	notFromEnvironment(cmd, "resubscribe")
	return cmd
}

func (a *app) alertRemoveCommand() *cobra.Command {
	return command("remove ID|WATCH", "Remove an alert", "medya alert remove 5f1c09a2b7e4", a.onAlert(service.Analyst.RemoveAlert, "Removed the alert %s."))
}

// onAlert does something to the alert that the argument names. The outcome takes its ID.
func (a *app) onAlert(do func(service.Analyst, context.Context, string) (model.Alert, error), outcome string) func(context.Context, []string) error {
	return a.connected(func(ctx context.Context, s *session, args []string) error {
		alert, err := do(s.service.Analyst, ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(alert, outcome, alert.ID)
	})
}
