// Package crawl does the work of polls and discoveries, for the feeds of one lane.
package crawl

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/crawl/lanes"
	"medya/internal/crawl/schedule"
	"medya/internal/crawl/websub"
	"medya/internal/db"
	"medya/internal/feed"
	"medya/internal/match"
	"medya/internal/mirror"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/words"
)

// Config is what a Crawler works with.
type Config struct {
	DB       *db.DB
	Mirror   *mirror.Mirror
	Ingester *match.Ingester
	Fetch    fetch.Config
	Limits   schedule.Limits
	// Schedule is that of feeds that name none.
	Schedule string
	WebSub   websub.Policy
	Waiting  *Waiting
	// Polled is told of every poll and push.
	Polled func(source.Poll)
	// Began, if set, is told how late each scheduled poll began.
	Began func(late time.Duration, now time.Time)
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
	// parsingLarge lets one large body through at a time.
	parsingLarge sync.Mutex
	// life ends with Close.
	life    context.Context
	endLife context.CancelFunc

	mu    sync.Mutex
	slots map[uint64]*slot
}

// slot lets one thing at a time happen to a feed.
type slot struct {
	busy sync.Mutex
	// feed is nil until it is read, and again when a write may or may not have landed.
	feed *tracked
	// flight is the request whose answer nobody has taken yet. Only the holder of busy sets it, but anyone may end it.
	flight atomic.Pointer[flight]
}

// tracked is a feed with all that is known of it.
type tracked struct {
	source.Feed
	location     *url.URL
	status       source.FeedStatus
	memory       memory
	subscription websub.Subscription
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
	Crowded words.Stored `json:"crowded,omitempty"`
	// MergedInto is the feed to which this one was found to redirect.
	MergedInto string `json:"merged_into,omitempty"`

	Topic           websub.Topic `json:"topic,omitzero"`
	HasSubscription bool         `json:"has_subscription,omitempty"`
	// HubMissed is set once a poll has found items that the hub never pushed, until it pushes again.
	HubMissed bool `json:"hub_missed,omitempty"`

	Server server `json:"server,omitzero"`
	// Turn is what the last answered poll took of its server's time.
	Turn turn `json:"turn,omitzero"`
	// PlanFlags is the Config.planFlags under which the next poll was planned.
	PlanFlags string `json:"plan_flags,omitempty"`

	// Newest holds the dates of the newest copy that has been read.
	Newest feed.Age `json:"newest,omitzero"`
	// Outlet is that of most of the feed's own items, and Named what was last stored of it.
	Outlet string            `json:"outlet,omitempty"`
	Named  source.OutletName `json:"named,omitzero"`
}

// server is the address that decides a feed's lane. It is remembered so that a name whose answers rotate
// does not toss its feeds from lane to lane.
type server struct {
	Host    string    `json:"host"`
	Address string    `json:"address"`
	At      time.Time `json:"at"`
}

type turn struct {
	Server string `json:"server"`
	// MS has the pause after the request too.
	MS int64 `json:"ms"`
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

// New makes a Crawler.
func New(config Config, lane Lane) *Crawler {
	c := &Crawler{Config: config, lane: lane, slots: map[uint64]*slot{}}
	c.life, c.endLife = context.WithCancel(context.Background())
	c.client = fetch.New(config.Fetch, c.permit)
	return c
}

func (c *Crawler) permit(ctx context.Context, host string) error {
	if err := c.Mirror.Refresh(ctx); err != nil {
		return err
	}
	if rule := c.Mirror.Rule(host); rule.Blocked {
		return &fetch.BlockedError{Domain: rule.Domain}
	}
	return c.lane.Held()
}

// Load reads a feed afresh and acts on what operators changed. It ends any request in progress, because
// the workflow has given that up.
func (c *Crawler) Load(ctx context.Context, id uint64) (model.Plan, error) {
	s := c.slot(id)
	s.flight.Load().end()
	s.busy.Lock()
	defer s.busy.Unlock()
	s.flight.Swap(nil).end()
	s.feed = nil
	plan, err := c.load(ctx, s, id)
	if plan.MoveTo != nil || plan.State == model.Removed && plan.HubWait == nil { // every feed passes through the first lane
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.slots, id)
	}
	return plan, err
}

func (c *Crawler) load(ctx context.Context, s *slot, id uint64) (model.Plan, error) {
	f, err := c.read(ctx, s, id)
	if errors.Is(err, model.ErrNotFound) {
		return model.Plan{State: model.Removed}, nil
	} else if err != nil {
		return model.Plan{}, err
	}
	now := time.Now()
	resumed := f.ResumedAt.After(f.memory.Schedule.Resumed)
	if resumed && f.memory.Schedule.Halt == model.Disallowed {
		c.client.ForgetRobots(f.location)
	}
	f.memory.Schedule = f.memory.Schedule.AfterResume(f.ResumedAt)
	plan, shown, placed := c.plan(f, now), f.status, f.memory.Server
	next := c.forWorkflow(f, plan)
	sameGrounds := !resumed && shown.SettingsVersion == f.Version && placed == f.memory.Server && f.memory.PlanFlags == c.planFlags()
	if sameGrounds && shown.State == string(plan.State) && shown.Reason == f.reason(plan) && sameDue(shown.NextPoll, plan.Due, now) {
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
		c.slots[id] = &slot{}
	}
	return c.slots[id]
}

// read returns the feed of a slot that the caller holds.
func (c *Crawler) read(ctx context.Context, s *slot, id uint64) (*tracked, error) {
	if err := cmp.Or(c.Mirror.Refresh(ctx), c.lane.Held()); err != nil || s.feed != nil {
		return s.feed, err
	}
	var f tracked
	var err error
	f.Feed, f.status, err = source.LoadFeed(c.DB, id)
	if err != nil {
		return nil, err
	}
	f.location, err = url.Parse(f.URL)
	if err != nil {
		return nil, words.Errorf("the stored address of feed %d is damaged", id)
	}
	f.memory, err = memoryOf(f.status)
	if err != nil {
		return nil, err
	}
	if f.memory.HasSubscription {
		f.subscription, err = websub.ReadSubscription(ctx, c.DB, id)
		if err != nil && !errors.Is(err, model.ErrNotFound) {
			return nil, err
		}
	}
	f.status.Memory = ""
	s.feed = &f
	return s.feed, nil
}

func memoryOf(status source.FeedStatus) (m memory, err error) {
	if status.Memory != "" {
		err = json.Unmarshal([]byte(status.Memory), &m)
	}
	return m, err
}

func (c *Crawler) plan(f *tracked, now time.Time) schedule.Plan {
	rule := c.Mirror.Rule(f.Source, f.location.Hostname())
	plan := c.Limits.Plan(f.memory.Schedule, schedule.Demands{
		BoostUntil: f.BoostUntil, OwnerFloor: time.Duration(rule.SlowSeconds) * time.Second,
		Schedule: cmp.Or(f.Schedule, c.Schedule), Followers: c.Mirror.Followers(f.ID),
		Pushed: !f.memory.HubMissed && c.WebSub.Live(f.subscription, f.memory.Topic, now),
	}, now)
	if c.spool.hasPrefetched(f.ID) { // the answer is here already, so reading it costs no request
		if plan.State == model.Idle {
			plan.State, plan.Due, plan.Retries.Interval = model.Active, now, c.Limits.Min
		} else if plan.Due.After(now) {
			plan.Due = now
		}
	}
	switch {
	case f.Removed:
		plan.State, plan.Due = model.Removed, time.Time{}
	case rule.Blocked:
		plan.State, plan.Due = model.Blocked, time.Time{}
	case f.Paused:
		plan.State, plan.Due = model.Paused, time.Time{}
	}
	return plan
}

func (c *Crawler) forWorkflow(f *tracked, plan schedule.Plan) model.Plan {
	next := model.Plan{State: plan.State, Wait: max(time.Until(plan.Due), 0), Retries: plan.Retries, Failures: plan.Failures, Reason: f.reason(plan).String()}
	next.Healthy = plan.State == model.Active && plan.Failures == 0
	if due := c.WebSub.Due(f.subscription, f.wantedTopic(plan.State), time.Now()); !due.IsZero() {
		next.HubWait = new(max(time.Until(due), time.Until(f.hubTurn), 0))
	}
	if lane := c.laneOf(f); lane != c.lane.Number && plan.State != model.Removed {
		next.MoveTo = &lane
	}
	return next
}

// save stores the status of a slot's feed, with the poll that led to it if any.
func (c *Crawler) save(s *slot, poll *source.Poll) (model.Plan, error) {
	return c.saveWith(source.SaveStatus, s, poll)
}

func (c *Crawler) saveWith(write func(*db.DB, *source.FeedStatus, *source.Poll) error, s *slot, poll *source.Poll) (model.Plan, error) {
	f := s.feed
	s.feed = nil
	c.laneOf(f) // so that the address it finds is stored too
	f.memory.PlanFlags = c.planFlags()
	newName := f.renameOutlet()
	remembered, err := json.Marshal(f.memory)
	if err != nil {
		return model.Plan{}, err
	}
	plan, learnt := c.plan(f, time.Now()), f.memory.Schedule
	f.status = source.FeedStatus{
		ID: f.ID, State: string(plan.State), Title: f.status.Title, Warnings: f.status.Warnings,
		IntervalSeconds: uint32(plan.Interval.Every.Seconds()), Reason: f.reason(plan),
		Failures: uint32(learnt.Failures), Error: learnt.Error.Message(),
		NextPoll: plan.Due.Truncate(time.Millisecond), LastPoll: learnt.LastPoll, LastItem: learnt.LastItem, ItemsADay: learnt.Rate.PerDay(),
		NewOutletName: newName, Memory: string(remembered), SettingsVersion: f.Version, Version: f.status.Version,
	}
	if err := write(c.DB, &f.status, poll); err != nil {
		return model.Plan{}, err
	}
	f.status.Memory = ""
	s.feed = f
	if poll != nil {
		c.Polled(*poll)
	}
	return c.forWorkflow(f, plan), nil
}
