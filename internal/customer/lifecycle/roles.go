// Package lifecycle has the edits that reach beyond a customer's own tables: setting it up, removing it,
// and moving a watch to another.
package lifecycle

import (
	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/alert"
	"medya/internal/deliver/digest"
)

// Analyst has what an analyst may ask.
type Analyst struct {
	caller    *caller.Caller
	db        *db.DB
	customers customer.Admin
	alerts    alert.Analyst
}

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst {
	return Analyst{c, c.DB, customer.NewAdmin(c), alert.NewAnalyst(c)}
}

// Admin has what only an admin may ask.
type Admin struct {
	Analyst
	accounts account.Admin
	coverage coverage.Admin
	digests  digest.Analyst
}

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin {
	return Admin{NewAnalyst(c), account.NewAdmin(c), coverage.NewAdmin(c), digest.NewAnalyst(c)}
}
