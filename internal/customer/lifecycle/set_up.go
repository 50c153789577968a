package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/deliver/digest"
	"medya/internal/match/watch"
	"medya/internal/model"
	"medya/internal/model/address"
)

// SetUp is a new customer as its agency describes it. It is stored as JSON until it is carried out.
type SetUp struct {
	Name string
	// These are lines as they were typed. The first of Own leads.
	Own, Competitors, Topic []string
	// OnlyOrganisations looks for its own and its competitors' names with org:.
	OnlyOrganisations bool
	// AlertEmails are told of events and crises in the customer's own news. Clients get accounts.
	AlertEmails, Clients []string
	// Digest is added if it has recipients.
	Digest digest.Edit
}

// SetUpResult is what a set-up has made.
type SetUpResult struct {
	Customer customer.Added
	Invited  []account.InvitedUser
}

const (
	mostSetUpLines, longestLine = 50, 1000
	// crisisOutlets is how far an event must spread before a new customer's alert calls it urgent.
	crisisOutlets = 5
)

// Watches are those that the lines call for, in their order.
func (u SetUp) Watches() (watches []customer.Watch) {
	for _, role := range customer.WatchRoles {
		lines, field := map[string][]string{customer.Own: u.Own, customer.Competitor: u.Competitors, customer.Topic: u.Topic}[role], ""
		if u.OnlyOrganisations && role != customer.Topic {
			field = "org:"
		}
		for _, line := range lines {
			watches = append(watches, customer.WatchesOfLine(line, role, field)...)
		}
	}
	for i := range watches {
		watches[i].Customer = u.Name
	}
	return watches
}

// check refuses all that it can before anything is stored, so that a mistake leaves no half of a customer.
func (u SetUp) check() error {
	lines := slices.Concat(u.Own, u.Competitors, u.Topic)
	tooMany := caller.Invalid("a set-up needs one of the customer's own names, and takes at most %d lines of a kind", mostSetUpLines)
	if max(len(lines), len(u.AlertEmails), len(u.Clients)) > mostSetUpLines {
		return tooMany
	} else if slices.ContainsFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > longestLine }) {
		return caller.Invalid("a line has at most %d characters", longestLine)
	}
	watches, err := u.Watches(), caller.CheckName(u.Name)
	if len(watches) == 0 || watches[0].Role != customer.Own || len(watches) > mostSetUpLines {
		err = cmp.Or(err, tooMany)
	}
	for i, w := range watches {
		if mistake, found := errors.AsType[*watch.SyntaxError](customer.CheckWatch(w)); found {
			err = cmp.Or(err, caller.Invalid("the line that begins with %q has a mistake: %s", w.Name, mistake.Problem))
		} else if slices.ContainsFunc(watches[:i], func(other customer.Watch) bool { return caller.SameName(other.Name, w.Name) }) {
			err = cmp.Or(err, caller.Invalid("%q begins two lines", w.Name))
		}
		err = cmp.Or(err, customer.CheckWatch(w))
	}
	for _, email := range slices.Concat(u.AlertEmails, u.Clients) {
		err = cmp.Or(err, caller.AsInvalid(channel.CheckEmail(email)))
	}
	if u.hasDigest() {
		err = cmp.Or(err, u.Digest.Apply(&digest.Digest{Every: digest.Usual.Every, At: digest.Usual.At, Language: digest.Usual.Language, Timezone: "UTC"}))
	}
	return err
}

func (u SetUp) hasDigest() bool { return u.Digest.Emails != nil && len(*u.Digest.Emails) > 0 }

func (s Admin) checkSetUp(ctx context.Context, u SetUp) error {
	if err := u.check(); err != nil {
		return err
	} else if known, err := s.customers.Find(ctx, u.Name); err == nil {
		return &caller.ExistsError{Noun: caller.ACustomer, Name: known.Name}
	}
	users, err := account.ReadUsers(ctx, s.db)
	for _, user := range users {
		if slices.ContainsFunc(u.Clients, func(email string) bool { return caller.SameName(email, user.Email) }) {
			return &caller.ExistsError{Noun: caller.AUser, Name: user.Email}
		}
	}
	return err
}

// TriedWatch is a watch that is not saved yet, with what it finds in the recent items.
type TriedWatch struct {
	customer.Watch
	coverage.Trial
}

// PreviewSetUp stores nothing.
func (s Admin) PreviewSetUp(ctx context.Context, u SetUp, examples int) (tried []TriedWatch, err error) {
	if err := s.checkSetUp(ctx, u); err != nil {
		return nil, err
	}
	var queries []string
	watches := u.Watches()
	for _, w := range watches {
		queries = append(queries, w.Query)
	}
	trials, err := s.coverage.TryQueries(ctx, queries, examples)
	for i, trial := range trials {
		tried = append(tried, TriedWatch{watches[i], trial})
	}
	return tried, err
}

// SetUp adds a customer with its watches, alerts, digest and users. It is stored first, so that a worker finishes what is cut off.
func (s Admin) SetUp(ctx context.Context, u SetUp) (result SetUpResult, err error) {
	err = s.withSetUpLock(ctx, u, func(ctx context.Context) error {
		if err := s.checkSetUp(ctx, u); err != nil {
			return err
		}
		owed := owedSetUp{ID: rand.Uint64(), Who: s.caller.Actor.Name, SetUp: u}
		if err := saveSetUp(ctx, s.db, &owed); err != nil {
			return err
		}
		if result, err = s.carryOut(ctx, owed); err != nil && !isRefusal(err) {
			return s.caller.LeftToWorker(ctx, err)
		}
		return err
	})
	return result, err
}

func (s Admin) withSetUpLock(ctx context.Context, u SetUp, work func(context.Context) error) error {
	return s.db.WithJobLock(ctx, fmt.Sprint("set-up-", address.Hash(model.FoldName(u.Name))), work)
}

// FinishSetUps carries out those that were cut off, in the names of those who asked for them.
func (s Admin) FinishSetUps(ctx context.Context) error {
	all, err := readOwedSetUps(ctx, s.db)
	for _, owed := range all {
		asker := s.caller.Actor
		asker.Name = owed.Who
		err = errors.Join(err, s.withSetUpLock(ctx, owed.SetUp, func(ctx context.Context) error {
			still, err := readOwedSetUps(ctx, s.db) // it may only have been under way
			if slices.ContainsFunc(still, func(other owedSetUp) bool { return other.ID == owed.ID }) {
				_, err = NewAdmin(s.caller.WithActor(asker)).carryOut(ctx, owed)
			}
			if isRefusal(err) {
				return nil
			}
			return err
		}))
	}
	return err
}

// isRefusal reports whether trying again would not help.
func isRefusal(err error) bool {
	return errors.As(err, new(*caller.InvalidError)) || errors.Is(err, model.ErrNotFound)
}

func unlessExists(err error) error {
	if errors.As(err, new(*caller.ExistsError)) {
		return nil
	}
	return err
}

// carryOut may be repeated, because each step passes over what is there.
func (s Admin) carryOut(ctx context.Context, owed owedSetUp) (result SetUpResult, err error) {
	u := owed.SetUp
	steps := []func() error{
		func() (err error) { result.Customer, err = s.customers.Add(ctx, u.Name, customer.Free); return err },
		func() error { return s.customers.PutWatches(ctx, u.Watches()) },
		func() error { return s.addAlerts(ctx, u) },
		func() error { return s.addDigest(ctx, u) },
	}
	for _, email := range model.Tags(u.Clients) {
		steps = append(steps, func() error {
			language := digest.Usual.Language
			caller.SetIfGiven(&language, u.Digest.Language)
			invited, err := s.accounts.AddUser(ctx, email, account.AccessEdit{Role: new(caller.Client), Customers: &[]string{u.Name}}, language)
			if err == nil {
				result.Invited = append(result.Invited, invited)
			}
			return err
		})
	}
	done := s.caller.CountProgress("Setting up", len(steps))
	for i := 0; err == nil && i < len(steps); i++ {
		err = unlessExists(steps[i]())
		done(1)
	}
	if err != nil && !isRefusal(err) {
		return result, err
	}
	owed.IsDone = true
	return result, cmp.Or(saveSetUp(ctx, s.db, &owed), err)
}

func (s Admin) addAlerts(ctx context.Context, u SetUp) error {
	var receivers []alert.Receiver
	for _, email := range channel.Mailboxes(u.AlertEmails) {
		receiver := alert.Receiver{Channel: channel.Email, Target: email}
		caller.SetIfGiven(&receiver.Language, u.Digest.Language)
		receivers = append(receivers, receiver)
	}
	if len(receivers) == 0 {
		return nil
	}
	_, err := s.alerts.Add(ctx, alert.About{Customer: u.Name, Role: customer.Own}, receivers,
		alert.TriggerEdit{Per: new(alert.PerEvent), Outlets: new(crisisOutlets), Spike: new(true)}, alert.QuietEdit{})
	return err
}

func (s Admin) addDigest(ctx context.Context, u SetUp) error {
	all, err := s.digests.List(ctx)
	if err != nil || !u.hasDigest() || slices.ContainsFunc(all, func(d digest.Digest) bool { return caller.SameName(d.Customer, u.Name) }) {
		return err
	}
	_, err = s.digests.Add(ctx, u.Name, u.Digest)
	return err
}
