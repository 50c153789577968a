package service

import (
	"cmp"
	"context"
	"slices"

	"medya/internal/match/spike"
	"medya/internal/model"
)

// mostOutlets is more than any country has.
const mostOutlets = 100_000

// TriggerEdit names what to change of what fires an alert. A nil field stays.
type TriggerEdit struct {
	Per *model.Per
	// Outlets of 0, and a Spike of false, turn those off.
	Outlets *int
	Spike   *bool
	// Sensitivity turns Spike on.
	Sensitivity *model.Sensitivity
	// Kind is as a person typed it. An empty one lifts the limit.
	Kind *string
}

// newTrigger tells of each mention, unless only escalations are asked for.
func newTrigger(edit TriggerEdit) (model.Trigger, error) {
	if edit.Per == nil {
		if trigger, err := edit.apply(model.Trigger{Per: model.PerNothing}); err == nil {
			return trigger, nil
		}
	}
	return edit.apply(model.Trigger{Per: model.PerMention})
}

func (e TriggerEdit) apply(t model.Trigger) (model.Trigger, error) {
	setIfGiven(&t.Per, e.Per)
	setIfGiven(&t.Outlets, e.Outlets)
	setIfGiven(&t.Spike, e.Sensitivity)
	setIfGiven(&t.Kind, e.Kind)
	if e.Spike != nil && *e.Spike {
		t.Spike = cmp.Or(t.Spike, model.NormalSensitivity)
	} else if e.Spike != nil {
		t.Spike = ""
	}
	kind, err := model.ParseKind(t.Kind)
	t.Kind = kind
	switch {
	case !slices.Contains([]model.Per{model.PerMention, model.PerStory, model.PerEvent, model.PerNothing}, t.Per):
		return t, invalid("an alert fires per mention, story or event, or per none of them")
	case !slices.Contains([]model.Sensitivity{"", model.LowSensitivity, model.NormalSensitivity, model.HighSensitivity}, t.Spike):
		return t, invalid("the sensitivity is low, normal or high")
	case t.Outlets < 0 || t.Outlets > mostOutlets:
		return t, invalid("the number of outlets must be from 1 to %d", mostOutlets)
	case t.Per == model.PerNothing && !t.Escalates():
		return t, invalid("nothing would fire that alert")
	}
	return t, asInvalid(err)
}

// checkFits refuses what an alert to the operator cannot do.
func checkFits(t model.Trigger, watchID uint64) error {
	if watchID == 0 && (t.Escalates() || t.Kind != "") {
		return invalid("events, outlets and spikes are for the alert of a watch")
	}
	return nil
}

// noteReadiness says of alerts for spikes from when their watches have enough history.
func (s *Service) noteReadiness(ctx context.Context, alerts []model.Alert) error {
	if !slices.ContainsFunc(alerts, func(alert model.Alert) bool { return alert.Spike != "" }) {
		return nil
	}
	begins, err := s.store.HistoryBegins(ctx)
	for i, alert := range alerts {
		if since, known := begins[alert.ID]; known {
			alerts[i].SpikeReadyAt = spike.ReadyAt(since)
		}
	}
	return err
}
