// Package settings has what is stored with the data for all workers: retention, the time zone, the agency's
// letterhead, and where the pages are reached.
package settings

import (
	"medya/internal/caller"
	"medya/internal/db"
)

// Reader has what a client may ask.
type Reader struct {
	caller *caller.Caller
	db     *db.DB
}

// NewReader leaves the check of the role to package service.
func NewReader(c *caller.Caller) Reader { return Reader{c, c.DB} }

// Admin has what only an admin may ask.
type Admin struct{ Reader }

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin { return Admin{NewReader(c)} }
