package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"medya/internal/model"
	"medya/internal/store"
	"medya/internal/store/mirror"
	"medya/internal/temporal"
)

// NewCustomer is a customer that was just added.
type NewCustomer struct {
	model.Customer
	// Resembles names a known customer of whose name this one's may be a slip.
	Resembles string `json:"resembles,omitempty"`
}

// mostCompared bounds the search for slips, which in an import of thousands of customers would take minutes.
const mostCompared = 200

// customerSet finds customers by name during one edit, and gathers those that must be added.
type customerSet struct {
	known  []model.Customer
	byName map[string]model.Customer
	hasID  map[string]bool
	added  []NewCustomer
}

func (s Analyst) readCustomers(ctx context.Context) (*customerSet, error) {
	stored, err := s.store.Customers(ctx)
	set := &customerSet{byName: map[string]model.Customer{}, hasID: map[string]bool{}}
	for _, c := range stored {
		set.remember(c)
	}
	return set, err
}

func (set *customerSet) remember(c model.Customer) {
	set.known, set.hasID[c.ID] = append(set.known, c), true
	set.byName[c.Name] = c
	if _, taken := set.byName[model.FoldName(c.Name)]; !taken {
		set.byName[model.FoldName(c.Name)] = c
	}
}

func (set *customerSet) find(name string) (model.Customer, bool) {
	c, found := set.byName[name]
	if !found {
		c, found = set.byName[model.FoldName(name)]
	}
	return c, found
}

// findOrAdd gives a customer that is not known yet the free plan.
func (set *customerSet) findOrAdd(name string) model.Customer {
	if c, found := set.find(name); found {
		return c
	}
	c := model.Customer{ID: name, Name: name, Plan: model.Free, Active: true}
	if set.hasID[c.ID] { // a customer has been renamed from it
		c.ID += "~" + rand.Text()[:8]
	}
	set.added = append(set.added, NewCustomer{c, set.resembling(c)})
	set.remember(c)
	return c
}

func (set *customerSet) resembling(c model.Customer) string {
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

func (s Analyst) saveAdded(ctx context.Context, set *customerSet) error {
	var customers []model.Customer
	var changes []model.Change
	for _, c := range set.added {
		customers, changes = append(customers, c.Customer), append(changes, logged("customer add", c.Name, "the "+c.Plan+" plan")...)
	}
	if err := s.store.SaveCustomers(ctx, customers...); err != nil {
		return err
	}
	return s.log(ctx, changes...)
}

// Customers lists the customers with what they have.
func (s Analyst) Customers(ctx context.Context) ([]model.CustomerView, error) {
	customers, err := s.store.CustomerViews(ctx)
	return visible(s.Service, customers, func(c model.CustomerView) string { return c.ID }), err
}

// Customer finds a customer by its name in any letter case.
func (s *Service) Customer(ctx context.Context, name string) (model.Customer, error) {
	all, err := s.store.Customers(ctx)
	if err != nil {
		return model.Customer{}, err
	}
	nameOf := func(c model.Customer) string { return c.Name }
	return pick(ACustomer, name, visible(s, all, func(c model.Customer) string { return c.ID }), nameOf, nameOf)
}

// usualCustomer is the one that is meant where none is named.
func (s *Service) usualCustomer() string {
	if len(s.actor.Customers) == 1 {
		return s.actor.Customers[0]
	}
	return model.DefaultCustomer
}

// customerOrAll gives the zero Customer for no name.
func (s *Service) customerOrAll(ctx context.Context, name string) (model.Customer, error) {
	if name == "" {
		return model.Customer{}, nil
	}
	return s.Customer(ctx, name)
}

func checkPlan(plan string) error {
	if !slices.Contains([]string{model.Free, model.Pro, model.Team}, plan) {
		return invalid("the plan must be free, pro or team")
	}
	return nil
}

// AddCustomer adds an active customer.
func (s Admin) AddCustomer(ctx context.Context, name, plan string) (added NewCustomer, err error) {
	if err := cmp.Or(checkName(name), checkPlan(plan)); err != nil {
		return added, err
	}
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		set, err := s.readCustomers(ctx)
		if err != nil {
			return nil, err
		}
		if known, exists := set.find(name); exists {
			return nil, &ExistsError{Noun: ACustomer, Name: known.Name}
		}
		set.findOrAdd(name)
		set.added[0].Plan = plan
		added = set.added[0]
		return nil, s.saveAdded(ctx, set)
	})
	return added, err
}

// RenameCustomer changes nothing but the name: all that the customer has goes by its ID.
func (s Admin) RenameCustomer(ctx context.Context, name, newName string) (renamed NewCustomer, err error) {
	if err := checkName(newName); err != nil {
		return renamed, err
	}
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		c, findErr := s.Customer(ctx, name)
		set, readErr := s.readCustomers(ctx)
		if err := cmp.Or(findErr, readErr); err != nil {
			return nil, err
		}
		if other, exists := set.find(newName); exists && other.ID != c.ID {
			return nil, &ExistsError{Noun: ACustomer, Name: other.Name}
		}
		changes := logged("customer rename", newName, "from "+c.Name)
		c.Name = newName
		renamed = NewCustomer{c, set.resembling(c)}
		return changes, s.store.SaveCustomers(ctx, c)
	})
	return renamed, err
}

// CustomerEdit names what to change. A nil field stays.
type CustomerEdit struct {
	Plan           *string
	Active, Paused *bool
}

// SetCustomer returns once the feeds that the customer follows have taken the change up.
func (s Admin) SetCustomer(ctx context.Context, name string, edit CustomerEdit) (c model.Customer, err error) {
	err = s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		c, err = s.Customer(ctx, name)
		if err != nil {
			return nil, err
		}
		setIfGiven(&c.Plan, edit.Plan)
		setIfGiven(&c.Active, edit.Active)
		if err := checkPlan(c.Plan); err != nil {
			return nil, err
		}
		action := "customer set"
		if edit.Paused != nil && *edit.Paused {
			action = "customer pause"
		} else if edit.Paused != nil && c.Paused {
			action = "customer resume"
		}
		c.SetPaused(*cmp.Or(edit.Paused, &c.Paused), time.Now())
		return logged(action, c.Name, fmt.Sprintf("the %s plan, active: %t", c.Plan, c.Active)), s.store.SaveCustomers(ctx, c)
	})
	if err != nil {
		return c, err
	}
	followed, err := s.store.Followers(ctx, c.ID)
	if err != nil {
		return c, err
	}
	return c, s.reschedule(ctx, followed)
}

func setIfGiven[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// reschedule makes a change of followers take effect on their feeds.
func (s Admin) reschedule(ctx context.Context, followed []model.Follower) error {
	var ids []uint64
	for _, f := range followed {
		ids = append(ids, f.FeedID)
	}
	mirror.AwaitWorkers()
	feeds, err := s.store.FeedsByID(ctx, ids)
	if err != nil {
		return err
	}
	return s.tell(ctx, feeds)
}

// Following is how a customer follows a feed.
type Following int

// The ways of following.
const (
	Unfollow Following = iota
	Follow
	FollowAndBoost
)

// SetFollowing returns the feeds as they are once they have taken the change up.
func (s Admin) SetFollowing(ctx context.Context, name string, urls []string, how Following) ([]FeedState, error) {
	var feeds []model.Feed
	err := s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (changes []model.Change, err error) {
		c, err := s.Customer(ctx, name)
		if err != nil {
			return nil, err
		} else if how == FollowAndBoost && c.Plan == model.Free {
			return nil, invalid("%s is on the free plan, and only pro and team may boost a feed", c.Name)
		}
		feeds, err = s.chooseFeeds(ctx, FeedChoice{URLs: urls})
		if err != nil {
			return nil, err
		}
		action := map[Following]string{Unfollow: "customer unfollow", Follow: "customer follow", FollowAndBoost: "customer follow --boost"}[how]
		var follows []model.Follow
		for _, f := range feeds {
			follows = append(follows, model.Follow{CustomerID: c.ID, FeedID: f.ID, Following: how != Unfollow, Boost: how == FollowAndBoost})
			changes = append(changes, logged(action, f.URL, c.Name)...)
		}
		return changes, s.store.SaveFollows(ctx, follows...)
	})
	if err != nil {
		return nil, err
	}
	mirror.AwaitWorkers()
	return s.tellAndShow(ctx, feeds)
}

// Holdings is a customer with what its removal would take along.
type Holdings struct {
	model.Customer
	Watches, Mentions int
}

// Holdings counts what a customer has.
func (s Admin) Holdings(ctx context.Context, name string) (Holdings, error) {
	c, err := s.Customer(ctx, name)
	if err != nil {
		return Holdings{}, err
	}
	watches, watchesErr := s.store.Watches(ctx, c.ID, "")
	mentions, mentionsErr := s.store.CountMentions(ctx, model.MentionFilter{Customer: c.Name})
	return Holdings{c, len(watches), mentions}, errors.Join(watchesErr, mentionsErr)
}

// RemoveCustomer removes the customer that was shown, whatever it is called by now, with all that it has.
func (s Admin) RemoveCustomer(ctx context.Context, shown model.Customer) error {
	var followed []model.Follower
	var digests []model.Digest
	err := s.edit(ctx, store.CustomersTurn, func(ctx context.Context) ([]model.Change, error) {
		all, customersErr := s.store.Customers(ctx)
		watches, watchesErr := s.store.Watches(ctx, shown.ID, "")
		var followedErr, digestsErr error
		followed, followedErr = s.store.Followers(ctx, shown.ID)
		digests, digestsErr = s.store.Digests(ctx, 0)
		if err := cmp.Or(customersErr, watchesErr, followedErr, digestsErr); err != nil {
			return nil, err
		}
		place := slices.IndexFunc(all, func(c model.Customer) bool { return c.ID == shown.ID })
		if place < 0 {
			return nil, &NotFoundError{ACustomer, shown.Name}
		}
		digests = slices.DeleteFunc(digests, func(d model.Digest) bool { return d.CustomerID != shown.ID })
		return logged("customer remove", all[place].Name, fmt.Sprint("with ", len(watches), " watches")), s.removeWhole(ctx, all[place], watches, followed, digests)
	})
	if err != nil {
		return err
	}
	for _, d := range digests {
		err = errors.Join(err, s.temporal.UnscheduleDigest(ctx, d.ID))
	}
	s.hurry(ctx, temporal.SweepWorkflow)
	return errors.Join(err, s.reschedule(ctx, followed))
}

// removeWhole removes the customer itself last, so that an interrupted removal can be repeated.
func (s Admin) removeWhole(ctx context.Context, c model.Customer, watches []model.Watch, followed []model.Follower, digests []model.Digest) (err error) {
	for _, d := range digests {
		d.Removed = true
		err = errors.Join(err, s.store.SaveDigest(ctx, d))
	}
	var ended []model.Follow
	for _, f := range followed {
		f.Following = false
		ended = append(ended, f.Follow)
	}
	for i := range watches {
		watches[i].Removed = true
	}
	if err := errors.Join(err, s.store.SaveFollows(ctx, ended...), s.store.SaveWatches(ctx, watches), s.dropFromAccess(ctx, c.ID), s.removeRulesOf(ctx, c)); err != nil {
		return err
	}
	c.Removed = true
	return s.store.SaveCustomers(ctx, c)
}
