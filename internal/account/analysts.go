package account

import (
	"context"
	"errors"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/model"
	"medya/internal/words"
)

// CanLookAfter reports whether the user is of the staff, and sees a customer.
func (u User) CanLookAfter(customerID string) bool {
	return u.Role != caller.Client && u.Scope().Has(customerID)
}

// AnalystsOf gives the address of the user who has been assigned to a customer, or else those of the analysts whose accounts name it.
func AnalystsOf(c customer.Customer, users []User) []string {
	emails := []string{}
	for _, u := range users {
		if u.ID == c.AnalystID && u.CanLookAfter(c.ID) {
			return []string{u.Email}
		} else if u.CanLookAfter(c.ID) && !u.AllCustomers {
			emails = append(emails, u.Email)
		}
	}
	return emails
}

// Assign says who looks after a customer, or with no address that nobody does. It gives no rights.
func (s Admin) Assign(ctx context.Context, customerName, email string) (c customer.Customer, err error) {
	err = s.editAccounts(ctx, func(ctx context.Context) ([]caller.Change, error) {
		if c, err = s.customers.Find(ctx, customerName); err != nil {
			return nil, err
		}
		var u User
		detail := words.New("no analyst")
		if email != "" {
			u, err = readUserByEmail(ctx, s.db, email)
			detail = words.New("analyst %s", u.Email)
		}
		switch {
		case errors.Is(err, model.ErrNotFound):
			return nil, &caller.NotFoundError{Noun: caller.AUser, Name: email}
		case err != nil:
			return nil, err
		case email != "" && !u.CanLookAfter(c.ID):
			return nil, caller.Invalid("%s is not an analyst who sees that customer", u.Email)
		}
		c.AnalystID = u.ID
		return caller.Changes("customer set", c.Name, detail), customer.SaveCustomers(ctx, s.db, c)
	})
	return c, err
}
