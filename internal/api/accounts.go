package api

import (
	"context"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/service"
)

type userList struct {
	Users []account.User `json:"users"`
}

type tokenList struct {
	Tokens []account.Token `json:"tokens"`
}

type resetInput struct {
	Email    string `path:"email"`
	Language string `query:"language" enum:"tr,en" default:"tr" doc:"That of the mail with the link."`
}

type userRequest struct {
	Language     string   `json:"language,omitempty" enum:"tr,en" default:"tr" doc:"That of the mail with the link."`
	Email        string   `json:"email"`
	Role         string   `json:"role" enum:"admin,analyst,client"`
	Customers    []string `json:"customers,omitempty" maxItems:"1000" doc:"A client needs one. An analyst needs one, or all_customers."`
	AllCustomers bool     `json:"all_customers,omitempty"`
}

type userEditRequest struct {
	Role         *string   `json:"role,omitempty" enum:"admin,analyst,client"`
	Customers    *[]string `json:"customers,omitempty" maxItems:"1000"`
	AllCustomers *bool     `json:"all_customers,omitempty"`
}

type tokenRequest struct {
	Name         string   `json:"name"`
	Role         string   `json:"role" enum:"admin,analyst,client,metrics"`
	Customers    []string `json:"customers,omitempty" maxItems:"1000" doc:"As for a user."`
	AllCustomers bool     `json:"all_customers,omitempty"`
}

type byEmail struct {
	Email string `path:"email"`
}

type userEditInput struct {
	Email string `path:"email"`
	Body  userEditRequest
}

func (a *server) accounts() {
	a.section = "accounts"
	route(a, reader, op("GET /me", "get-me", "Show the token's role and customers"),
		func(_ context.Context, s *service.Service, _ *nothing) (caller.Actor, error) { return s.Actor(), nil })
	route(a, admin, op("GET /users", "list-users", "List the users"),
		func(ctx context.Context, s service.Admin, _ *nothing) (userList, error) {
			users, err := s.Accounts.Users(ctx)
			return userList{listed(users)}, err
		})
	route(a, admin, op("POST /users", "add-user", "Add a user, with a link for choosing a password"),
		func(ctx context.Context, s service.Admin, in *request[userRequest]) (account.InvitedUser, error) {
			access := account.AccessEdit{Role: &in.Body.Role, Customers: &in.Body.Customers, AllCustomers: &in.Body.AllCustomers}
			return s.Accounts.AddUser(ctx, in.Body.Email, access, in.Body.Language)
		})
	route(a, admin, op("PATCH /users/{email}", "edit-user", "Change a user's role or customers"),
		func(ctx context.Context, s service.Admin, in *userEditInput) (account.User, error) {
			return s.Accounts.SetUser(ctx, in.Email, account.AccessEdit(in.Body))
		})
	route(a, admin, op("POST /users/{email}/reset", "reset-user", "End a user's password and sessions, and make a new link"),
		func(ctx context.Context, s service.Admin, in *resetInput) (account.InvitedUser, error) {
			return s.Accounts.ResetUser(ctx, in.Email, in.Language)
		})
	route(a, admin, op("DELETE /users/{email}", "remove-user", "Remove a user"),
		func(ctx context.Context, s service.Admin, in *byEmail) (account.RemovedUser, error) {
			return s.Accounts.RemoveUser(ctx, in.Email)
		})
	route(a, admin, op("GET /tokens", "list-tokens", "List the tokens"),
		func(ctx context.Context, s service.Admin, _ *nothing) (tokenList, error) {
			tokens, err := s.Accounts.Tokens(ctx)
			return tokenList{listed(tokens)}, err
		})
	route(a, admin, op("POST /tokens", "add-token", "Make a token, which is shown this once"),
		func(ctx context.Context, s service.Admin, in *request[tokenRequest]) (account.NewToken, error) {
			return s.Accounts.AddToken(ctx, in.Body.Name, account.AccessEdit{Role: &in.Body.Role, Customers: &in.Body.Customers, AllCustomers: &in.Body.AllCustomers})
		})
	register(a, admin, op("DELETE /tokens/{name}", "remove-token", "Revoke a token"),
		func(ctx context.Context, s service.Admin, in *ByName) (*nothing, error) {
			_, err := s.Accounts.RemoveToken(ctx, in.Name)
			return nil, err
		})
}
