package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"medya/internal/model"
)

// AccessEdit names what to change. A nil field stays. An analyst with an empty list of customers has them all.
type AccessEdit struct {
	Role      *string
	Customers *[]string
}

func (s Admin) editAccess(ctx context.Context, access *model.Access, edit AccessEdit) error {
	setIfGiven(&access.Role, edit.Role)
	hasCustomers := access.Role == model.Analyst || access.Role == model.Client
	if edit.Customers != nil || !hasCustomers {
		access.CustomerIDs, access.AllCustomers = nil, access.Role == model.Admin || access.Role == model.Analyst
	}
	var names []string
	setIfGiven(&names, edit.Customers)
	for _, name := range names {
		c, err := s.Customer(ctx, name)
		if err != nil {
			return err
		} else if !slices.Contains(access.CustomerIDs, c.ID) {
			access.CustomerIDs, access.AllCustomers = append(access.CustomerIDs, c.ID), false
		}
	}
	switch {
	case !hasCustomers && access.Role != model.Admin && access.Role != model.Metrics:
		return invalid("the role must be admin, analyst or client")
	case !hasCustomers && len(names) > 0:
		return invalid("only an analyst or a client can be limited to customers")
	case access.Role == model.Client && len(access.CustomerIDs) == 0:
		return invalid("a client needs a customer")
	}
	return s.nameCustomers(ctx, access)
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
