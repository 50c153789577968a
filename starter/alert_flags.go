package starter

import (
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/words"
)

// alertFlags are those that adding and editing share.
type alertFlags struct {
	// targets has the addresses that were given, by channel.
	targets                map[string]*[]string
	per, sensitivity, kind string
	language, quiet        string
	letThrough             []string
	outlets                int
	spike, concerns        bool
}

func (f *alertFlags) bind(cmd *cobra.Command) {
	f.targets = map[string]*[]string{}
	for _, via := range channel.All() {
		f.targets[via.Name] = cmd.Flags().StringArray(via.Name, nil, via.Usage)
	}
	cmd.Flags().Var(choice(&f.per, "mention", "story", "event", "none"), "per", "tell once of each; with --outlets or --spike, none unless given")
	cmd.Flags().IntVar(&f.outlets, "outlets", 0, "tell when an event reaches `N` outlets, and again as that doubles")
	cmd.Flags().BoolVar(&f.spike, "spike", false, "tell when the watch runs far above its normal for the hour and weekday")
	cmd.Flags().Var(choice(&f.sensitivity, "low", "normal", "high"), "sensitivity", "how readily --spike fires; normal unless given")
	cmd.Flags().StringVar(&f.kind, "kind", "", "count only outlets of this `kind`: national, local, trade or agency")
	cmd.Flags().BoolVar(&f.concerns, "concerns", false, "tell only of what may be bad news, with early warnings; that is a guess, so send it to the agency alone")
	cmd.Flags().Var(choice(&f.language, words.Turkish, words.English), "language", "the language of a watch's mail or chat messages; tr unless given")
	cmd.Flags().StringVar(&f.quiet, "quiet", "", "hold messages in these `hours` of the customer's zone, like 22:00-08:00; '' ends that")
	cmd.Flags().StringSliceVar(&f.letThrough, "let-through", nil, "`what` does not wait for the end of quiet hours: concerns, spreading, spikes")
	notFromEnvironment(cmd, "quiet", "let-through")
	exclusive(cmd, f.channelFlags()...)
}

func (f *alertFlags) channelFlags() []string { return slices.Sorted(maps.Keys(f.targets)) }

func (f *alertFlags) receivers() (receivers []alert.Receiver) {
	for name, targets := range f.targets {
		for _, target := range *targets {
			receivers = append(receivers, alert.Receiver{Channel: name, Target: target, Language: f.language})
		}
	}
	return receivers
}

func (f *alertFlags) trigger(cmd *cobra.Command) alert.TriggerEdit {
	return alert.TriggerEdit{
		Per: ifGiven(cmd, "per", alert.Per(f.per)), Outlets: ifGiven(cmd, "outlets", f.outlets), Kind: ifGiven(cmd, "kind", f.kind),
		Spike: ifGiven(cmd, "spike", f.spike), Sensitivity: ifGiven(cmd, "sensitivity", spike.Sensitivity(f.sensitivity)),
		Concerns: ifGiven(cmd, "concerns", f.concerns),
	}
}

func (f *alertFlags) quietEdit(cmd *cobra.Command) alert.QuietEdit {
	return alert.QuietEdit{Hours: ifGiven(cmd, "quiet", f.quiet), LetThrough: ifGiven(cmd, "let-through", f.letThrough)}
}
