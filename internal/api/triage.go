package api

import (
	"context"

	"medya/internal/model"
	"medya/internal/service"
)

type triageRequest struct {
	model.Selection
	service.TriageEdit
}

type mentionEditRequest struct{ service.TriageEdit }

type mentionRequest struct {
	Watch    string `json:"watch" doc:"A watch's ID or name."`
	Customer string `json:"customer,omitempty" doc:"Needed if several customers have a watch of that name."`
	service.MissedArticle
}

type hiddenInput struct {
	Filters
	Limit int `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"Only that many of the latest."`
}

type hiddenList struct {
	Mentions []model.Mention `json:"mentions"`
}

type ruleRequest struct {
	Customer string `json:"customer,omitempty"`
	Query    string `json:"query"`
	Tag      string `json:"tag,omitempty"`
	Tone     string `json:"tone,omitempty" enum:"positive,neutral,negative"`
	Hide     bool   `json:"hide,omitempty"`
}

type ruleList struct {
	Rules []model.Rule `json:"rules"`
}

func (a *server) triage() {
	a.section = "triage"
	route(a, analyst, op("PATCH /mentions/{id}", "edit-mention", "Tag, tone, mark or hide a mention"),
		func(ctx context.Context, s service.Analyst, in *idInput[mentionEditRequest]) (m model.Mention, err error) {
			_, err = s.Triage(ctx, model.MentionFilter{}, model.Selection{Mentions: []string{in.ID}}, in.Body.TriageEdit)
			if err == nil {
				m, _, err = s.Mention(ctx, in.ID)
			}
			return m, err
		})
	route(a, analyst, op("PATCH /mentions", "edit-mentions", "Do that to several mentions, stories or events. With no change, note that someone has looked"),
		func(ctx context.Context, s service.Analyst, in *request[triageRequest]) (service.TriageResult, error) {
			return s.Triage(ctx, model.MentionFilter{}, in.Body.Selection, in.Body.TriageEdit)
		})
	route(a, analyst, op("POST /mentions", "add-mention", "Add an article that no feed brought. It is never fetched"),
		func(ctx context.Context, s service.Analyst, in *request[mentionRequest]) (model.Mention, error) {
			w, err := s.Watch(ctx, in.Body.Customer, in.Body.Watch)
			if err != nil {
				return model.Mention{}, err
			}
			return s.AddMention(ctx, w, in.Body.MissedArticle)
		})
	route(a, analyst, op("GET /mentions/hidden", "list-hidden-mentions", "List the hidden mentions"), listHidden)
	route(a, analyst, op("GET /rules", "list-rules", "List the rules"),
		func(ctx context.Context, s service.Analyst, in *OfCustomer) (ruleList, error) {
			rules, err := s.Rules(ctx, in.Customer)
			return ruleList{listed(rules)}, err
		})
	route(a, analyst, op("POST /rules", "add-rule", "Tag, tone or hide a customer's mentions by a query, past ones too"),
		func(ctx context.Context, s service.Analyst, in *request[ruleRequest]) (service.NewRule, error) {
			return s.AddRule(ctx, model.Rule{Customer: in.Body.Customer, Query: in.Body.Query, Tag: in.Body.Tag, Tone: in.Body.Tone, Hide: in.Body.Hide})
		})
	register(a, analyst, op("DELETE /rules/{id}", "remove-rule", "Remove a rule. What it has done stays"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			_, err := s.RemoveRule(ctx, in.ID)
			return nil, err
		})
}

func listHidden(ctx context.Context, s service.Analyst, in *hiddenInput) (hiddenList, error) {
	list := hiddenList{[]model.Mention{}}
	filter, err := in.find(ctx, s.Service)
	if err != nil {
		return list, err
	}
	filter.Hidden, filter.Limit = true, in.Limit
	err = s.EachMention(ctx, filter, func(m model.Mention) error { list.Mentions = append(list.Mentions, m); return nil })
	return list, err
}
