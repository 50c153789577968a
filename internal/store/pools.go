package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2"
	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"golang.org/x/sync/semaphore"

	"medya/internal/store/batch"
)

// Work is a kind of work with connections and limits of its own, so that it can hold up no other kind.
type Work struct {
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
	commands   = Work{name: "commands", connections: 8, dial: 10 * time.Second}
	Crawling   = Work{name: "crawling", connections: 16, dial: 30 * time.Second}
	Background = Work{name: "background", connections: 4, dial: 30 * time.Second}
	// LookBacks has two connections for each that may run: one reads while the other writes.
	LookBacks  = Work{name: "look backs", connections: 2 * MaxLookBacks, dial: 30 * time.Second}
	Events     = Work{name: "events", connections: 2, dial: 30 * time.Second}
	Deliveries = Work{name: "deliveries", connections: 4, dial: 30 * time.Second, memory: 2 * gigabyte, runtime: 2 * time.Minute}
	Pages      = Work{name: "pages", connections: 6, dial: 5 * time.Second, memory: gigabyte, runtime: 30 * time.Second}
	// Public is for what strangers can ask: the public pages, and hubs' callbacks.
	Public  = Work{name: "public", connections: 3, dial: 5 * time.Second, memory: gigabyte, runtime: 30 * time.Second}
	Exports = Work{name: "exports", connections: 2, dial: 5 * time.Second, memory: 2 * gigabyte, runtime: 5 * time.Minute}
	API     = Work{name: "api", connections: 6, dial: 5 * time.Second, memory: gigabyte, runtime: 30 * time.Second}
	// Identifying finds out who is asking, which strangers can make it do.
	Identifying  = Work{name: "identifying", connections: 4, dial: 5 * time.Second}
	logging      = Work{name: "mention log", connections: 1, dial: 10 * time.Second, memory: 2 * gigabyte, runtime: 5 * time.Minute}
	Health       = Work{name: "health", connections: 4, dial: 3 * time.Second}
	holdingTurns = Work{name: "turns", connections: 5, dial: 10 * time.Second}
	analysis     = Work{name: "analysis", connections: 1, dial: 10 * time.Second, memory: 2 * gigabyte, runtime: time.Minute}
)

// MaxLookBacks is how many look backs one worker may run at once.
const MaxLookBacks = 4

// server is what the Stores of one DSN share.
type server struct {
	options clickhouse.Options
	lines   map[Turn]*semaphore.Weighted
	// logging guards the next two: a sum of what could remove a mention when the log last looked, and when it last looked far back.
	logging        *semaphore.Weighted
	loggedRevision uint64
	loggedFarBack  time.Time

	outletLabels atomic.Pointer[OutletLabels]

	mu     sync.Mutex
	stores map[Work]*Store
}

// Open connects to the server that a DSN names. No error repeats the DSN, which holds a password.
func Open(ctx context.Context, dsn string) (*Store, error) {
	options, err := clickhouse.ParseDSN(dsn)
	if err != nil {
		return nil, errors.New("the ClickHouse DSN should look like clickhouse://user:password@host:9000")
	}
	server := &server{options: *options, stores: map[Work]*Store{}, lines: map[Turn]*semaphore.Weighted{}, logging: semaphore.NewWeighted(1)}
	for _, turn := range []Turn{FeedsTurn, CustomersTurn, SettingsTurn, EventsTurn, ReceiversTurn} {
		server.lines[turn] = semaphore.NewWeighted(1)
	}
	s, err := server.open(commands)
	if err == nil {
		err = s.Ping(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("connect to ClickHouse at %s: %w; if it does not answer, look at its log", strings.Join(options.Addr, ","), err)
	}
	return s, nil
}

// For returns the same database, reached through the connections of a kind of work.
func (s *Store) For(work Work) *Store {
	other, _ := s.server.open(work) // the options have been accepted once, and nothing is dialled yet
	return other
}

func (v *server) open(work Work) (*Store, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if known := v.stores[work]; known != nil {
		return known, nil
	}
	conn, err := v.pool(work)
	if err != nil {
		return nil, err
	}
	s := &Store{server: v, work: work, conn: conn, free: semaphore.NewWeighted(int64(work.connections))}
	s.loads = batch.New(200*time.Millisecond, s.loadFeeds)
	s.statuses = batch.New(300*time.Millisecond, s.writeStatuses)
	s.loads.HitsAll, s.statuses.HitsAll = IsOutage, IsOutage
	v.stores[work] = s
	return s, nil
}

func (v *server) pool(work Work) (driver.Conn, error) {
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
	if work == Exports { // a long period is sorted on disk
		options.Settings["max_bytes_before_external_sort"] = work.memory / 4
	}
	// The driver waits for a free connection only as long as for a handshake, so Store.free does the waiting.
	options.MaxOpenConns, options.MaxIdleConns = 2*work.connections, max(work.connections/2, 2)
	options.DialTimeout = cmp.Or(options.DialTimeout, work.dial)
	return clickhouse.Open(&options)
}

// Close ends the connections of every kind of work.
func (s *Store) Close() {
	s.server.mu.Lock()
	defer s.server.mu.Unlock()
	for _, each := range s.server.stores {
		_ = each.conn.Close()
	}
}

// withConnection waits for one of the Store's connections to be free.
func (s *Store) withConnection(ctx context.Context, use func(driver.Conn) error) error {
	if err := s.free.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.free.Release(1)
	return use(s.conn)
}
