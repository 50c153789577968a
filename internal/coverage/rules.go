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

// Rules lists the rules that hold for a customer, or everyone's.
func (s Analyst) Rules(ctx context.Context, customer string) ([]Rule, error) {
	c, customerErr := s.customers.FindOrAll(ctx, customer)
	rules, err := ReadRules(ctx, s.db)
	return slices.DeleteFunc(rules, func(r Rule) bool {
		return !r.AllCustomers && !s.caller.Sees(r.CustomerID) || c.ID != "" && !r.IsFor(c.ID)
	}), cmp.Or(customerErr, err)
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

// AddRule saves a rule from its Customer or AllCustomers, Query, Tag, Tone and Hide, and applies it to past articles too.
func (s Analyst) AddRule(ctx context.Context, draft Rule) (NewRule, error) {
	added, err := s.AddRules(ctx, draft, []string{cmp.Or(draft.Customer, s.customers.Usual())})
	if err != nil {
		return NewRule{}, err
	}
	return added[0], nil
}

// AddRules does that for each of some customers, unless the draft is for all. One that has the rule already keeps it as it is.
func (s Analyst) AddRules(ctx context.Context, draft Rule, customers []string) (added []NewRule, err error) {
	tone, toneErr := StoredTone(draft.Tone)
	_, queryErr := watch.Parse(draft.Query)
	r := Rule{AllCustomers: draft.AllCustomers, Query: draft.Query, Tag: cmp.Or(model.Tags([]string{draft.Tag})...), Tone: tone, Hide: draft.Hide}
	owners, ownersErr := s.ownersOf(ctx, r, customers)
	if err := cmp.Or(queryErr, toneErr, TriageEdit{AddTags: []string{draft.Tag}}.check(), ownersErr); err != nil {
		return nil, err
	} else if RuleInWords(r).IsZero() {
		return nil, caller.Invalid("a rule must tag, set a tone or hide")
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (changes []caller.Change, _ error) {
		all, err := ReadRules(ctx, s.db)
		if err != nil {
			return nil, err
		}
		var fresh []Rule
		for _, c := range owners {
			its := slices.DeleteFunc(slices.Clone(all), func(other Rule) bool { return other.CustomerID != c.ID })
			if at := slices.IndexFunc(its, r.Alike); at >= 0 {
				added = append(added, NewRule{Rule: its[at]})
				continue
			} else if len(its) >= mostRules {
				return nil, caller.Invalid("a customer has at most %d rules", mostRules)
			}
			r.ID, r.CustomerID, r.Customer, r.AddedAt, r.Pending = model.NewSenderID(), c.ID, c.Name, time.Now().UTC().Truncate(time.Millisecond), true
			fresh, added, changes = append(fresh, r), append(added, NewRule{Rule: r}), append(changes, ruleChange("rule add", r)...)
		}
		return changes, SaveRules(ctx, s.db, fresh...)
	})
	if err != nil {
		return nil, err
	}
	caller.AwaitMirrors()
	for i := range added {
		if added[i].Changed, err = s.applyToPast(ctx, added[i].Rule); err != nil {
			return nil, s.caller.LeftToWorker(ctx, err)
		}
		added[i].Pending = false
	}
	return added, nil
}

// ownersOf gives the zero Customer for a rule of all.
func (s Analyst) ownersOf(ctx context.Context, r Rule, names []string) ([]customer.Customer, error) {
	if r.AllCustomers {
		return []customer.Customer{{}}, s.checkMayEdit(r)
	} else if len(names) == 0 {
		return nil, caller.Invalid("choose some customers, or all customers")
	}
	return s.customers.FindEach(ctx, names)
}

func (s Analyst) checkMayEdit(r Rule) error {
	if r.AllCustomers && !s.caller.Actor.AllCustomers {
		return caller.ErrForbidden
	}
	return nil
}

// Rule finds a rule by its ID.
func (s Analyst) Rule(ctx context.Context, id string) (Rule, error) {
	all, readErr := s.Rules(ctx, "")
	idOf := func(r Rule) string { return r.ID.String() }
	r, err := caller.Pick(caller.ARule, id, all, idOf, idOf)
	return r, cmp.Or(readErr, err)
}

// ShareRule gives further customers a rule.
func (s Analyst) ShareRule(ctx context.Context, id string, customers []string) ([]NewRule, error) {
	r, err := s.Rule(ctx, id)
	if err != nil {
		return nil, err
	} else if r.AllCustomers {
		return nil, caller.Invalid("all customers have that rule already")
	}
	return s.AddRules(ctx, r, customers)
}

func ruleChange(action words.Text, r Rule) []caller.Change {
	detail := words.New("%s: %s", fmt.Sprintf("%s: %.1000s", cmp.Or(r.Customer, "*"), r.Query), RuleInWords(r))
	return caller.ChangesOfID(action, r.ID.String(), words.New("a rule"), detail)
}

// RemoveRule leaves what the rule has done.
func (s Analyst) RemoveRule(ctx context.Context, id string) (r Rule, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		r, err = s.Rule(ctx, id)
		if err := cmp.Or(err, s.checkMayEdit(r)); err != nil {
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
	rules = slices.DeleteFunc(rules, func(r Rule) bool { return r.AllCustomers })
	for i := range rules {
		rules[i].Removed = true
	}
	return cmp.Or(err, SaveRules(ctx, s.db, rules...), forgetDecisions(ctx, s.db, customer.Key(c.ID)))
}
