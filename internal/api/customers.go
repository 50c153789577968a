package api

import (
	"context"
	"time"

	"medya/internal/customer"
	"medya/internal/desk"
	"medya/internal/service"
)

type customerList struct {
	Customers []customer.View `json:"customers"`
}

type deskInput struct {
	Analyst string `query:"analyst" doc:"Only the customers of the user with this address."`
}

type deskList struct {
	Customers []desk.Entry `json:"customers"`
}

type customerRequest struct {
	Name string `json:"name"`
	Plan string `json:"plan,omitempty" enum:"free,pro,team" default:"free"`
}

type customerEditRequest struct {
	Plan     *string `json:"plan,omitempty" enum:"free,pro,team"`
	Active   *bool   `json:"active,omitempty" doc:"Whether it counts as a follower of feeds."`
	Paused   *bool   `json:"paused,omitempty" doc:"A paused customer is still matched, but is sent nothing and cannot sign in."`
	Timezone *string `json:"timezone,omitempty" doc:"That of its alerts' quiet hours, or empty for the installation's."`
	Analyst  *string `json:"analyst,omitempty" doc:"The address of the user who looks after it, or empty for none."`
}

type followRequest struct {
	URLs  []string `json:"urls" minItems:"1" maxItems:"100"`
	Boost bool     `json:"boost,omitempty" doc:"Only for following, and on a paid plan."`
}

// ByName names a customer or a token.
type ByName struct {
	Name string `path:"name"`
}

type namedInput[Body any] struct {
	ByName
	Body Body
}

func (a *server) customers() {
	a.section = "customers"
	route(a, analyst, op("GET /customers", "list-customers", "List the customers"),
		func(ctx context.Context, s service.Analyst, _ *nothing) (customerList, error) {
			customers, err := s.Customers.List(ctx)
			return customerList{listed(customers)}, err
		})
	route(a, analyst, op("GET /desk", "get-desk", "List the customers with what is unread, bad or spreading, the worst first"),
		func(ctx context.Context, s service.Analyst, in *deskInput) (deskList, error) {
			entries, err := s.Desk.Entries(ctx, in.Analyst, time.Now())
			return deskList{listed(entries)}, err
		})
	route(a, admin, op("POST /customers", "add-customer", "Add a customer"),
		func(ctx context.Context, s service.Admin, in *request[customerRequest]) (customer.Added, error) {
			return s.Customers.Add(ctx, in.Body.Name, in.Body.Plan)
		})
	route(a, admin, op("PATCH /customers/{name}", "edit-customer", "Change, pause or resume a customer"),
		func(ctx context.Context, s service.Admin, in *namedInput[customerEditRequest]) (customer.Customer, error) {
			edit := customer.Edit{Plan: in.Body.Plan, Active: in.Body.Active, Paused: in.Body.Paused, Timezone: in.Body.Timezone}
			if in.Body.Analyst != nil {
				if c, err := s.Accounts.Assign(ctx, in.Name, *in.Body.Analyst); err != nil || edit == (customer.Edit{}) {
					return c, err
				}
			}
			return s.Customers.Set(ctx, in.Name, edit)
		})
	route(a, admin, op("POST /customers/{name}/rename", "rename-customer", "Rename a customer"),
		func(ctx context.Context, s service.Admin, in *namedInput[renameRequest]) (customer.Added, error) {
			return s.Customers.Rename(ctx, in.Name, in.Body.Name)
		})
	route(a, admin, op("POST /customers/{name}/follow", "follow-feeds", "Make a customer follow feeds"),
		func(ctx context.Context, s service.Admin, in *namedInput[followRequest]) (editedFeeds, error) {
			how := customer.FollowOnly
			if in.Body.Boost {
				how = customer.FollowAndBoost
			}
			return showEdited(s.Customers.SetFollowing(ctx, in.Name, in.Body.URLs, how))
		})
	route(a, admin, op("POST /customers/{name}/unfollow", "unfollow-feeds", "End a customer's following of feeds"),
		func(ctx context.Context, s service.Admin, in *namedInput[followRequest]) (editedFeeds, error) {
			return showEdited(s.Customers.SetFollowing(ctx, in.Name, in.Body.URLs, customer.Unfollow))
		})
	register(a, admin, op("DELETE /customers/{name}", "remove-customer", "Remove a customer with its watches, mentions, alerts and digests"),
		func(ctx context.Context, s service.Admin, in *ByName) (*nothing, error) {
			c, err := s.Customers.Find(ctx, in.Name)
			if err != nil {
				return nil, err
			}
			return nil, s.Lifecycle.Remove(ctx, c)
		})
}
