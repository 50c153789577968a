// Package outside brings in the coverage that no feed has: the spreadsheets of clipping services and former monitors.
package outside

import (
	"medya/internal/caller"
	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
)

// Analyst has what an analyst may ask.
type Analyst struct {
	caller    *caller.Caller
	db        *db.DB
	customers customer.Reader
	coverage  coverage.Reader
}

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst {
	return Analyst{c, c.DB, customer.NewReader(c), coverage.NewReader(c)}
}
