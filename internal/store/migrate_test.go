package store

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"medya/internal/model"
	"medya/schema"
)

func TestWorkersMayMigrateAnEmptyServerTogether(t *testing.T) {
	server := emptyServer(t)
	var workers []*Store
	for range 4 {
		workers = append(workers, connect(t, server.WorkerDSN))
	}
	if err := workers[0].CheckSchema(t.Context()); err == nil || !strings.Contains(err.Error(), "no Medya tables") {
		t.Errorf("before migrating: got %v", err)
	}
	var starts errgroup.Group
	for _, s := range workers {
		starts.Go(func() error {
			if err := s.Migrate(t.Context()); err != nil {
				return err
			}
			return s.Configure(t.Context(), model.Retention{Unmatched: time.Hour, Matched: 2 * time.Hour}, time.UTC)
		})
	}
	must(t, starts.Wait())
	must(t, workers[0].CheckSchema(t.Context()))

	analyst := connect(t, server.AnalystDSN)
	for _, view := range []string{"items", "mentions", "polls", "feeds", "sites"} {
		if n, err := analyst.count(t.Context(), "medya."+view); err != nil || n != 0 {
			t.Errorf("the analyst's %s: got %d rows, %v", view, n, err)
		}
	}
}

func TestMigrationsCutShortAreRunAgain(t *testing.T) {
	s := readyStore(t)
	must(t, s.conn.Exec(t.Context(), "TRUNCATE TABLE medya_data.migrations"))
	if err := s.CheckSchema(t.Context()); err == nil || !strings.Contains(err.Error(), "older") {
		t.Errorf("got %v, want a refusal of the older schema", err)
	}
	must(t, s.Migrate(t.Context()))
	must(t, s.CheckSchema(t.Context()))
	if zone, err := s.Zone(t.Context()); err != nil || zone != time.UTC {
		t.Errorf("the stored settings: got %v, %v", zone, err)
	}
}

func TestANewerSchemaIsRefused(t *testing.T) {
	s := readyStore(t)
	known, err := schema.Migrations()
	must(t, err)
	must(t, insert(t.Context(), s, "migrations", migrationRow{uint32(len(known) + 1), time.Now()}))
	for who, err := range map[string]error{"a worker": s.Migrate(t.Context()), "a command": s.CheckSchema(t.Context())} {
		if err == nil || !strings.Contains(err.Error(), "newer than this program") {
			t.Errorf("%s: got %v, want a refusal", who, err)
		}
	}
}
