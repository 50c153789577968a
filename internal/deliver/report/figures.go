package report

import (
	"time"

	"medya/internal/coverage"
)

// Coverage has the four figures that a report compares with the period before.
type Coverage struct {
	Articles uint64 `ch:"articles" json:"articles" doc:"Each is counted once, however many watches found it."`
	Events   uint64 `ch:"events" json:"events"`
	Outlets  uint64 `ch:"outlets" json:"outlets"`
	Reach    uint64 `ch:"reach" json:"reach" doc:"The sum of the outlets' audiences, each counted once in each medium."`
}

// The parts into which a report divides its articles.
const (
	OfAll      = "all"
	OfRole     = "role"
	OfKind     = "kind"
	OfProvince = "province"
	OfOutlet   = "outlet"
	// The rest divide the customer's own news, or all articles if it has no watch for itself.
	OfMedium    = "medium"
	OfTier      = "tier"
	OfPlacement = "placement"
	OfOwnOutlet = "own_outlet"
)

// Figures describe all articles of a period, or those of one part.
type Figures struct {
	Of string `ch:"of" json:"-"`
	// Key is empty for the outlets that have no kind, province or tier.
	Key  string `ch:"key" json:"key"`
	Name string `ch:"name" json:"name"`
	Coverage
	OutletsWithoutReach uint64 `ch:"outlets_without_reach" json:"-"`
	Marked              uint64 `ch:"marked" json:"-"`
	coverage.ToneCounts `json:"tone"`
	Value               float64 `ch:"value" json:"value,omitempty" doc:"The advertising value in lira, by the agency's own rates and uploads."`
	Valued              uint64  `ch:"valued" json:"valued_articles,omitempty"`
}

// The keys of the Figures OfPlacement.
const inHeadline, inPassing = "headline", "passing"

// MessageFigures count the articles that carry a key message.
type MessageFigures struct {
	Name     string  `json:"name"`
	Articles uint64  `json:"articles"`
	Share    float64 `json:"share" doc:"From 0 to 1."`
}

// VoiceFigures describe what a voice's watches, or a topic's one, found in a period.
type VoiceFigures struct {
	Voice   string   `json:"voice" doc:"The customer's name for its own voice."`
	Watch   string   `json:"watch" doc:"The first of its watches."`
	Watches []string `json:"watches"`
	// Label is what people read.
	Label    string `json:"-"`
	Role     string `json:"role" enum:"own,competitor,topic"`
	Articles uint64 `json:"articles" doc:"For a voice, only from compared_since."`
	// Share is nil for a topic.
	Share               *float64 `json:"share,omitempty" doc:"From 0 to 1, over all voices."`
	coverage.ToneCounts `json:"tone"`
	PeriodTones         coverage.ToneCounts `json:"period_tone" doc:"Of the whole period, also where the comparison begins later."`
	// PreviousArticles and PreviousShare are those of the period before.
	PreviousArticles uint64   `json:"previous_articles"`
	PreviousShare    *float64 `json:"previous_share,omitempty"`
	Timeline         []uint64 `json:"timeline,omitempty" doc:"The articles in each step of the report's timeline. A topic has none."`
}

// Article is a piece of news as a customer's report has it: once, whichever watches found it, and without notes.
type Article struct {
	ID         uint64     `json:"-"`
	Title      string     `json:"title"`
	Link       string     `json:"link"`
	Outlet     string     `json:"outlet"`
	OutletName string     `json:"outlet_name"`
	Kind       string     `json:"kind"`
	Province   string     `json:"province"`
	Reach      uint64     `json:"reach"`
	Published  *time.Time `json:"published"`
	FirstSeen  time.Time  `json:"first_seen"`
	Day        string     `json:"day"`
	Dated      time.Time  `json:"-"`
	Appeared   time.Time  `json:"appeared"`
	Role       string     `json:"role" enum:"own,competitor,topic"`
	Watches    []string   `json:"watches"`
	Tone       string     `json:"tone"`
	Marked     bool       `json:"marked"`
	coverage.Clipping
	// Source and LinkKey are what erasures go by.
	Source  string `json:"-"`
	LinkKey uint64 `json:"-"`
	// IsTyped is set for one that no feed brought, of which the time of day may be unknown.
	IsTyped bool `json:"-"`
}

// ReportEvent is an event across all of a customer's watches.
type ReportEvent struct {
	Role     string  `json:"role" enum:"own,competitor,topic" doc:"That of most of its articles."`
	Articles uint64  `json:"articles"`
	Outlets  uint64  `json:"outlets"`
	First    Article `json:"first" doc:"The article that appeared first."`
}
