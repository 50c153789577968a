package caller

import (
	"errors"
	"slices"
)

// Scope gives the customers that an Access reaches.
func (a Access) Scope() Scope { return Scope{Limited: !a.AllCustomers, CustomerIDs: a.CustomerIDs} }

// Has reports whether a customer is in the scope.
func (s Scope) Has(customerID string) bool {
	return !s.Limited || slices.Contains(s.CustomerIDs, customerID)
}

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
	Role string `json:"role" enum:"admin,analyst,client,metrics"`
	// AllCustomers is a field of its own so that losing one's last customer does not open all the others.
	AllCustomers bool     `json:"all_customers"`
	CustomerIDs  []string `json:"-"`
	// Customers has the present names of those IDs.
	Customers []string `json:"customers"`
}

// FullAccess is an admin's.
var FullAccess = Access{Role: Admin, AllCustomers: true}

// Scope is a set of customers. Its zero value has them all.
type Scope struct {
	Limited     bool
	CustomerIDs []string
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

// WebActor stands for all who come without an account: with the shared password, or to the demo.
var WebActor = Actor{Name: "web", Access: FullAccess}

// ErrForbidden refuses what the actor's role does not allow.
var ErrForbidden = errors.New("your role does not allow that")
