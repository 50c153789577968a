package service

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"medya/internal/model"
	"medya/internal/service/guard"
)

// limits is what one process remembers of those who ask. Every Service made from one shares it.
type limits struct {
	// Wrong passwords are counted by where they come from, so that nobody's guesses can lock out someone elsewhere.
	guessesAtAccount, guessesFromAddress     guard.Rate
	linksFromAddress, linksToUser            guard.Rate
	requests                                 guard.Rate
	working, exporting, hashing, slowGuesses guard.Places
	sharedPassword                           sync.Mutex

	// hadUsers and metricsTokens are the last answers, for keeping /metrics readable while ClickHouse is down.
	hadUsers      atomic.Pointer[bool]
	metricsTokens sync.Map
}

func newLimits() *limits {
	return &limits{
		guessesAtAccount: guard.NewRate(10, time.Minute), guessesFromAddress: guard.NewRate(50, 10*time.Second),
		linksFromAddress: guard.NewRate(10, time.Minute), linksToUser: guard.NewRate(3, 20*time.Minute),
		requests: guard.NewRate(600, time.Second/20), working: guard.NewPlaces(4),
		exporting: guard.NewPlaces(1), slowGuesses: guard.NewPlaces(1),
		// One at a time in each line, however many guess, and 19 MB for each.
		hashing: guard.NewPlaces(1),
	}
}

// patience is how long a request waits for a place.
const patience = 15 * time.Second

// TooFastError refuses a request that may be made again after a wait.
type TooFastError struct{ Wait time.Duration }

// Seconds is the wait, rounded up.
func (e *TooFastError) Seconds() int { return int((e.Wait + time.Second - 1) / time.Second) }

func (e *TooFastError) Error() string {
	return fmt.Sprintf("there are too many requests: try again in %d s", e.Seconds())
}

// Admit holds a user or a token to its share, until done is called. A customer's clients have one share between them.
func (s *Service) Admit(ctx context.Context) (done func(), err error) {
	if _, wait := s.limits.requests.Take(s.actor.Name, time.Now()); wait > 0 && s.actor.Name != WebActor.Name {
		return nil, &TooFastError{wait}
	}
	return s.enter(ctx, s.limits.working)
}

// enter waits for one of the actor's places.
func (s *Service) enter(ctx context.Context, places guard.Places) (done func(), err error) {
	share := s.actor.Name
	if share == WebActor.Name { // any number of people may be behind that
		return func() {}, nil
	} else if s.actor.Role == model.Client {
		share = "\n" + strings.Join(s.actor.CustomerIDs, "\n")
	}
	done, entered := places.Enter(ctx, share, patience)
	if !entered {
		return nil, &TooFastError{patience}
	}
	return done, nil
}
