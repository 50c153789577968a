package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

func (a *app) alertCommand() *cobra.Command {
	return group("alert", "Send mentions as they arrive, by webhook, Slack or e-mail", a.alertAddCommand(), a.alertListCommand(),
		a.onAlert("test", "Send a test message", func(ctx context.Context, s *session, alert model.Alert) error {
			err := s.await(ctx, "Waiting for the receiver", func(ctx context.Context) error {
				return s.temporal.Send(ctx, temporal.TestAlertWorkflow, alert.ID, nil)
			})
			if err != nil {
				return err
			}
			return s.report(shown(alert), "The test was delivered to %s.", shown(alert).Target)
		}),
		a.onAlert("remove", "Remove an alert", func(ctx context.Context, s *session, alert model.Alert) error {
			alert.Removed, alert.Target, alert.Secret = true, shown(alert).Target, ""
			if err := s.store.SaveAlert(ctx, alert); err != nil {
				return err
			}
			return s.report(alert, "Removed the alert %s.", alert.ID)
		}))
}

// shown leaves out what is secret. A Slack address is all that is needed to post there.
func shown(alert model.Alert) model.Alert {
	if u, err := url.Parse(alert.Target); err == nil && alert.Channel != model.Email {
		alert.Target = u.Scheme + "://" + u.Host + "/…"
	}
	alert.Secret = ""
	return alert
}

func (a *app) alertAddCommand() *cobra.Command {
	var customer, webhook, slack, email string
	var system bool
	per := "mention"
	cmd := command("add [WATCH]", "Add an alert for a watch, or with --system for the operator",
		"medya alert add thy --email basin@example.com --per story\nMEDYA_SLACK=https://hooks.slack.com/services/... medya alert add thy\nmedya alert add --system --webhook https://example.com/hook",
		a.connected(func(ctx context.Context, s *session, args []string) (err error) {
			alert := model.Alert{ID: model.NewSenderID(), PerStory: per == "story"}
			switch {
			case system == (len(args) > 0):
				return errors.New("name either a watch or --system")
			case email != "":
				alert.Channel, alert.Target, err = model.Email, email, notify.CheckEmail(email)
			case slack != "":
				alert.Channel = model.Slack
				alert.Target, err = receiverAddress(slack)
			default:
				alert.Channel, alert.Secret = model.Webhook, notify.NewSecret()
				alert.Target, err = receiverAddress(webhook)
			}
			if err == nil && !system {
				var w model.Watch
				w, err = s.findWatch(ctx, customer, args[0])
				alert.WatchID, alert.Watch, alert.Customer = w.ID, w.Name, w.Customer
			}
			if err != nil {
				return err
			}
			return s.addAlert(ctx, alert)
		}))
	customerFlag(cmd, &customer, "the `customer` whose watch it is")
	cmd.Flags().StringVar(&webhook, "webhook", "", "post signed JSON to this `URL`")
	cmd.Flags().StringVar(&slack, "slack", "", "post to this Slack incoming webhook `URL`; MEDYA_SLACK keeps it out of the process list")
	cmd.Flags().StringVar(&email, "email", "", "write to this `address`")
	cmd.Flags().Var(choice(&per, "mention", "story"), "per", "what fires the alert")
	cmd.Flags().BoolVar(&system, "system", false, "tell of stopped feeds and failing deliveries")
	cmd.MarkFlagsOneRequired("webhook", "slack", "email")
	cmd.MarkFlagsMutuallyExclusive("webhook", "slack", "email")
	return cmd
}

func receiverAddress(typed string) (string, error) {
	u, err := address.Parse(typed)
	if err != nil { // its message would repeat the address
		return "", errors.New("the receiver must be an http or https address, without a user name or password")
	}
	return u.String(), nil
}

func (s *session) addAlert(ctx context.Context, alert model.Alert) error {
	existing, err := s.store.Alerts(ctx, 0)
	if err != nil {
		return err
	}
	for _, other := range existing {
		if other.WatchID == alert.WatchID && other.Target == alert.Target && other.PerStory == alert.PerStory {
			return fmt.Errorf("the alert %s does just that already", other.ID)
		}
	}
	alert.AddedAt = time.Now().UTC()
	if err := s.store.SaveAlert(ctx, alert); err != nil {
		return err
	}
	mirror.AwaitWorkers()
	result, secret := shown(alert), ""
	result.Secret = alert.Secret
	if alert.Secret != "" {
		secret = "\nIts signing secret, shown only now: " + alert.Secret
	}
	return s.report(result, "Added the alert %s. `medya alert test %[1]s` tries it.%s", alert.ID, secret)
}

func (a *app) alertListCommand() *cobra.Command {
	return command("list", "List the alerts, with their last errors", "medya alert list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		alerts, err := s.store.Alerts(ctx, 0)
		if err != nil {
			return err
		}
		for i := range alerts {
			alerts[i] = shown(alerts[i])
		}
		return list(a, alerts, "No alerts. `medya alert add --help` has examples.", []string{"ID", "CUSTOMER", "WATCH", "CHANNEL", "TO", "LAST SENT", "LAST ERROR"},
			func(alert model.Alert) []string {
				if alert.PerStory {
					alert.Watch += ", per story"
				}
				return []string{alert.ID.String(), alert.Customer, cmp.Or(alert.Watch, "(system)"), alert.Channel, alert.Target, s.clock(&alert.LastSent), alert.Error}
			})
	}))
}

func (a *app) onAlert(verb, short string, run func(context.Context, *session, model.Alert) error) *cobra.Command {
	cmd := command(verb+" ID|WATCH", short, "medya alert "+verb+" 5f1c09a2b7e4", a.connected(func(ctx context.Context, s *session, args []string) error {
		alerts, err := s.store.Alerts(ctx, 0)
		if err != nil {
			return err
		}
		alert, err := only("alert", args[0], alerts, func(alert model.Alert) bool { return alert.ID.String() == args[0] || alert.Watch == args[0] })
		if err != nil {
			return err
		}
		return run(ctx, s, alert)
	}))
	return cmd
}

// only finds the one thing that a name or an ID means.
func only[T any](kind, name string, all []T, isMeant func(T) bool) (found T, err error) {
	count := 0
	for _, one := range all {
		if isMeant(one) {
			found, count = one, count+1
		}
	}
	switch count {
	case 0:
		err = fmt.Errorf("the %s %q was %w: `medya %[1]s list` shows them", kind, name, model.ErrNotFound)
	case 1:
	default:
		err = fmt.Errorf("%q is ambiguous: give one of the IDs that `medya %s list` shows", name, kind)
	}
	return found, err
}
