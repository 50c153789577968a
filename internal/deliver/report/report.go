// Package report reads a customer's figures for a period, and lays them out as HTML, as PDF and as a workbook.
package report

import (
	"time"

	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/model"
	"medya/internal/settings"
)

// How long a report's lists are.
const (
	mostProvinces = 100 // all of Turkey's
	topOutlets    = 15
	eventsOfRole  = 10
	mostMarked    = 200
	mostPicked    = 40 // starred or negative events
)

// Report is all that is known of a period, but for the list of its articles.
type Report struct {
	Customer   string `json:"customer"`
	CustomerID string `json:"-"`
	model.Span
	Tag      string    `json:"tag,omitempty" doc:"Set if only the articles with this tag are counted."`
	Dossier  string    `json:"dossier,omitempty" doc:"Set if only its articles are counted."`
	Language string    `json:"language" enum:"tr,en"`
	Summary  string    `json:"summary" doc:"As it was drafted from the figures, or edited by an analyst. An empty line parts its paragraphs."`
	Timezone string    `json:"timezone"`
	MadeAt   time.Time `json:"made_at"`
	Coverage
	OutletsWithoutReach uint64              `json:"outlets_without_reach"`
	OutletsWatched      int                 `json:"outlets_watched" doc:"Those that had a working feed at some time in the period."`
	Own                 Coverage            `json:"own" doc:"The articles that an own watch found."`
	Previous            Previous            `json:"previous"`
	ShareOfVoice        []VoiceFigures      `json:"share_of_voice" doc:"The customer's own voice, and each competitor's."`
	ComparedSince       time.Time           `json:"compared_since" doc:"From when in the period all voices were watched, and shares are counted."`
	Topics              []VoiceFigures      `json:"topics"`
	Tone                coverage.ToneCounts `json:"tone"`
	Timeline            Timeline            `json:"timeline"`
	Kinds               []Figures           `json:"kinds" doc:"The key is empty for outlets that have no kind."`
	Provinces           []Figures           `json:"provinces"`
	TopOutlets          []Figures           `json:"top_outlets"`
	LargestEvents       []ReportEvent       `json:"largest_events" doc:"Up to 10 of each role."`
	Marked              []Article           `json:"marked" doc:"Up to 200 of the articles that are marked for the report."`
	MarkedArticles      uint64              `json:"marked_articles"`
	// RecordsBegin is when the customer's oldest article that is still kept was found, or the zero time.
	RecordsBegin time.Time `json:"records_begin,omitzero"`
	WatchedSince time.Time `json:"watched_since,omitzero" doc:"From when all of the customer's watches were watched."`

	Starred  []ReportEvent `json:"starred" doc:"The marked articles by event, up to 40 of each role."`
	Negative []ReportEvent `json:"negative" doc:"The customer's own negative news by event, up to 40."`
	OwnNews  OwnNews       `json:"own_news" doc:"Of all articles, if the customer has no own watch."`

	agency  settings.Letterhead
	profile Profile
	// edited is the summary that an analyst has stored, and quoted has the articles whose headlines a summary may have.
	edited summaryRow
	quoted map[uint64]Article
	// hasUnevenUploads is set if spreadsheets have added to some voices and not to others.
	hasUnevenUploads bool
	// isProspects is set for the comparison of a company that is no customer.
	isProspects bool
	dossier     coverage.DossierRef
	// file is set for a dossier's own page.
	file *dossier.View
}

// OwnNews has the figures that are given of a customer's own news alone.
type OwnNews struct {
	Figures
	Media      []Figures        `json:"media"`
	Tiers      []Figures        `json:"tiers" doc:"The key is empty for outlets that have no tier."`
	Placements []Figures        `json:"placements" doc:"The key is headline where the name is in the headline, and else passing."`
	Messages   []MessageFigures `json:"messages"`
	topOutlets []Figures
}

// Previous is the period with which a report's is compared.
type Previous struct {
	model.Span
	Coverage
	Own      Coverage `json:"own"`
	Complete bool     `json:"complete" doc:"False if a change would mislead: the records or a watch begin too late, or a medium is in one period alone."`
	media    []Figures
	// unlikeMedium is the one that only one of the two periods has.
	unlikeMedium string
}

// HasOwn reports whether any of the customer's watches looks for the customer itself.
func (r Report) HasOwn() bool {
	return len(r.ShareOfVoice) > 0 && r.ShareOfVoice[0].Role == customer.Own
}
