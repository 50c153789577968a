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

// Rule tags, tones or hides those of a customer's articles that match a query. Customers share a rule by each having one that is Alike,
// so that it can be taken from one of them alone.
type Rule struct {
	ID           model.SenderID `json:"id"`
	CustomerID   string         `json:"-"`
	Customer     string         `json:"customer"`
	AllCustomers bool           `json:"all_customers,omitempty" doc:"Set, in place of a customer, for a rule of all customers, present and future."`
	Query        string         `json:"query"`
	Tag          string         `json:"tag"`
	Tone         string         `json:"tone"`
	Hide         bool           `json:"hide"`
	AddedAt      time.Time      `json:"added_at"`
	Pending      bool           `json:"pending,omitempty" doc:"Set while it is being applied to past mentions."`
	Removed      bool           `json:"-"`
	Version      int64          `json:"-"`
}

// Alike reports whether two rules do the same for their customers.
func (r Rule) Alike(other Rule) bool { return r.Gist() == other.Gist() }

// Gist is the rule without whose it is.
func (r Rule) Gist() Rule {
	return Rule{AllCustomers: r.AllCustomers, Query: r.Query, Tag: r.Tag, Tone: r.Tone, Hide: r.Hide}
}

// IsFor reports whether the rule holds for the customer with an ID.
func (r Rule) IsFor(customerID string) bool { return r.AllCustomers || r.CustomerID == customerID }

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
