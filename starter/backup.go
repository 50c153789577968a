package starter

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"medya/internal/store"
	"medya/internal/store/backup"
)

func (a *app) backupCommand() *cobra.Command {
	return command("backup FILE", "Write everything but unmatched items to a file, which holds secrets too", "medya backup medya.zip",
		a.withStore(func(ctx context.Context, s *store.Store, args []string) error {
			if err := s.CheckSchema(ctx); err != nil {
				return err
			}
			var manifest backup.Manifest
			err := writeFile(args[0], func(w io.Writer) (err error) {
				manifest, err = backup.Write(ctx, s, w, a.tableProgress())
				return err
			})
			if err != nil {
				return err
			}
			return a.reportBackup("Backed up", manifest)
		}))
}

func (a *app) restoreCommand() *cobra.Command {
	var merge bool
	cmd := command("restore FILE", "Load a backup into a running `medya up` or into a ClickHouse of your own", "medya restore medya.zip",
		a.withStore(func(ctx context.Context, s *store.Store, args []string) error {
			manifest, err := backup.Restore(ctx, s, args[0], merge, a.tableProgress())
			if err != nil {
				return err
			}
			a.note("A running worker starts the feeds within a minute.")
			if merge {
				a.note("What was changed or removed here since the backup stays so. To undo that, restore into an empty database.")
				return a.reportBackup("Merged in the backup's", manifest)
			}
			return a.reportBackup("Restored", manifest)
		}))
	cmd.Flags().BoolVar(&merge, "merge", false, "add to a database that is in use; of two versions of a thing the newer wins")
	return cmd
}

// withStore wraps the work of a command that needs only ClickHouse.
func (a *app) withStore(run func(ctx context.Context, s *store.Store, args []string) error) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		addresses, err := a.locate()
		if err != nil {
			return err
		}
		s, err := store.Open(ctx, addresses.ClickHouse)
		if err != nil {
			return err
		}
		defer s.Close()
		return run(ctx, s, args)
	}
}

func (a *app) tableProgress() func(table string) {
	bar := a.progress(len(store.BackupTables), "Tables")
	return func(string) { _ = bar.Add(1) }
}

func (a *app) reportBackup(verb string, m backup.Manifest) error {
	return a.report(m, "%s %s, %s and %s.", verb, plural(m.Rows["feed_settings"], "feed"), plural(m.Rows["watches"], "watch"), plural(m.Rows["matches"], "mention"))
}
