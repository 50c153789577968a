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
	"medya/internal/embedded/engine/enginetest"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/source"
)

// shared is the engine, once a test has asked for it.
var shared struct {
	dir    string
	engine *engine.Engine
	// defaults has the version of the default settings.
	defaults []string
}

// Main is the TestMain of a package that calls Open.
func Main(m *testing.M) {
	engine.ServeIfChild()
	enginetest.KeepFilesInMemory()
	defer StopServer()
	m.Run()
}

// StopServer ends the engine. The next Open starts another.
func StopServer() {
	if shared.engine != nil {
		shared.engine.Stop()
	}
	_ = os.RemoveAll(shared.dir)
	shared.engine = nil
}

// Database is a connection, with what a test needs to look behind it.
type Database struct {
	*db.DB
	Server *engine.Engine
	t      testing.TB
	conn   driver.Conn
}

// Open returns an empty database, as a worker with the default settings leaves it.
func Open(t testing.TB) Database {
	t.Helper()
	if shared.engine == nil {
		dir, err := os.MkdirTemp("", "medya-db")
		Must(t, err)
		shared.dir, shared.engine = dir, enginetest.Start(t, dir)
	}
	conn, err := db.Open(t.Context(), shared.engine.WorkerDSN)
	Must(t, err)
	t.Cleanup(conn.Close)
	options, err := clickhouse.ParseDSN(shared.engine.WorkerDSN)
	Must(t, err)
	raw, err := clickhouse.Open(options)
	Must(t, err)
	t.Cleanup(func() { _ = raw.Close() })
	db := Database{DB: conn, Server: shared.engine, t: t, conn: raw}
	Must(t, conn.Migrate(t.Context()))
	db.Empty()
	return db
}

// Empty deletes every row, and puts the default settings back.
func (db Database) Empty() {
	db.t.Helper()
	const withRows = "system.tables WHERE database = 'medya_data' AND total_rows > 0 AND name NOT IN ('migrations', 'settings')"
	for _, table := range db.Strings("name", withRows) {
		db.Exec("TRUNCATE TABLE medya_data." + table)
	}
	versions := func() []string { return db.Strings("version", "medya_data.settings") }
	if len(shared.defaults) > 0 && slices.Equal(versions(), shared.defaults) { // which spares altering the tables' TTLs
		return
	}
	db.Exec("TRUNCATE TABLE medya_data.settings")
	defaults, err := settings.Read(db.t.Context(), db.DB)
	Must(db.t, err)
	Must(db.t, settings.Configure(db.t.Context(), db.DB, defaults.Retention, defaults.Zone))
	shared.defaults = versions()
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
