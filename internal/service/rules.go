package service

import (
	"cmp"
	"context"
	"fmt"
	"math"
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
	// Changed counts the past mentions that it changed.
	Changed  int  `json:"changed"`
	Complete bool `json:"complete" doc:"Always true: a rule reaches every past mention."`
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
		r.CustomerID, r.Customer, r.Pending = c.ID, c.Name, true
		return ruleChange("rule add", r), s.store.SaveRules(ctx, r)
	})
	if err != nil {
		return added, err
	}
	mirror.AwaitWorkers()
	changed, err := s.applyToPast(ctx, r.ID)
	if err != nil {
		return added, s.leftToWorker(ctx, err)
	}
	r.Pending = false
	return NewRule{r, changed, true}, nil
}

func ruleChange(action string, r model.Rule) []model.Change {
	return logged(action, r.ID.String(), fmt.Sprintf("%s: %.1000s: %s", r.Customer, r.Query, RuleInWords(r)))
}

// articlesPerTurn keeps a rule's work from holding up other edits.
const articlesPerTurn = 5000

// applyToPast returns the number of mentions that it changed. It may be repeated, and stops if the rule is removed.
func (s Analyst) applyToPast(ctx context.Context, id model.SenderID) (changed int, err error) {
	err = s.store.WithLock(ctx, "rule-"+id.String(), func(ctx context.Context) error {
		var articles []uint64
		err := s.whilePending(ctx, id, func(r model.Rule) error {
			return match.Search(ctx, s.store, r.Query, model.TextFilter{OfCustomer: r.CustomerID}, func(text model.Text, _ watch.Hit) { articles = append(articles, text.Article) })
		})
		if err != nil {
			return err
		}
		done := s.counting("Applying the rule", len(articles))
		for some := range slices.Chunk(articles, articlesPerTurn) {
			err := s.inTurnWhilePending(ctx, id, func(ctx context.Context, r model.Rule) error {
				result, err := s.applyRule(ctx, r, some)
				changed += result.Changed
				return err
			})
			if err != nil {
				return err
			}
			done(len(some))
		}
		return s.inTurnWhilePending(ctx, id, func(ctx context.Context, r model.Rule) error {
			r.Pending = false
			return s.store.SaveRules(ctx, r)
		})
	})
	return changed, err
}

func (s Analyst) whilePending(ctx context.Context, id model.SenderID, do func(model.Rule) error) error {
	rules, err := s.store.Rules(ctx)
	if at := slices.IndexFunc(rules, func(r model.Rule) bool { return r.ID == id && r.Pending }); at >= 0 {
		return do(rules[at])
	}
	return err
}

func (s Analyst) inTurnWhilePending(ctx context.Context, id model.SenderID, do func(context.Context, model.Rule) error) error {
	return s.store.InTurn(ctx, store.CustomersTurn, func(ctx context.Context) error {
		return s.whilePending(ctx, id, func(r model.Rule) error { return do(ctx, r) })
	})
}

func (s Analyst) applyRule(ctx context.Context, r model.Rule, articles []uint64) (TriageResult, error) {
	selected, err := s.store.TriageOfArticles(ctx, r.CustomerID, articles, math.MaxInt32)
	if err != nil {
		return TriageResult{}, err
	}
	var hidden *bool
	if r.Hide {
		hidden = &r.Hide
	}
	return s.saveTriage(ctx, selected, func(t model.Triage) (model.Triage, error) { return r.Apply(t), nil }, hidden)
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
