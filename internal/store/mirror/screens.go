package mirror

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"

	"medya/internal/match/watch"
	"medya/internal/model"
)

// screens are the queries that act on items without being watches. The indexes go by place in the lists.
type screens struct {
	rules               []model.Rule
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

func (c *Mirror) loadScreens(ctx context.Context) error {
	rules, rulesErr := c.store.Rules(ctx)
	erasures, erasuresErr := c.store.StandingErasures(ctx)
	if err := errors.Join(rulesErr, erasuresErr); err != nil {
		return err
	}
	loaded := screens{
		rules:      rules,
		ofRules:    indexOf(rules, func(r model.Rule) (*watch.Query, error) { return watch.ParseStored(r.Query) }),
		ofErasures: indexOf(erasures, func(e model.StandingErasure) (*watch.Query, error) { return watch.ParseErasure(e.Query) }),
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.screens = loaded
	return nil
}

// HasRules reports whether any customer has one.
func (c *Mirror) HasRules() bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.screens.ofRules != nil
}

// RulesFor returns the rules that an item matches, whoever's they are, oldest first.
func (c *Mirror) RulesFor(text watch.Text) (rules []model.Rule) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	if c.screens.ofRules == nil {
		return nil
	}
	hits := c.screens.ofRules.Match(text)
	slices.SortFunc(hits, func(a, b watch.Hit) int { return cmp.Compare(a.ID, b.ID) })
	for _, hit := range hits {
		rules = append(rules, c.screens.rules[hit.ID])
	}
	return rules
}

// IsErased reports whether a standing erasure keeps an item out.
func (c *Mirror) IsErased(text watch.Text) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.screens.ofErasures != nil && len(c.screens.ofErasures.Match(text)) > 0
}
