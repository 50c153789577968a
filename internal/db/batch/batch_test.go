package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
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

func TestABatchWaitsForCompanyAsLongAsItsLeastPatientJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		var batches []string
		b := New(0, func(_ context.Context, jobs []time.Duration) error {
			batches = append(batches, fmt.Sprint(jobs, " at ", time.Since(began)))
			return nil
		})
		var callers sync.WaitGroup
		for _, patience := range []time.Duration{2500 * time.Millisecond, time.Hour, time.Hour, time.Hour, 0} {
			callers.Go(func() { _ = b.DoWithin(patience, patience) })
			time.Sleep(time.Second)
		}
		callers.Wait()
		if want := []string{"[2.5s 1h0m0s 1h0m0s] at 2.5s", "[1h0m0s 0s] at 4s"}; !slices.Equal(batches, want) {
			t.Errorf("got %q, want %q", batches, want)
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

// together submits the jobs so that all but the first wait in line, and returns their errors.
func together(b *Batcher[string], release chan struct{}, jobs ...string) []error {
	errs := make([]error, len(jobs))
	var callers sync.WaitGroup
	for i, job := range jobs {
		callers.Go(func() { errs[i] = b.Do(job) })
		synctest.Wait()
	}
	close(release)
	callers.Wait()
	return errs
}

func TestABadJobFailsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		b := New(0, func(_ context.Context, jobs []string) error {
			<-release
			if slices.Contains(jobs, "panics") {
				panic("a headline")
			} else if slices.Contains(jobs, "fails") {
				return errors.New("refused")
			}
			return nil
		})
		jobs := []string{"good", "good", "fails", "good", "panics", "good"}
		for i, err := range together(b, release, jobs...) {
			if (err == nil) != (jobs[i] == "good") || strings.Contains(fmt.Sprint(err), "headline") {
				t.Errorf("job %d, which %s: got %v", i, jobs[i], err)
			}
		}
	})
}

func TestBatchesAreBoundedBySizeAndNotSplitForAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan struct{})
		var batches []string
		b := New(0, func(_ context.Context, jobs []string) error {
			<-release
			batches = append(batches, strings.Join(jobs, "+"))
			return io.EOF
		})
		b.Size, b.MaxSize = func(job string) int { return len(job) }, 4
		b.HitsAll = func(err error) bool { return errors.Is(err, io.EOF) }
		together(b, release, "a", "bb", "ccc", "d")
		if want := []string{"a", "bb+ccc", "d"}; !slices.Equal(batches, want) {
			t.Errorf("got %v, want %v", batches, want)
		}
	})
}
