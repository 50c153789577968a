package service

import (
	"errors"
	"slices"

	"medya/internal/model"
	"medya/internal/store"
)

// Rights are checked here once, for every door. A method's receiver says who may call it: a Service has what a client
// may ask, an Analyst more, and an Admin all. Whatever belongs to a customer outside the actor's scope is not found.

// Analyst is a Service whose actor may work on watches and mentions, and look at feeds.
type Analyst struct{ *Service }

// Admin is a Service whose actor may do everything.
type Admin struct{ Analyst }

// ErrForbidden refuses what the actor's role does not allow.
var ErrForbidden = errors.New("your role does not allow that")

// For returns a Service that acts for an actor.
func (s *Service) For(actor model.Actor) *Service {
	other := *s
	other.actor = actor
	return &other
}

// As is for whoever holds the servers' addresses, and so could do everything anyway. Edits are logged under the name.
func (s *Service) As(name string, progress Progress) Admin {
	return Admin{Analyst{s.For(model.Actor{Name: name, Access: model.FullAccess})}}.Telling(progress)
}

// Telling returns an Admin that tells of its long work.
func (s Admin) Telling(progress Progress) Admin {
	other := s.For(s.actor)
	other.progress = progress
	return Admin{Analyst{other}}
}

// Actor is whoever the Service acts for.
func (s *Service) Actor() model.Actor { return s.actor }

func (s *Service) require(roles ...string) error {
	if !slices.Contains(roles, s.actor.Role) {
		return ErrForbidden
	}
	return nil
}

// Reader refuses an actor that may not read mentions.
func (s *Service) Reader() (*Service, error) {
	return s, s.require(model.Admin, model.Analyst, model.Client)
}

// Analyst refuses an actor that is not an analyst or an admin.
func (s *Service) Analyst() (Analyst, error) {
	if err := s.require(model.Admin, model.Analyst); err != nil {
		return Analyst{}, err
	}
	return Analyst{s}, nil
}

// Admin refuses an actor that is not an admin.
func (s *Service) Admin() (Admin, error) {
	if err := s.require(model.Admin); err != nil {
		return Admin{}, err
	}
	return Admin{Analyst{s}}, nil
}

// MayReadMetrics refuses an actor that may not.
func (s *Service) MayReadMetrics() error { return s.require(model.Admin, model.Metrics) }

func (s *Service) sees(customerID string) bool { return s.actor.Scope().Has(customerID) }

// within limits a filter to the actor's customers.
func (s *Service) within(filter model.MentionFilter) model.MentionFilter {
	filter.Scope = s.actor.Scope()
	if s.actor.Role == model.Client { // who knows nothing of feeds, or of the agency's own work
		filter.OwnTagsOnly, filter.Hidden, filter.Unread = true, false, false
	}
	return filter
}

// shown keeps notes from a client. Every mention that a Service gives out passes through it.
func (s *Service) shown(mentions ...model.Mention) []model.Mention {
	for i := range mentions {
		if s.actor.Role == model.Client {
			mentions[i].Note = ""
		}
	}
	return mentions
}

// visible keeps what belongs to the actor's customers.
func visible[T any](s *Service, all []T, customerID func(T) string) []T {
	return slices.DeleteFunc(all, func(one T) bool { return !s.sees(customerID(one)) })
}

// visibleWatches also keeps the queries, which are the agency's own work, from a client.
func (s *Service) visibleWatches(all []model.Watch) []model.Watch {
	watches := visible(s, all, func(w model.Watch) string { return w.CustomerID })
	for i := range watches {
		if s.actor.Role == model.Client {
			watches[i].Query, watches[i].FollowedOnly = "", false
		}
	}
	return watches
}

// Door names a way in whose requests share connections and limits.
type Door = store.Work

// The doors that a worker serves.
var (
	PrivatePages = store.Pages
	PublicPages  = store.Public
	API          = store.API
)

// Through returns a Service with a door's connections, which acts for nobody yet.
func (s *Service) Through(door Door) *Service {
	other := s.For(model.Actor{})
	other.store = s.store.For(door)
	return other
}
