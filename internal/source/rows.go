package source

import (
	"time"

	"medya/internal/words"
)

type feedViewRow struct {
	URL             string          `ch:"url"`
	Source          string          `ch:"source"`
	Name            string          `ch:"name"`
	Tags            []string        `ch:"tags"`
	State           string          `ch:"state"`
	IntervalSeconds uint32          `ch:"interval_seconds"`
	Reason          words.Message   `ch:"reason"`
	Failures        uint32          `ch:"failures"`
	Error           words.Message   `ch:"error"`
	Warnings        []words.Message `ch:"warnings"`
	NextPoll        *time.Time      `ch:"next_poll"`
	LastPoll        *time.Time      `ch:"last_poll"`
	LastItem        *time.Time      `ch:"last_item"`
	ItemsADay       float64         `ch:"items_a_day"`
	AddedAt         time.Time       `ch:"added_at"`
	WorkflowID      string          `ch:"workflow_id"`
	ID              uint64          `ch:"feed_id"`
}

func (row feedViewRow) Convert() FeedView { return FeedView(row) }

type pollRow struct {
	FeedID      uint64        `ch:"feed_id"`
	At          time.Time     `ch:"at"`
	Outcome     string        `ch:"outcome"`
	Status      uint16        `ch:"status"`
	Bytes       uint32        `ch:"bytes"`
	DurationMS  uint32        `ch:"duration_ms"`
	LateMS      uint32        `ch:"late_ms"`
	New         uint32        `ch:"new"`
	Updated     uint32        `ch:"updated"`
	Removed     uint32        `ch:"removed"`
	PossibleGap bool          `ch:"possible_gap"`
	Error       words.Message `ch:"error"`
}

func (row pollRow) Convert() Poll { return Poll(row) }

func newPollRow(p Poll) pollRow { return pollRow(p) }

type outletViewRow struct {
	Domain   string   `ch:"outlet"`
	Name     string   `ch:"name"`
	Kind     string   `ch:"kind"`
	Province string   `ch:"province"`
	Reach    uint64   `ch:"reach"`
	Feeds    uint64   `ch:"feeds"`
	Merged   []string `ch:"merged"`
	Tier     uint8    `ch:"tier"`
	Rate     uint64   `ch:"rate"`
}

func (row outletViewRow) Convert() OutletView { return OutletView(row) }

type outletNameRow struct {
	FeedID  uint64 `ch:"feed_id"`
	Domain  string `ch:"domain"`
	Name    string `ch:"name"`
	Guess   uint8  `ch:"guess"`
	Version int64  `ch:"version"`
}

func newOutletNameRow(o OutletName) outletNameRow { return outletNameRow(o) }

type discoveryRow struct {
	Source     string          `ch:"source"`
	At         time.Time       `ch:"at"`
	Summary    words.Message   `ch:"summary"`
	Found      []string        `ch:"found"`
	PassedOver []words.Message `ch:"passed_over"`
	Proposed   []string        `ch:"proposed"`
	Repeats    []string        `ch:"repeats"`
	Fault      string          `ch:"fault"`
}

func (row discoveryRow) Convert() Discovery { return Discovery(row) }

func newDiscoveryRow(d Discovery) discoveryRow { return discoveryRow(d) }

type siteViewRow struct {
	Source        string          `ch:"source"`
	Name          string          `ch:"name"`
	Tags          []string        `ch:"tags"`
	Feeds         uint64          `ch:"feeds"`
	WorkingFeeds  uint64          `ch:"working_feeds"`
	Blocked       bool            `ch:"blocked"`
	SlowSeconds   uint32          `ch:"slow_seconds"`
	LastDiscovery *time.Time      `ch:"last_discovery"`
	Discovery     words.Message   `ch:"discovery"`
	Found         []string        `ch:"found"`
	PassedOver    []words.Message `ch:"passed_over"`
	Proposed      []string        `ch:"proposed"`
}

func (row siteViewRow) Convert() SiteView { return SiteView(row) }
