package mirror

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"medya/internal/coverage"
	"medya/internal/match/watch"
)

// ruleQueries are the queries that act on items without being watches. The indexes go by place in the lists.
type ruleQueries struct {
	rules               []coverage.Rule
	ofRules, ofErasures *watch.Index
}

// indexOf is nil for no queries, so that an item costs nothing where they are not used.
func indexOf[T any](all []T, parse func(T) (*watch.Query, error)) *watch.Index {
	if len(all) == 0 {
		return nil
	}
	index := watch.NewIndex()
	for i, one := range all {
		if query, err := parse(one); err == nil {
			index.Set(uint64(i), query)
		} else {
			slog.Error("this worker cannot read the query of a rule or a standing erasure, and does not apply it")
		}
	}
	return index
}

func (c *Mirror) loadRuleQueries(ctx context.Context) error {
	rules, rulesErr := coverage.ReadRules(ctx, c.db)
	erasures, erasuresErr := coverage.ReadStandingErasures(ctx, c.db)
	if err := errors.Join(rulesErr, erasuresErr); err != nil {
		return err
	}
	loaded := ruleQueries{
		rules:      rules,
		ofRules:    indexOf(rules, func(r coverage.Rule) (*watch.Query, error) { return watch.ParseStored(r.Query) }),
		ofErasures: indexOf(erasures, func(e coverage.StandingErasure) (*watch.Query, error) { return watch.ParseErasure(e.Query) }),
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ruleQueries = loaded
	return nil
}

// HasRules reports whether any customer has one.
func (c *Mirror) HasRules() bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ruleQueries.ofRules != nil
}

// RulesFor returns the rules that an item matches, whoever's they are, oldest first.
func (c *Mirror) RulesFor(text watch.Text) (rules []coverage.Rule) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if c.ruleQueries.ofRules == nil {
		return nil
	}
	hits := c.ruleQueries.ofRules.Match(text)
	slices.SortFunc(hits, func(a, b watch.Hit) int { return cmp.Compare(a.ID, b.ID) })
	for _, hit := range hits {
		rules = append(rules, c.ruleQueries.rules[hit.ID])
	}
	return rules
}

// IsErased reports whether a standing erasure keeps an item out.
func (c *Mirror) IsErased(text watch.Text) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.ruleQueries.ofErasures != nil && len(c.ruleQueries.ofErasures.Match(text)) > 0
}
