package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
	"medya/internal/temporal"
	"medya/internal/words"
)

// Holdings is a customer with what its removal would take along.
type Holdings struct {
	customer.Customer
	Watches, Mentions int
}

// Holdings counts what a customer has.
func (s Admin) Holdings(ctx context.Context, name string) (Holdings, error) {
	c, err := s.customers.Find(ctx, name)
	if err != nil {
		return Holdings{}, err
	}
	q, err := coverage.NewQuery(ctx, s.db, coverage.OfCustomer(c.ID))
	if err != nil {
		return Holdings{}, err
	}
	mentions, err := q.CountMentions(ctx)
	return Holdings{c, len(q.Watches()), mentions}, err
}

// Remove removes the customer that was shown, whatever it is called by now, with all that it has.
func (s Admin) Remove(ctx context.Context, shown customer.Customer) error {
	var followed []customer.Follower
	var digests []digest.Digest
	err := s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) ([]caller.Change, error) {
		all, customersErr := customer.ReadCustomers(ctx, s.db)
		watches, watchesErr := customer.ReadWatches(ctx, s.db, shown.ID, "")
		var followedErr, digestsErr error
		followed, followedErr = customer.ReadFollowers(ctx, s.db, shown.ID)
		digests, digestsErr = digest.ReadDigests(ctx, s.db, 0)
		if err := cmp.Or(customersErr, watchesErr, followedErr, digestsErr); err != nil {
			return nil, err
		}
		place := slices.IndexFunc(all, func(c customer.Customer) bool { return c.ID == shown.ID })
		if place < 0 {
			return nil, &caller.NotFoundError{Noun: caller.ACustomer, Name: shown.Name}
		}
		digests = slices.DeleteFunc(digests, func(d digest.Digest) bool { return d.CustomerID != shown.ID })
		return caller.Changes("customer remove", all[place].Name, words.New("with %d watches", len(watches))),
			s.removeWhole(ctx, all[place], watches, followed, digests)
	})
	if err != nil {
		return err
	}
	for _, d := range digests {
		err = errors.Join(err, s.caller.Temporal.UnscheduleDigest(ctx, d.ID))
	}
	s.caller.WakeWorkflows(ctx, temporal.SweepWorkflow)
	return errors.Join(err, s.customers.Reschedule(ctx, followed))
}

// removeWhole removes the customer itself last, so that an interrupted removal can be repeated.
func (s Admin) removeWhole(
	ctx context.Context, c customer.Customer, watches []customer.Watch, followed []customer.Follower, digests []digest.Digest,
) (err error) {
	for _, d := range digests {
		d.Removed = true
		err = errors.Join(err, digest.SaveDigest(ctx, s.db, d))
	}
	var ended []customer.Follow
	for _, f := range followed {
		f.Following = false
		ended = append(ended, f.Follow)
	}
	for i := range watches {
		watches[i].Removed = true
	}
	if err := errors.Join(err, customer.SaveFollows(ctx, s.db, ended...), customer.SaveWatches(ctx, s.db, watches),
		s.accounts.DropCustomer(ctx, c.ID), s.coverage.Forget(ctx, c), alert.RemoveAlertsOf(ctx, s.db, c.ID)); err != nil {
		return err
	}
	c.Removed = true
	return customer.SaveCustomers(ctx, s.db, c)
}
