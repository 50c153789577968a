package starter

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"medya/internal/source"
	"medya/internal/source/press"
	"medya/internal/words"
)

func pressCommand(a *app) *cobra.Command {
	return group("press", "Start Turkey's press from the built-in list, and see what is missing", pressListCommand(a), pressAddCommand(a), pressGapsCommand(a))
}

// pressFlags returns a function that reads the list which they name.
func pressFlags(a *app, cmd *cobra.Command, choice *press.Choice) (read func() ([]byte, error)) {
	var from string
	cmd.Flags().StringSliceVar(&choice.Kinds, "kind", nil, "only outlets of this `kind`: national, local, trade or agency; may be repeated")
	cmd.Flags().StringSliceVar(&choice.Provinces, "province", nil, "only local outlets of this `province`; may be repeated")
	cmd.Flags().StringVar(&from, "from", "", "another list, as a workbook or a CSV `file` with the same columns")
	return func() ([]byte, error) {
		if from == "" {
			return press.BuiltIn, nil
		}
		return a.readInput(from, maxFile)
	}
}

func pressListCommand(a *app) *cobra.Command {
	var picked press.Choice
	var read func() ([]byte, error)
	var asCSV bool
	cmd := command("list", "Show the list, which needs no server", "medya press list --province İzmir\nmedya press list --csv > basin.csv",
		func(context.Context, []string) error {
			content, err := read()
			if err != nil {
				return err
			}
			listed, readErr := press.Read(content)
			rows, pickErr := picked.Pick(listed.Rows)
			if err := cmp.Or(readErr, pickErr); err != nil {
				return err
			}
			a.noteIgnoredColumns(listed.IgnoredColumns)
			if asCSV {
				err = press.Write(a.out, rows)
			} else {
				err = list(a, rows, "The list has no such outlet.", []string{"DOMAIN", "NAME", "KIND", "PROVINCE", "FEED, OR HOME PAGE"},
					func(r press.Row) []string {
						return []string{r.Domain, cmp.Or(r.Name, "-"), r.Kind, cmp.Or(r.Province, "-"), cmp.Or(r.Feed, r.Home)}
					})
			}
			return cmp.Or(err, badLines(listed.Problems))
		})
	read = pressFlags(a, cmd, &picked)
	cmd.Flags().BoolVar(&asCSV, "csv", false, "write CSV that --from reads")
	exclusive(cmd, "csv", "json")
	return cmd
}

func pressAddCommand(a *app) *cobra.Command {
	var picked press.Choice
	var read func() ([]byte, error)
	var wait bool
	cmd := command("add", "Start reading the list's outlets. Repeating it adds what is new, and undoes no edit",
		"medya press add --wait\nmedya press add --kind national,agency,local --province İzmir,Manisa",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			content, err := read()
			if err != nil {
				return err
			}
			result, err := s.service.Sources.AddPress(ctx, content, picked)
			if err != nil {
				return err
			}
			s.noteIgnoredColumns(result.IgnoredColumns)
			err = s.report(result, "Added %s; %d known already, %d left as an operator set them. They start in the background: see `medya press gaps`.",
				plural(result.Added, "outlet"), result.Known, result.LeftAlone)
			if err == nil && wait {
				err = s.service.Sources.AwaitOutlets(ctx)
			}
			return cmp.Or(badLines(result.Problems), err)
		}))
	read = pressFlags(a, cmd, &picked)
	cmd.Flags().BoolVar(&wait, "wait", false, "show progress until every outlet is read or explained")
	return cmd
}

func pressGapsCommand(a *app) *cobra.Command {
	var picked source.GapChoice
	var all bool
	cmd := command("gaps", "List the outlets that are not read, and why", "medya press gaps\nmedya press gaps --province Van --all",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			gaps, err := s.service.Sources.Gaps(ctx)
			if err != nil {
				return err
			}
			gaps = gaps.Only(picked)
			s.note("%d of %s are read.", gaps.Count()[source.Read], plural(len(gaps.Outlets), "outlet"))
			for _, server := range gaps.Crowded {
				s.note("%d feeds share the server %s, and a round of them takes %s.", server.Feeds, server.Address,
					words.Roughly(time.Duration(server.RoundSeconds)*time.Second))
			}
			shown := slices.DeleteFunc(gaps.Outlets, func(o source.OutletReception) bool { return !all && o.Reception == source.Read })
			return list(a, shown, "Nothing is missing.", []string{"OUTLET", "PROVINCE", "RECEPTION", "CAUSE"}, func(o source.OutletReception) []string {
				return []string{o.Domain, cmp.Or(o.Province, "-"), string(o.Reception), cmp.Or(o.Cause, o.Advice).String()}
			})
		}))
	cmd.Flags().StringVar(&picked.Province, "province", "", "only outlets of this `province`")
	cmd.Flags().BoolVar(&all, "all", false, "those that are read too")
	return cmd
}
