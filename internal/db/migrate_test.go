package db

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/schema"
)

func TestWorkersMayMigrateAnEmptyServerTogether(t *testing.T) {
	server := emptyServer(t)
	var workers []*DB
	for range 4 {
		workers = append(workers, connect(t, server.WorkerDSN))
	}
	if err := workers[0].CheckSchema(t.Context()); err == nil || !strings.Contains(err.Error(), "no Medya tables") {
		t.Errorf("before migrating: got %v", err)
	}
	var starts errgroup.Group
	for _, d := range workers {
		starts.Go(func() error {
			if err := d.Migrate(t.Context()); err != nil {
				return err
			}
			return d.Exec(t.Context(), "ALTER TABLE medya_data.matches MODIFY TTL toDateTime(first_seen) + 7200") // as a worker does next
		})
	}
	must(t, starts.Wait())
	must(t, workers[0].CheckSchema(t.Context()))

	analyst := connect(t, server.AnalystDSN)
	for _, view := range []string{"items", "mentions", "polls", "feeds", "sites"} {
		if n, err := analyst.Count(t.Context(), "medya."+view); err != nil || n != 0 {
			t.Errorf("the analyst's %s: got %d rows, %v", view, n, err)
		}
	}
}

func TestMigrationsCutShortAreRunAgain(t *testing.T) {
	d := migrated(t)
	must(t, d.conn.Exec(t.Context(), "TRUNCATE TABLE medya_data.migrations"))
	if err := d.CheckSchema(t.Context()); err == nil || !strings.Contains(err.Error(), "older") {
		t.Errorf("got %v, want a refusal of the older schema", err)
	}
	must(t, d.Migrate(t.Context()))
	must(t, d.CheckSchema(t.Context()))
	zone, err := Value[string](t.Context(), d, "SELECT timezone AS value FROM medya_data.settings")
	if err != nil || zone != "UTC" {
		t.Errorf("the stored settings: got %v, %v", zone, err)
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	d := migrated(t)
	known, err := schema.Migrations()
	must(t, err)
	must(t, Insert(t.Context(), d, "migrations", migrationRow{uint32(len(known) + 1), time.Now()}))
	for who, err := range map[string]error{"a worker": d.Migrate(t.Context()), "a command": d.CheckSchema(t.Context())} {
		if err == nil || !strings.Contains(err.Error(), "newer than this program") {
			t.Errorf("%s: got %v, want a refusal", who, err)
		}
	}
}
