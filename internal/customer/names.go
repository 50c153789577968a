package customer

import (
	"context"
	"crypto/rand"

	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/words"
)

func (set *customerSet) remember(c Customer) {
	set.known, set.hasID[c.ID] = append(set.known, c), true
	set.byName[c.Name] = c
	if _, taken := set.byName[model.FoldName(c.Name)]; !taken {
		set.byName[model.FoldName(c.Name)] = c
	}
}

func (set *customerSet) find(name string) (Customer, bool) {
	c, found := set.byName[name]
	if !found {
		c, found = set.byName[model.FoldName(name)]
	}
	return c, found
}

// findOrAdd gives a customer that is not known yet the free plan.
func (set *customerSet) findOrAdd(name string) Customer {
	if c, found := set.find(name); found {
		return c
	}
	c := Customer{ID: name, Name: name, Plan: Free, Active: true}
	if set.hasID[c.ID] { // a customer has been renamed from it
		c.ID += "~" + rand.Text()[:8]
	}
	set.added = append(set.added, Added{c, set.resembling(c)})
	set.remember(c)
	return c
}

func (set *customerSet) resembling(c Customer) string {
	if len(set.added) >= mostCompared {
		return ""
	}
	letters := bareLetters(c.Name)
	for _, other := range set.known {
		if other.ID != c.ID && oneSlipApart(letters, bareLetters(other.Name)) {
			return other.Name
		}
	}
	return ""
}

// Added is a customer that was just added.
type Added struct {
	Customer
	// Resembles names a known customer of whose name this one's may be a slip.
	Resembles string `json:"resembles,omitempty"`
}

// mostCompared bounds the search for slips, which in an import of thousands of customers would take minutes.
const mostCompared = 200

// customerSet finds customers by name during one edit, and gathers those that must be added.
type customerSet struct {
	known  []Customer
	byName map[string]Customer
	hasID  map[string]bool
	added  []Added
}

func (s Reader) readCustomers(ctx context.Context) (*customerSet, error) {
	stored, err := ReadCustomers(ctx, s.db)
	set := &customerSet{byName: map[string]Customer{}, hasID: map[string]bool{}}
	for _, c := range stored {
		set.remember(c)
	}
	return set, err
}

func (s Analyst) saveAdded(ctx context.Context, set *customerSet) error {
	var customers []Customer
	var changes []caller.Change
	for _, c := range set.added {
		customers, changes = append(customers, c.Customer), append(changes, caller.Changes("customer add", c.Name, words.New(planNames[c.Plan]))...)
	}
	if err := SaveCustomers(ctx, s.db, customers...); err != nil {
		return err
	}
	return s.caller.Log(ctx, changes...)
}

func bareLetters(name string) []rune { return []rune(model.BareName(name)) }

// oneSlipApart reports whether two names' bare letters are the same but for one that is added, changed or swapped with the next.
func oneSlipApart(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return len(a) <= 1 && len(b) <= 1 || swapped
}
