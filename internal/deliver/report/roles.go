package report

import (
	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/export"
)

// Reader has what a client may ask.
type Reader struct {
	caller    *caller.Caller
	db        *db.DB
	customers customer.Reader
	exports   export.Reader
}

// NewReader leaves the check of the role to package service.
func NewReader(c *caller.Caller) Reader {
	return Reader{c, c.DB, customer.NewReader(c), export.NewReader(c)}
}

// Analyst has what an analyst may ask.
type Analyst struct{ Reader }

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst { return Analyst{NewReader(c)} }

// Admin has what only an admin may ask.
type Admin struct{ Analyst }

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin { return Admin{NewAnalyst(c)} }
