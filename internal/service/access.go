package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"medya/internal/model"
	"medya/internal/store"
)

// mostCustomers bounds the list of a user or a token.
const mostCustomers = 1000

// AccessEdit names what to change. A nil field stays.
type AccessEdit struct {
	Role      *string
	Customers *[]string
	// AllCustomers is the only way to give an analyst them all. No list does, however empty.
	AllCustomers *bool
}

func (s Admin) editAccess(ctx context.Context, access *model.Access, edit AccessEdit) (err error) {
	former := *access
	setIfGiven(&access.Role, edit.Role)
	var names []string
	setIfGiven(&names, edit.Customers)
	asksForAll := edit.AllCustomers != nil && *edit.AllCustomers
	hasCustomers := access.Role == model.Analyst || access.Role == model.Client
	if edit.Customers != nil || asksForAll || !hasCustomers {
		access.CustomerIDs, err = s.customerIDs(ctx, names)
	}
	keepsAll := former.AllCustomers && former.Role == access.Role && edit.Customers == nil && edit.AllCustomers == nil
	access.AllCustomers = access.Role == model.Admin || access.Role == model.Analyst && (asksForAll || keepsAll)
	hadNone := former.Role == access.Role && !former.AllCustomers && len(former.CustomerIDs) == 0 // they have been removed
	switch {
	case err != nil:
		return err
	case !hasCustomers && access.Role != model.Admin && access.Role != model.Metrics:
		return invalid("the role must be admin, analyst or client")
	case !hasCustomers && len(names) > 0:
		return invalid("only an analyst or a client can be limited to customers")
	case access.Role == model.Client && asksForAll:
		return invalid("a client cannot have all customers")
	case access.Role == model.Client && len(access.CustomerIDs) == 0:
		return invalid("a client needs a customer")
	case asksForAll && len(names) > 0:
		return invalid("choose either some customers or all customers")
	case access.Role == model.Analyst && !access.AllCustomers && len(access.CustomerIDs) == 0 && !hadNone:
		return ErrNoCustomerChosen
	}
	return s.nameCustomers(ctx, access)
}

// ErrNoCustomerChosen refuses an analyst of whom nobody has said for whom they work.
var ErrNoCustomerChosen = invalid("choose the analyst's customers, or all customers")

func (s Admin) customerIDs(ctx context.Context, names []string) (ids []string, err error) {
	if len(names) > mostCustomers {
		return nil, invalid("choose at most %d customers", mostCustomers)
	}
	customers, err := s.readCustomers(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		c, found := customers.find(name)
		if !found {
			return nil, &NotFoundError{ACustomer, name}
		}
		ids = append(ids, c.ID)
	}
	return withoutRepeats(ids), nil
}

// editAccounts refuses an actor who has been removed or demoted while waiting for the turn, or two admins could remove each other.
func (s Admin) editAccounts(ctx context.Context, do func(context.Context) ([]model.Change, error)) error {
	return s.edit(ctx, store.CustomersTurn, func(ctx context.Context) (_ []model.Change, err error) {
		u := model.User{Access: s.actor.Access}
		if s.actor.UserID != "" {
			u, err = s.store.UserByID(ctx, s.actor.UserID)
		} else if s.actor.TokenHash != "" {
			_, err = s.store.TokenByHash(ctx, s.actor.TokenHash)
		}
		if errors.Is(err, model.ErrNotFound) || err == nil && u.Role != model.Admin {
			return nil, ErrForbidden
		} else if err != nil {
			return nil, err
		}
		return do(ctx)
	})
}

func (s Admin) nameCustomers(ctx context.Context, accesses ...*model.Access) error {
	customers, err := s.store.Customers(ctx)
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

// AccessInWords says what a user or a token may do, and for whom.
func AccessInWords(access model.Access) string {
	switch {
	case access.Role == model.Admin || access.Role == model.Metrics:
		return access.Role
	case access.AllCustomers:
		return access.Role + " for all customers"
	}
	return access.Role + " for " + cmp.Or(strings.Join(access.Customers, ", "), "no customer")
}

// dropFromAccess takes a customer from all users and tokens, because a later one of that name would get its ID.
func (s Admin) dropFromAccess(ctx context.Context, customerID string) error {
	users, usersErr := s.store.Users(ctx)
	tokens, tokensErr := s.store.Tokens(ctx)
	if err := cmp.Or(usersErr, tokensErr); err != nil {
		return err
	}
	drop := func(access *model.Access) {
		access.CustomerIDs = slices.DeleteFunc(access.CustomerIDs, func(id string) bool { return id == customerID })
	}
	for i := range users {
		drop(&users[i].Access)
	}
	for i := range tokens {
		drop(&tokens[i].Access)
	}
	return cmp.Or(s.store.SaveUsers(ctx, users...), s.store.SaveTokens(ctx, tokens...))
}
