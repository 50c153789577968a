package db

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/ClickHouse/clickhouse-go/v2/lib/driver"
	"golang.org/x/sync/semaphore"
)

// Lock names a set of tables whose edits go one at a time.
type Lock string

// The locks. No edit holds two.
const (
	// FeedsLock covers feeds, their addresses, home pages and the rules for sites.
	FeedsLock Lock = "feeds"
	// CustomersLock covers the customers' settings: watches, follows, alerts, digests, users and tokens.
	CustomersLock Lock = "customers"
	// SettingsLock covers the settings, the lanes and erasures.
	SettingsLock Lock = "settings"
	// EventsLock covers the outlines and the escalations, which workers decide.
	EventsLock Lock = "events"
	// ReceiversLock covers the waits of receivers' addresses.
	ReceiversLock Lock = "receivers"
)

const ofCustomer = "customer-"

// CoverageLock covers what is decided of one customer's articles and events.
func CoverageLock(customerKey uint64) Lock {
	return Lock(fmt.Sprintf("%s%016x", ofCustomer, customerKey))
}

// longestEdit bounds an edit. The server takes the lock back a little later, should its holder have frozen.
const longestEdit = 90 * time.Second

// ErrLockLost refuses a write of an edit whose lock another edit has taken meanwhile.
var ErrLockLost = errors.New("the connection to the database dropped during the edit, and another edit went ahead: try again")

// WithLock runs an edit while no other process holds the lock, so that what it reads stays true until
// it has written. An edit that has begun is not cancelled with ctx.
//
// The lock is lost without notice if its connection drops. So whoever takes one first stores a number
// of its own, and each write checks that this is still the last. All of a lock's writes, that one too, share a query
// ID and are checked once they are open. So a write either ends before the next holder reads, or is refused.
func (d *DB) WithLock(ctx context.Context, lock Lock, edit func(context.Context) error) error {
	// Waiting here first keeps it to one connection for each lock.
	line, _ := d.server.waiting.LoadOrStore(lock, semaphore.NewWeighted(1))
	waiting := line.(*semaphore.Weighted)
	if err := waiting.Acquire(ctx, 1); err != nil {
		return err
	}
	defer waiting.Release(1)
	holding := d.WithPool(holdingLocks)
	if strings.HasPrefix(string(lock), ofCustomer) {
		holding = d.WithPool(holdingCustomers)
		if err := d.server.customerLocks.Acquire(ctx, 1); err != nil {
			return err
		}
		defer d.server.customerLocks.Release(1)
	}
	// Workers of the last release use the same query ID.
	held, err := holdLock(ctx, holding.conn, "medya-turn-"+string(lock), longestEdit)
	if err != nil {
		return err
	}
	defer held.Close()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestEdit)
	defer cancel()
	h := &lockHolder{db: holding, lock: lock, number: rand.Uint64()}
	h.unclaimed = h.claim(ctx)
	return edit(context.WithValue(ctx, lockHolderKey{}, h))
}

// lockHolder goes with an edit's context, where its writes find it.
type lockHolder struct {
	db     *DB
	lock   Lock
	number uint64
	// unclaimed is why the number could not be stored. Only writes fail for it, so a worker can start on a full disk.
	unclaimed error
}

type lockHolderKey struct{}

// holderOf is nil for work that holds no lock.
func holderOf(ctx context.Context) *lockHolder {
	h, _ := ctx.Value(lockHolderKey{}).(*lockHolder)
	return h
}

// WithoutLock is for a write that is right whoever has the lock by now.
func WithoutLock(ctx context.Context) context.Context {
	return context.WithValue(ctx, lockHolderKey{}, (*lockHolder)(nil))
}

func (h *lockHolder) writeID() string { return "medya-write-" + string(h.lock) }

func (h *lockHolder) claim(ctx context.Context) error {
	block, err := openExclusiveInsert(ctx, h.db.conn, h.writeID(), "lock_holders")
	if err != nil {
		return err
	}
	defer block.Close()
	if err := block.Append(string(h.lock), h.number); err != nil {
		return err
	}
	return block.Send()
}

func (h *lockHolder) check(ctx context.Context) error {
	if h.unclaimed != nil {
		return h.unclaimed
	}
	last, err := Value[uint64](ctx, h.db, "SELECT holder AS value FROM medya_data.lock_holders FINAL WHERE name = ?", string(h.lock))
	if err == nil && last != h.number {
		return ErrLockLost
	}
	return err
}

// openInsert begins a write, unless it is that of an edit which has lost its lock.
func openInsert(ctx context.Context, conn driver.Conn, table string) (driver.Batch, error) {
	h := holderOf(ctx)
	if h == nil {
		return conn.PrepareBatch(ctx, "INSERT INTO medya_data."+table)
	}
	block, err := openExclusiveInsert(ctx, conn, h.writeID(), table)
	if err != nil {
		return nil, err
	}
	if err := h.check(ctx); err != nil {
		_ = block.Close() // it has no rows
		return nil, err
	}
	return block, nil
}
