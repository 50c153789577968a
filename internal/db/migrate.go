package db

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
func (d *DB) Migrate(ctx context.Context) error {
	if err := d.execute(ctx, bootstrap); err != nil {
		return fmt.Errorf("create the database: %w", err)
	}
	pending, err := d.pendingMigrations(ctx)
	if err != nil {
		return err
	}
	for _, migration := range pending {
		if err := d.apply(ctx, migration); err != nil {
			return fmt.Errorf("apply migration %d: %w", migration.Number, err)
		}
		if err := Insert(ctx, d, "migrations", migrationRow{migration.Number, time.Now()}); err != nil {
			return err
		}
	}
	restoring, err := d.Count(ctx, "medya_data.restores FINAL WHERE NOT finished")
	if err == nil && restoring == 0 { // or else an older backup's rows may be waiting there
		err = d.dropConverted(ctx)
	}
	if err != nil {
		return err
	}
	return d.fillOutlets(ctx)
}

func (d *DB) apply(ctx context.Context, migration schema.Migration) error {
	err := d.execute(ctx, migration.Statements)
	if err == nil && migration.Number == firstWithSent {
		err = d.guessSent(ctx, time.Now())
	} else if err == nil && migration.Number == firstWithCoverage {
		err = d.WithJobLock(ctx, "migration", d.upgradeToCoverage)
	} else if err == nil && migration.Number == firstWithChats {
		err = d.giveChatsTheirChannels(ctx)
	}
	if err != nil {
		return err
	}
	return d.execute(ctx, migration.Views)
}

func (d *DB) hasTables(ctx context.Context) (bool, error) {
	n, err := d.Count(ctx, "system.tables WHERE database = 'medya_data' AND name = 'migrations'")
	return n > 0, err
}

func (d *DB) lastMigration(ctx context.Context) (int, error) {
	number, err := Value[uint32](ctx, d, "SELECT max(number) AS value FROM medya_data.migrations")
	return int(number), err
}

// AppliedSchema is the number of the last migration that the database has had, or 0 for an empty one.
func (d *DB) AppliedSchema(ctx context.Context) (int, error) {
	if hasTables, err := d.hasTables(ctx); err != nil || !hasTables {
		return 0, err
	}
	return d.lastMigration(ctx)
}

// CheckSchema refuses a schema that is older or newer than this program's.
func (d *DB) CheckSchema(ctx context.Context) error {
	hasTables, err := d.hasTables(ctx)
	if err != nil {
		return err
	} else if !hasTables {
		return errors.New("this ClickHouse has no Medya tables yet: start `medya worker` first")
	}
	pending, err := d.pendingMigrations(ctx)
	if len(pending) > 0 {
		return errors.New("the schema is older than this program: start a worker of this version first")
	}
	return err
}

func (d *DB) pendingMigrations(ctx context.Context) ([]schema.Migration, error) {
	applied, err := d.lastMigration(ctx)
	if err != nil || applied == schema.Count() {
		return nil, err
	} else if applied > schema.Count() {
		return nil, fmt.Errorf("the schema is at version %d, newer than this program's %d: upgrade medya", applied, schema.Count())
	}
	migrations, err := schema.Migrations()
	if err != nil {
		return nil, err
	}
	return migrations[applied:], nil
}

func (d *DB) execute(ctx context.Context, statements []string) error {
	for _, statement := range statements {
		if err := d.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
