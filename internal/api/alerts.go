package api

import (
	"context"
	"errors"

	"github.com/danielgtaylor/huma/v2"

	"medya/internal/caller"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/service"
)

type alertList struct {
	Alerts []alert.Alert `json:"alerts"`
}

// channelName is described as one of the channels that there are.
type channelName string

// Schema implements huma.SchemaProvider.
func (channelName) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, via := range channel.All() {
		schema.Enum = append(schema.Enum, via.Name)
	}
	return schema
}

type alertRequest struct {
	Watch    string      `json:"watch,omitempty" doc:"A watch's ID or name."`
	Customer string      `json:"customer,omitempty" doc:"Without a watch, the alert is for all of this customer's, present and future."`
	Role     string      `json:"role,omitempty" enum:"own,competitor,topic" doc:"Limits a customer's alert to the watches of that role."`
	Dossier  string      `json:"dossier,omitempty" doc:"In place of a watch: what is new in the dossier of this name or ID."`
	System   bool        `json:"system,omitempty" doc:"In place of a watch: stopped feeds and other troubles. For admins."`
	Channel  channelName `json:"channel"`
	Target   string      `json:"target" doc:"The address. For Telegram it is new, a channel's @name, or a chat's number."`
	Language string      `json:"language,omitempty" enum:"tr,en" doc:"Of a watch's mail or chat messages. It is tr unless given."`
	TriggerRequest
	alert.QuietEdit
}

// TriggerRequest says what fires an alert.
type TriggerRequest struct {
	Per      *alert.Per         `json:"per,omitempty" enum:"mention,story,event,none" doc:"For a new alert, mention unless outlets or spike is given."`
	Outlets  *int               `json:"outlets,omitempty" doc:"Tell when an event reaches that many outlets, and as that doubles. 0 is never."`
	Spike    *spike.Sensitivity `json:"spike,omitempty" doc:"Tell of spikes, with the sensitivity low, normal or high. An empty one is never."`
	Kind     *string            `json:"kind,omitempty" doc:"Count only that kind of outlet."`
	Concerns *bool              `json:"concerns,omitempty" doc:"Tell only of what may be bad news. Not for a client's address."`
}

type alertResumeInput struct {
	ID          string `path:"id"`
	Resubscribe bool   `query:"resubscribe" doc:"Its recipient had unsubscribed, and has asked for it again."`
}

func (r TriggerRequest) edit() alert.TriggerEdit {
	return alert.TriggerEdit{Per: r.Per, Outlets: r.Outlets, Sensitivity: r.Spike, Kind: r.Kind, Concerns: r.Concerns}
}

type alertEditRequest struct {
	Channel   channelName `json:"channel,omitempty" dependentRequired:"target"`
	Target    string      `json:"target,omitempty" dependentRequired:"channel"`
	Language  *string     `json:"language,omitempty" enum:"tr,en"`
	Role      *string     `json:"role,omitempty" doc:"Of a customer's alert: own, competitor, topic, or empty for all."`
	NewSecret bool        `json:"new_secret,omitempty"`
	TriggerRequest
	alert.QuietEdit
}

type idInput[Body any] struct {
	ID   string `path:"id"`
	Body Body
}

func (a *server) alerts() {
	a.section = "alerts"
	route(a, analyst, op("GET /alerts", "list-alerts", "List the alerts, without their secrets"),
		func(ctx context.Context, s service.Analyst, _ *nothing) (alertList, error) {
			alerts, err := s.Alerts.List(ctx)
			return alertList{listed(alerts)}, err
		})
	route(a, analyst, op("POST /alerts", "add-alert", "Add an alert. A webhook's signing secret is shown this once"), addAlert)
	route(a, analyst, op("PATCH /alerts/{id}", "edit-alert", "Change an alert"),
		func(ctx context.Context, s service.Analyst, in *idInput[alertEditRequest]) (alert.Alert, error) {
			edit := alert.Edit{Trigger: in.Body.edit(), Language: in.Body.Language, Role: in.Body.Role, NewSecret: in.Body.NewSecret, Quiet: in.Body.QuietEdit}
			if in.Body.Channel != "" {
				edit.Receiver = &alert.Receiver{Channel: string(in.Body.Channel), Target: in.Body.Target}
			}
			return s.Alerts.Edit(ctx, in.ID, edit)
		})
	route(a, analyst, op("POST /alerts/{id}/test", "test-alert", "Send a test message"),
		func(ctx context.Context, s service.Analyst, in *byID) (alert.Alert, error) {
			return s.Alerts.Test(ctx, in.ID)
		})
	route(a, analyst, op("POST /alerts/{id}/pause", "pause-alert", "Tell of nothing that is found until the alert is resumed"),
		func(ctx context.Context, s service.Analyst, in *byID) (alert.Alert, error) {
			return s.Alerts.Pause(ctx, in.ID)
		})
	route(a, analyst, op("POST /alerts/{id}/resume", "resume-alert", "End a pause, or switch the receiver on again"),
		func(ctx context.Context, s service.Analyst, in *alertResumeInput) (alert.Alert, error) {
			return s.Alerts.Resume(ctx, in.ID, in.Resubscribe)
		})
	register(a, analyst, op("DELETE /alerts/{id}", "remove-alert", "Remove an alert"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			_, err := s.Alerts.Remove(ctx, in.ID)
			return nil, err
		})
}

func addAlert(ctx context.Context, s service.Analyst, in *request[alertRequest]) (a alert.Alert, err error) {
	about := alert.About{Customer: in.Body.Customer, Role: in.Body.Role, Dossier: in.Body.Dossier}
	if in.Body.System == (in.Body.Watch+in.Body.Dossier+in.Body.Customer != "") {
		return a, caller.AsInvalid(errors.New("give a watch, a customer, a dossier or system"))
	} else if in.Body.Watch != "" {
		about.Watch, err = s.Customers.Watch(ctx, in.Body.Customer, in.Body.Watch)
	}
	if err != nil {
		return a, err
	}
	added, err := s.Alerts.Add(ctx, about, []alert.Receiver{{Channel: string(in.Body.Channel), Target: in.Body.Target, Language: in.Body.Language}},
		in.Body.edit(), in.Body.QuietEdit)
	if err != nil {
		return a, err
	}
	return added[0], nil
}
