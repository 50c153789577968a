package coverage

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/words"
)

const mostRules = 200

// Rules lists a customer's rules, or everyone's.
func (s Analyst) Rules(ctx context.Context, customer string) ([]Rule, error) {
	c, customerErr := s.customers.FindOrAll(ctx, customer)
	rules, err := ReadRules(ctx, s.db)
	return slices.DeleteFunc(rules, func(r Rule) bool { return !s.caller.Sees(r.CustomerID) || c.ID != "" && r.CustomerID != c.ID }), cmp.Or(customerErr, err)
}

// RuleInWords says what a rule does.
func RuleInWords(r Rule) words.Message {
	var does []words.Message
	if r.Tag != "" {
		does = append(does, words.New("tag %q", r.Tag))
	}
	if r.Tone != "" {
		does = append(does, words.New("tone %s", toneNames[r.Tone]))
	}
	if r.Hide {
		does = append(does, words.New("hide"))
	}
	return words.Join("%s, %s", does...)
}

// NewRule is a rule that is in force.
type NewRule struct {
	Rule
	// Changed counts the past mentions that it changed.
	Changed int `json:"changed"`
}

// AddRule saves a rule from its Customer, Query, Tag, Tone and Hide, and applies it to the customer's past mentions too.
func (s Analyst) AddRule(ctx context.Context, draft Rule) (added NewRule, err error) {
	does, doesErr := TriageEdit{AddTags: []string{draft.Tag}, Tone: &draft.Tone}.apply(Triage{})
	_, queryErr := watch.Parse(draft.Query)
	if err := cmp.Or(queryErr, doesErr); err != nil {
		return added, err
	}
	r := Rule{
		ID: model.NewSenderID(), Query: draft.Query, Tag: cmp.Or(does.Tags...), Tone: does.Tone,
		Hide: draft.Hide, AddedAt: time.Now().UTC().Truncate(time.Millisecond),
	}
	if RuleInWords(r).IsZero() {
		return added, caller.Invalid("a rule must tag, set a tone or hide")
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		c, customerErr := s.customers.Find(ctx, cmp.Or(draft.Customer, s.customers.Usual()))
		others, rulesErr := s.Rules(ctx, c.Name)
		if err := cmp.Or(customerErr, rulesErr); err != nil {
			return nil, err
		} else if len(others) >= mostRules {
			return nil, caller.Invalid("a customer has at most %d rules", mostRules)
		}
		r.CustomerID, r.Customer, r.Pending = c.ID, c.Name, true
		return ruleChange("rule add", r), SaveRules(ctx, s.db, r)
	})
	if err != nil {
		return added, err
	}
	caller.AwaitMirrors()
	changed, err := s.applyToPast(ctx, r.ID)
	if err != nil {
		return added, s.caller.LeftToWorker(ctx, err)
	}
	r.Pending = false
	return NewRule{r, changed}, nil
}

func ruleChange(action words.Text, r Rule) []caller.Change {
	detail := words.New("%s: %s", fmt.Sprintf("%s: %.1000s", r.Customer, r.Query), RuleInWords(r))
	return caller.ChangesOfID(action, r.ID.String(), words.New("a rule"), detail)
}

// articlesPerLock keeps a rule's work from holding up other edits.
const articlesPerLock = 5000

// applyToPast returns the number of mentions that it changed. It may be repeated, and stops if the rule is removed.
func (s Analyst) applyToPast(ctx context.Context, id model.SenderID) (changed int, err error) {
	err = s.db.WithJobLock(ctx, "rule-"+id.String(), func(ctx context.Context) error {
		var articles []uint64
		err := s.whilePending(ctx, id, func(r Rule) error {
			return Search(ctx, s.db, r.Query, TextFilter{OfCustomer: r.CustomerID}, func(text Text, _ watch.Hit) { articles = append(articles, text.Article) })
		})
		if err != nil {
			return err
		}
		done := s.caller.CountProgress("Applying the rule", len(articles))
		for some := range slices.Chunk(articles, articlesPerLock) {
			err := s.lockedWhilePending(ctx, id, func(ctx context.Context, r Rule) error {
				result, err := s.applyRule(ctx, r, some)
				changed += result.Changed
				return err
			})
			if err != nil {
				return err
			}
			done(len(some))
		}
		return s.lockedWhilePending(ctx, id, func(ctx context.Context, r Rule) error {
			r.Pending = false
			return SaveRules(ctx, s.db, r)
		})
	})
	return changed, err
}

func (s Analyst) whilePending(ctx context.Context, id model.SenderID, do func(Rule) error) error {
	rules, err := ReadRules(ctx, s.db)
	if at := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id && r.Pending }); at >= 0 {
		return do(rules[at])
	}
	return err
}

func (s Analyst) lockedWhilePending(ctx context.Context, id model.SenderID, do func(context.Context, Rule) error) error {
	return s.db.WithLock(ctx, db.CustomersLock, func(ctx context.Context) error {
		return s.whilePending(ctx, id, func(r Rule) error { return do(ctx, r) })
	})
}

func (s Analyst) applyRule(ctx context.Context, r Rule, articles []uint64) (TriageResult, error) {
	selected, err := readTriageOfArticles(ctx, s.db, r.CustomerID, articles, math.MaxInt32)
	if err != nil {
		return TriageResult{}, err
	}
	var hidden *bool
	if r.Hide {
		hidden = &r.Hide
	}
	return s.saveTriage(ctx, selected, func(t Triage) (Triage, error) { return r.Apply(t), nil }, hidden)
}

// RemoveRule leaves what the rule has done.
func (s Analyst) RemoveRule(ctx context.Context, id string) (r Rule, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		all, readErr := s.Rules(ctx, "")
		idOf := func(r Rule) string { return r.ID.String() }
		r, err = caller.Pick(caller.ARule, id, all, idOf, idOf)
		if err := cmp.Or(readErr, err); err != nil {
			return nil, err
		}
		r.Removed = true
		return ruleChange("rule remove", r), SaveRules(ctx, s.db, r)
	})
	if err == nil {
		caller.AwaitMirrors()
	}
	return r, err
}

// RemoveRulesOf keeps a later customer of the same name, and so of the same ID, from getting them.
func (s Admin) RemoveRulesOf(ctx context.Context, c customer.Customer) error {
	rules, err := s.Rules(ctx, c.Name)
	for i := range rules {
		rules[i].Removed = true
	}
	return cmp.Or(err, SaveRules(ctx, s.db, rules...))
}
