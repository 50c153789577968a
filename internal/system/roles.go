// Package system is for operators: the status, the lanes, the log of changes, backups and plain SQL.
package system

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

// Analyst has what an analyst may ask.
type Analyst struct{ Reader }

// NewAnalyst leaves the check of the role to package service.
func NewAnalyst(c *caller.Caller) Analyst { return Analyst{NewReader(c)} }

// Admin has what only an admin may ask.
type Admin struct{ Analyst }

// NewAdmin leaves the check of the role to package service.
func NewAdmin(c *caller.Caller) Admin { return Admin{NewAnalyst(c)} }
