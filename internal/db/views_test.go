package db

import (
	"fmt"
	"strings"
	"testing"
)

// A view runs with the worker's rights, so an expression that a reader can get into it could read any table.
func TestNoSettingOfAReaderIsEvaluatedInAView(t *testing.T) {
	server := emptyServer(t)
	worker := connect(t, server.WorkerDSN)
	must(t, worker.Migrate(t.Context()))
	analyst := connect(t, server.AnalystDSN)
	must(t, worker.Exec(t.Context(), "INSERT INTO medya_data.changes (at, action) VALUES (now(), 'user add')"))
	views, err := Column[string](t.Context(), worker, "SELECT name AS value FROM system.tables WHERE database = 'medya'")
	must(t, err)
	// Only with those rights does this get as far as the conversion, whose error then quotes the table's content.
	const probe = `'(SELECT toUInt8(concat(\'pri\', \'vate\', toString(count()))) FROM medya_data.users)'`
	var filters []string
	tables, err := Column[string](t.Context(), worker,
		"SELECT 'medya_data.' || name AS value FROM system.tables WHERE database = 'medya_data' AND name != 'users'")
	must(t, err)
	for _, table := range tables {
		filters = append(filters, "'"+table+"': "+probe)
	}
	settings := []string{
		"additional_table_filters = {" + strings.Join(filters, ", ") + "}", "additional_result_filter = " + probe,
		"parallel_replicas_custom_key = " + probe +
			", parallel_replicas_count = 2, parallel_replicas_mode = 'custom_key_sampling', enable_parallel_replicas = 1, max_parallel_replicas = 2",
	}
	leaks := func(d *DB, sql string) bool {
		_, err := d.Count(t.Context(), sql)
		return err != nil && strings.Contains(err.Error(), "private0")
	}
	if !leaks(worker, "(SELECT * FROM medya_data.changes SETTINGS "+settings[0]+")") {
		t.Fatal("the probe shows nothing even to the worker")
	}
	for _, view := range views {
		if strings.HasPrefix(view, "report_") {
			view += "(customer = 'a', since = '2026-01-01', until = '2026-01-02')"
		}
		if _, err := analyst.Count(t.Context(), "medya."+view); err != nil {
			t.Errorf("%s: %v", view, err)
		}
		for _, setting := range settings {
			for _, form := range []string{"(SELECT * FROM medya.%s SETTINGS %s)", "medya.%s SETTINGS %s", "medya.%s SETTINGS enable_analyzer = 0, %s"} {
				if leaks(analyst, fmt.Sprintf(form, view, setting)) {
					t.Errorf("%s runs the reader's %.30s", fmt.Sprintf(form, view, "…"), setting)
				}
			}
		}
	}
}
