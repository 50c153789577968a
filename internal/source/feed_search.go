package source

import (
	"slices"
)

// FeedFilter picks feeds. Its zero value picks all.
type FeedFilter struct {
	IDs []uint64
	// Source picks a site's feeds. Domain also picks those of its subdomains and those served from it.
	Source, Domain string
	Tag, State     string
}

// Standing is a feed's state, or what is odd about an active feed.
type Standing string

// NeedsAttention reports whether an operator should look at such a feed.
func (s Standing) NeedsAttention() bool {
	return slices.Contains(Standings[:slices.Index(Standings, "active")], s)
}

// The standings that are not states.
const (
	Silent Standing = "silent"
	Gap    Standing = "gap"
)

// Standings has the most urgent first.
var Standings = []Standing{"stopped", "backoff", "disallowed", Silent, Gap, "active", "idle", "paused", "blocked"}

// FeedHealth is a feed with its standing.
type FeedHealth struct {
	FeedView
	Standing Standing
}

// FeedSearch picks a page of feeds.
type FeedSearch struct {
	// Text has words that must all be found, in the name, the present or a former address, or the tags.
	Text string
	// Standing is empty for all.
	Standing      Standing
	Offset, Limit int
}

// FeedPage is the answer to a FeedSearch.
type FeedPage struct {
	Feeds []FeedHealth
	// Counts has the feeds that hold the text, whatever standing was asked for.
	Counts map[Standing]int
	// Unread counts those of them that wait for their first poll.
	Unread int
}
