package coverage

import (
	"slices"
	"time"

	"medya/internal/customer"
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

// Triage is what analysts and rules have said of an article. Its Tone is for one voice.
type Triage struct {
	Tags []string `json:"tags"`
	Tone string   `json:"tone"`
	// Marked picks it for the report.
	Marked bool `json:"marked"`
	// Note is for the agency, and is kept from clients.
	Note string `json:"note,omitempty"`
}

// SetBy names who last changed each part of a decision.
type SetBy struct {
	TagsBy   string `ch:"tags_by" json:"tags,omitempty"`
	ToneBy   string `ch:"tone_by" json:"tone,omitempty"`
	MarkedBy string `ch:"marked_by" json:"marked,omitempty"`
	NoteBy   string `ch:"note_by" json:"note,omitempty"`
}

// These stand in SetBy for what no person is known to have set.
const (
	ByRule = "rule"
	// ByUnknown is for what was set before names were recorded.
	ByUnknown = "upgrade"
)

// Rule tags, tones or hides those of a customer's articles that match a query.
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

// apply leaves a tone that is set already.
func (r Rule) apply(d Decision, directory *customer.Directory, watches []customer.Watch) Decision {
	d = d.withTags(model.Tags(append(slices.Clone(d.Tags), r.Tag)), ByRule)
	for _, w := range watches {
		if voice := directory.VoiceOf(w); d.toneOf(voice) == "" {
			d = d.withTone(voice, r.Tone, ByRule)
		}
	}
	return d
}
