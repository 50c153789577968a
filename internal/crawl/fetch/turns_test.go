package fetch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

const gap = 2 * time.Second

func mustTake(t *testing.T, line *turns, key string) (done func(requested bool)) {
	t.Helper()
	done, err := line.take(t.Context(), key, gap, LongWait)
	if err != nil {
		t.Fatal(err)
	}
	return done
}

func TestTurnsGoInOrderOfArrivalWithTheGapAfterEachEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var servers turns
		var requests sync.WaitGroup
		began, starts := time.Now(), make([]time.Duration, 4)
		for i, key := range []string{"crowded", "crowded", "crowded", "other"} {
			requests.Go(func() {
				done := mustTake(t, &servers, key)
				starts[i] = time.Since(began)
				time.Sleep(5 * time.Second)
				done(true)
			})
			synctest.Wait()
		}
		requests.Wait()
		if want := []time.Duration{0, 7 * time.Second, 14 * time.Second, 0}; !slices.Equal(starts, want) {
			t.Errorf("got starts at %v, want %v", starts, want)
		}
	})
}

func TestWaitersThatLeaveCostTheOthersNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var servers turns
		done := mustTake(t, &servers, "server")
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := servers.take(ctx, "server", gap, LongWait); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a cancelled waiter: got %v", err)
		}
		if _, err := servers.take(t.Context(), "server", gap, ShortWait); !errors.As(err, new(*DeferredError)) {
			t.Errorf("a waiter behind a stuck request: got %v", err)
		}
		done(false)
		freed := time.Now()
		mustTake(t, &servers, "server")(true)
		if waited := time.Since(freed); waited != 0 {
			t.Errorf("waited %v after a turn in which nothing was requested", waited)
		}
	})
}

func TestFeedsOfACrowdedServerShareItsTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const feeds, turnsInAnHour = 100, 1200
		var servers turns
		var polling sync.WaitGroup
		hour, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		polls := make([]int, feeds)
		for i := range polls {
			// Half of the feeds ask ten times as often as the others, and all more often than there are turns.
			interval := 6 * time.Second * time.Duration(1+i%2*9)
			polling.Go(func() {
				for maxWait := ShortWait; hour.Err() == nil; {
					done, err := servers.take(hour, "server", gap, maxWait)
					if deferred := new(DeferredError); errors.As(err, &deferred) {
						maxWait, _ = ReservedWait, sleep(hour, time.Until(deferred.Until))
					} else if err == nil {
						time.Sleep(time.Second)
						done(true)
						polls[i]++
						maxWait, _ = ShortWait, sleep(hour, interval)
					}
				}
			})
		}
		polling.Wait()
		if share := turnsInAnHour / feeds; slices.Min(polls) < share*2/3 || slices.Max(polls) > share*3/2 {
			t.Errorf("feeds got %d to %d turns, want about %d each", slices.Min(polls), slices.Max(polls), share)
		}
	})
}
