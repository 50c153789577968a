package starter

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"medya/internal/crawl/schedule"
	"medya/internal/model"
)

type settingsReport struct {
	model.SettingsView
	*model.Loss
}

func (a *app) printSettings(settings model.Settings, loss *model.Loss) error {
	if a.json {
		return a.printJSON(settingsReport{settings.View(), loss})
	}
	t := a.table()
	t.field("Mentions and their items are kept for", schedule.InWords(settings.Matched))
	t.field("Other items are gone within", schedule.InWords(settings.Unmatched))
	t.field("Time zone", settings.Zone.String())
	if loss != nil && *loss != (model.Loss{}) {
		t.field("Deleted", lossInWords(*loss))
	}
	return t.Flush()
}

func lossInWords(loss model.Loss) string {
	return plural(int(loss.Mentions), "mention") + " and " + plural(int(loss.Items), "item")
}

// storedSettingsFlags fills in only what is given.
func storedSettingsFlags(flags *pflag.FlagSet, change *model.SettingsChange) {
	flags.Var(positiveSpan{&change.Unmatched}, "keep-unmatched", "by when an item that matches no watch is gone; stored, and 3d at first")
	flags.Var(positiveSpan{&change.Matched}, "keep-matched", "how long a matched item is kept; stored, and 365d at first")
	flags.StringVar(&change.Timezone, "timezone", "", "the `zone` of dates that state none, and of periods in reports; stored, and Europe/Istanbul at first")
}

func (a *app) settingsCommand() *cobra.Command {
	cmd := command("settings", "Show or change the retention and the time zone, which are stored with the data", "medya settings\nmedya settings set --keep-matched 730d",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			settings, err := s.service.Settings(ctx)
			if err != nil {
				return err
			}
			return a.printSettings(settings, nil)
		}))
	cmd.AddCommand(a.settingsSetCommand())
	return cmd
}

func (a *app) settingsSetCommand() *cobra.Command {
	var change model.SettingsChange
	var yes bool
	var reason string
	cmd := command("set", "Change them for all workers, asking first if the retention gets shorter",
		"medya settings set --keep-matched 730d\nmedya settings set --timezone Europe/Berlin",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			outcome, err := s.service.PreviewSettings(ctx, change)
			if err != nil {
				return err
			}
			if err := s.confirm(yes || !outcome.Shortens, "The shorter retention deletes %s now, for good.", lossInWords(outcome.Loss)); err != nil {
				return err
			}
			outcome, err = s.service.SetSettings(ctx, change, reason)
			if err != nil {
				return err
			}
			return a.printSettings(outcome.After, &outcome.Loss)
		}))
	storedSettingsFlags(cmd.Flags(), &change)
	notFromEnvironment(cmd, "keep-matched", "keep-unmatched", "timezone")
	cmd.MarkFlagsOneRequired("keep-matched", "keep-unmatched", "timezone")
	reasonFlag(cmd, &reason)
	yesFlag(cmd, &yes)
	return cmd
}
