// Package dbtest gives tests a real ClickHouse. An engine takes seconds to start, so a package's tests
// share one and find it emptied. They must not run in parallel.
package dbtest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/embedded/engine"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/source"
)

// shared is the engine, once a test has asked for it.
var shared struct {
	dir    string
	engine *engine.Engine
}

// Main is the TestMain of a package that calls Open.
func Main(m *testing.M) {
	engine.ServeIfChild()
	defer stop()
	m.Run()
}

func stop() {
	if shared.engine != nil {
		shared.engine.Stop()
	}
	_ = os.RemoveAll(shared.dir)
}

func start(t testing.TB) {
	t.Helper()
	ctx := context.Background() // the engine outlives the test
	library, err := engine.Library(ctx, os.Stderr)
	Must(t, err)
	ports, err := engine.FreePorts(ctx, 2)
	Must(t, err)
	shared.dir, err = os.MkdirTemp("", "medya-store")
	Must(t, err)
	shared.engine, err = engine.Start(ctx, library, shared.dir, engine.Ports{Native: ports[0], HTTP: ports[1]})
	Must(t, err)
}

// Database is a store, with what a test needs to look behind it.
type Database struct {
	*db.DB
	t    testing.TB
	conn driver.Conn
}

// Open returns an empty database, as a worker with the default settings leaves it.
func Open(t testing.TB) Database {
	t.Helper()
	if shared.engine == nil {
		start(t)
	}
	conn, err := db.Open(t.Context(), shared.engine.WorkerDSN)
	Must(t, err)
	t.Cleanup(conn.Close)
	options, err := clickhouse.ParseDSN(shared.engine.WorkerDSN)
	Must(t, err)
	raw, err := clickhouse.Open(options)
	Must(t, err)
	t.Cleanup(func() { _ = raw.Close() })
	db := Database{DB: conn, t: t, conn: raw}
	Must(t, conn.Migrate(t.Context()))
	db.Empty()
	return db
}

// Empty deletes every row, and puts the default settings back.
func (db Database) Empty() {
	db.t.Helper()
	for _, table := range db.Strings("name", "system.tables WHERE database = 'medya_data' AND total_rows > 0 AND name != 'migrations'") {
		db.Exec("TRUNCATE TABLE medya_data." + table)
	}
	defaults, err := settings.Read(db.t.Context(), db.DB)
	Must(db.t, err)
	Must(db.t, settings.Configure(db.t.Context(), db.DB, defaults.Retention, defaults.Zone))
}

// Exec runs a statement.
func (db Database) Exec(sql string, args ...any) {
	db.t.Helper()
	Must(db.t, db.conn.Exec(context.Background(), sql, args...)) // a test's own context has ended by its cleanup
}

// Strings returns an expression's value in each row, sorted.
func (db Database) Strings(expression, from string) []string {
	db.t.Helper()
	var values []string
	Must(db.t, db.conn.QueryRow(db.t.Context(), fmt.Sprintf("SELECT arraySort(groupArray(toString(%s))) FROM %s", expression, from)).Scan(&values))
	return values
}

// Count counts the rows of a table or a view, which a WHERE clause may follow.
func (db Database) Count(from string) int {
	db.t.Helper()
	var n uint64
	Must(db.t, db.conn.QueryRow(db.t.Context(), "SELECT count() FROM "+from).Scan(&n))
	return int(n)
}

// RefuseWrites makes every insert into a table fail, until allow is called or the test ends.
func (db Database) RefuseWrites(table string) (allow func()) {
	db.t.Helper()
	db.Exec("ALTER TABLE medya_data." + table + " ADD CONSTRAINT refused CHECK 0")
	allow = func() { db.Exec("ALTER TABLE medya_data." + table + " DROP CONSTRAINT IF EXISTS refused") }
	db.t.Cleanup(allow)
	return allow
}

// PutWatches saves watches and their customers, and returns them with their IDs and versions.
func (db Database) PutWatches(watches ...customer.Watch) []customer.Watch {
	db.t.Helper()
	known := db.Strings("name", "medya_data.customers")
	for _, w := range watches {
		if !slices.Contains(known, w.Customer) {
			known = append(known, w.Customer)
			Must(db.t, customer.SaveCustomers(db.t.Context(), db.DB, customer.Customer{Name: w.Customer, Plan: customer.Free, Active: true}))
		}
	}
	Must(db.t, customer.SaveWatches(db.t.Context(), db.DB, watches))
	return watches
}

// PutFeed adds a feed, and returns it as it is stored.
func (db Database) PutFeed(feedURL string) source.Feed {
	db.t.Helper()
	u, err := address.Parse(feedURL)
	Must(db.t, err)
	Must(db.t, source.AddFeeds(db.t.Context(), db.DB, source.NewFeed(u, address.Source(u), time.Now())))
	f, err := source.ReadFeedByURL(db.t.Context(), db.DB, u.String())
	Must(db.t, err)
	return f
}
