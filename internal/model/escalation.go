package model

import (
	"fmt"
	"strings"
	"time"
)

// Per is the unit of news of which an alert tells once.
type Per string

// The units. An alert that is PerNothing tells only of spreading and of spikes.
const (
	PerMention Per = "mention"
	PerStory   Per = "story"
	PerEvent   Per = "event"
	PerNothing Per = "none"
)

// Sensitivity is how far above its normal a watch must run for a spike.
type Sensitivity string

// The sensitivities.
const (
	LowSensitivity    Sensitivity = "low"
	NormalSensitivity Sensitivity = "normal"
	HighSensitivity   Sensitivity = "high"
)

// Trigger is what fires an alert.
type Trigger struct {
	Per Per
	// Outlets is the number at which an event is told of, and again as it doubles. 0 is never.
	Outlets int
	// Spike is empty for an alert that tells of none.
	Spike Sensitivity
	// Kind limits all of that to the mentions from one kind of outlet.
	Kind string
}

// Trigger is what fires the alert.
func (a Alert) Trigger() Trigger {
	t := Trigger{Per: Per(a.Per), Outlets: int(a.Outlets), Spike: Sensitivity(a.Spike), Kind: a.Kind}
	if a.PerStory {
		t.Per = PerStory
	} else if t.Per == "" {
		t.Per = PerMention
	}
	return t
}

// SetTrigger changes what fires the alert.
func (a *Alert) SetTrigger(t Trigger) {
	a.PerStory, a.Per, a.Outlets, a.Spike, a.Kind = t.Per == PerStory, string(t.Per), uint32(t.Outlets), string(t.Spike), t.Kind
}

// Escalates reports whether the alert tells of events or spikes.
func (t Trigger) Escalates() bool { return t.Per == PerEvent || t.Outlets > 0 || t.Spike != "" }

// Admits reports whether an outlet's mentions count for the alert.
func (t Trigger) Admits(outlet Outlet) bool { return t.Kind == "" || t.Kind == outlet.Kind }

func (t Trigger) String() string {
	var parts []string
	if t.Per != PerNothing {
		parts = append(parts, "per "+string(t.Per))
	}
	if t.Outlets > 0 {
		parts = append(parts, fmt.Sprintf("from %d outlets", t.Outlets))
	}
	if t.Spike != "" {
		parts = append(parts, fmt.Sprintf("spikes (%s)", t.Spike))
	}
	if t.Kind != "" {
		parts = append(parts, t.Kind+" only")
	}
	return strings.Join(parts, ", ")
}

// The types of Escalation, as webhooks name them.
const (
	NewEvent = "event"
	Spread   = "spread"
	Spike    = "spike"
)

// Escalation is something that an alert is to tell of events. It holds no text: that is read when it is sent.
type Escalation struct {
	Sender SenderID `ch:"sender"`
	// Key is the same whenever the same thing is decided again.
	Key  uint64    `ch:"key"`
	Type string    `ch:"type"`
	At   time.Time `ch:"at"`
	// Events has the event's key, or those of the largest behind a spike.
	Events []uint64 `ch:"events"`
	// Outlets is how many carried the event, or the spike's mentions.
	Outlets uint32 `ch:"outlets"`
	// Mentions and Usual are a spike's figures.
	Mentions uint32  `ch:"mentions"`
	Usual    float64 `ch:"usual"`
}
