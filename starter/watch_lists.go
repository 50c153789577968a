package starter

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"medya/internal/service"
)

func (a *app) watchImportCommand() *cobra.Command {
	var customer string
	cmd := command("import FILE", "Add and change watches from a CSV file with the columns name, query and, if wanted, customer and role", "medya watch import watches.csv",
		a.connected(func(ctx context.Context, s *session, args []string) error {
			content, err := a.readInput(args[0], maxFile)
			if err != nil {
				return err
			}
			imported, err := s.service.ImportWatches(ctx, content, customer)
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			s.noteIgnoredColumns(imported.IgnoredColumns)
			s.warnOfDoubts(imported.Queries...)
			s.noteNewCustomers(imported.NewCustomers)
			result, err := s.awaitLookBack(ctx, imported.LookBack)
			if err != nil {
				return err
			}
			err = s.report(struct {
				service.WatchImport
				Found int `json:"found"`
			}{imported, result.Found}, "Added %s and changed %d; %d were as before. They have %s in the items still held.",
				plural(imported.Added, "watch"), imported.Changed, imported.Unchanged, plural(result.Found, "new mention"))
			return cmp.Or(badLines(imported.Problems), err)
		}))
	customerFlag(cmd, &customer, "the `customer` of rows that name none")
	return cmd
}

func (a *app) watchExportCommand() *cobra.Command {
	var customer, separator string
	cmd := command("export", "Write the watches as CSV that import reads", "medya watch export > watches.csv\nmedya watch export --customer banka --separator ';'",
		a.connected(func(ctx context.Context, s *session, _ []string) error {
			watches, err := s.service.Watches(ctx, customer)
			if err != nil {
				return err
			} else if a.json {
				return list(a, watches, "", nil, nil)
			}
			return service.WriteWatchList(a.out, watches, rune(separator[0]))
		}))
	customerFlag(cmd, &customer, "only this `customer`'s")
	separatorFlag(cmd, &separator)
	return cmd
}
