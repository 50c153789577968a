// Package catalog is a worker's mirror of the watches and of the rules for sites.
package catalog

import (
	"context"
	"fmt"
	"sync"
	"time"

	"medya/internal/address"
	"medya/internal/store"
	"medya/internal/watch"
)

// maxAge is how stale a mirror may be when it is used.
const maxAge = 300 * time.Millisecond

// AwaitWorkers returns when no worker can still act on what was stored before the call. Commands call it,
// which is cheaper than every poll asking ClickHouse whether something changed.
func AwaitWorkers() { time.Sleep(maxAge + 50*time.Millisecond) }

// Watch is what matching needs to know of a watch besides its query.
type Watch struct {
	QueryKey uint64
	Version  int64
}

// Catalog is safe for concurrent use.
type Catalog struct {
	store *store.Store

	refreshing sync.Mutex
	checked    time.Time
	revisions  store.Revisions

	mu      sync.RWMutex
	index   *watch.Index
	watches map[uint64]Watch
	rules   store.SiteRules
}

// New makes an empty catalog, which fills at its first Refresh.
func New(s *store.Store) *Catalog {
	return &Catalog{store: s, index: watch.NewIndex(), watches: map[uint64]Watch{}}
}

// Refresh makes the mirror at most maxAge older than the call.
func (c *Catalog) Refresh(ctx context.Context) error {
	called := time.Now()
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	if called.Sub(c.checked) < maxAge {
		return nil
	}
	asked := time.Now()
	revisions, err := c.store.Revisions(ctx)
	if err == nil && revisions.SiteRules != c.revisions.SiteRules {
		err = c.loadRules(ctx)
	}
	if err == nil && revisions.Watches != c.revisions.Watches {
		err = c.loadWatches(ctx)
	}
	if err == nil {
		c.checked, c.revisions = asked, revisions
	}
	return err
}

func (c *Catalog) loadRules(ctx context.Context) error {
	rules, err := c.store.SiteRules(ctx)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.rules = rules
	return nil
}

// loadWatches touches the index only for the watches that changed.
func (c *Catalog) loadWatches(ctx context.Context) error {
	stored, err := c.store.Watches(ctx, "", "")
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	live := make(map[uint64]bool, len(stored))
	for _, w := range stored {
		if live[w.ID] = true; c.watches[w.ID].Version == w.Version {
			continue
		}
		query, err := watch.Parse(w.Query)
		if err != nil {
			return fmt.Errorf("the watch %q of %s: %w", w.Name, w.Customer, err)
		}
		c.index.Set(w.ID, query)
		c.watches[w.ID] = Describe(w)
	}
	for id := range c.watches {
		if !live[id] {
			c.index.Remove(id)
			delete(c.watches, id)
		}
	}
	return nil
}

// Describe gives what matching needs to know of a stored watch.
func Describe(w store.Watch) Watch { return Watch{QueryKey: address.Hash(w.Query), Version: w.Version} }

// Match returns the watches that a text matches.
func (c *Catalog) Match(text watch.Text) []watch.Hit {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.index.Match(text)
}

// Watch returns a watch, or the zero Watch if it is gone.
func (c *Catalog) Watch(id uint64) Watch {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.watches[id]
}

// Rule combines the owners' rules that cover any of the hosts.
func (c *Catalog) Rule(hosts ...string) store.SiteRule {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.rules.For(hosts...)
}
