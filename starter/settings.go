package starter

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/service"
)

type settingsReport struct {
	model.SettingsView
	model.LetterheadView
	*model.Loss
}

func (a *app) printSettings(settings model.Settings, agency model.Letterhead, loss *model.Loss) error {
	if a.json {
		return a.printJSON(settingsReport{settings.View(), agency.View(), loss})
	}
	t := a.table()
	t.field("Mentions and their items are kept for", schedule.InWords(settings.Matched))
	t.field("Other items are gone within", schedule.InWords(settings.Unmatched))
	t.field("Time zone", settings.Zone.String())
	if agency.Name != "" {
		t.field("Agency", agency.Name)
	}
	if logo := agency.Logo; logo != nil {
		t.field("Logo", fmt.Sprintf("%s, %d by %d pixels", logo.Format, logo.Width, logo.Height))
	}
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
	cmd := command("settings", "Show or change the retention, the time zone and the agency's name and logo, which are stored with the data", "medya settings\nmedya settings set --keep-matched 730d",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			settings, settingsErr := s.service.Settings(ctx)
			agency, agencyErr := s.service.Agency(ctx)
			if err := cmp.Or(settingsErr, agencyErr); err != nil {
				return err
			}
			return a.printSettings(settings, agency, nil)
		}))
	cmd.AddCommand(a.settingsSetCommand())
	return cmd
}

func (a *app) settingsSetCommand() *cobra.Command {
	var change model.SettingsChange
	var yes bool
	var reason, agencyName, logoFile string
	var cmd *cobra.Command
	cmd = command("set", "Change them for all workers, asking first if the retention gets shorter",
		"medya settings set --keep-matched 730d\nmedya settings set --timezone Europe/Berlin\nmedya settings set --agency-name 'Örnek İletişim' --agency-logo logo.png",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			outcome, err := s.service.PreviewSettings(ctx, change)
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
			agency, err := s.service.SetAgency(ctx, service.AgencyEdit{Name: ifGiven(cmd, "agency-name", agencyName), Logo: ifGiven(cmd, "agency-logo", logo)}, reason)
			if err != nil {
				return err
			}
			outcome, err = s.service.SetSettings(ctx, change, reason)
			if err != nil {
				return err
			}
			return a.printSettings(outcome.After, agency, &outcome.Loss)
		}))
	cmd.Flags().StringVar(&agencyName, "agency-name", "", "the `name` under which digests go out")
	cmd.Flags().StringVar(&logoFile, "agency-logo", "", "a PNG, JPEG or GIF `file` of at most 200 KB, for the top of digests; '' removes it")
	storedSettingsFlags(cmd.Flags(), &change)
	notFromEnvironment(cmd, "keep-matched", "keep-unmatched", "timezone", "agency-name", "agency-logo")
	cmd.MarkFlagsOneRequired("keep-matched", "keep-unmatched", "timezone", "agency-name", "agency-logo")
	reasonFlag(cmd, &reason)
	yesFlag(cmd, &yes)
	return cmd
}
