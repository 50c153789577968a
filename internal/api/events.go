package api

import (
	"context"

	"medya/internal/coverage"
	"medya/internal/service"
)

type eventsInput struct {
	Filters
	Offset int `query:"offset" minimum:"0" maximum:"100000"`
	Limit  int `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

type eventList struct {
	Events []coverage.EventView `json:"events" doc:"The latest first."`
	More   bool                 `json:"more"`
}

type eventTimeline struct {
	coverage.EventView
	Timeline []coverage.Mention `json:"timeline" doc:"The leading mention of each of its first 2,000 articles, in the order in which they appeared."`
}

type eventMergeRequest struct {
	Events []string `json:"events" doc:"The IDs of at least two events of one customer."`
}

type eventID struct {
	Event string `json:"event"`
	Undo  int64  `json:"undo" doc:"Give this to /events/undo to put things back."`
}

type eventUndoRequest struct {
	Undo int64 `json:"undo"`
}

func (a *server) events() {
	a.section = "events"
	route(a, reader, op("GET /events", "list-events", "List the events"), listEvents)
	route(a, reader, op("GET /events/{id}", "get-event", "Show an event with its mentions"),
		func(ctx context.Context, s *service.Service, in *byID) (eventTimeline, error) {
			timeline, err := s.Coverage.Timeline(ctx, in.ID)
			if err != nil {
				return eventTimeline{}, err
			}
			return eventTimeline{timeline.View(), timeline.Leading()}, nil
		})
	route(a, analyst, op("POST /events/merge", "merge-events", "Make one event of several, for later reports too"),
		func(ctx context.Context, s service.Analyst, in *request[eventMergeRequest]) (eventID, error) {
			merged, err := s.Coverage.MergeEvents(ctx, in.Body.Events)
			return eventID{merged.Event, merged.Undo}, err
		})
	route(a, analyst, op("POST /mentions/{id}/detach", "detach-mention", "Take a mention's article out of its event, into one of its own"),
		func(ctx context.Context, s service.Analyst, in *byID) (eventID, error) {
			detached, err := s.Coverage.Detach(ctx, in.ID)
			return eventID{detached.Event, detached.Undo}, err
		})
	register(a, analyst, op("POST /events/undo", "undo-event-correction", "Undo a merge or a taking out"),
		func(ctx context.Context, s service.Analyst, in *request[eventUndoRequest]) (*nothing, error) {
			return nil, s.Coverage.UndoCorrection(ctx, in.Body.Undo)
		})
}

func listEvents(ctx context.Context, s *service.Service, in *eventsInput) (eventList, error) {
	filter, err := in.find(ctx, s)
	if err != nil {
		return eventList{}, err
	}
	events, more, err := s.Coverage.Events(ctx, filter, in.Offset, in.Limit)
	list := eventList{[]coverage.EventView{}, more}
	for _, event := range events {
		list.Events = append(list.Events, event.View())
	}
	return list, err
}
