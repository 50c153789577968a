// Package alert tells one receiver of what a watch finds, as it is found.
package alert

import (
	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
)

// Analyst has what an analyst may ask.
type Analyst struct {
	caller    *caller.Caller
	db        *db.DB
	customers customer.Reader
}

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst { return Analyst{c, c.DB, customer.NewReader(c)} }
