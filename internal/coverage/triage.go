package coverage

import (
	"slices"
	"time"

	"medya/internal/model"
)

// The tones of a mention. One that has none has "".
const (
	Positive = "positive"
	Neutral  = "neutral"
	Negative = "negative"
	// NoTone is how a person asks for none.
	NoTone = "none"
)

// Tones lists them.
var Tones = []string{Positive, Neutral, Negative}

// Triage is what analysts and rules have said of a mention.
type Triage struct {
	Tags []string `ch:"tags" json:"tags"`
	Tone string   `ch:"tone" json:"tone"`
	// Marked picks it for the report.
	Marked bool `ch:"marked" json:"marked"`
	// Note is for the agency. The service keeps it from clients.
	Note string `ch:"note" json:"note,omitempty"`
}

// Equal compares the tags in order.
func (t Triage) Equal(other Triage) bool {
	return slices.Equal(t.Tags, other.Tags) && t.Tone == other.Tone && t.Marked == other.Marked && t.Note == other.Note
}

// Selection names mentions by their IDs, or by those of their stories or events.
type Selection struct {
	Mentions []string `json:"mentions,omitempty"`
	Stories  []string `json:"stories,omitempty"`
	Events   []string `json:"events,omitempty"`
}

// Rule tags, tones or hides those of a customer's mentions that match a query.
type Rule struct {
	ID         model.SenderID `json:"id"`
	CustomerID string         `json:"-"`
	Customer   string         `json:"customer"`
	Query      string         `json:"query"`
	Tag        string         `json:"tag"`
	Tone       string         `json:"tone"`
	Hide       bool           `json:"hide"`
	AddedAt    time.Time      `json:"added_at"`
	Pending    bool           `json:"pending,omitempty" doc:"Set while it is being applied to past mentions."`
	Removed    bool           `json:"-"`
	Version    int64          `json:"-"`
}

// Apply leaves a tone that is set already.
func (r Rule) Apply(t Triage) Triage {
	t.Tags = model.Tags(append(slices.Clone(t.Tags), r.Tag))
	if t.Tone == "" {
		t.Tone = r.Tone
	}
	return t
}
