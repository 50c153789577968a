package model

// The types in this file are written into workflows' histories, so their JSON names must last. For that reason
// none of them is also a table's row or a command's output.

import (
	"time"

	"medya/internal/words"
)

// FeedInput is all that a feed's workflow carries. The rest is in ClickHouse.
type FeedInput struct {
	// A string, because Temporal's UI would round the number.
	FeedID uint64 `json:",string"`
	// PollNow carries an operator's request over to another lane.
	PollNow bool `json:",omitempty"`
}

// SenderInput names an alert or a digest. Its address and secret stay in ClickHouse.
type SenderInput struct {
	ID SenderID
	// Tester is a hash of the address that is to get a digest's test.
	Tester string `json:",omitempty"`
	// Approved sends the draft that is waiting, and not what has been found since.
	Approved bool `json:",omitempty"`
	// Draft is the end of the period of the draft that was approved.
	Draft time.Time `json:",omitzero"`
}

// DigestRun is a run of a digest's Schedule.
type DigestRun struct {
	ID SenderID
	// Started is by Temporal's clock, as the Schedule is.
	Started time.Time
}

// Plan tells a feed's workflow what to do next. It holds no item text and no address.
type Plan struct {
	State FeedState
	// Wait is a duration so that the worker's clock need not agree with Temporal's.
	Wait     time.Duration
	Retries  Retries
	Failures int
	Reason   string
	// HubWait is the time until the feed's hub must be asked something, if it must.
	HubWait *time.Duration `json:",omitempty"`
	// MoveTo is the lane on which the workflow belongs, if it is on another.
	MoveTo *int `json:",omitempty"`
	// Healthy lets the next poll begin as a local activity. Histories from before there was that way lack it, and so replay.
	Healthy bool `json:",omitempty"`
}

// Step is the result of a part of a poll.
type Step struct {
	// Ref is set if a download waits in the spool for the next part.
	Ref int64 `json:",omitempty"`
	// HandedOver is set if the request is slow or has failed, and waits for the Fetch activity to take it over.
	HandedOver bool `json:",omitempty"`
	// Plan is set once the poll is over, and Poll too if it took place. Otherwise Skipped may say why not.
	Plan    Plan         `json:",omitzero"`
	Poll    *PollResult  `json:",omitempty"`
	Skipped words.Stored `json:",omitempty"`
}

// PollResult is a Poll as a history has it.
type PollResult struct {
	At          time.Time    `json:"at"`
	Outcome     string       `json:"outcome"`
	Status      uint16       `json:"status"`
	Bytes       uint32       `json:"bytes"`
	DurationMS  uint32       `json:"duration_ms"`
	LateMS      uint32       `json:"late_ms"`
	New         uint32       `json:"new"`
	Updated     uint32       `json:"updated"`
	Removed     uint32       `json:"removed"`
	PossibleGap bool         `json:"possible_gap"`
	Error       words.Stored `json:"error,omitempty"`
}

// DiscoveryFindings is a Discovery as a history has it.
type DiscoveryFindings struct {
	Source     string         `json:"source"`
	At         time.Time      `json:"at"`
	Summary    words.Stored   `json:"discovery"`
	Found      []string       `json:"found"`
	PassedOver []words.Stored `json:"passed_over"`
	Proposed   []string       `json:"proposed"`
	Repeats    []string       `json:"-"`
}

// DiscoveryRequest asks for a new address to be looked at, or for a known site to be looked at again.
type DiscoveryRequest struct {
	Source string
	// Address is a feed, a sitemap or a home page to add. Its feeds get the Name, Tags and Schedule.
	Address  string   `json:",omitempty"`
	Name     string   `json:",omitempty"`
	Tags     []string `json:",omitempty"`
	Schedule string   `json:",omitempty"`
	// Lanes is the number of lanes by which the discovery was sent to this one.
	Lanes int `json:",omitempty"`
	// ByHand also looks at a home page that is on standby.
	ByHand bool `json:",omitempty"`
	// WaitForTurn makes the discovery wait however long the server's turn takes.
	WaitForTurn bool `json:"Patient,omitempty"`
}

// DiscoveryResult is the result of a discovery.
type DiscoveryResult struct {
	Discovery DiscoveryFindings
	// Started lists new and revived feeds, and Known those that were found and are read already.
	Started, Known []FeedWorkflow
	// Forbidden lists running feeds that robots.txt has come to disallow.
	Forbidden []FeedWorkflow
	// Replaced lists feeds that were removed for ones that work.
	Replaced []FeedWorkflow `json:",omitempty"`
	// ComeBack is set if the server had no turn.
	ComeBack time.Duration
	// Misplaced is set if the number of lanes has changed, and nothing was done.
	Misplaced bool `json:",omitempty"`
	// Gone is set for a site that has no feed and no home page.
	Gone bool
}

// FeedWorkflow names the workflow of a feed.
type FeedWorkflow struct {
	FeedID     uint64
	WorkflowID string
	Source     string
}

// WatchScope names the watches that one command saved, however many, in a few bytes.
type WatchScope struct {
	// From and To bound the time at which their look back was asked for. ID is set if there was only one.
	From, To int64
	ID       uint64 `json:",string"`
}

// The passes of a look back.
const (
	FirstPass = 1
	// StragglersPass is for items that polls were storing while the first pass read.
	StragglersPass = 2
)

// LookBack says which watches to run. It holds no query, which may name a person.
type LookBack struct {
	Watches WatchScope
	Rematch bool `json:",omitempty"`
	// Since limits it to items first seen since then.
	Since time.Time `json:",omitzero"`
}

// Pass is FirstPass or StragglersPass.
func (l LookBack) Pass() uint8 {
	if l.Since.IsZero() {
		return FirstPass
	}
	return StragglersPass
}

// Sent says what an attempt sent.
type Sent struct {
	Events int
	// More is set if others are waiting already.
	More     bool `json:",omitempty"`
	ToPeople bool `json:",omitempty"`
}

// Invitation asks for a link for choosing a password to be mailed. The link itself stays out of the history.
type Invitation struct {
	UserID    string
	Forgotten bool
	// Patient is for a mail that nobody waits for, which is tried again while the mail server puts it off.
	Patient bool `json:",omitempty"`
	// Language is Turkish unless it is "en". Reset is set if an admin has ended the user's password.
	Language string `json:",omitempty"`
	Reset    bool   `json:",omitempty"`
}
