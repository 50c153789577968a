// Package crawl does the work of polls and discoveries, for the feeds of one lane.
package crawl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"sync"
	"time"

	"medya/internal/catalog"
	"medya/internal/fetch"
	"medya/internal/ingest"
	"medya/internal/lanes"
	"medya/internal/schedule"
	"medya/internal/store"
	"medya/internal/websub"
)

// Config is what a Crawler works with.
type Config struct {
	Store    *store.Store
	Catalog  *catalog.Catalog
	Ingester *ingest.Ingester
	Fetch    fetch.Config
	Limits   schedule.Limits
	// Schedule is that of feeds that name none.
	Schedule string
	WebSub   websub.Policy
	Waiting  *Waiting
	// Polled is told of every poll and push.
	Polled func(store.Poll)
}

// Lane is the share of the servers that a Crawler has.
type Lane struct {
	Number, Count int
	// Held fails once another worker may have the lane.
	Held func() error
}

// Crawler is the only writer of its feeds' status, so it may keep them in memory.
type Crawler struct {
	Config
	lane   Lane
	client *fetch.Client
	spool  spool
	// moving keeps two feeds from being redirected to one address together.
	moving       sync.Mutex
	parsingLarge sync.Mutex

	mu    sync.Mutex
	slots map[uint64]*slot
}

// slot lets one thing at a time happen to a feed.
type slot struct {
	busy sync.Mutex
	// feed is nil until it is read, and again when a write may or may not have landed.
	feed *tracked
	// abort ends the request in progress. Crawler.mu guards it.
	abort context.CancelFunc
}

// tracked is a feed with all that is known of it.
type tracked struct {
	store.Feed
	location     *url.URL
	status       store.FeedStatus
	memory       memory
	subscription store.Subscription
	// hubTurn is when a crowded hub has time for a request that was put off.
	hubTurn time.Time
}

// memory is stored as JSON with a feed's status, so its field names must last.
type memory struct {
	Schedule   schedule.Status  `json:"schedule"`
	Validators fetch.Validators `json:"validators"`
	BodyKey    uint64           `json:"body_key,omitempty"`
	// ReadAs is the charset and zone overrides with which the last body was read.
	ReadAs string `json:"read_as,omitempty"`
	// ReadAt is the address.FeedKey of the address that gave the validators.
	ReadAt uint64 `json:"read_at,omitempty"`
	// Crowded says why the last poll had to wait, if it did.
	Crowded string `json:"crowded,omitempty"`
	// MergedInto is the feed to which this one was found to redirect.
	MergedInto string `json:"merged_into,omitempty"`

	Topic           websub.Topic `json:"topic,omitzero"`
	HasSubscription bool         `json:"has_subscription,omitempty"`
	// HubMissed is set once a poll has found items that the hub never pushed, until it pushes again.
	HubMissed bool `json:"hub_missed,omitempty"`

	Server server `json:"server,omitzero"`
}

// server is the address that decides a feed's lane. It is remembered so that a name whose answers rotate
// does not toss its feeds from lane to lane.
type server struct {
	Host    string    `json:"host"`
	Address string    `json:"address"`
	At      time.Time `json:"at"`
}

const serverRecheck = time.Hour

// ServerOf gives the address of a host's server, or the name itself if it has none.
func ServerOf(ctx context.Context, host string) string {
	if ips, err := fetch.Resolve(ctx, host); err == nil {
		return ips[0].String()
	}
	return host
}

// laneOf may look the feed's host up, and then changes what the feed remembers.
func (c *Crawler) laneOf(f *tracked) int {
	if c.lane.Count == 1 {
		return 0
	}
	if host, known := f.location.Hostname(), f.memory.Server; known.Host != host || time.Since(known.At) > serverRecheck {
		f.memory.Server = server{Host: host, Address: ServerOf(context.Background(), host), At: time.Now()}
	}
	return lanes.Of(f.memory.Server.Address, c.lane.Count)
}

// Plan tells a feed's workflow what to do next. It holds no item text and no address.
type Plan struct {
	State schedule.State
	// Wait is a duration so that the worker's clock need not agree with Temporal's.
	Wait     time.Duration
	Retries  schedule.Retries
	Failures int
	Reason   string
	// HubWait is the time until the feed's hub must be asked something, if it must.
	HubWait *time.Duration `json:",omitempty"`
	// MoveTo is the lane on which the workflow belongs, if it is on another.
	MoveTo *int `json:",omitempty"`
}

// New makes a Crawler.
func New(config Config, lane Lane) *Crawler {
	c := &Crawler{Config: config, lane: lane, slots: map[uint64]*slot{}}
	c.client = fetch.New(config.Fetch, c.permit)
	return c
}

func (c *Crawler) permit(ctx context.Context, host string) error {
	if err := c.Catalog.Refresh(ctx); err != nil {
		return err
	}
	if rule := c.Catalog.Rule(host); rule.Blocked {
		return &fetch.BlockedError{Domain: rule.Domain}
	}
	return c.lane.Held()
}

// Load reads a feed afresh and acts on what operators changed. It ends any request in progress, because
// the workflow has given that up.
func (c *Crawler) Load(ctx context.Context, id uint64) (Plan, error) {
	s := c.slot(id)
	c.mu.Lock()
	s.abort()
	c.mu.Unlock()
	s.busy.Lock()
	defer s.busy.Unlock()
	s.feed = nil
	f, err := c.read(ctx, s, id)
	if errors.Is(err, store.ErrNotFound) {
		return Plan{State: schedule.Removed}, nil
	} else if err != nil {
		return Plan{}, err
	}
	now := time.Now()
	resumed := f.ResumedAt.After(f.memory.Schedule.Resumed)
	if resumed && f.memory.Schedule.Halt == schedule.Disallowed {
		c.client.ForgetRobots(f.location)
	}
	f.memory.Schedule = f.memory.Schedule.AfterResume(f.ResumedAt)
	plan, shown, placed := c.plan(f, now), f.status, f.memory.Server
	if next := c.forWorkflow(f, plan); !resumed && shown.SettingsVersion == f.Version && placed == f.memory.Server && shown.State == string(plan.State) && shown.Reason == f.reason(plan) && sameDue(shown.NextPoll, plan.Due, now) {
		return next, nil
	}
	return c.save(s, nil)
}

func sameDue(shown, due, now time.Time) bool {
	return shown.Equal(due.Truncate(time.Millisecond)) || !shown.IsZero() && !shown.After(now) && !due.After(now)
}

func (c *Crawler) slot(id uint64) *slot {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.slots[id] == nil {
		c.slots[id] = &slot{abort: func() {}}
	}
	return c.slots[id]
}

// read returns the feed of a slot that the caller holds.
func (c *Crawler) read(ctx context.Context, s *slot, id uint64) (*tracked, error) {
	if err := cmp.Or(c.Catalog.Refresh(ctx), c.lane.Held()); err != nil || s.feed != nil {
		return s.feed, err
	}
	var f tracked
	var err error
	if f.Feed, f.status, err = c.Store.LoadFeed(id); err != nil {
		return nil, err
	}
	if f.location, err = url.Parse(f.URL); err != nil {
		return nil, fmt.Errorf("the stored address of feed %d is damaged", id)
	}
	if f.memory, err = memoryOf(f.status); err != nil {
		return nil, err
	}
	if f.memory.HasSubscription {
		if f.subscription, err = c.Store.Subscription(ctx, id); err != nil && !errors.Is(err, store.ErrNotFound) {
			return nil, err
		}
	}
	f.status.Memory = ""
	s.feed = &f
	return s.feed, nil
}

func memoryOf(status store.FeedStatus) (m memory, err error) {
	if status.Memory != "" {
		err = json.Unmarshal([]byte(status.Memory), &m)
	}
	return m, err
}

func (c *Crawler) plan(f *tracked, now time.Time) schedule.Plan {
	rule := c.Catalog.Rule(f.Source, f.location.Hostname())
	plan := c.Limits.Plan(f.memory.Schedule, schedule.Demands{
		BoostUntil: f.BoostUntil, OwnerFloor: time.Duration(rule.SlowSeconds) * time.Second,
		Schedule: cmp.Or(f.Schedule, c.Schedule), Followers: c.Catalog.Followers(f.ID),
		Pushed: !f.memory.HubMissed && c.WebSub.Live(f.subscription, f.memory.Topic, now),
	}, now)
	if c.spool.hasOffer(f.ID) { // the answer is here already, so reading it costs no request
		if plan.State == schedule.Idle {
			plan.State, plan.Due, plan.Retries.Interval = schedule.Active, now, c.Limits.Min
		} else if plan.Due.After(now) {
			plan.Due = now
		}
	}
	switch {
	case f.Removed:
		plan.State, plan.Due = schedule.Removed, time.Time{}
	case rule.Blocked:
		plan.State, plan.Due = schedule.Blocked, time.Time{}
	case f.Paused:
		plan.State, plan.Due = schedule.Paused, time.Time{}
	}
	return plan
}

// reason gives the interval in words, or says why there is none.
func (f *tracked) reason(plan schedule.Plan) string {
	status := f.memory.Schedule
	switch {
	case plan.State == schedule.Stopped && f.memory.MergedInto != "":
		return "not polled: it has moved to a feed that is already read"
	case plan.State == schedule.Stopped:
		return fmt.Sprintf("not polled: stopped at failure %d in a row", status.Failures)
	case plan.State == schedule.Disallowed:
		return "not polled: robots.txt disallows it"
	case plan.State == schedule.Blocked:
		return "not polled: the site is blocked"
	case plan.State == schedule.Paused:
		return "not polled: an operator paused it"
	case plan.State == schedule.Backoff:
		return fmt.Sprintf("waiting %s after failure %d in a row", schedule.InWords(max(plan.Retries.Wait(plan.Failures), status.RetryAfter)), plan.Failures)
	case f.memory.HubMissed && f.subscription.Subscribing:
		return plan.Interval.String() + "; its hub has missed items"
	case f.memory.Crowded != "":
		return plan.Interval.String() + "; polls come later because " + f.memory.Crowded
	case f.memory.Validators.Distrusted && plan.State.Polled():
		return plan.Interval.String() + "; its validators are distrusted because a 304 hid news"
	}
	return plan.Interval.String()
}

func (c *Crawler) forWorkflow(f *tracked, plan schedule.Plan) Plan {
	next := Plan{State: plan.State, Wait: max(time.Until(plan.Due), 0), Retries: plan.Retries, Failures: plan.Failures, Reason: f.reason(plan)}
	if due := c.WebSub.Due(f.subscription, f.wantedTopic(plan.State), time.Now()); !due.IsZero() {
		next.HubWait = new(max(time.Until(due), time.Until(f.hubTurn), 0))
	}
	if lane := c.laneOf(f); lane != c.lane.Number && plan.State != schedule.Removed {
		next.MoveTo = &lane
	}
	return next
}

// save stores the status of a slot's feed, with the poll that led to it if any.
func (c *Crawler) save(s *slot, poll *store.Poll) (Plan, error) {
	f := s.feed
	s.feed = nil
	c.laneOf(f) // so that the address it finds is stored too
	remembered, err := json.Marshal(f.memory)
	if err != nil {
		return Plan{}, err
	}
	plan, learnt := c.plan(f, time.Now()), f.memory.Schedule
	f.status = store.FeedStatus{
		ID: f.ID, State: string(plan.State), Title: f.status.Title, Warnings: f.status.Warnings,
		IntervalSeconds: uint32(plan.Interval.Every.Seconds()), Reason: f.reason(plan),
		Failures: uint32(learnt.Failures), Error: learnt.Error,
		NextPoll: plan.Due.Truncate(time.Millisecond), LastPoll: learnt.LastPoll, LastItem: learnt.LastItem, ItemsADay: learnt.Rate.PerDay(),
		Memory: string(remembered), SettingsVersion: f.Version, Version: f.status.Version,
	}
	if err := c.Store.SaveStatus(&f.status, poll); err != nil {
		return Plan{}, err
	}
	f.status.Memory = ""
	if s.feed = f; poll != nil {
		c.Polled(*poll)
	}
	return c.forWorkflow(f, plan), nil
}
