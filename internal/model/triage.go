package model

import (
	"slices"
	"time"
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
	ID         SenderID  `ch:"id" json:"id"`
	CustomerID string    `ch:"customer" json:"-"`
	Customer   string    `ch:"customer_name" json:"customer"`
	Query      string    `ch:"query" json:"query"`
	Tag        string    `ch:"tag" json:"tag"`
	Tone       string    `ch:"tone" json:"tone"`
	Hide       bool      `ch:"hide" json:"hide"`
	AddedAt    time.Time `ch:"added_at" json:"added_at"`
	Pending    bool      `ch:"pending" json:"pending,omitempty" doc:"Set while it is being applied to past mentions."`
	Removed    bool      `ch:"removed" json:"-"`
	Version    int64     `ch:"version" json:"-"`
}

// Apply leaves a tone that is set already.
func (r Rule) Apply(t Triage) Triage {
	t.Tags = Tags(append(slices.Clone(t.Tags), r.Tag))
	if t.Tone == "" {
		t.Tone = r.Tone
	}
	return t
}
