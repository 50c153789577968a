package starter

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"sync"

	"github.com/spf13/cobra"

	"medya/internal/embedded/datadir"
	"medya/internal/system"
)

func backupCommand(a *app) *cobra.Command {
	return command("backup FILE", "Write everything but unmatched items to a file, which holds secrets too", "medya backup medya.zip",
		a.withDatabase(asWorker, func(ctx context.Context, database system.Database, args []string) error {
			var manifest system.Manifest
			err := writeFile(args[0], func(w io.Writer) (err error) {
				manifest, err = database.Backup(ctx, w)
				return err
			})
			if err != nil {
				return err
			}
			return reportBackup(a, "Backed up", manifest)
		}))
}

func restoreCommand(a *app) *cobra.Command {
	var merge bool
	cmd := command("restore FILE", "Load a backup into a running `medya up` or into a ClickHouse of your own", "medya restore medya.zip",
		a.withDatabase(asWorker, func(ctx context.Context, database system.Database, args []string) error {
			manifest, err := database.Restore(ctx, args[0], merge)
			if err != nil {
				return err
			}
			a.note("A running worker starts the feeds within a minute.")
			if merge {
				a.note("What was changed or removed here since the backup stays so. To undo that, restore into an empty database.")
				return reportBackup(a, "Merged in the backup's", manifest)
			}
			return reportBackup(a, "Restored", manifest)
		}))
	cmd.Flags().BoolVar(&merge, "merge", false, "add to a database that is in use; of two versions of a thing the newer wins")
	return cmd
}

func reportBackup(a *app, verb string, m system.Manifest) error {
	return a.report(m, "%s %s, %s and %s.", verb, plural(m.Rows["feed_settings"], "feed"),
		plural(m.Rows["watches"], "watch"), plural(m.Rows["matches"], "mention"))
}

// startBackups first backs up a database that this program is about to migrate. An empty folder turns backups off.
func startBackups(ctx context.Context, a *app, addresses datadir.Addresses, folder string) (stop func(), err error) {
	database, err := system.OpenDatabase(ctx, addresses.ClickHouse, who(), a.progress())
	if err != nil {
		return nil, err
	}
	if folder != "" {
		var file string
		if folder, err = filepath.Abs(folder); err == nil {
			file, err = database.BackUpBeforeUpgrade(ctx, folder)
		}
		if err != nil {
			database.Close()
			return nil, fmt.Errorf("nothing is upgraded, because the backup before it failed: %w; "+
				"name another folder with --backup-dir, or go without with --no-backups", err)
		} else if file != "" {
			a.note("Backed up to %s before the upgrade.", file)
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	var keeping sync.WaitGroup
	keeping.Go(func() { database.KeepBackups(ctx, folder) })
	return func() { cancel(); keeping.Wait(); database.Close() }, nil
}
