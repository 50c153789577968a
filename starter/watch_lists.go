package starter

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/customer"
)

func watchImportCommand(a *app) *cobra.Command {
	var owner string
	cmd := command("import FILE", "Add and change watches from a workbook or CSV file with the columns name, query and, if wanted, customer and role",
		"medya watch import watches.csv",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			imported, err := s.service.Customers.ImportWatches(ctx, content, owner)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			s.noteIgnoredColumns(imported.IgnoredColumns)
			warnOfDoubts(s.app, imported.Queries...)
			noteNewCustomers(s.app, imported.NewCustomers)
			result, err := s.awaitLookBack(ctx, imported.LookBack)
			if err != nil {
				return err
			}
			err = s.report(struct {
				customer.WatchImport
				Found int `json:"found"`
			}{imported, result.Found}, "Added %s and changed %d; %d were as before. They have %s in the items still held.",
				plural(imported.Added, "watch"), imported.Changed, imported.Unchanged, plural(result.Found, "new mention"))
			return cmp.Or(badLines(imported.Problems), err)
		}))
	customerFlag(cmd, &owner, "the `customer` of rows that name none")
	return cmd
}

func watchExportCommand(a *app) *cobra.Command {
	var owner, separator string
	cmd := command("export", "Write the watches as CSV that import reads", "medya watch export > watches.csv\nmedya watch export --customer banka --separator ';'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			watches, err := s.service.Customers.Watches(ctx, owner)
			if err != nil {
				return err
			} else if a.json {
				return list(a, watches, "", nil, nil)
			}
			return customer.WriteWatchList(a.out, watches, rune(separator[0]))
		}))
	customerFlag(cmd, &owner, "only this `customer`'s")
	separatorFlag(cmd, &separator)
	return cmd
}
