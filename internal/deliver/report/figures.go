package report

import (
	"time"
)

// Coverage has the four figures that a report compares with the period before.
type Coverage struct {
	Articles uint64 `ch:"articles" json:"articles" doc:"Each is counted once, however many watches found it."`
	Events   uint64 `ch:"events" json:"events"`
	Outlets  uint64 `ch:"outlets" json:"outlets"`
	Reach    uint64 `ch:"reach" json:"reach" doc:"The sum of the outlets' audiences, each counted once."`
}

// ToneCounts count articles by their tone.
type ToneCounts struct {
	Positive uint64 `ch:"positive" json:"positive"`
	Neutral  uint64 `ch:"neutral" json:"neutral"`
	Negative uint64 `ch:"negative" json:"negative"`
	None     uint64 `ch:"no_tone" json:"none"`
}

// The parts into which a report divides its articles.
const (
	OfAll      = "all"
	OfRole     = "role"
	OfKind     = "kind"
	OfProvince = "province"
	OfOutlet   = "outlet"
)

// Figures describe all articles of a period, or those of one role, kind, province or outlet.
type Figures struct {
	Of string `ch:"of" json:"-"`
	// Key is empty for the outlets that have no kind or no province.
	Key  string `ch:"key" json:"key"`
	Name string `ch:"name" json:"name"`
	Coverage
	OutletsWithoutReach uint64 `ch:"outlets_without_reach" json:"-"`
	Marked              uint64 `ch:"marked" json:"-"`
	ToneCounts          `json:"tone"`
}

// WatchFigures describe what one watch found in a period.
type WatchFigures struct {
	WatchID  uint64 `ch:"watch_id" json:"-"`
	Watch    string `ch:"watch" json:"watch"`
	Role     string `ch:"role" json:"role" enum:"own,competitor,topic"`
	Articles uint64 `ch:"articles" json:"articles"`
	// Share is nil for a topic.
	Share      *float64 `ch:"share" json:"share,omitempty" doc:"From 0 to 1, over the own and competitor watches."`
	ToneCounts `json:"tone"`
	// PreviousArticles and PreviousShare are those of the period before.
	PreviousArticles uint64   `json:"previous_articles"`
	PreviousShare    *float64 `json:"previous_share,omitempty"`
	Timeline         []uint64 `json:"timeline,omitempty" doc:"The articles in each step of the report's timeline. A topic has none."`
}

// Article is a piece of news as a customer's report has it: once, whichever watches found it, and without notes.
type Article struct {
	ID         uint64     `ch:"article" json:"-"`
	Title      string     `ch:"title" json:"title"`
	Link       string     `ch:"link" json:"link"`
	Outlet     string     `ch:"outlet" json:"outlet"`
	OutletName string     `ch:"outlet_name" json:"outlet_name"`
	Kind       string     `ch:"kind" json:"kind"`
	Province   string     `ch:"province" json:"province"`
	Reach      uint64     `ch:"reach" json:"reach"`
	Published  *time.Time `ch:"published" json:"published"`
	FirstSeen  time.Time  `ch:"first_seen" json:"first_seen"`
	Appeared   time.Time  `ch:"appeared" json:"appeared"`
	Role       string     `ch:"role" json:"role" enum:"own,competitor,topic"`
	Watches    []string   `ch:"watches" json:"watches"`
	Tone       string     `ch:"tone" json:"tone"`
	Marked     bool       `ch:"marked" json:"marked"`
}

// ReportEvent is an event across all of a customer's watches.
type ReportEvent struct {
	Role         string  `ch:"role" json:"role" enum:"own,competitor,topic" doc:"That of most of its articles."`
	Articles     uint64  `ch:"articles" json:"articles"`
	Outlets      uint64  `ch:"outlets" json:"outlets"`
	FirstArticle uint64  `ch:"first_article" json:"-"`
	First        Article `json:"first" doc:"The article that appeared first."`
}
