//go:build !noembed

package embedded

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"go.temporal.io/sdk/client"
	"go.temporal.io/server/common/config"
	sqliteplugin "go.temporal.io/server/common/persistence/sql/sqlplugin/sqlite"
	"go.temporal.io/server/schema/sqlite"
	"google.golang.org/protobuf/types/known/durationpb"
)

// historyRetention is the shortest that Temporal allows. ClickHouse is the record, so closed runs are of little use.
const historyRetention = time.Hour

// attributeColumns names the visibility column of each of our search attributes.
var attributeColumns = map[string]string{"Keyword01": "MedyaSite", "Keyword02": "MedyaState"}

// usedIndexes serve the lists that workers and operators ask for.
var usedIndexes = []string{"default_idx", "by_workflow_id", "by_workflow_type", "by_keyword_01", "by_keyword_02"}

func databaseConfig(path string) *config.SQL {
	return &config.SQL{
		PluginName: sqliteplugin.PluginName, DatabaseName: path,
		ConnectAttributes: map[string]string{
			"mode": "rwc",
			// Three times the speed of SQLite's defaults, and still safe against a killed process.
			"journal_mode": "wal", "synchronous": "1",
			// A checkpoint holds up the only connection while it syncs, so they come every 40 MB, not every 4.
			"wal_autocheckpoint": "10000",
			// In KB. SQLite walks through its whole cache at many commits, and the system has the file cached anyway.
			"cache_size": "-8192",
			"temp_store": "memory",
		},
	}
}

// createDatabase builds the file under another name, so that an interrupted first start leaves no half schema.
func createDatabase(path string) error {
	draft := path + ".new"
	for _, stale := range []string{draft, draft + "-journal", path + "-wal", path + "-shm"} {
		_ = os.Remove(stale)
	}
	if err := os.WriteFile(draft, nil, 0o600); err != nil { // SQLite would make it readable by all
		return err
	}
	database := &config.SQL{
		PluginName: sqliteplugin.PluginName, DatabaseName: draft,
		ConnectAttributes: map[string]string{"mode": "rwc", "synchronous": "0"},
	}
	if err := sqlite.SetupSchema(database); err != nil {
		return err
	}
	if err := dropUnusedIndexes(context.Background(), draft); err != nil {
		return fmt.Errorf("drop unused indexes: %w", err)
	}
	namespace, err := sqlite.NewNamespaceConfig(clusterName, client.DefaultNamespace, false, nil)
	if err != nil {
		return err
	}
	namespace.Detail.Config.CustomSearchAttributeAliases = attributeColumns
	namespace.Detail.Config.Retention = durationpb.New(historyRetention)
	if err := sqlite.CreateNamespaces(database, namespace); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// dropUnusedIndexes spares each start and end of a run the upkeep of some 50 indexes, one for every search
// attribute that could exist. Searches by the others still work, by reading the table.
func dropUnusedIndexes(ctx context.Context, path string) error {
	db, err := sql.Open("sqlite", "file:"+path+"?_pragma=synchronous=0")
	if err != nil {
		return err
	}
	defer db.Close()
	var names string
	err = db.QueryRowContext(ctx, `
		SELECT group_concat(name, ' ')
		FROM sqlite_schema
		WHERE type = 'index' AND tbl_name = 'executions_visibility' AND sql LIKE 'CREATE INDEX%'`).Scan(&names)
	if err != nil {
		return err
	}
	for name := range strings.FieldsSeq(names) {
		if slices.Contains(usedIndexes, name) {
			continue
		}
		if _, err := db.ExecContext(ctx, "DROP INDEX "+name); err != nil {
			return err
		}
	}
	return nil
}

// makePrivate covers a database that was made readable by all. SQLite gives its other files the main one's mode.
func makePrivate(path string) (err error) {
	for _, name := range []string{path, path + ".damaged"} {
		for _, suffix := range []string{"", "-wal", "-shm"} {
			if failure := os.Chmod(name+suffix, 0o600); !errors.Is(failure, fs.ErrNotExist) {
				err = errors.Join(err, failure)
			}
		}
	}
	return err
}
