package api

import (
	"context"

	"medya/internal/model"
	"medya/internal/service"
)

type alertList struct {
	Alerts []model.Alert `json:"alerts"`
}

type alertRequest struct {
	Watch    string `json:"watch,omitempty" doc:"A watch's ID or name."`
	Customer string `json:"customer,omitempty" doc:"Needed if several customers have a watch of that name."`
	System   bool   `json:"system,omitempty" doc:"In place of a watch: stopped feeds and other troubles. For admins."`
	Channel  string `json:"channel" enum:"webhook,slack,email"`
	Target   string `json:"target" doc:"The address."`
	Language string `json:"language,omitempty" enum:"tr,en" doc:"Of a watch's mail or Slack messages. It is tr unless given."`
	TriggerRequest
}

// TriggerRequest says what fires an alert.
type TriggerRequest struct {
	Per      *model.Per         `json:"per,omitempty" enum:"mention,story,event,none" doc:"For a new alert, mention unless outlets or spike is given."`
	PerStory bool               `json:"per_story,omitempty" doc:"The same as a per of story."`
	Outlets  *int               `json:"outlets,omitempty" doc:"Tell when an event reaches that many outlets, and as that doubles. 0 is never."`
	Spike    *model.Sensitivity `json:"spike,omitempty" doc:"Tell of spikes, with the sensitivity low, normal or high. An empty one is never."`
	Kind     *string            `json:"kind,omitempty" doc:"Count only that kind of outlet."`
}

type alertResumeInput struct {
	ID          string `path:"id"`
	Resubscribe bool   `query:"resubscribe" doc:"Its recipient had unsubscribed, and has asked for it again."`
}

func (r TriggerRequest) edit() service.TriggerEdit {
	if r.PerStory {
		r.Per = new(model.PerStory)
	}
	return service.TriggerEdit{Per: r.Per, Outlets: r.Outlets, Sensitivity: r.Spike, Kind: r.Kind}
}

type alertEditRequest struct {
	Channel   string  `json:"channel,omitempty" enum:"webhook,slack,email" dependentRequired:"target"`
	Target    string  `json:"target,omitempty" dependentRequired:"channel"`
	Language  *string `json:"language,omitempty" enum:"tr,en"`
	NewSecret bool    `json:"new_secret,omitempty"`
	TriggerRequest
}

type idInput[Body any] struct {
	ID   string `path:"id"`
	Body Body
}

func (a *server) alerts() {
	a.section = "alerts"
	route(a, analyst, op("GET /alerts", "list-alerts", "List the alerts, without their secrets"),
		func(ctx context.Context, s service.Analyst, _ *nothing) (alertList, error) {
			alerts, err := s.Alerts(ctx)
			return alertList{listed(alerts)}, err
		})
	route(a, analyst, op("POST /alerts", "add-alert", "Add an alert. A webhook's signing secret is shown this once"), addAlert)
	route(a, analyst, op("PATCH /alerts/{id}", "edit-alert", "Change an alert"),
		func(ctx context.Context, s service.Analyst, in *idInput[alertEditRequest]) (model.Alert, error) {
			edit := service.AlertEdit{Trigger: in.Body.edit(), Language: in.Body.Language, NewSecret: in.Body.NewSecret}
			if in.Body.Channel != "" {
				edit.Receiver = &service.Receiver{Channel: in.Body.Channel, Target: in.Body.Target}
			}
			return s.EditAlert(ctx, in.ID, edit)
		})
	route(a, analyst, op("POST /alerts/{id}/test", "test-alert", "Send a test message"),
		func(ctx context.Context, s service.Analyst, in *byID) (model.Alert, error) {
			return s.TestAlert(ctx, in.ID)
		})
	route(a, analyst, op("POST /alerts/{id}/pause", "pause-alert", "Tell of nothing that is found until the alert is resumed"),
		func(ctx context.Context, s service.Analyst, in *byID) (model.Alert, error) {
			return s.PauseAlert(ctx, in.ID)
		})
	route(a, analyst, op("POST /alerts/{id}/resume", "resume-alert", "End a pause, or switch the receiver on again"),
		func(ctx context.Context, s service.Analyst, in *alertResumeInput) (model.Alert, error) {
			return s.ResumeAlert(ctx, in.ID, in.Resubscribe)
		})
	register(a, analyst, op("DELETE /alerts/{id}", "remove-alert", "Remove an alert"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			_, err := s.RemoveAlert(ctx, in.ID)
			return nil, err
		})
}

func addAlert(ctx context.Context, s service.Analyst, in *request[alertRequest]) (alert model.Alert, err error) {
	var w model.Watch
	if in.Body.System == (in.Body.Watch != "") {
		return alert, &service.InvalidError{Format: "give either watch or system"}
	} else if !in.Body.System {
		w, err = s.Watch(ctx, in.Body.Customer, in.Body.Watch)
	}
	if err != nil {
		return alert, err
	}
	added, err := s.AddAlerts(ctx, w, []service.Receiver{{Channel: in.Body.Channel, Target: in.Body.Target, Language: in.Body.Language}}, in.Body.edit())
	if err != nil {
		return alert, err
	}
	return added[0], nil
}
