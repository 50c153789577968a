package coverage

import (
	"context"
	"slices"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/match/watch"
	"medya/internal/model"
)

// applyToPast returns the number of articles that it changed. It may be repeated, and stops if the rule is removed.
func (s Analyst) applyToPast(ctx context.Context, rule Rule) (changed int, err error) {
	err = s.db.WithJobLock(ctx, "rule-"+rule.ID.String(), func(ctx context.Context) error {
		customers, err := customer.ReadCustomers(ctx, s.db)
		for _, c := range customers {
			if err == nil && rule.IsFor(c.ID) {
				var n int
				n, err = s.applyToCustomer(ctx, rule, c.ID)
				changed += n
			}
		}
		if err != nil {
			return err
		}
		return s.db.WithLock(ctx, db.CustomersLock, func(ctx context.Context) error {
			return s.whilePending(ctx, rule.ID, func(r Rule) error {
				r.Pending = false
				return SaveRules(ctx, s.db, r)
			})
		})
	})
	return changed, err
}

func (s Analyst) applyToCustomer(ctx context.Context, rule Rule, customerID string) (changed int, err error) {
	var articles []uint64
	err = s.whilePending(ctx, rule.ID, func(r Rule) error {
		return Search(ctx, s.db, r.Query, TextFilter{OfCustomer: customerID}, func(text Text, _ watch.Hit) { articles = append(articles, text.Article) })
	})
	if err != nil || len(articles) == 0 {
		return 0, err
	}
	done := s.caller.CountProgress("Applying the rule", len(articles))
	for some := range slices.Chunk(articles, articlesPerLock) {
		err := s.db.WithLock(ctx, db.CoverageLock(customer.Key(customerID)), func(ctx context.Context) error {
			return s.whilePending(ctx, rule.ID, func(r Rule) error {
				n, err := s.applyRule(ctx, r, customerID, some)
				changed += n
				return err
			})
		})
		if err != nil {
			return changed, err
		}
		done(len(some))
	}
	return changed, nil
}

func (s Analyst) whilePending(ctx context.Context, id model.SenderID, do func(Rule) error) error {
	rules, err := ReadRules(ctx, s.db)
	if at := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == id && r.Pending }); at >= 0 {
		return do(rules[at])
	}
	return err
}

func (s Analyst) applyRule(ctx context.Context, r Rule, customerID string, articles []uint64) (changed int, err error) {
	filter := OfCustomer(customerID)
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
	err = rule.decide(ctx, customer.Key(customerID), selector{q}.targetsOf(nil, mentions))
	return rule.result.Changed, err
}
