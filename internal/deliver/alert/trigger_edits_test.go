package alert

import (
	"testing"

	"medya/internal/match/spike"
)

func TestWhatFiresANewAlert(t *testing.T) {
	for want, edit := range map[string]TriggerEdit{
		"per mention":                {},
		"per mention, national only": {Kind: new("Ulusal")},
		"from 5 outlets":             {Outlets: new(5)},
		"per event, from 5 outlets":  {Per: new(PerEvent), Outlets: new(5)},
		"spikes (normal)":            {Spike: new(true)},
		"spikes (high)":              {Sensitivity: new(spike.HighSensitivity)},
	} {
		if got, err := newTrigger(edit); err != nil || got.String() != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	for name, edit := range map[string]TriggerEdit{
		"nothing": {Per: new(PerNothing)}, "negative": {Outlets: new(-1)}, "no such kind": {Spike: new(true), Kind: new("küresel")},
	} {
		if got, err := newTrigger(edit); err == nil {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
