package customer

import (
	"cmp"
	"context"
	"slices"
	"time"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/words"
)

// List lists the customers with what they have.
func (s Analyst) List(ctx context.Context) ([]View, error) {
	customers, err := readCustomerViews(ctx, s.db)
	return caller.Visible(s.caller, customers, func(c View) string { return c.ID }), err
}

// Find finds a customer by its name in any letter case.
func (s Reader) Find(ctx context.Context, name string) (Customer, error) {
	all, err := ReadCustomers(ctx, s.db)
	if err != nil {
		return Customer{}, err
	}
	nameOf := func(c Customer) string { return c.Name }
	return caller.Pick(caller.ACustomer, name, caller.Visible(s.caller, all, func(c Customer) string { return c.ID }), nameOf, nameOf)
}

// FindEach does that for several, and gives each once.
func (s Reader) FindEach(ctx context.Context, names []string) (found []Customer, err error) {
	if len(names) > mostCustomers {
		return nil, caller.Invalid("choose at most %d customers", mostCustomers)
	}
	customers, err := s.readCustomers(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		c, exists := customers.find(name)
		if !exists || !s.caller.Sees(c.ID) {
			return nil, &caller.NotFoundError{Noun: caller.ACustomer, Name: name}
		} else if !slices.ContainsFunc(found, func(other Customer) bool { return other.ID == c.ID }) {
			found = append(found, c)
		}
	}
	return found, nil
}

// Usual is the one that is meant where none is named.
func (s Reader) Usual() string {
	if len(s.caller.Actor.Customers) == 1 {
		return s.caller.Actor.Customers[0]
	}
	return Default
}

// FindOrAll gives the zero Customer for no name.
func (s Reader) FindOrAll(ctx context.Context, name string) (Customer, error) {
	if name == "" {
		return Customer{}, nil
	}
	return s.Find(ctx, name)
}

func checkPlan(plan string) error {
	if !slices.Contains([]string{Free, Pro, Team}, plan) {
		return caller.Invalid("the plan must be free, pro or team")
	}
	return nil
}

// Add adds an active customer.
func (s Admin) Add(ctx context.Context, name, plan string) (added Added, err error) {
	if err := cmp.Or(caller.CheckName(name), checkPlan(plan)); err != nil {
		return added, err
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		set, err := s.readCustomers(ctx)
		if err != nil {
			return nil, err
		}
		if known, exists := set.find(name); exists {
			return nil, &caller.ExistsError{Noun: caller.ACustomer, Name: known.Name}
		}
		set.findOrAdd(name)
		set.added[0].Plan = plan
		added = set.added[0]
		return nil, s.saveAdded(ctx, set)
	})
	return added, err
}

// Rename changes nothing but the name: all that the customer has goes by its ID.
func (s Admin) Rename(ctx context.Context, name, newName string) (renamed Added, err error) {
	if err := caller.CheckName(newName); err != nil {
		return renamed, err
	}
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		c, findErr := s.Find(ctx, name)
		set, readErr := s.readCustomers(ctx)
		if err := cmp.Or(findErr, readErr); err != nil {
			return nil, err
		}
		if other, exists := set.find(newName); exists && other.ID != c.ID {
			return nil, &caller.ExistsError{Noun: caller.ACustomer, Name: other.Name}
		}
		changes := caller.Changes("customer rename", newName, words.New("from %s", c.Name))
		c.Name = newName
		renamed = Added{c, set.resembling(c)}
		return changes, SaveCustomers(ctx, s.db, c)
	})
	return renamed, err
}

// Edit names what to change. A nil field stays.
type Edit struct {
	Plan, Timezone *string
	Active, Paused *bool
}

// Set returns once the feeds that the customer follows have taken the change up.
func (s Admin) Set(ctx context.Context, name string, edit Edit) (c Customer, err error) {
	err = s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		c, err = s.Find(ctx, name)
		if err != nil {
			return nil, err
		}
		caller.SetIfGiven(&c.Plan, edit.Plan)
		caller.SetIfGiven(&c.Active, edit.Active)
		caller.SetIfGiven(&c.Timezone, edit.Timezone)
		if err := checkPlan(c.Plan); err != nil {
			return nil, err
		} else if _, err := time.LoadLocation(c.Timezone); err != nil || c.Timezone == "Local" {
			return nil, caller.Invalid("%q is not a time zone such as Europe/Istanbul", c.Timezone)
		}
		action := words.Text("customer set")
		if edit.Paused != nil && *edit.Paused {
			action = "customer pause"
		} else if edit.Paused != nil && c.Paused {
			action = "customer resume"
		}
		c.SetPaused(*cmp.Or(edit.Paused, &c.Paused), time.Now())
		activity := words.New("active: false")
		if c.Active {
			activity = words.New("active: true")
		}
		return caller.Changes(action, c.Name, words.New(planNames[c.Plan]), activity), SaveCustomers(ctx, s.db, c)
	})
	if err != nil {
		return c, err
	}
	followed, err := ReadFollowers(ctx, s.db, c.ID)
	if err != nil {
		return c, err
	}
	return c, s.Reschedule(ctx, followed)
}

// mostCustomers bounds the list of a user, a token or a rule.
const mostCustomers = 1000

// IDs finds customers by their names.
func (s Admin) IDs(ctx context.Context, names []string) (ids []string, err error) {
	customers, err := s.FindEach(ctx, names)
	for _, c := range customers {
		ids = append(ids, c.ID)
	}
	return ids, err
}

// Choices names at most limit of the customers that have a watch.
func (s Reader) Choices(ctx context.Context, limit int) (names []string, err error) {
	watches, err := s.allVisible(ctx)
	for _, w := range watches {
		if len(names) < limit && (len(names) == 0 || names[len(names)-1] != w.Customer) {
			names = append(names, w.Customer)
		}
	}
	return names, err
}
