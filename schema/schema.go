// Package schema holds the numbered ClickHouse migrations, and the views.
package schema

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

//go:embed *.sql
var files embed.FS

// durable makes an acknowledged insert survive a power cut, and deleted text leave the disk in seconds
// rather than hours. Replaced parts may go at once because merged parts are synced first.
const durable = `fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
	old_parts_lifetime = 1, cleanup_delay_period = 2, max_cleanup_delay_period = 5, cleanup_delay_period_random_add = 0,
	merge_with_ttl_timeout = 900`

// guardedView runs an analysts' view with the worker's rights. ClickHouse hands it the reader's settings, of which some
// hold expressions that could read any table with those rights, and others cut short the lists of what is hidden. So
// they are pinned. additional_result_filter is applied outside the view's query, where no pin reaches, so the view
// fails while it is analysed if that is set.
const guardedView = `CREATE OR REPLACE VIEW $1 DEFINER = CURRENT_USER SQL SECURITY DEFINER AS
SELECT * FROM ($2 SETTINGS join_use_nulls = 0, additional_result_filter = '')
WHERE toUInt8(if(getSetting('additional_result_filter') = '', '1', 'these views take no additional_result_filter'))
SETTINGS additional_table_filters = {}, parallel_replicas_custom_key = '', enable_parallel_replicas = 0,
	read_overflow_mode = 'throw', read_overflow_mode_leaf = 'throw', set_overflow_mode = 'throw',
	timeout_overflow_mode = 'throw', timeout_overflow_mode_leaf = 'throw'`

var (
	comment   = regexp.MustCompile(`(?m)^\s*--.*$`)
	anyView   = regexp.MustCompile(`(?s)^CREATE (?:OR REPLACE )?VIEW (\S+)(?: AS\n)?(.*)$`)
	englishOf = regexp.MustCompile(`\{english ([\w.]+)\}`)
	readsView = regexp.MustCompile(`(FROM|JOIN) (medya\w*\.\w+)(?:\([^)]*\))?`)
	plainView = regexp.MustCompile(`(?s)^CREATE VIEW (medya\.\w+) AS\n(.*)$`)
)

// InEnglish is SQL for the English of a stored words.Message, which has a code or is plain text.
func InEnglish(column string) string {
	return fmt.Sprintf(`if(startsWith(%[1]s, '{"code":'), JSONExtractString(%[1]s, 'text'), %[1]s)`, column)
}

// Migration is one numbered file.
type Migration struct {
	Number     uint32
	Statements []string
	// Views are made once the migration's data is in place. Only the last migration has any.
	Views []string
}

// Count is the number of the last migration.
func Count() int {
	names, _ := fs.Glob(files, "[0-9]*.sql") // the pattern is sound
	return len(names)
}

// Migrations returns every migration, oldest first. The last one also makes the views.
func Migrations() ([]Migration, error) {
	names, err := fs.Glob(files, "[0-9]*.sql")
	if err != nil {
		return nil, err
	}
	migrations := make([]Migration, len(names))
	for i, name := range names {
		if !strings.HasPrefix(name, fmt.Sprintf("%03d_", i+1)) {
			return nil, fmt.Errorf("migration %s should have the number %d", name, i+1)
		}
		migrations[i].Number = uint32(i + 1)
		statements, err := statementsOf(name)
		if err != nil {
			return nil, err
		}
		migrations[i].Statements = slices.DeleteFunc(statements, anyView.MatchString)
	}
	views, err := statementsOf("views.sql")
	last := &migrations[len(migrations)-1]
	for _, view := range flatten(views) {
		last.Views = append(last.Views, plainView.ReplaceAllString(view, guardedView))
	}
	return migrations, err
}

// flatten puts a view's query in place of its name where a later view reads it. ClickHouse analyses a view within
// a view several times over, which is much of what a small query costs. A view must pass on its parameters as they are.
func flatten(views []string) (flat []string) {
	queries := map[string]string{}
	for _, view := range views {
		view = readsView.ReplaceAllStringFunc(view, func(reading string) string {
			parts := readsView.FindStringSubmatch(reading)
			if query, isView := queries[parts[2]]; isView {
				return parts[1] + " (" + query + ")"
			}
			return reading
		})
		parts := anyView.FindStringSubmatch(view)
		queries[parts[1]], flat = parts[2], append(flat, view)
	}
	return flat
}

func statementsOf(file string) (statements []string, err error) {
	content, err := files.ReadFile(file)
	sql := strings.ReplaceAll(comment.ReplaceAllString(string(content), ""), "{durable}", durable)
	sql = englishOf.ReplaceAllString(sql, InEnglish("$1"))
	for statement := range strings.SplitSeq(sql, ";\n") {
		if statement = strings.TrimSpace(statement); statement != "" {
			statements = append(statements, statement)
		}
	}
	return statements, err
}
