package source

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Feed holds a feed's settings, which commands and discovery write, and the address at which it is read.
type Feed struct {
	ID         uint64    `ch:"id"`
	URL        string    `ch:"url"`
	WorkflowID string    `ch:"workflow_id"`
	Source     string    `ch:"source"`
	Name       string    `ch:"name"`
	Tags       []string  `ch:"tags"`
	Schedule   string    `ch:"schedule"` // empty for the workers' default
	Charset    string    `ch:"charset"`
	Timezone   string    `ch:"timezone"`
	Paused     bool      `ch:"paused"`
	Removed    bool      `ch:"removed"`
	ResumedAt  time.Time `ch:"resumed_at"`
	BoostUntil time.Time `ch:"boost_until"`
	AddedAt    time.Time `ch:"added_at"`
	Version    int64     `ch:"version"`
}

// Workflow names the feed's workflow.
func (f Feed) Workflow() model.FeedWorkflow {
	return model.FeedWorkflow{FeedID: f.ID, WorkflowID: f.WorkflowID, Source: f.Source}
}

// NewFeed makes the settings for an address. Its ID comes from the address, so adding twice adds once.
func NewFeed(u *url.URL, source string, now time.Time) Feed {
	id := address.FeedKey(u.String())
	// The query is left out because it may hold a key, and Temporal limits an ID's length.
	readable := address.Source(u) + u.EscapedPath()
	return Feed{
		ID: id, URL: u.String(), Source: source, AddedAt: now, ResumedAt: now,
		WorkflowID: fmt.Sprintf("feed/%s~%012x", readable[:min(len(readable), 150)], id>>16),
	}
}

// FeedView is a row of the feeds view.
type FeedView struct {
	URL             string          `json:"url"`
	Source          string          `json:"source"`
	Name            string          `json:"name"`
	Tags            []string        `json:"tags"`
	State           string          `json:"state"`
	IntervalSeconds uint32          `json:"interval_seconds"`
	Reason          words.Message   `json:"reason"`
	Failures        uint32          `json:"failures"`
	Error           words.Message   `json:"error"`
	Warnings        []words.Message `json:"warnings"`
	NextPoll        *time.Time      `json:"next_poll"`
	LastPoll        *time.Time      `json:"last_poll"`
	LastItem        *time.Time      `json:"last_item"`
	ItemsADay       float64         `json:"items_a_day"`
	AddedAt         time.Time       `json:"added_at"`
	WorkflowID      string          `json:"workflow_id"`
	ID              uint64          `json:"-"`
}

// MovedTo is the address of the other feed to which this one was found to redirect, if it was.
func (f FeedView) MovedTo() string {
	if target, moved := strings.CutPrefix(f.Error.String(), model.MovedError); moved {
		return target
	}
	return ""
}

// LastPollFailed reports whether Error is that of a failed poll.
func (f FeedView) LastPollFailed() bool {
	return !f.Error.IsZero() && f.MovedTo() == "" && !strings.HasPrefix(f.Error.String(), model.DisallowedError)
}

// FeedStatus is what a feed's workflow writes.
type FeedStatus struct {
	ID              uint64          `ch:"id"`
	State           string          `ch:"state"`
	Title           string          `ch:"title"`
	IntervalSeconds uint32          `ch:"interval_seconds"`
	Reason          words.Message   `ch:"reason"`
	Failures        uint32          `ch:"failures"`
	Error           words.Message   `ch:"error"`
	Warnings        []words.Message `ch:"warnings"`
	NextPoll        time.Time       `ch:"next_poll"`
	LastPoll        time.Time       `ch:"last_poll"`
	LastItem        time.Time       `ch:"last_item"`
	ItemsADay       float64         `ch:"items_a_day"`
	Memory          string          `ch:"memory"`
	// NewOutletName is set when the feed's outlet or name has changed. It is stored in a table of its own.
	NewOutletName *OutletName `ch:"-"`
	// SettingsVersion is that of the Feed by which the workflow acted.
	SettingsVersion int64 `ch:"settings_version"`
	Version         int64 `ch:"version"`
}

// The outcomes of a poll.
const (
	Changed   = "changed"
	Unchanged = "unchanged"
	Failed    = "failed"
	// Pushed is a WebSub delivery.
	Pushed = "pushed"
)

// Poll is one attempt to read a feed.
type Poll struct {
	FeedID      uint64        `json:"-"`
	At          time.Time     `json:"at"`
	Outcome     string        `json:"outcome"`
	Status      uint16        `json:"status"`
	Bytes       uint32        `json:"bytes"`
	DurationMS  uint32        `json:"duration_ms"`
	LateMS      uint32        `json:"late_ms"`
	New         uint32        `json:"new"`
	Updated     uint32        `json:"updated"`
	Removed     uint32        `json:"removed"`
	PossibleGap bool          `json:"possible_gap"`
	Error       words.Message `json:"error,omitzero"`
}

// Result is the poll as a workflow's history has it.
func (p Poll) Result() *model.PollResult {
	return &model.PollResult{
		At: p.At, Outcome: p.Outcome, Status: p.Status, Bytes: p.Bytes, DurationMS: p.DurationMS, LateMS: p.LateMS,
		New: p.New, Updated: p.Updated, Removed: p.Removed, PossibleGap: p.PossibleGap, Error: p.Error.Stored(),
	}
}

func pollOf(r model.PollResult) *Poll {
	return &Poll{
		At: r.At, Outcome: r.Outcome, Status: r.Status, Bytes: r.Bytes, DurationMS: r.DurationMS, LateMS: r.LateMS,
		New: r.New, Updated: r.Updated, Removed: r.Removed, PossibleGap: r.PossibleGap, Error: r.Error.Message(),
	}
}
