package starter

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"medya/internal/settings"
	"medya/internal/words"
)

type settingsReport struct {
	settings.View
	settings.LetterheadView
	*settings.Loss
}

func printSettings(a *app, stored settings.Settings, agency settings.Letterhead, loss *settings.Loss) error {
	if a.json {
		return a.printJSON(settingsReport{stored.View(), agency.View(), loss})
	}
	t := a.table()
	t.field("Mentions and their items are kept for", words.Roughly(stored.Matched).String())
	t.field("Other items are gone within", words.Roughly(stored.Unmatched).String())
	t.field("Time zone", stored.Zone.String())
	if agency.Name != "" {
		t.field("Agency", agency.Name)
	}
	if agency.Colour != "" {
		t.field("Colour", agency.Colour)
	}
	if logo := agency.Logo; logo != nil {
		t.field("Logo", fmt.Sprintf("%s, %d by %d pixels", logo.Format, logo.Width, logo.Height))
	}
	if loss != nil && *loss != (settings.Loss{}) {
		t.field("Deleted", lossInWords(*loss))
	}
	return t.Flush()
}

func lossInWords(loss settings.Loss) string {
	return plural(int(loss.Mentions), "mention") + " and " + plural(int(loss.Items), "item")
}

// storedSettingsFlags fills in only what is given.
func storedSettingsFlags(flags *pflag.FlagSet, change *settings.Change) {
	flags.Var(positiveSpan{&change.Unmatched}, "keep-unmatched", "by when an item that matches no watch is gone; stored, and 3d at first")
	flags.Var(positiveSpan{&change.Matched}, "keep-matched", "how long a matched item is kept; stored, and 365d at first")
	flags.StringVar(&change.Timezone, "timezone", "", "the `zone` of dates that state none, and of periods in reports; stored, and Europe/Istanbul at first")
}

func settingsCommand(a *app) *cobra.Command {
	cmd := command("settings", "Show or change the retention, the time zone and the agency's name, logo and colour, which are stored with the data",
		"medya settings\nmedya settings set --keep-matched 730d",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			settings, settingsErr := s.service.Settings.Read(ctx)
			agency, agencyErr := s.service.Settings.Agency(ctx)
			if err := cmp.Or(settingsErr, agencyErr); err != nil {
				return err
			}
			return printSettings(a, settings, agency, nil)
		}))
	cmd.AddCommand(settingsSetCommand(a), settingsMailCommand(a), settingsTelegramCommand(a))
	return cmd
}

func settingsSetCommand(a *app) *cobra.Command {
	var change settings.Change
	var yes bool
	var reason, agencyName, logoFile, colour string
	var cmd *cobra.Command
	cmd = command("set", "Change them for all workers, asking first if the retention gets shorter",
		"medya settings set --keep-matched 730d\nmedya settings set --timezone Europe/Berlin\n"+
			"medya settings set --agency-name 'Örnek İletişim' --agency-logo logo.png",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			outcome, err := s.service.Settings.Preview(ctx, change)
			if err != nil {
				return err
			}
			if err := s.confirm(yes || !outcome.Shortens, "The shorter retention deletes %s now, for good.", lossInWords(outcome.Loss)); err != nil {
				return err
			}
			var logo []byte
			if logoFile != "" {
				logo, err = os.ReadFile(logoFile)
			}
			if err != nil {
				return err
			}
			agency, err := s.service.Settings.SetAgency(ctx, settings.AgencyEdit{
				Name: ifGiven(cmd, "agency-name", agencyName), Logo: ifGiven(cmd, "agency-logo", logo), Colour: ifGiven(cmd, "agency-colour", colour),
			}, reason)
			if err != nil {
				return err
			}
			outcome, err = s.service.Settings.Set(ctx, change, words.Verbatim(reason))
			if err != nil {
				return err
			}
			return printSettings(a, outcome.After, agency, &outcome.Loss)
		}))
	cmd.Flags().StringVar(&agencyName, "agency-name", "", "the `name` on all that clients see")
	cmd.Flags().StringVar(&colour, "agency-colour", "", "the `colour` of reports and mail, like '#12868c'")
	cmd.Flags().StringVar(&logoFile, "agency-logo", "", "a PNG, JPEG or GIF `file` of at most 200 KB; '' removes it")
	storedSettingsFlags(cmd.Flags(), &change)
	notFromEnvironment(cmd, "keep-matched", "keep-unmatched", "timezone", "agency-name", "agency-logo", "agency-colour")
	cmd.MarkFlagsOneRequired("keep-matched", "keep-unmatched", "timezone", "agency-name", "agency-logo", "agency-colour")
	reasonFlag(cmd, &reason)
	yesFlag(cmd, &yes)
	return cmd
}
