package coverage

import (
	"cmp"
	"context"
	"fmt"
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
	// Changed counts the past articles that it changed.
	Changed int `json:"changed"`
}

// AddRule saves a rule from its Customer, Query, Tag, Tone and Hide, and applies it to the customer's past articles too.
func (s Analyst) AddRule(ctx context.Context, draft Rule) (added NewRule, err error) {
	tone, toneErr := storedTone(draft.Tone)
	_, queryErr := watch.Parse(draft.Query)
	if err := cmp.Or(queryErr, toneErr, TriageEdit{AddTags: []string{draft.Tag}}.check()); err != nil {
		return added, err
	}
	r := Rule{
		ID: model.NewSenderID(), Query: draft.Query, Tag: cmp.Or(model.Tags([]string{draft.Tag})...), Tone: tone,
		Hide: draft.Hide, AddedAt: time.Now().UTC().Truncate(time.Millisecond),
	}
	if RuleInWords(r).IsZero() {
		return added, caller.Invalid("a rule must tag, set a tone or hide")
	}
	c, err := s.customers.Find(ctx, cmp.Or(draft.Customer, s.customers.Usual()))
	if err != nil {
		return added, err
	}
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(c.ID)), func(ctx context.Context) ([]caller.Change, error) {
		if others, err := s.Rules(ctx, c.Name); err != nil {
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
	changed, err := s.applyToPast(ctx, r)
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

// applyToPast returns the number of articles that it changed. It may be repeated, and stops if the rule is removed.
func (s Analyst) applyToPast(ctx context.Context, rule Rule) (changed int, err error) {
	err = s.db.WithJobLock(ctx, "rule-"+rule.ID.String(), func(ctx context.Context) error {
		var articles []uint64
		err := s.whilePending(ctx, rule.ID, func(r Rule) error {
			return Search(ctx, s.db, r.Query, TextFilter{OfCustomer: r.CustomerID}, func(text Text, _ watch.Hit) { articles = append(articles, text.Article) })
		})
		if err != nil {
			return err
		}
		done := s.caller.CountProgress("Applying the rule", len(articles))
		for some := range slices.Chunk(articles, articlesPerLock) {
			err := s.lockedWhilePending(ctx, rule, func(ctx context.Context, r Rule) error {
				n, err := s.applyRule(ctx, r, some)
				changed += n
				return err
			})
			if err != nil {
				return err
			}
			done(len(some))
		}
		return s.lockedWhilePending(ctx, rule, func(ctx context.Context, r Rule) error {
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

func (s Analyst) lockedWhilePending(ctx context.Context, rule Rule, do func(context.Context, Rule) error) error {
	return s.db.WithLock(ctx, db.CoverageLock(customer.Key(rule.CustomerID)), func(ctx context.Context) error {
		return s.whilePending(ctx, rule.ID, func(r Rule) error { return do(ctx, r) })
	})
}

func (s Analyst) applyRule(ctx context.Context, r Rule, articles []uint64) (changed int, err error) {
	filter := OfCustomer(r.CustomerID)
	filter.WithHidden = true
	q, err := NewQuery(ctx, s.db, filter)
	if err != nil {
		return 0, err
	}
	mentions, err := q.readChosen(ctx, "true", "article IN "+db.Keys(articles))
	if err != nil {
		return 0, err
	}
	rule := decider{Query: q, by: ByRule, change: func(d Decision, t target) (Decision, error) { return r.apply(d, q.facts.directory, t.watches), nil }}
	if r.Hide {
		rule.hidden = &r.Hide
	}
	err = rule.decide(ctx, customer.Key(r.CustomerID), selector{q}.targetsOf(nil, mentions))
	return rule.result.Changed, err
}

// RemoveRule leaves what the rule has done.
func (s Analyst) RemoveRule(ctx context.Context, id string) (r Rule, err error) {
	find := func(ctx context.Context) error {
		all, readErr := s.Rules(ctx, "")
		idOf := func(r Rule) string { return r.ID.String() }
		r, err = caller.Pick(caller.ARule, id, all, idOf, idOf)
		return cmp.Or(readErr, err)
	}
	if err := find(ctx); err != nil {
		return r, err
	}
	err = s.caller.Edit(ctx, db.CoverageLock(customer.Key(r.CustomerID)), func(ctx context.Context) ([]caller.Change, error) {
		if err := find(ctx); err != nil {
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

// Forget keeps a later customer of the same name, and so of the same ID, from getting a removed one's rules and decisions.
func (s Admin) Forget(ctx context.Context, c customer.Customer) error {
	rules, err := s.Rules(ctx, c.Name)
	for i := range rules {
		rules[i].Removed = true
		rules[i].Version = time.Now().Add(time.Minute).UnixMicro() // which outranks a rule's last step, should that be under way
	}
	return cmp.Or(err, SaveRules(ctx, s.db, rules...), forgetDecisions(ctx, s.db, customer.Key(c.ID)))
}
