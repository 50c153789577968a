package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/deliver"
	"medya/internal/deliver/alert"
)

func alertCommand(a *app) *cobra.Command {
	return group("alert", "Send mentions as they arrive, by e-mail, to a chat or to a webhook",
		alertAddCommand(a), alertListCommand(a), alertEditCommand(a), alertTestCommand(a), alertPauseCommand(a), alertResumeCommand(a), alertRemoveCommand(a))
}

// learning says until when an alert for spikes waits for history, if it does.
func (s *session) learning(alert alert.Alert, format string) string {
	if time.Now().After(alert.SpikeReadyAt) {
		return ""
	}
	return fmt.Sprintf(format, s.clock(&alert.SpikeReadyAt))
}

const learningLine = "\nIt is learning what is normal for the watch, and tells of no spike before %s."

func warnOfNoMailServer(a *app, missing bool) {
	if missing {
		a.note("Warning: no mail server is set, so no mail goes out yet. Set one with `medya settings mail`, or on the page Mail and Telegram.")
	}
}

func alertState(alert alert.Alert) string {
	switch {
	case alert.Off != "":
		return "off: " + alert.Off
	case alert.Paused:
		return "paused"
	}
	return "on"
}

func secretLine(alert alert.Alert) string {
	if c := alert.Connect; c != nil && c.Person != "" {
		return "\nTo connect yourself, open " + c.Person + "\nTo connect a group, open " + c.Group
	} else if c != nil {
		return "\nTo connect a chat, give Medya a Telegram bot, and send it: " + c.Command
	} else if alert.Secret == "" {
		return ""
	}
	return "\nIts signing secret, shown only now: " + alert.Secret
}

func alertAddCommand(a *app) *cobra.Command {
	flags := alertFlags{per: "mention"}
	var about alert.About
	var system bool
	var cmd *cobra.Command
	cmd = command("add [WATCH]", "Add an alert for a watch, for all of a --customer's, or with --system for the operator; a repeated receiver adds one each",
		"medya alert add --customer thy --role own --email basin@example.com --per event\nmedya alert add thy --email kriz@example.com --outlets 5 --spike\n"+
			"medya alert add thy --email kriz@example.com --per event --kind national\nMEDYA_SLACK=https://hooks.slack.com/services/... medya alert add thy\n"+
			"medya alert add --system --webhook https://example.com/hook",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			if system == (len(args) > 0 || about.Customer != "" || about.Dossier != "") {
				return errors.New("name either a watch, a --customer, a --dossier or --system")
			} else if len(args) > 0 {
				about.Watch, err = s.service.Customers.Watch(ctx, about.Customer, args[0])
			}
			if err != nil {
				return err
			}
			added, err := s.service.Alerts.Add(ctx, about, flags.receivers(), flags.trigger(cmd), flags.quietEdit(cmd))
			warnOfNoMailServer(s.app, len(added) > 0 && added[0].NoMailServer)
			for _, alert := range added {
				err = errors.Join(err, s.report(alert, "Added the alert %s. `medya alert test %[1]s` tries it.%s",
					alert.ID, s.learning(alert, learningLine)+secretLine(alert)))
			}
			return err
		}))
	customerFlag(cmd, &about.Customer, "the `customer` whose watch it is; without a watch, all of its watches, present and future")
	alertRoleFlag(cmd, &about.Role)
	dossierFlag(cmd, &about.Dossier, "tell what is new in the dossier of this `name`: a turn, a first national outlet, a doubling")
	flags.bind(cmd)
	cmd.Flags().BoolVar(&system, "system", false, "tell of stopped feeds, failing deliveries and troubles of our own")
	cmd.MarkFlagsOneRequired(flags.channelFlags()...)
	exclusive(cmd, "system", "per")
	exclusive(cmd, "system", "customer")
	return cmd
}

func alertRoleFlag(cmd *cobra.Command, role *string) {
	cmd.Flags().StringVar(role, "role", "", "limit a customer's alert to its watches of this `role`: own, competitor or topic")
	notFromEnvironment(cmd, "role")
}

// alertSubject names what an alert tells of.
func alertSubject(a alert.Alert) string {
	if a.IsOfSystem() {
		return "(system)"
	}
	return cmp.Or(a.Dossier, a.Watch, "("+cmp.Or(a.Role, "all")+")")
}

func alertEditCommand(a *app) *cobra.Command {
	var flags alertFlags
	var edit alert.Edit
	var role string
	var cmd *cobra.Command
	cmd = command("edit ID|WATCH", "Change an alert's receiver or what fires it; what it still owes goes to the new receiver",
		"medya alert edit 5f1c09a2b7e4 --email yeni@example.com\nmedya alert edit thy --per story",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			if receivers := flags.receivers(); len(receivers) > 1 {
				return errors.New("an alert has one receiver: `medya alert add` adds another")
			} else if len(receivers) == 1 {
				edit.Receiver = &receivers[0]
			}
			edit.Trigger, edit.Language, edit.Role = flags.trigger(cmd), ifGiven(cmd, "language", flags.language), ifGiven(cmd, "role", role)
			edit.Quiet = flags.quietEdit(cmd)
			alert, err := s.service.Alerts.Edit(ctx, args[0], edit)
			if err != nil {
				return err
			}
			warnOfNoMailServer(s.app, alert.NoMailServer)
			return s.report(alert, "Changed the alert %s, which goes to %s.%s", alert.ID, alert.Target, s.learning(alert, learningLine)+secretLine(alert))
		}))
	flags.bind(cmd)
	alertRoleFlag(cmd, &role)
	cmd.Flags().BoolVar(&edit.NewSecret, "new-secret", false, "give a webhook a new signing secret")
	cmd.MarkFlagsOneRequired(append(flags.channelFlags(), "per", "outlets", "spike", "sensitivity", "kind", "concerns", "language",
		"role", "new-secret", "quiet", "let-through")...)
	return cmd
}

func alertListCommand(a *app) *cobra.Command {
	return command("list", "List the alerts, with their last errors", "medya alert list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		alerts, err := s.service.Alerts.List(ctx)
		if err != nil {
			return err
		}
		return list(a, alerts, "No alerts. `medya alert add --help` has examples.",
			[]string{"ID", "CUSTOMER", "WATCH", "CHANNEL", "TO", "STATE", "LAST SENT", "LAST ERROR"},
			func(one alert.Alert) []string {
				trigger, subject := one.Trigger(), alertSubject(one)
				if trigger != (alert.Trigger{Per: alert.PerMention}) {
					subject += ", " + trigger.String() + s.learning(one, ", learning until %s")
				}
				return []string{
					one.ID.String(), one.Customer, subject, one.Channel, one.Target, alertState(one), s.clock(&one.LastSent), one.Error.String(),
				}
			})
	}))
}

func alertTestCommand(a *app) *cobra.Command {
	return command("test ID|WATCH", "Send a test message", "medya alert test 5f1c09a2b7e4",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			alert, err := s.service.Alerts.Test(ctx, args[0])
			if err != nil {
				return err
			}
			return s.report(alert, "The test was delivered to %s.", alert.Target)
		}))
}

func alertPauseCommand(a *app) *cobra.Command {
	return command("pause ID|WATCH", "Tell of nothing that is found until the alert is resumed", "medya alert pause 5f1c09a2b7e4",
		onAlert(a, alert.Analyst.Pause, "Paused the alert %s."))
}

func alertResumeCommand(a *app) *cobra.Command {
	var resubscribe bool
	cmd := command("resume ID|WATCH", "End a pause, or switch a receiver on again; one that had refused is sent what it missed", "medya alert resume 5f1c09a2b7e4",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			alert, err := s.service.Alerts.Resume(ctx, args[0], resubscribe)
			if err != nil {
				return err
			} else if alert.Off == deliver.Unsubscribed {
				return s.report(alert, "The alert %s is not paused, but its recipient has unsubscribed. Should they ask for it again, give --resubscribe.", alert.ID)
			}
			return s.report(alert, "The alert %s is on.", alert.ID)
		}))
	cmd.Flags().BoolVar(&resubscribe, "resubscribe", false, "its recipient had unsubscribed, and has asked for it again")
	notFromEnvironment(cmd, "resubscribe")
	return cmd
}

func alertRemoveCommand(a *app) *cobra.Command {
	return command("remove ID|WATCH", "Remove an alert", "medya alert remove 5f1c09a2b7e4", onAlert(a, alert.Analyst.Remove, "Removed the alert %s."))
}

// onAlert does something to the alert that the argument names. The outcome takes its ID.
func onAlert(a *app, do func(alert.Analyst, context.Context, string) (alert.Alert, error), outcome string) func(context.Context, []string) error {
	return a.connected(func(ctx context.Context, s *session, args []string) error {
		alert, err := do(s.service.Alerts, ctx, args[0])
		if err != nil {
			return err
		}
		return s.report(alert, outcome, alert.ID)
	})
}
