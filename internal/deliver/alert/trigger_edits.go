package alert

import (
	"cmp"
	"context"
	"slices"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/match/spike"
	"medya/internal/model"
)

// mostOutlets is more than any country has.
const mostOutlets = 100_000

// TriggerEdit names what to change of what fires an alert. A nil field stays.
type TriggerEdit struct {
	Per *Per
	// Outlets of 0, and a Spike of false, turn those off.
	Outlets *int
	Spike   *bool
	// Sensitivity turns Spike on.
	Sensitivity *spike.Sensitivity
	// Kind is as a person typed it. An empty one lifts the limit.
	Kind     *string
	Concerns *bool
}

var dossierTrigger = Trigger{Per: PerNothing, OfDossier: true}

// newTrigger tells of each mention, unless only escalations are asked for.
func newTrigger(edit TriggerEdit) (Trigger, error) {
	if edit.Per == nil {
		if trigger, err := edit.apply(Trigger{Per: PerNothing}); err == nil && (trigger.Outlets > 0 || trigger.Spike != "") {
			return trigger, nil
		}
	}
	return edit.apply(Trigger{Per: PerMention})
}

func (e TriggerEdit) apply(t Trigger) (Trigger, error) {
	caller.SetIfGiven(&t.Per, e.Per)
	caller.SetIfGiven(&t.Outlets, e.Outlets)
	caller.SetIfGiven(&t.Spike, e.Sensitivity)
	caller.SetIfGiven(&t.Kind, e.Kind)
	caller.SetIfGiven(&t.Concerns, e.Concerns)
	if e.Spike != nil && *e.Spike {
		t.Spike = cmp.Or(t.Spike, spike.NormalSensitivity)
	} else if e.Spike != nil {
		t.Spike = ""
	}
	kind, err := model.ParseKind(t.Kind)
	t.Kind = kind
	switch {
	case !slices.Contains([]Per{PerMention, PerStory, PerEvent, PerNothing}, t.Per):
		return t, caller.Invalid("an alert fires per mention, story or event, or per none of them")
	case !slices.Contains([]spike.Sensitivity{"", spike.LowSensitivity, spike.NormalSensitivity, spike.HighSensitivity}, t.Spike):
		return t, caller.Invalid("the sensitivity is low, normal or high")
	case t.Outlets < 0 || t.Outlets > mostOutlets:
		return t, caller.Invalid("the number of outlets must be from 1 to %d", mostOutlets)
	case t.Concerns && t.Spike != "":
		return t, caller.Invalid("spikes count all mentions, so they need an alert that is not limited to concerns")
	case t.Per == PerNothing && !t.Escalates():
		return t, caller.Invalid("nothing would fire that alert")
	}
	return t, caller.AsInvalid(err)
}

// checkFits refuses what an alert cannot do for what it is about.
func checkFits(t Trigger, alert Alert) error {
	isOfTopics := alert.Role == customer.Topic || alert.WatchID != 0 && alert.watches[0].Role == customer.Topic
	switch {
	case t.OfDossier && t != dossierTrigger:
		return caller.Invalid("a dossier’s alert tells of a new turn, a first national outlet and a doubling, and of nothing else")
	case alert.IsOfSystem() && (t.Escalates() || t.Kind != "" || t.Concerns):
		return caller.Invalid("events, outlets and spikes are for the alert of a watch or a customer")
	case t.Concerns && isOfTopics:
		return caller.Invalid("a topic has no concerns: give the watch the role own or competitor")
	}
	return nil
}

// noteReadiness says of alerts for spikes from when their watches have enough history.
func (s Analyst) noteReadiness(ctx context.Context, alerts []Alert) error {
	if !slices.ContainsFunc(alerts, func(alert Alert) bool { return alert.Spike != "" }) {
		return nil
	}
	begins, err := readHistoryBegins(ctx, s.db, alerts)
	for i, alert := range alerts {
		if since, known := begins[alert.ID]; known {
			alerts[i].SpikeReadyAt = spike.ReadyAt(since)
		}
	}
	return err
}
