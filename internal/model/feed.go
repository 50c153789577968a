package model

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"medya/internal/model/address"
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
func (f Feed) Workflow() FeedWorkflow { return FeedWorkflow{f.ID, f.WorkflowID, f.Source} }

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
	URL             string     `ch:"url" json:"url"`
	Source          string     `ch:"source" json:"source"`
	Name            string     `ch:"name" json:"name"`
	Tags            []string   `ch:"tags" json:"tags"`
	State           string     `ch:"state" json:"state"`
	IntervalSeconds uint32     `ch:"interval_seconds" json:"interval_seconds"`
	Reason          string     `ch:"reason" json:"reason"`
	Failures        uint32     `ch:"failures" json:"failures"`
	Error           string     `ch:"error" json:"error"`
	Warnings        []string   `ch:"warnings" json:"warnings"`
	NextPoll        *time.Time `ch:"next_poll" json:"next_poll"`
	LastPoll        *time.Time `ch:"last_poll" json:"last_poll"`
	LastItem        *time.Time `ch:"last_item" json:"last_item"`
	ItemsADay       float64    `ch:"items_a_day" json:"items_a_day"`
	AddedAt         time.Time  `ch:"added_at" json:"added_at"`
	WorkflowID      string     `ch:"workflow_id" json:"workflow_id"`
	ID              uint64     `ch:"feed_id" json:"-"`
}

// The starts of the errors that tell of no failure.
const (
	MovedError      = "moved to "
	DisallowedError = "robots.txt disallows it"
)

// MovedTo is the address of the other feed to which this one was found to redirect, if it was.
func (f FeedView) MovedTo() string {
	if target, moved := strings.CutPrefix(f.Error, MovedError); moved {
		return target
	}
	return ""
}

// LastPollFailed reports whether Error is that of a failed poll.
func (f FeedView) LastPollFailed() bool {
	return f.Error != "" && f.MovedTo() == "" && !strings.HasPrefix(f.Error, DisallowedError)
}

// FeedStatus is what a feed's workflow writes.
type FeedStatus struct {
	ID              uint64    `ch:"id"`
	State           string    `ch:"state"`
	Title           string    `ch:"title"`
	IntervalSeconds uint32    `ch:"interval_seconds"`
	Reason          string    `ch:"reason"`
	Failures        uint32    `ch:"failures"`
	Error           string    `ch:"error"`
	Warnings        []string  `ch:"warnings"`
	NextPoll        time.Time `ch:"next_poll"`
	LastPoll        time.Time `ch:"last_poll"`
	LastItem        time.Time `ch:"last_item"`
	ItemsADay       float64   `ch:"items_a_day"`
	Memory          string    `ch:"memory"`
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
	FeedID      uint64    `ch:"feed_id" json:"-"`
	At          time.Time `ch:"at" json:"at"`
	Outcome     string    `ch:"outcome" json:"outcome"`
	Status      uint16    `ch:"status" json:"status"`
	Bytes       uint32    `ch:"bytes" json:"bytes"`
	DurationMS  uint32    `ch:"duration_ms" json:"duration_ms"`
	LateMS      uint32    `ch:"late_ms" json:"late_ms"`
	New         uint32    `ch:"new" json:"new"`
	Updated     uint32    `ch:"updated" json:"updated"`
	Removed     uint32    `ch:"removed" json:"removed"`
	PossibleGap bool      `ch:"possible_gap" json:"possible_gap"`
	Error       string    `ch:"error" json:"error,omitempty"`
}

// Subscription is what was asked of a feed's WebSub hub, and what the hub answered.
type Subscription struct {
	FeedID      uint64    `ch:"feed_id"`
	Token       string    `ch:"token"`
	Secret      string    `ch:"secret"`
	Hub         string    `ch:"hub"`
	Topic       string    `ch:"topic"`
	Callback    string    `ch:"callback"`
	Subscribing bool      `ch:"subscribing"`
	RequestedAt time.Time `ch:"requested_at"`
	Attempts    uint32    `ch:"attempts"`
	Version     int64     `ch:"version"`

	VerifiedAt time.Time `ch:"verified_at"`
	LeaseUntil time.Time `ch:"lease_until"`
}

// Confirmed reports whether the hub has granted the last request.
func (s Subscription) Confirmed() bool {
	return !s.VerifiedAt.Before(s.RequestedAt.Truncate(time.Millisecond)) && s.LeaseUntil.After(s.VerifiedAt)
}
