// Package desk says where the staff should look first: each customer with its news, its digests and its analyst.
package desk

import (
	"context"
	"golang.org/x/sync/errgroup"
	"slices"
	"time"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/coverage/dossier"
	"medya/internal/customer"
	"medya/internal/deliver/digest"
)

// Analyst has what an analyst may ask.
type Analyst struct {
	caller   *caller.Caller
	coverage coverage.Analyst
	digests  digest.Analyst
}

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst {
	return Analyst{c, coverage.NewAnalyst(c), digest.NewAnalyst(c)}
}

// Entry is a customer's line of the desk.
type Entry struct {
	CustomerID string `json:"-"`
	Customer   string `json:"customer"`
	Paused     bool   `json:"paused"`
	coverage.Standing
	Warnings []dossier.Warning `json:"warnings,omitempty"`
	Digests  []digest.Digest   `json:"digests"`
	Analysts []string          `json:"analysts"`
}

// needsDigest reports whether one of the customer's digests waits for approval, or fails.
func (e Entry) needsDigest() bool {
	return slices.ContainsFunc(e.Digests, func(d digest.Digest) bool { return !d.Paused && (!d.WaitingSince.IsZero() || d.Failures > 0) })
}

// rank is highest for the customer that should be read first.
func (e Entry) rank() []int {
	count := map[bool]int{true: 1}
	return []int{count[!e.Paused], len(e.Warnings), e.Trouble, e.Spreading, count[e.needsDigest()], e.UnreadOwn, e.Unread}
}

// Entries lists the customers, the worst first. With an analyst's address it lists only that person's.
func (s Analyst) Entries(ctx context.Context, analyst string, now time.Time) (entries []Entry, err error) {
	var standings map[string]coverage.Standing
	var digests []digest.Digest
	var customers []customer.Customer
	var users []account.User
	var warnings []dossier.Warning
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) { standings, err = s.coverage.Standings(ctx, now); return err })
	reads.Go(func() (err error) { warnings, err = dossier.NewAnalyst(s.caller).Warnings(ctx, now); return err })
	reads.Go(func() (err error) { digests, err = s.digests.List(ctx); return err })
	reads.Go(func() (err error) { customers, err = customer.ReadCustomers(ctx, s.caller.DB); return err })
	reads.Go(func() (err error) { users, err = account.ReadUsers(ctx, s.caller.DB); return err })
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	for _, c := range customers {
		e := Entry{CustomerID: c.ID, Customer: c.Name, Paused: c.Paused, Standing: standings[c.ID], Analysts: account.AnalystsOf(c, users)}
		e.Digests = slices.DeleteFunc(append([]digest.Digest{}, digests...), func(d digest.Digest) bool { return d.CustomerID != c.ID })
		e.Warnings = slices.DeleteFunc(slices.Clone(warnings), func(w dossier.Warning) bool { return w.CustomerID != c.ID })
		isAsked := analyst == "" || slices.ContainsFunc(e.Analysts, func(email string) bool { return caller.SameName(email, analyst) })
		if s.caller.Sees(c.ID) && isAsked {
			entries = append(entries, e)
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return slices.Compare(b.rank(), a.rank()) })
	return entries, nil
}
