package model

import (
	"slices"
	"time"
)

// The roles of users and tokens.
const (
	Admin   = "admin"
	Analyst = "analyst"
	Client  = "client"
	// Metrics is for a token that reads /metrics and nothing else.
	Metrics = "metrics"
)

// Access is what a user or a token may do, and for whom.
type Access struct {
	Role string `ch:"role" json:"role" enum:"admin,analyst,client,metrics"`
	// AllCustomers is a field of its own so that losing one's last customer does not open all the others.
	AllCustomers bool     `ch:"all_customers" json:"all_customers"`
	CustomerIDs  []string `ch:"customers" json:"-"`
	// Customers has the present names of those IDs.
	Customers []string `ch:"-" json:"customers"`
}

// FullAccess is an admin's.
var FullAccess = Access{Role: Admin, AllCustomers: true}

// Scope gives the customers that an Access reaches.
func (a Access) Scope() Scope { return Scope{Limited: !a.AllCustomers, CustomerIDs: a.CustomerIDs} }

// Scope is a set of customers. Its zero value has them all.
type Scope struct {
	Limited     bool
	CustomerIDs []string
}

// Has reports whether a customer is in the scope.
func (s Scope) Has(customerID string) bool {
	return !s.Limited || slices.Contains(s.CustomerIDs, customerID)
}

// Actor is whoever is asking.
type Actor struct {
	// Name goes into the log of changes.
	Name string `json:"name"`
	Access
	// UserID is empty for all but a user who has signed in.
	UserID string `json:"-"`
	// TokenHash is empty for all but a token.
	TokenHash string `json:"-"`
}

// User is a person who signs in.
type User struct {
	ID    string `ch:"id" json:"-"`
	Email string `ch:"email" json:"email"`
	Access
	// PasswordHash is empty until the user has chosen one.
	PasswordHash string `ch:"password_hash" json:"-"`
	HasPassword  bool   `ch:"-" json:"has_password"`
	// Stamp changes with the password, which ends the sessions and links that hold the former one.
	Stamp   string    `ch:"stamp" json:"-"`
	AddedAt time.Time `ch:"added_at" json:"added_at"`
	Removed bool      `ch:"removed" json:"-"`
	Version int64     `ch:"version" json:"-"`
}

// Marker is all that stays of a removed user.
func (u User) Marker() User { return User{ID: u.ID, Removed: true, Version: u.Version} }

// DemoAccount is a user of the demo, whose password is no secret.
type DemoAccount struct{ Email, Password, Role, Customer string }

// Token lets a program use the API. Only its hash is stored.
type Token struct {
	Hash string `ch:"hash" json:"-"`
	Name string `ch:"name" json:"name"`
	Access
	AddedAt time.Time `ch:"added_at" json:"added_at"`
	// LastUsed is right to about a minute.
	LastUsed time.Time `ch:"last_used" json:"last_used,omitzero"`
	Removed  bool      `ch:"removed" json:"-"`
	Version  int64     `ch:"version" json:"-"`
}

// LinkLife is how long a link for choosing a password works. One that anyone can ask for lives shorter.
func LinkLife(forgotten bool) time.Duration {
	if forgotten {
		return time.Hour
	}
	return 72 * time.Hour
}

// PasswordPath is where the pages serve the link that has a secret.
func PasswordPath(secret string) string { return "/password/" + secret }

// SetupPath is where the pages let whoever has the secret make the first admin.
func SetupPath(secret string) string { return "/setup/" + secret }
