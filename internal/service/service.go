// Package service hands each door the subjects in the role that its actor has. It is the only place where roles are checked.
//
// The receiver's type sets the role that is needed: a subject's Reader has what a client may ask, its Analyst more,
// and its Admin all. Whatever belongs to a customer outside the actor's scope is not found.
package service

import (
	"context"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/coverage/outside"
	"medya/internal/customer"
	"medya/internal/customer/lifecycle"
	"medya/internal/db"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
	"medya/internal/deliver/export"
	"medya/internal/deliver/outgoing"
	"medya/internal/deliver/report"
	"medya/internal/deliver/unsubscribe"
	"medya/internal/desk"
	"medya/internal/settings"
	"medya/internal/source"
	"medya/internal/system"
)

// Service has what a client may ask. Made by New, it acts for nobody and sees no customer.
type Service struct {
	Gate          account.Gate
	Coverage      coverage.Reader
	Customers     customer.Reader
	Dossiers      dossier.Reader
	Exports       export.Reader
	Reports       report.Reader
	Settings      settings.Reader
	Sources       source.Reader
	Subscriptions unsubscribe.Reader
	System        system.Reader

	caller *caller.Caller
	limits *account.Limits
}

// Analyst may also work on watches and mentions, and look at feeds.
type Analyst struct {
	*Service
	Alerts    alert.Analyst
	Coverage  coverage.Analyst
	Customers customer.Analyst
	Desk      desk.Analyst
	Digests   digest.Analyst
	Dossiers  dossier.Analyst
	Lifecycle lifecycle.Analyst
	Outside   outside.Analyst
	Reports   report.Analyst
	Sources   source.Analyst
	System    system.Analyst
}

// Admin may do everything.
type Admin struct {
	Analyst
	Accounts  account.Admin
	Coverage  coverage.Admin
	Customers customer.Admin
	Exports   export.Admin
	Lifecycle lifecycle.Admin
	Outgoing  outgoing.Admin
	Reports   report.Admin
	Settings  settings.Admin
	Sources   source.Admin
	System    system.Admin
}

// New makes a Service.
func New(servers caller.Servers) *Service {
	return newService(caller.New(servers), account.NewLimits())
}

func newService(c *caller.Caller, limits *account.Limits) *Service {
	return &Service{
		caller: c, limits: limits, Gate: account.NewGate(c, limits), Dossiers: dossier.NewReader(c),
		Coverage: coverage.NewReader(c), Customers: customer.NewReader(c), Exports: export.NewReader(c), Reports: report.NewReader(c),
		Settings: settings.NewReader(c), Sources: source.NewReader(c), Subscriptions: unsubscribe.NewReader(c), System: system.NewReader(c),
	}
}

func (s *Service) analyst() Analyst {
	c := s.caller
	return Analyst{
		Service: s, Alerts: alert.NewAnalyst(c), Coverage: coverage.NewAnalyst(c), Customers: customer.NewAnalyst(c),
		Desk: desk.NewAnalyst(c), Digests: digest.NewAnalyst(c), Lifecycle: lifecycle.NewAnalyst(c),
		Dossiers: dossier.NewAnalyst(c), Outside: outside.NewAnalyst(c), Reports: report.NewAnalyst(c), Sources: source.NewAnalyst(c), System: system.NewAnalyst(c),
	}
}

func (s *Service) admin() Admin {
	c := s.caller
	return Admin{
		Analyst: s.analyst(), Accounts: account.NewAdmin(c), Coverage: coverage.NewAdmin(c), Customers: customer.NewAdmin(c),
		Exports: export.NewAdmin(c), Lifecycle: lifecycle.NewAdmin(c), Reports: report.NewAdmin(c), Settings: settings.NewAdmin(c),
		Sources: source.NewAdmin(c), System: system.NewAdmin(c), Outgoing: outgoing.NewAdmin(c),
	}
}

// WithActor returns a Service that acts for an actor.
func (s *Service) WithActor(actor caller.Actor) *Service {
	return newService(s.caller.WithActor(actor), s.limits)
}

// AsAdmin is for whoever holds the servers' addresses, and so could do everything anyway. Edits are logged under the name.
func (s *Service) AsAdmin(name string, progress caller.Progress) Admin {
	return s.WithActor(caller.Actor{Name: name, Access: caller.FullAccess}).admin().WithProgress(progress)
}

// WithProgress returns an Admin that tells of its long work.
func (s Admin) WithProgress(progress caller.Progress) Admin {
	return newService(s.caller.WithProgress(progress), s.limits).admin()
}

// WithProgress returns an Analyst that tells of its long work.
func (s Analyst) WithProgress(progress caller.Progress) Analyst {
	return newService(s.caller.WithProgress(progress), s.limits).analyst()
}

// The pools of the doors that a worker serves.
var (
	PrivatePages = db.Pages
	PublicPages  = db.Public
	API          = db.API
)

// OnlyReading makes a request that changes nothing quicker.
func OnlyReading(ctx context.Context) context.Context { return db.OnlyReading(ctx) }

// WithPool returns a Service with a door's connections, which acts for nobody yet.
func (s *Service) WithPool(pool db.Pool) *Service {
	return newService(s.caller.WithActor(caller.Actor{}).WithPool(pool), s.limits)
}

// Reader refuses an actor that may not read mentions.
func (s *Service) Reader() (*Service, error) {
	return s, s.caller.Require(caller.Admin, caller.Analyst, caller.Client)
}

// Analyst refuses an actor that is not an analyst or an admin.
func (s *Service) Analyst() (Analyst, error) {
	if err := s.caller.Require(caller.Admin, caller.Analyst); err != nil {
		return Analyst{}, err
	}
	return s.analyst(), nil
}

// Admin refuses an actor that is not an admin.
func (s *Service) Admin() (Admin, error) {
	if err := s.caller.Require(caller.Admin); err != nil {
		return Admin{}, err
	}
	return s.admin(), nil
}

// MayReadMetrics refuses an actor that may not.
func (s *Service) MayReadMetrics() error { return s.caller.Require(caller.Admin, caller.Metrics) }

// Actor is whoever the Service acts for.
func (s *Service) Actor() caller.Actor { return s.caller.Actor }

// Admit holds a user or a token to its share, until done is called.
func (s *Service) Admit(ctx context.Context) (done func(), err error) { return s.caller.Admit(ctx) }

// ShowDossier gives as much of one as the actor may see.
func (s *Service) ShowDossier(ctx context.Context, customer, name string) (dossier.View, error) {
	if staff, err := s.Analyst(); err == nil {
		return staff.Dossiers.Show(ctx, customer, name)
	}
	return s.Dossiers.Show(ctx, customer, name)
}
