// Package schema holds the numbered ClickHouse migrations.
package schema

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
)

//go:embed *.sql
var files embed.FS

// durable makes an acknowledged insert survive a power cut, and deleted text leave the disk in seconds
// rather than hours. Replaced parts may go at once because merged parts are synced first.
const durable = `fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1,
	old_parts_lifetime = 1, cleanup_delay_period = 2, max_cleanup_delay_period = 5, cleanup_delay_period_random_add = 0,
	merge_with_ttl_timeout = 900`

var comment = regexp.MustCompile(`(?m)^\s*--.*$`)

// Migration is one numbered file.
type Migration struct {
	Number     uint32
	Statements []string
}

// Migrations returns every migration, oldest first.
func Migrations() ([]Migration, error) {
	entries, err := files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var migrations []Migration
	for i, entry := range entries {
		migration := Migration{Number: uint32(i + 1)}
		if !strings.HasPrefix(entry.Name(), fmt.Sprintf("%03d_", migration.Number)) {
			return nil, fmt.Errorf("migration %s should have the number %d", entry.Name(), migration.Number)
		}
		content, err := files.ReadFile(entry.Name())
		if err != nil {
			return nil, err
		}
		sql := strings.ReplaceAll(comment.ReplaceAllString(string(content), ""), "{durable}", durable)
		for statement := range strings.SplitSeq(sql, ";\n") {
			statement = strings.TrimSpace(statement)
			if statement != "" {
				migration.Statements = append(migration.Statements, statement)
			}
		}
		migrations = append(migrations, migration)
	}
	return migrations, nil
}
