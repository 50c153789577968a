// Package unsubscribe lets whoever holds a mail's link end the alert or the digest that sent it.
package unsubscribe

import (
	"medya/internal/caller"
	"medya/internal/db"
)

// Reader needs no more right than the token.
type Reader struct {
	caller *caller.Caller
	db     *db.DB
}

// NewReader leaves the check of the role to package service.
func NewReader(c *caller.Caller) Reader { return Reader{c, c.DB} }
