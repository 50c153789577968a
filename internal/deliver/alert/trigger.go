package alert

import (
	"medya/internal/match/spike"
	"medya/internal/model"
	"medya/internal/source"
	"medya/internal/words"
)

// Per is the unit of news of which an alert tells once.
type Per string

// The units. An alert that is PerNothing tells only of spreading, of spikes, of early warnings or of a dossier.
const (
	PerMention Per = "mention"
	PerStory   Per = "story"
	PerEvent   Per = "event"
	PerNothing Per = "none"
)

// Trigger is what fires an alert.
type Trigger struct {
	Per Per
	// Outlets is the number at which an event is told of, and again as it doubles. 0 is never.
	Outlets int
	// Spike is empty for an alert that tells of none.
	Spike spike.Sensitivity
	// Kind limits all of that to the mentions from one kind of outlet.
	Kind string
	// Concerns limits it to what may be bad news. That is a guess, so such an alert is for the agency alone.
	Concerns bool
	// OfDossier takes the place of all that: the alert tells what is new in a dossier.
	OfDossier bool
}

// Escalates reports whether the alert tells of more than single articles. Every alert of concerns gives early warnings.
func (t Trigger) Escalates() bool { return t.followsEvents() || t.Spike != "" || t.OfDossier }

func (t Trigger) followsEvents() bool { return t.Per == PerEvent || t.Outlets > 0 || t.Concerns }

// Admits reports whether an outlet's mentions count for the alert.
func (t Trigger) Admits(outlet source.Outlet) bool { return t.Kind == "" || t.Kind == outlet.Kind }

var (
	perNames   = map[Per]words.Text{PerMention: "per mention", PerStory: "per story", PerEvent: "per event"}
	spikeNames = map[spike.Sensitivity]words.Text{
		spike.LowSensitivity: "spikes (low)", spike.NormalSensitivity: "spikes (normal)", spike.HighSensitivity: "spikes (high)",
	}
	kindNames = map[string]words.Text{
		model.National: "national only", model.Local: "local only", model.Trade: "trade only", model.Agency: "agency only",
	}
)

// Message says what fires the alert.
func (t Trigger) Message() words.Message {
	var spreading, concerns words.Message
	if t.OfDossier {
		return words.New("what is new in a dossier")
	} else if t == (Trigger{Per: PerNothing, Concerns: true}) {
		return words.New("early warnings")
	} else if t.Concerns {
		concerns = words.New("concerns only")
	}
	if t.Outlets > 0 {
		spreading = words.New("from %d outlets", t.Outlets)
	}
	return words.Join("%s, %s", words.New(perNames[t.Per]), spreading, words.New(spikeNames[t.Spike]), words.New(kindNames[t.Kind]), concerns)
}

func (t Trigger) String() string { return t.Message().String() }
