package api

import (
	"context"

	"medya/internal/coverage"
	"medya/internal/service"
)

type triageRequest struct {
	coverage.Selection
	coverage.TriageEdit
}

type mentionEditRequest struct{ coverage.TriageEdit }

type mentionRequest struct {
	Watch    string `json:"watch" doc:"A watch's ID or name."`
	Customer string `json:"customer,omitempty" doc:"Needed if several customers have a watch of that name."`
	coverage.MissedArticle
}

type hiddenInput struct {
	Filters
	Limit int `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"Only that many of the latest."`
}

type hiddenList struct {
	Mentions []coverage.Mention `json:"mentions"`
}

type ruleRequest struct {
	Customer     string `json:"customer,omitempty"`
	AllCustomers bool   `json:"all_customers,omitempty" doc:"In place of a customer: all, present and future."`
	Query        string `json:"query"`
	Tag          string `json:"tag,omitempty"`
	Tone         string `json:"tone,omitempty" enum:"positive,neutral,negative"`
	Hide         bool   `json:"hide,omitempty"`
}

type shareRequest struct {
	Customers []string `json:"customers" minItems:"1" maxItems:"1000"`
}

type sharedRules struct {
	Rules []coverage.NewRule `json:"rules" doc:"One for each customer."`
}

type ruleList struct {
	Rules []coverage.Rule `json:"rules"`
}

func (a *server) triage() {
	a.section = "triage"
	route(a, analyst, op("PATCH /mentions/{id}", "edit-mention", "Tag, tone, mark or hide a mention"),
		func(ctx context.Context, s service.Analyst, in *idInput[mentionEditRequest]) (m coverage.Mention, err error) {
			_, err = s.Coverage.Triage(ctx, coverage.Filter{}, coverage.Named(in.ID), in.Body.TriageEdit)
			if err == nil {
				m, err = s.Coverage.Mention(ctx, in.ID)
			}
			return m, err
		})
	route(a, analyst, op("PATCH /mentions", "edit-mentions",
		"Do that to several mentions, stories, articles or events. With no change, note that someone has looked"),
		func(ctx context.Context, s service.Analyst, in *request[triageRequest]) (coverage.TriageResult, error) {
			return s.Coverage.Triage(ctx, coverage.Filter{}, in.Body.Selection, in.Body.TriageEdit)
		})
	route(a, analyst, op("POST /mentions", "add-mention", "Add an article that no feed brought. It is never fetched"),
		func(ctx context.Context, s service.Analyst, in *request[mentionRequest]) (coverage.Mention, error) {
			w, err := s.Customers.Watch(ctx, in.Body.Customer, in.Body.Watch)
			if err != nil {
				return coverage.Mention{}, err
			}
			return s.Coverage.AddMention(ctx, w, in.Body.MissedArticle)
		})
	route(a, analyst, op("GET /mentions/hidden", "list-hidden-mentions", "List the hidden mentions"), listHidden)
	route(a, analyst, op("GET /rules", "list-rules", "List the rules"),
		func(ctx context.Context, s service.Analyst, in *OfCustomer) (ruleList, error) {
			rules, err := s.Coverage.Rules(ctx, in.Customer)
			return ruleList{listed(rules)}, err
		})
	route(a, analyst, op("POST /rules", "add-rule", "Tag, tone or hide a customer's mentions by a query, past ones too"),
		func(ctx context.Context, s service.Analyst, in *request[ruleRequest]) (coverage.NewRule, error) {
			return s.Coverage.AddRule(ctx, coverage.Rule{
				Customer: in.Body.Customer, AllCustomers: in.Body.AllCustomers, Query: in.Body.Query, Tag: in.Body.Tag, Tone: in.Body.Tone, Hide: in.Body.Hide,
			})
		})
	route(a, analyst, op("POST /rules/{id}/share", "share-rule", "Give further customers a rule"),
		func(ctx context.Context, s service.Analyst, in *idInput[shareRequest]) (sharedRules, error) {
			shared, err := s.Coverage.ShareRule(ctx, in.ID, in.Body.Customers)
			return sharedRules{shared}, err
		})
	register(a, analyst, op("DELETE /rules/{id}", "remove-rule", "Remove a rule. What it has done stays"),
		func(ctx context.Context, s service.Analyst, in *byID) (*nothing, error) {
			_, err := s.Coverage.RemoveRule(ctx, in.ID)
			return nil, err
		})
}

func listHidden(ctx context.Context, s service.Analyst, in *hiddenInput) (hiddenList, error) {
	list := hiddenList{[]coverage.Mention{}}
	filter, err := in.find(ctx, s.Service)
	if err != nil {
		return list, err
	}
	filter.Hidden, filter.Limit = true, in.Limit
	err = s.Coverage.EachMention(ctx, filter, func(m coverage.Mention) error { list.Mentions = append(list.Mentions, m); return nil })
	return list, err
}
