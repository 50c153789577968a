package export

import (
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
)

// Reader has what a client may ask.
type Reader struct {
	caller    *caller.Caller
	db        *db.DB
	customers customer.Reader
	coverage  coverage.Reader
}

// NewReader leaves the check of the role to package service.
func NewReader(c *caller.Caller) Reader {
	return Reader{c, c.DB, customer.NewReader(c), coverage.NewReader(c)}
}

// Admin has what only an admin may ask.
type Admin struct{ Reader }

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin { return Admin{NewReader(c)} }
