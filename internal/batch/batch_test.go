package batch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestJobsThatArriveDuringABatchShareTheNextOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		var sizes, ran []int
		b := New(0, func(_ context.Context, jobs []int) error {
			<-release
			sizes, ran = append(sizes, len(jobs)), append(ran, jobs...)
			return nil
		})
		var callers sync.WaitGroup
		for job := range 1 + maxJobs + 2 {
			callers.Go(func() {
				if err := b.Do(job); err != nil {
					t.Error(err)
				}
			})
			synctest.Wait()
		}
		close(release)
		callers.Wait()
		if want := []int{1, maxJobs, 2}; !slices.Equal(sizes, want) || !slices.IsSorted(ran) {
			t.Errorf("got batches of %v, want %v in order of arrival", sizes, want)
		}
	})
}

func TestAnErrorStaysWithItsBatch(t *testing.T) {
	b := New(0, func(_ context.Context, jobs []error) error { return jobs[0] })
	for _, want := range []error{errors.New("the disk is full"), nil} {
		if got := b.Do(want); !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestBatchesAreSpacedButAnIdleBatcherRunsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(time.Second, func(context.Context, []int) error { return nil })
		for _, tt := range []struct{ wait, idleAfter time.Duration }{{0, 0}, {time.Second, time.Minute}, {0, time.Minute}} {
			asked := time.Now()
			if err := b.Do(0); err != nil || time.Since(asked) != tt.wait {
				t.Errorf("got %v after %v, want success after %v", err, time.Since(asked), tt.wait)
			}
			time.Sleep(tt.idleAfter)
		}
	})
}

func TestAHungBatchTimesOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(0, func(ctx context.Context, _ []int) error { <-ctx.Done(); return ctx.Err() })
		if err := b.Do(0); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want a timeout", err)
		}
	})
}
