// Package dossier keeps named sets of a customer's articles that fill themselves: a release's receipt, and a crisis file.
// It also warns of trouble that only one province's papers have.
package dossier

import (
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
)

// Reader has what a client may ask, of the dossiers that are shared.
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

func (s Reader) isClient() bool { return s.caller.Actor.Role == caller.Client }

// Analyst has what an analyst may ask.
type Analyst struct{ Reader }

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst { return Analyst{NewReader(c)} }
