package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"medya/schema"
)

var bootstrap = []string{
	"CREATE DATABASE IF NOT EXISTS medya_data",
	`CREATE TABLE IF NOT EXISTS medya_data.migrations (number UInt32, applied_at DateTime('UTC'))
	 ENGINE = ReplacingMergeTree ORDER BY number SETTINGS fsync_after_insert = 1, fsync_part_directory = 1`,
}

type migrationRow struct {
	Number    uint32    `ch:"number"`
	AppliedAt time.Time `ch:"applied_at"`
}

// Migrate brings the schema up to date. Several workers may do so at once.
func (s *Store) Migrate(ctx context.Context) error {
	if err := s.execute(ctx, bootstrap); err != nil {
		return fmt.Errorf("create the database: %w", err)
	}
	pending, err := s.pendingMigrations(ctx)
	if err != nil {
		return err
	}
	for _, migration := range pending {
		err := s.execute(ctx, migration.Statements)
		if err == nil && migration.Number == firstWithSent {
			err = s.guessSent(ctx, time.Now())
		}
		if err != nil {
			return fmt.Errorf("apply migration %d: %w", migration.Number, err)
		}
		if err := insert(ctx, s, "migrations", migrationRow{migration.Number, time.Now()}); err != nil {
			return err
		}
	}
	return errors.Join(s.fillOutlets(ctx), s.MergeDoubledUsers(ctx))
}

func (s *Store) hasTables(ctx context.Context) (bool, error) {
	n, err := s.count(ctx, "system.tables WHERE database = 'medya_data' AND name = 'migrations'")
	return n > 0, err
}

func (s *Store) lastMigration(ctx context.Context) (int, error) {
	number, err := value[uint32](ctx, s, "SELECT max(number) AS value FROM medya_data.migrations")
	return int(number), err
}

// AppliedSchema is the number of the last migration that the database has had, or 0 for an empty one.
func (s *Store) AppliedSchema(ctx context.Context) (int, error) {
	if hasTables, err := s.hasTables(ctx); err != nil || !hasTables {
		return 0, err
	}
	return s.lastMigration(ctx)
}

// CheckSchema refuses a schema that is older or newer than this program's.
func (s *Store) CheckSchema(ctx context.Context) error {
	hasTables, err := s.hasTables(ctx)
	if err != nil {
		return err
	} else if !hasTables {
		return errors.New("this ClickHouse has no Medya tables yet: start `medya worker` first")
	}
	pending, err := s.pendingMigrations(ctx)
	if len(pending) > 0 {
		return errors.New("the schema is older than this program: start a worker of this version first")
	}
	return err
}

func (s *Store) pendingMigrations(ctx context.Context) ([]schema.Migration, error) {
	migrations, err := schema.Migrations()
	if err != nil {
		return nil, err
	}
	applied, err := s.lastMigration(ctx)
	if err != nil {
		return nil, err
	}
	if applied > len(migrations) {
		return nil, fmt.Errorf("the schema is at version %d, newer than this program's %d: upgrade medya", applied, len(migrations))
	}
	return migrations[applied:], nil
}

func (s *Store) execute(ctx context.Context, statements []string) error {
	for _, statement := range statements {
		if err := s.exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
