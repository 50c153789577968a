package account

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/model"
	"medya/internal/words"
)

// AccessEdit names what to change. A nil field stays.
type AccessEdit struct {
	Role      *string
	Customers *[]string
	// AllCustomers is the only way to give an analyst them all. No list does, however empty.
	AllCustomers *bool
}

func (s Admin) editAccess(ctx context.Context, access *caller.Access, edit AccessEdit) (err error) {
	former := *access
	caller.SetIfGiven(&access.Role, edit.Role)
	var names []string
	caller.SetIfGiven(&names, edit.Customers)
	asksForAll := edit.AllCustomers != nil && *edit.AllCustomers
	hasCustomers := access.Role == caller.Analyst || access.Role == caller.Client
	if edit.Customers != nil || asksForAll || !hasCustomers {
		access.CustomerIDs, err = s.customers.IDs(ctx, names)
	}
	keepsAll := former.AllCustomers && former.Role == access.Role && edit.Customers == nil && edit.AllCustomers == nil
	access.AllCustomers = access.Role == caller.Admin || access.Role == caller.Analyst && (asksForAll || keepsAll)
	hadNone := former.Role == access.Role && !former.AllCustomers && len(former.CustomerIDs) == 0 // they have been removed
	switch {
	case err != nil:
		return err
	case !hasCustomers && access.Role != caller.Admin && access.Role != caller.Metrics:
		return caller.Invalid("the role must be admin, analyst or client")
	case !hasCustomers && len(names) > 0:
		return caller.Invalid("only an analyst or a client can be limited to customers")
	case access.Role == caller.Client && asksForAll:
		return caller.Invalid("a client cannot have all customers")
	case access.Role == caller.Client && len(access.CustomerIDs) == 0:
		return caller.Invalid("a client needs a customer")
	case asksForAll && len(names) > 0:
		return caller.Invalid("choose either some customers or all customers")
	case access.Role == caller.Analyst && !access.AllCustomers && len(access.CustomerIDs) == 0 && !hadNone:
		return ErrNoCustomerChosen
	}
	return s.nameCustomers(ctx, access)
}

// ErrNoCustomerChosen refuses an analyst of whom nobody has said for whom they work.
var ErrNoCustomerChosen = caller.Invalid("choose the analyst's customers, or all customers")

// editAccounts refuses an actor who has been removed or demoted while waiting for the lock, or two admins could remove each other.
func (s Admin) editAccounts(ctx context.Context, do func(context.Context) ([]caller.Change, error)) error {
	return s.caller.Edit(ctx, db.CustomersLock, func(ctx context.Context) (_ []caller.Change, err error) {
		u := User{Access: s.caller.Actor.Access}
		if s.caller.Actor.UserID != "" {
			u, err = readUserByID(ctx, s.db, s.caller.Actor.UserID)
		} else if s.caller.Actor.TokenHash != "" {
			_, err = readTokenByHash(ctx, s.db, s.caller.Actor.TokenHash)
		}
		if errors.Is(err, model.ErrNotFound) || err == nil && u.Role != caller.Admin {
			return nil, caller.ErrForbidden
		} else if err != nil {
			return nil, err
		}
		return do(ctx)
	})
}

func (s Admin) nameCustomers(ctx context.Context, accesses ...*caller.Access) error {
	customers, err := customer.ReadCustomers(ctx, s.db)
	for _, access := range accesses {
		access.Customers = []string{}
		for _, c := range customers {
			if slices.Contains(access.CustomerIDs, c.ID) {
				access.Customers = append(access.Customers, c.Name)
			}
		}
	}
	return err
}

var roleNames = map[string]words.Text{caller.Admin: "admin", caller.Analyst: "analyst", caller.Client: "client", caller.Metrics: "metrics"}

// AccessInWords says what a user or a token may do, and for whom.
func AccessInWords(access caller.Access) words.Message {
	role := roleNames[access.Role]
	switch {
	case access.Role == caller.Admin || access.Role == caller.Metrics:
		return words.New(role)
	case access.AllCustomers:
		return words.New("%s for all customers", role)
	case len(access.Customers) == 0:
		return words.New("%s for no customer", role)
	}
	return words.New("%s for %s", role, strings.Join(access.Customers, ", "))
}

// DropCustomer takes a customer from all users and tokens, because a later one of that name would get its ID.
func (s Admin) DropCustomer(ctx context.Context, customerID string) error {
	users, usersErr := ReadUsers(ctx, s.db)
	tokens, tokensErr := readTokens(ctx, s.db)
	if err := cmp.Or(usersErr, tokensErr); err != nil {
		return err
	}
	drop := func(access *caller.Access) {
		access.CustomerIDs = slices.DeleteFunc(access.CustomerIDs, func(id string) bool { return id == customerID })
	}
	for i := range users {
		drop(&users[i].Access)
	}
	for i := range tokens {
		drop(&tokens[i].Access)
	}
	return cmp.Or(SaveUsers(ctx, s.db, users...), saveTokens(ctx, s.db, tokens...))
}
