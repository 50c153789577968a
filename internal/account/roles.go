// Package account has users, tokens, sessions and passwords, and finds out who is asking.
package account

import (
	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
)

// Admin has what only an admin may ask.
type Admin struct {
	caller    *caller.Caller
	db        *db.DB
	customers customer.Admin
}

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin { return Admin{c, c.DB, customer.NewAdmin(c)} }
