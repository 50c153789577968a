// Package guard bounds what one asker may take: how often, and how much at once.
package guard

import (
	"context"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

// remembered bounds the keys that are kept, at about 200 bytes each. The longest unused go first.
const remembered = 50_000

// byKey gives each key a value of its own.
type byKey[T any] struct {
	mu     sync.Mutex
	values *lru.Cache[string, T]
	create func() T
}

func newByKey[T any](create func() T) *byKey[T] {
	values, _ := lru.New[string, T](remembered) // it fails only for a size below 1
	return &byKey[T]{values: values, create: create}
}

func (b *byKey[T]) of(key string) T {
	b.mu.Lock()
	defer b.mu.Unlock()
	value, known := b.values.Get(key)
	if !known {
		value = b.create()
		b.values.Add(key, value)
	}
	return value
}

// Rate allows each key a burst, and then one more at a steady pace.
type Rate struct{ limiters *byKey[*rate.Limiter] }

// NewRate makes a Rate.
func NewRate(burst int, every time.Duration) Rate {
	return Rate{newByKey(func() *rate.Limiter { return rate.NewLimiter(rate.Every(every), burst) })}
}

// Take uses up one of a key's allowance, or says how long to wait. giveBack undoes that.
func (r Rate) Take(key string, now time.Time) (giveBack func(), wait time.Duration) {
	reservation := r.limiters.of(key).ReserveN(now, 1)
	giveBack, wait = func() { reservation.CancelAt(now) }, reservation.DelayFrom(now)
	if wait > 0 { // being refused costs nothing, so asking again cannot put the end of the wait off
		giveBack()
	}
	return giveBack, wait
}

// Places allows each key a number of things at once.
type Places struct{ places *byKey[*semaphore.Weighted] }

// NewPlaces makes Places.
func NewPlaces(atOnce int64) Places {
	return Places{newByKey(func() *semaphore.Weighted { return semaphore.NewWeighted(atOnce) })}
}

// Enter waits for one of a key's places. It reports false if none came free in time.
func (p Places) Enter(ctx context.Context, key string, patience time.Duration) (leave func(), entered bool) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	places := p.places.of(key)
	return func() { places.Release(1) }, places.Acquire(ctx, 1) == nil
}
