package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strings"
	"sync"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"golang.org/x/sync/semaphore"
)

// Pool is a kind of work with connections and limits of its own, so that it can hold up no other kind.
type Pool struct {
	name        string
	connections int
	// dial bounds a connection's handshake, which heeds no context.
	dial time.Duration
	// memory and runtime bound one query. Zero leaves that to the server.
	memory  int
	runtime time.Duration
}

const gigabyte = 1 << 30

// The kinds of work.
var (
	commands   = Pool{name: "commands", connections: 8, dial: 10 * time.Second}
	Crawling   = Pool{name: "crawling", connections: 16, dial: 30 * time.Second}
	Background = Pool{name: "background", connections: 4, dial: 30 * time.Second}
	// LookBacks has two connections for each that may run: one reads while the other writes.
	LookBacks  = Pool{name: "look backs", connections: 2 * MaxLookBacks, dial: 30 * time.Second}
	Events     = Pool{name: "events", connections: 2, dial: 30 * time.Second}
	Deliveries = Pool{name: "deliveries", connections: 4, dial: 30 * time.Second, memory: 2 * gigabyte, runtime: 2 * time.Minute}
	Pages      = Pool{name: "pages", connections: 6, dial: 5 * time.Second, memory: gigabyte, runtime: 30 * time.Second}
	// Public is for what strangers can ask: the public pages, and hubs' callbacks.
	Public  = Pool{name: "public", connections: 3, dial: 5 * time.Second, memory: gigabyte, runtime: 30 * time.Second}
	Exports = Pool{name: "exports", connections: 2, dial: 5 * time.Second, memory: 2 * gigabyte, runtime: 5 * time.Minute}
	API     = Pool{name: "api", connections: 6, dial: 5 * time.Second, memory: gigabyte, runtime: 30 * time.Second}
	// Identifying finds out who is asking, which strangers can make it do.
	Identifying  = Pool{name: "identifying", connections: 4, dial: 5 * time.Second}
	MentionLog   = Pool{name: "mention log", connections: 1, dial: 10 * time.Second, memory: 2 * gigabyte, runtime: 5 * time.Minute}
	Health       = Pool{name: "health", connections: 4, dial: 3 * time.Second}
	holdingLocks = Pool{name: "locks", connections: 5, dial: 10 * time.Second}
	// holdingCustomers has as many connections as there may be customers whose coverage is being edited.
	holdingCustomers = Pool{name: "customers' locks", connections: 16, dial: 10 * time.Second}
	analysis         = Pool{name: "analysis", connections: 1, dial: 10 * time.Second, memory: 2 * gigabyte, runtime: time.Minute}
)

// MaxLookBacks is how many look backs one worker may run at once.
const MaxLookBacks = 4

// server is what the pools of one DSN share.
type server struct {
	options clickhouse.Options
	// waiting has a semaphore for each Lock.
	waiting       sync.Map
	customerLocks *semaphore.Weighted

	mu    sync.Mutex
	pools map[Pool]*DB
	// shared has what Shared has made, by its type.
	shared sync.Map
}

// Open connects to the server that a DSN names. No error repeats the DSN, which holds a password.
func Open(ctx context.Context, dsn string) (*DB, error) {
	options, err := clickhouse.ParseDSN(dsn)
	if err != nil {
		return nil, errors.New("the ClickHouse DSN should look like clickhouse://user:password@host:9000")
	}
	server := &server{options: *options, pools: map[Pool]*DB{}, customerLocks: semaphore.NewWeighted(int64(holdingCustomers.connections))}
	d, err := server.open(commands)
	if err == nil {
		err = d.Ping(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("connect to ClickHouse at %s: %w; if it does not answer, look at its log", strings.Join(options.Addr, ","), err)
	}
	return d, nil
}

// WithPool returns the same database, reached through the connections of a kind of work.
func (d *DB) WithPool(work Pool) *DB {
	other, _ := d.server.open(work) // the options have been accepted once, and nothing is dialled yet
	return other
}

func (v *server) open(work Pool) (*DB, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if known := v.pools[work]; known != nil {
		return known, nil
	}
	conn, err := v.connect(work)
	if err != nil {
		return nil, err
	}
	d := &DB{server: v, pool: work, conn: conn, free: semaphore.NewWeighted(int64(work.connections))}
	v.pools[work] = d
	return d, nil
}

func (v *server) connect(work Pool) (driver.Conn, error) {
	options := v.options
	options.Settings = clickhouse.Settings{}
	maps.Copy(options.Settings, v.options.Settings)
	options.Settings["max_query_size"] = 32 << 20 // an import's keys go into one query
	options.Settings["async_insert"] = 0          // batches are made here
	options.Settings["max_partitions_per_insert_block"] = 0
	if work.memory > 0 {
		options.Settings["max_memory_usage"] = work.memory
		options.Settings["max_execution_time"] = int(work.runtime.Seconds())
	}
	if work == Identifying || work == Health || work == holdingLocks || work == holdingCustomers { // a few rows by their key, for which threads only cost time
		options.Settings["max_threads"] = 1
	}
	if work == Exports { // a long period is sorted on disk
		options.Settings["max_bytes_before_external_sort"] = work.memory / 4
	}
	// The driver waits for a free connection only as long as for a handshake, so DB.free does the waiting.
	options.MaxOpenConns, options.MaxIdleConns = 2*work.connections, max(work.connections/2, 2)
	options.DialTimeout = cmp.Or(options.DialTimeout, work.dial)
	return clickhouse.Open(&options)
}

// Close ends the connections of every kind of work.
func (d *DB) Close() {
	d.server.mu.Lock()
	defer d.server.mu.Unlock()
	for _, each := range d.server.pools {
		_ = each.conn.Close()
	}
}

// withConnection waits for one of the pool's connections to be free.
func (d *DB) withConnection(ctx context.Context, use func(driver.Conn) error) error {
	if err := d.free.Acquire(ctx, 1); err != nil {
		return err
	}
	defer d.free.Release(1)
	return use(d.conn)
}

// Shared returns the one T that all pools of a database share, such as a subject's cache. create makes it when it is first asked for.
func Shared[T any](d *DB, create func() *T) *T {
	made, found := d.server.shared.Load(reflect.TypeFor[T]())
	if !found {
		made, _ = d.server.shared.LoadOrStore(reflect.TypeFor[T](), create())
	}
	return made.(*T)
}
