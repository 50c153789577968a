// Package mirror is a worker's mirror of the settings, the watches, the followers, the outlets, the rules and the standing erasures.
package mirror

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"medya/internal/caller"
	"medya/internal/crawl/botauth"
	"medya/internal/crawl/schedule"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model/address"
	"medya/internal/settings"
	"medya/internal/source"
)

// Watch is what matching needs to know of a watch besides its query.
type Watch struct {
	QueryKey   uint64
	CustomerID string
	// Follower is the ID of the customer to whose feeds the watch is limited, if it is.
	Follower string
	Internal bool
	Version  int64
}

// Mirror is safe for concurrent use.
type Mirror struct {
	db *db.DB

	refreshing sync.Mutex
	checked    time.Time
	revisions  Revisions

	mu          sync.RWMutex
	index       *watch.Index
	watches     map[uint64]Watch
	siteRules   source.SiteRules
	outlets     source.Outlets
	ruleQueries ruleQueries
	followers   map[uint64]schedule.Followers
	follows     map[follow]bool
	hasAlerts   atomic.Bool
	settings    atomic.Pointer[settings.Settings]
	signingKeys atomic.Pointer[[]botauth.Key]
}

type follow struct {
	customer string
	feedID   uint64
}

// New makes an empty mirror, which fills at its first Refresh.
func New(conn *db.DB) *Mirror {
	return &Mirror{db: conn, index: watch.NewIndex(), watches: map[uint64]Watch{}}
}

// Refresh makes the mirror at most maxAge older than the call.
func (c *Mirror) Refresh(ctx context.Context) error {
	called := time.Now()
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	if called.Sub(c.checked) < caller.MirrorAge {
		return nil
	}
	asked := time.Now()
	revisions, err := readRevisions(ctx, c.db)
	if err == nil && (revisions.Settings != c.revisions.Settings || c.checked.IsZero()) {
		err = c.loadSettings(ctx)
	}
	if err == nil && revisions.Outlets != c.revisions.Outlets {
		err = c.loadOutlets(ctx)
	}
	if err == nil && revisions.SiteRules != c.revisions.SiteRules {
		err = c.loadSiteRules(ctx)
	}
	if err == nil && revisions.RuleQueries != c.revisions.RuleQueries {
		err = c.loadRuleQueries(ctx)
	}
	if err == nil && revisions.Watches != c.revisions.Watches {
		err = c.loadWatches(ctx)
	}
	if err == nil && revisions.Audience != c.revisions.Audience {
		err = c.loadFollowers(ctx)
	}
	if err == nil {
		c.hasAlerts.Store(revisions.Alerts != 0)
		c.checked, c.revisions = asked, revisions
	}
	return err
}

func (c *Mirror) loadSettings(ctx context.Context) error {
	keys, keysErr := settings.ReadSigningKeys(ctx, c.db)
	stored, settingsErr := settings.Read(ctx, c.db)
	if err := cmp.Or(keysErr, settingsErr); err != nil {
		return err
	}
	c.settings.Store(&stored)
	c.signingKeys.Store(&keys)
	return nil
}

// SigningKeys returns the crawler's keys as of the last Refresh.
func (c *Mirror) SigningKeys() []botauth.Key { return *c.signingKeys.Load() }

// Settings returns the stored settings as of the last Refresh.
func (c *Mirror) Settings() settings.Settings { return *c.settings.Load() }

func (c *Mirror) loadOutlets(ctx context.Context) error {
	outlets, err := source.ReadOutlets(ctx, c.db)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outlets = outlets
	return nil
}

// Outlets returns the outlets as of the last Refresh. The map is never changed.
func (c *Mirror) Outlets() source.Outlets {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.outlets
}

func (c *Mirror) loadSiteRules(ctx context.Context) error {
	rules, err := source.ReadSiteRules(ctx, c.db)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.siteRules = rules
	return nil
}

func (c *Mirror) loadFollowers(ctx context.Context) error {
	stored, err := customer.ReadFollowers(ctx, c.db, "")
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.followers, c.follows = map[uint64]schedule.Followers{}, map[follow]bool{}
	for _, f := range stored {
		followers := c.followers[f.FeedID]
		followers.All++
		if f.Active {
			paying := f.Plan != customer.Free
			followers.Active++
			followers.Paying, followers.Boosted = followers.Paying || paying, followers.Boosted || paying && f.Boost
		}
		c.followers[f.FeedID], c.follows[follow{f.CustomerID, f.FeedID}] = followers, true
	}
	return nil
}

// loadWatches touches the index only for the watches that changed.
func (c *Mirror) loadWatches(ctx context.Context) error {
	stored, err := customer.ReadWatches(ctx, c.db, "", "")
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	live := make(map[uint64]bool, len(stored))
	for _, w := range stored {
		live[w.ID] = true
		if c.watches[w.ID].Version == w.Version {
			continue
		}
		described := Describe(w)
		if query, err := watch.ParseStored(w.Query); err == nil {
			c.index.Set(w.ID, query)
		} else { // as a newer release's query may be, which must not stop the crawling
			slog.Error("this worker cannot read a watch's query, and finds nothing for it", "customer", w.Customer, "watch", w.Name)
			c.index.Remove(w.ID)
			described.QueryKey = 0
		}
		c.watches[w.ID] = described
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
func Describe(w customer.Watch) Watch {
	described := Watch{QueryKey: address.Hash(w.Query), CustomerID: w.CustomerID, Internal: w.Internal, Version: w.Version}
	if w.FollowedOnly {
		described.Follower, described.QueryKey = w.CustomerID, described.QueryKey+1
	}
	return described
}

// Match returns the watches that an item of a feed matches.
func (c *Mirror) Match(text watch.Text, feedID uint64) []watch.Hit {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.DeleteFunc(c.index.Match(text), func(hit watch.Hit) bool { return !c.covers(c.watches[hit.ID], feedID) })
}

// Covers reports whether a watch looks at a feed.
func (c *Mirror) Covers(w Watch, feedID uint64) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.covers(w, feedID)
}

func (c *Mirror) covers(w Watch, feedID uint64) bool {
	return w.Follower == "" || c.follows[follow{w.Follower, feedID}]
}

// Followers describes the customers that follow a feed.
func (c *Mirror) Followers(feedID uint64) schedule.Followers {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.followers[feedID]
}

// HasAlerts is false if no alert was ever added.
func (c *Mirror) HasAlerts() bool { return c.hasAlerts.Load() }

// Watch returns a watch, or the zero Watch if it is gone.
func (c *Mirror) Watch(id uint64) Watch {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.watches[id]
}

// Rule combines the owners' rules that cover any of the hosts.
func (c *Mirror) Rule(hosts ...string) source.SiteRule {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.siteRules.For(hosts...)
}
