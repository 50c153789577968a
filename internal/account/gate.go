package account

import (
	"sync"
	"sync/atomic"
	"time"

	"medya/internal/caller"
	"medya/internal/caller/guard"
	"medya/internal/db"
)

// Gate has what anyone may ask: signing in, and choosing a password.
type Gate struct {
	caller *caller.Caller
	db     *db.DB
	limits *Limits
}

// NewGate takes the limits that all of a process's gates share.
func NewGate(c *caller.Caller, limits *Limits) Gate { return Gate{c, c.DB, limits} }

// Limits is what one process remembers of those who try to get in.
type Limits struct {
	// Wrong passwords are counted by where they come from, so that nobody's guesses can lock out someone elsewhere.
	guessesAtAccount, guessesFromAddress guard.Rate
	linksFromAddress, linksToUser        guard.Rate
	hashing, slowGuesses                 guard.Places
	sharedPassword                       sync.Mutex

	// hadUsers and metricsTokens are the last answers, for keeping /metrics readable while ClickHouse is down.
	hadUsers      atomic.Pointer[bool]
	metricsTokens sync.Map
}

// NewLimits starts with nobody counted.
func NewLimits() *Limits {
	return &Limits{
		guessesAtAccount: guard.NewRate(10, time.Minute), guessesFromAddress: guard.NewRate(50, 10*time.Second),
		linksFromAddress: guard.NewRate(10, time.Minute), linksToUser: guard.NewRate(3, 20*time.Minute),
		slowGuesses: guard.NewPlaces(1),
		// One at a time in each line, however many guess, and 19 MB for each.
		hashing: guard.NewPlaces(1),
	}
}
