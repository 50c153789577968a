package activities

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"

	"medya/internal/crawl"
	"medya/internal/crawl/fetch"
	"medya/internal/crawl/schedule"
	"medya/internal/db/dbtest"
	"medya/internal/mirror"
	"medya/internal/simulator"
	"medya/internal/source"
	"medya/internal/temporal"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// attemptNumber sets an activity's attempt, which the test environment leaves at 1.
type attemptNumber struct {
	interceptor.WorkerInterceptorBase
	interceptor.ActivityInboundInterceptorBase
	interceptor.ActivityOutboundInterceptorBase
	attempt int32
}

func (a *attemptNumber) InterceptActivity(_ context.Context, next interceptor.ActivityInboundInterceptor) interceptor.ActivityInboundInterceptor {
	a.ActivityInboundInterceptorBase.Next = next
	return a
}

func (a *attemptNumber) Init(next interceptor.ActivityOutboundInterceptor) error {
	a.ActivityOutboundInterceptorBase.Next = next
	return a.ActivityInboundInterceptorBase.Init(a)
}

func (a *attemptNumber) GetInfo(ctx context.Context) activity.Info {
	info := a.ActivityOutboundInterceptorBase.GetInfo(ctx)
	info.Attempt = a.attempt
	return info
}

// signals is a Temporal that keeps the names of the signals sent through it.
type signals struct {
	client.Client
	names []string
}

func (s *signals) SignalWorkflow(_ context.Context, _, _, name string, _ any) error {
	s.names = append(s.names, name)
	return nil
}

// failingFeed is a lane with one feed, which is polled every 10 minutes and is due.
type failingFeed struct {
	db      dbtest.Database
	lane    *Lane
	signals signals
	// in is as the workflow arms it.
	in FetchInput
}

func newFailingFeed(t *testing.T, answer http.Handler, failures int) *failingFeed {
	t.Helper()
	site, err := simulator.Listen(t.Context(), "127.0.0.1")
	dbtest.Must(t, err)
	site.Handle("/rss", answer)
	f := &failingFeed{db: dbtest.Open(t)}
	id := f.db.PutFeed(site.URL("/rss")).ID
	status := source.FeedStatus{ID: id, Memory: fmt.Sprintf(`{"schedule":{"failures":%d}}`, failures)}
	dbtest.Must(t, source.SaveStatus(f.db.DB, &status, nil))
	f.lane = &Lane{
		Temporal: temporal.Client{Client: &f.signals}, Log: slog.New(slog.DiscardHandler),
		Crawler: crawl.New(crawl.Config{
			DB: f.db.DB, Mirror: mirror.New(f.db.DB), Polled: func(source.Poll) {},
			Fetch:  fetch.Config{AgentName: "MedyaFeedReader", AllowPrivate: true},
			Limits: schedule.Limits{Min: 10 * time.Minute, Max: 10 * time.Minute, MaxBackoff: 6 * time.Hour},
		}, crawl.Lane{Count: 1, Held: func() error { return nil }}),
	}
	f.in.FeedID = id
	plan, err := f.lane.Load(t.Context(), f.in.FeedInput)
	dbtest.Must(t, err)
	f.in.Failures, f.in.Retries = plan.Failures, plan.Retries
	return f
}

func (f *failingFeed) fetch(attempt int32) error {
	env := new(testsuite.WorkflowTestSuite).NewTestActivityEnvironment()
	env.SetWorkerOptions(worker.Options{Interceptors: []interceptor.WorkerInterceptor{&attemptNumber{attempt: attempt}}})
	env.RegisterActivity(f.lane)
	_, err := env.ExecuteActivity(f.lane.Fetch, f.in)
	return err
}

func failureOf(t *testing.T, err error, wantType string) *sdk.ApplicationError {
	t.Helper()
	failure, ok := errors.AsType[*sdk.ApplicationError](err)
	if !ok || failure.Type() != wantType {
		t.Fatalf("got %v, want an error of the type %s", err, wantType)
	}
	return failure
}

func TestFetchCorrectsTheRetryPolicyOnlyWhereItIsWrong(t *testing.T) {
	down := simulator.Status(http.StatusServiceUnavailable)
	retryAfter := func(seconds string) http.Handler {
		return simulator.Status(http.StatusServiceUnavailable, "Retry-After", seconds)
	}
	for name, c := range map[string]struct {
		answer http.Handler
		// armed is the failures when the policy was armed, and failures those before this attempt.
		armed, failures int
		attempt         int32
		// delay is 0 where the policy's stands.
		delay time.Duration
		stops bool
	}{
		"the first failure":               {answer: down, attempt: 1},
		"a retry of a re-armed policy":    {answer: down, armed: 1, failures: 2, attempt: 2},
		"a shorter Retry-After":           {answer: retryAfter("60"), attempt: 1},
		"a longer Retry-After":            {answer: retryAfter("7200"), attempt: 1, delay: 2 * time.Hour},
		"an attempt was spent on a crash": {answer: down, attempt: 2, delay: 20 * time.Minute},
		"the last failure but one":        {answer: down, failures: schedule.Cutoff - 2, attempt: schedule.Cutoff - 1},
		"the cutoff":                      {answer: down, armed: schedule.Cutoff - 1, failures: schedule.Cutoff - 1, attempt: 1, stops: true},
		"a 410":                           {answer: simulator.Status(http.StatusGone), attempt: 1, stops: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFailingFeed(t, c.answer, c.failures)
			f.in.Failures = c.armed
			failure := failureOf(t, f.fetch(c.attempt), PublisherFailure)
			dbtest.Equal(t, "is not retried", failure.NonRetryable(), c.stops)
			if !c.stops {
				dbtest.Equal(t, "delay", failure.NextRetryDelay().Round(time.Minute), c.delay)
				dbtest.Equal(t, "the policy's delay stands", failure.NextRetryDelay() == 0, c.delay == 0)
			}
			dbtest.Equal(t, "the workflow is told", len(f.signals.names) == 1, c.failures == 0)
		})
	}
}

func TestAFailedPollByHandIsAnAnswer(t *testing.T) {
	f := newFailingFeed(t, simulator.Status(http.StatusServiceUnavailable), 0)
	f.in.ByHand = true
	dbtest.Must(t, f.fetch(1))
	dbtest.Same(t, "failures", f.db.Strings("failures", "medya.feeds"), "1")
}

func TestOurOwnTroubleIsNotLeftToTheRetryPolicy(t *testing.T) {
	f := newFailingFeed(t, simulator.Status(http.StatusServiceUnavailable), 0)
	f.db.RefuseWrites("feed_status")
	dbtest.Equal(t, "is not retried", failureOf(t, f.fetch(1), "OwnTrouble").NonRetryable(), true)
}
