package starter

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"medya/internal/source"
)

func outletCommand(a *app) *cobra.Command {
	return group("outlet", "Name and describe the outlets, and merge the domains of one",
		outletListCommand(a), outletSetCommand(a), outletImportCommand(a), outletMergeCommand(a), outletUnmergeCommand(a))
}

var outletHeader = []string{"DOMAIN", "NAME", "KIND", "PROVINCE", "REACH", "FEEDS", "ALSO"}

func outletCells(o source.OutletView) []string {
	reach := "-"
	if o.Reach > 0 {
		reach = fmt.Sprint(o.Reach)
	}
	return []string{o.Domain, o.Name, cmp.Or(o.Kind, "-"), cmp.Or(o.Province, "-"), reach, fmt.Sprint(o.Feeds), strings.Join(o.Merged, ",")}
}

// reportOutlet prints the result of an edit.
func (a *app) reportOutlet(o source.OutletView, err error) error {
	if err != nil {
		return err
	}
	return list(a, []source.OutletView{o}, "", outletHeader, outletCells)
}

func outletListCommand(a *app) *cobra.Command {
	return command("list", "List the outlets", "medya outlet list", a.connected(func(ctx context.Context, s *session, _ []string) error {
		outlets, err := s.service.Sources.Outlets(ctx)
		if err != nil {
			return err
		}
		return list(a, outlets, "No outlets. Each feed's appears once it has been polled.", outletHeader, outletCells)
	}))
}

func outletSetCommand(a *app) *cobra.Command {
	var name, kind, province, reach, tier, rate string
	var cmd *cobra.Command
	cmd = command("set DOMAIN", "Set an outlet's name, kind, province, reach, tier or rate; an empty value clears one",
		"medya outlet set ege.example --name 'Ege Postası' --kind local --province İzmir --reach 120000",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			return s.reportOutlet(s.service.Sources.SetOutlet(ctx, args[0], source.OutletEdit{
				Name: ifGiven(cmd, "name", name), Kind: ifGiven(cmd, "kind", kind), Province: ifGiven(cmd, "province", province), Reach: ifGiven(cmd, "reach", reach),
				Tier: ifGiven(cmd, "tier", tier), Rate: ifGiven(cmd, "rate", rate),
			}))
		}))
	cmd.Flags().StringVar(&name, "name", "", "the `name` that people read")
	cmd.Flags().StringVar(&kind, "kind", "", "the `kind`: national, local, trade or agency")
	cmd.Flags().StringVar(&province, "province", "", "the `province`")
	cmd.Flags().StringVar(&reach, "reach", "", "its audience, as a whole `number`")
	cmd.Flags().StringVar(&tier, "tier", "", "its `tier` in reports: 1, 2 or 3")
	cmd.Flags().StringVar(&rate, "rate", "", "the advertising value of one article, in `lira`")
	cmd.MarkFlagsOneRequired("name", "kind", "province", "reach", "tier", "rate")
	return cmd
}

func outletImportCommand(a *app) *cobra.Command {
	return command("import FILE", "Set outlets from a workbook or CSV file with the columns domain, name, kind, province, reach, tier and rate, in "+
		"English or Turkish",
		"medya outlet import mecralar.csv", a.connected(func(ctx context.Context, s *session, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			result, err := s.service.Sources.ImportOutlets(ctx, content)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			s.noteIgnoredColumns(result.IgnoredColumns)
			if len(result.UnknownProvinces) > 0 {
				s.note("Warning: these are not provinces of Turkey, and were kept as typed: %.400s", strings.Join(result.UnknownProvinces, ", "))
			}
			err = s.report(result, "Changed %s; %d were as before.", plural(result.Changed, "outlet"), result.Unchanged)
			return cmp.Or(badLines(result.Problems), err)
		}))
}

func outletMergeCommand(a *app) *cobra.Command {
	return command("merge DOMAIN INTO", "Count a domain as another outlet, in past mentions too", "medya outlet merge egespor.example ege.example",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			return s.reportOutlet(s.service.Sources.MergeOutlet(ctx, args[0], args[1]))
		}))
}

func outletUnmergeCommand(a *app) *cobra.Command {
	return command("unmerge DOMAIN", "Make a merged domain an outlet of its own again", "medya outlet unmerge egespor.example",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			return s.reportOutlet(s.service.Sources.UnmergeOutlet(ctx, args[0]))
		}))
}
