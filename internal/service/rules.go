package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"medya/internal/match"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/mirror"
)

const mostRules = 200

// Rules lists a customer's rules, or everyone's.
func (s Analyst) Rules(ctx context.Context, customer string) ([]model.Rule, error) {
	c, customerErr := s.customerOrAll(ctx, customer)
	rules, err := s.store.Rules(ctx)
	return slices.DeleteFunc(rules, func(r model.Rule) bool { return !s.sees(r.CustomerID) || c.ID != "" && r.CustomerID != c.ID }), cmp.Or(customerErr, err)
}

// RuleInWords says what a rule does.
func RuleInWords(r model.Rule) string {
	var does []string
	if r.Tag != "" {
		does = append(does, fmt.Sprintf("tag %q", r.Tag))
	}
	if r.Tone != "" {
		does = append(does, "tone "+r.Tone)
	}
	if r.Hide {
		does = append(does, "hide")
	}
	return strings.Join(does, ", ")
}

// NewRule is a rule that is in force.
type NewRule struct {
	model.Rule
	// Changed counts the past mentions that it changed. Complete is false if there were too many to do them all.
	Changed  int  `json:"changed"`
	Complete bool `json:"complete"`
}

// AddRule saves a rule from its Customer, Query, Tag, Tone and Hide, and applies it to the customer's past mentions too.
func (s Analyst) AddRule(ctx context.Context, draft model.Rule) (added NewRule, err error) {
	does, doesErr := TriageEdit{AddTags: []string{draft.Tag}, Tone: &draft.Tone}.apply(model.Triage{})
	_, queryErr := watch.Parse(draft.Query)
	if err := cmp.Or(queryErr, doesErr); err != nil {
		return added, err
	}
	r := model.Rule{ID: model.NewSenderID(), Query: draft.Query, Tag: cmp.Or(does.Tags...), Tone: does.Tone, Hide: draft.Hide, AddedAt: time.Now().UTC().Truncate(time.Millisecond)}
	if RuleInWords(r) == "" {
		return added, invalid("a rule must tag, set a tone or hide")
	}
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		c, customerErr := s.Customer(ctx, cmp.Or(draft.Customer, s.usualCustomer()))
		others, rulesErr := s.Rules(ctx, c.Name)
		if err := cmp.Or(customerErr, rulesErr); err != nil {
			return nil, err
		} else if len(others) >= mostRules {
			return nil, invalid("a customer has at most %d rules", mostRules)
		}
		r.CustomerID, r.Customer = c.ID, c.Name
		return ruleChange("rule add", r), s.store.SaveRules(ctx, r)
	})
	if err != nil {
		return added, err
	}
	mirror.AwaitWorkers()
	return s.applyToPast(ctx, r)
}

func ruleChange(action string, r model.Rule) []model.Change {
	return logged(action, r.ID.String(), fmt.Sprintf("%s: %.1000s: %s", r.Customer, r.Query, RuleInWords(r)))
}

func (s Analyst) applyToPast(ctx context.Context, r model.Rule) (NewRule, error) {
	added := NewRule{Rule: r, Complete: true}
	var articles []uint64
	err := match.Search(ctx, s.store, r.Query, model.TextFilter{OfCustomer: r.CustomerID}, func(text model.Text, _ watch.Hit) {
		added.Complete = len(articles) < mostTriaged
		if added.Complete {
			articles = append(articles, text.Article)
		}
	})
	if err != nil {
		return added, fmt.Errorf("the rule is saved, but past mentions could not be searched: %w", err)
	}
	var hidden *bool
	if r.Hide {
		hidden = &r.Hide
	}
	err = s.store.InTurn(ctx, store.CustomersTurn, func(ctx context.Context) error {
		selected, err := s.store.TriageOfArticles(ctx, r.CustomerID, articles, 5*mostTriaged)
		if err != nil {
			return err
		}
		result, err := s.saveTriage(ctx, selected, func(t model.Triage) (model.Triage, error) { return r.Apply(t), nil }, hidden)
		added.Changed = result.Changed
		return err
	})
	return added, err
}

// RemoveRule leaves what the rule has done.
func (s Analyst) RemoveRule(ctx context.Context, id string) (r model.Rule, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		all, readErr := s.Rules(ctx, "")
		idOf := func(r model.Rule) string { return r.ID.String() }
		r, err = pick(ARule, id, all, idOf, idOf)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		r.Removed = true
		return ruleChange("rule remove", r), s.store.SaveRules(ctx, r)
	})
	if err == nil {
		mirror.AwaitWorkers()
	}
	return r, err
}

// removeRulesOf keeps a later customer of the same name, and so of the same ID, from getting them.
func (s Admin) removeRulesOf(ctx context.Context, c model.Customer) error {
	rules, err := s.Rules(ctx, c.Name)
	for i := range rules {
		rules[i].Removed = true
	}
	return cmp.Or(err, s.store.SaveRules(ctx, rules...))
}
