package workflows

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"time"

	"go.temporal.io/sdk/log"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/crawl"
	"medya/internal/crawl/schedule"
	"medya/internal/model"
	"medya/internal/temporal"
)

var (
	began       = time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	newsRetries = model.Retries{Interval: 5 * time.Minute, Cap: 6 * time.Hour, Cutoff: schedule.Cutoff}
)

// timeSkipping is a test environment whose clock jumps from timer to timer.
func timeSkipping() *testsuite.TestWorkflowEnvironment {
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env := suite.NewTestWorkflowEnvironment()
	env.SetStartTime(began)
	env.SetTestTimeout(time.Minute)
	return env
}

// The test environment takes unlimited attempts for ten, so only the policy itself shows the cutoff.
func TestRetryPolicyCarriesTheBackoffAndTheCutoff(t *testing.T) {
	for name, tt := range map[string]struct {
		plan             model.Plan
		initial, longest time.Duration
		attempts         int32
	}{
		"a healthy feed":         {model.Plan{Retries: newsRetries}, 10 * time.Minute, 6 * time.Hour, 10},
		"after three failures":   {model.Plan{Retries: newsRetries, Failures: 3}, 80 * time.Minute, 6 * time.Hour, 7},
		"after nine":             {model.Plan{Retries: newsRetries, Failures: 9}, 6 * time.Hour, 6 * time.Hour, 1},
		"never 0, which is none": {model.Plan{Retries: newsRetries, Failures: 10}, 6 * time.Hour, 6 * time.Hour, 1},
		"slower than the cap":    {model.Plan{Retries: model.Retries{Interval: 8 * time.Hour, Cap: 6 * time.Hour, Cutoff: 10}}, 8 * time.Hour, 8 * time.Hour, 10},
		"without a cutoff":       {model.Plan{Retries: model.Retries{Interval: time.Hour, Cap: 24 * time.Hour}}, 2 * time.Hour, 24 * time.Hour, 0},
	} {
		got := RetryPolicy(tt.plan)
		if got.InitialInterval != tt.initial || got.BackoffCoefficient != 2 || got.MaximumInterval != tt.longest || got.MaximumAttempts != tt.attempts {
			t.Errorf("%s: got %+v, want %v doubling to %v, %d attempts", name, got, tt.initial, tt.longest, tt.attempts)
		}
	}
}

type outcome int

const (
	unchanged outcome = iota
	changed
	slow
	publisherFails
	fetchTrouble
	matchTrouble
)

// fakeLane keeps a feed's status by the real schedule. Its last outcome repeats.
type fakeLane struct {
	env      *testsuite.TestWorkflowEnvironment
	outcomes []outcome

	mu      sync.Mutex
	status  schedule.Status
	halt    model.FeedState
	fetches []time.Duration
	inputs  []activities.FetchInput
	stored  int
	// asActivity counts the requests that the Fetch activity made or took over.
	asActivity int
}

func newFakeLane(outcomes ...outcome) *fakeLane {
	l := &fakeLane{env: timeSkipping(), outcomes: outcomes}
	l.env.RegisterActivity(l)
	return l
}

func (l *fakeLane) plan() model.Plan {
	limits := schedule.Limits{Min: newsRetries.Interval, Max: newsRetries.Interval, MaxBackoff: newsRetries.Cap}
	plan := limits.Plan(l.status, schedule.Demands{}, l.env.Now())
	if l.halt != "" {
		plan.State = l.halt
	}
	return model.Plan{
		State: plan.State, Wait: max(plan.Due.Sub(l.env.Now()), 0), Retries: plan.Retries, Failures: plan.Failures,
		Healthy: plan.State == model.Active && plan.Failures == 0,
	}
}

func (l *fakeLane) outcome() outcome { return l.outcomes[min(len(l.fetches), len(l.outcomes))-1] }

func (l *fakeLane) succeed() (model.Step, error) {
	l.status = l.status.AfterSuccess(schedule.Success{}, l.env.Now(), 0)
	return model.Step{Plan: l.plan()}, nil
}

func (l *fakeLane) Load(context.Context, model.FeedInput) (model.Plan, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.plan(), nil
}

func (l *fakeLane) FetchBriefly(_ context.Context, in activities.FetchInput) (model.Step, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if next := l.outcomes[min(len(l.fetches), len(l.outcomes)-1)]; next == slow || next == publisherFails && !in.ByHand {
		return model.Step{HandedOver: true}, nil
	}
	return l.fetch(in)
}

func (l *fakeLane) Fetch(_ context.Context, in activities.FetchInput) (model.Step, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.asActivity++
	return l.fetch(in)
}

func (l *fakeLane) fetch(in activities.FetchInput) (model.Step, error) {
	// As the real Fetch does, it declines an attempt that the workflow has given up.
	if plan := l.plan(); !in.ByHand && (!plan.State.Polled() || plan.Wait > 0) {
		return model.Step{Plan: plan}, nil
	}
	l.fetches, l.inputs = append(l.fetches, l.env.Now().Sub(began)), append(l.inputs, in)
	switch l.outcome() {
	case unchanged, slow:
		return l.succeed()
	case fetchTrouble:
		return model.Step{}, sdk.NewNonRetryableApplicationError("ClickHouse is down", "OwnTrouble", nil)
	case publisherFails:
		l.status = l.status.AfterFailure(schedule.Failure{}, newsRetries, l.env.Now())
		if in.ByHand {
			return model.Step{Plan: l.plan()}, nil
		}
		return model.Step{}, sdk.NewApplicationError("HTTP 503", activities.PublisherFailure)
	}
	return model.Step{Ref: 1}, nil
}

func (l *fakeLane) Parse(_ context.Context, in activities.Download) (model.Step, error) {
	return model.Step{Ref: in.Ref}, nil
}

func (l *fakeLane) Match(context.Context, activities.Download) (model.Step, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.outcome() == matchTrouble {
		return model.Step{}, crawl.ErrNotSpooled
	}
	l.stored++
	return l.succeed()
}

// at does what an operator's command does: it changes the settings, then tells the workflow.
func (l *fakeLane) at(when time.Duration, halt model.FeedState, signal string) {
	l.env.RegisterDelayedCallback(func() {
		l.mu.Lock()
		l.halt = halt
		l.mu.Unlock()
		l.env.SignalWorkflow(signal, nil)
	}, when)
}

// runFor runs the workflow and then removes the feed, which must end it.
func (l *fakeLane) runFor(t *testing.T, span time.Duration) {
	t.Helper()
	l.at(span, model.Removed, temporal.SignalRefresh)
	l.env.ExecuteWorkflow(Feed, model.FeedInput{FeedID: 1})
	if err := l.env.GetWorkflowError(); err != nil {
		t.Fatal(err)
	}
}

func (l *fakeLane) wantFetchesAtMinutes(t *testing.T, want ...float64) {
	t.Helper()
	var got []float64
	for _, at := range l.fetches {
		got = append(got, at.Minutes())
	}
	if !slices.Equal(got, want) {
		t.Errorf("fetched at minutes %v, want %v", got, want)
	}
}

func TestAFeedIsPolledAtItsIntervalAndOnlyChangesAreStored(t *testing.T) {
	l := newFakeLane(changed, unchanged, changed, unchanged)
	l.runFor(t, 17*time.Minute)
	l.wantFetchesAtMinutes(t, 0, 5, 10, 15)
	if l.stored != 2 {
		t.Errorf("stored %d downloads, want 2", l.stored)
	}
}

func TestOnlyASlowOrFailingFeedNeedsTheActivity(t *testing.T) {
	l := newFakeLane(changed, slow, unchanged, publisherFails, unchanged)
	l.runFor(t, 32*time.Minute)
	l.wantFetchesAtMinutes(t, 0, 5, 10, 15, 25, 30)
	if l.asActivity != 3 {
		t.Errorf("the activity ran %d times, want once for the slow answer, and for the failure and its retry", l.asActivity)
	}
}

func TestALongRunContinuesAsNew(t *testing.T) {
	l := newFakeLane(unchanged)
	l.env.ExecuteWorkflow(Feed, model.FeedInput{FeedID: 1})
	if err := l.env.GetWorkflowError(); !errors.As(err, new(*workflow.ContinueAsNewError)) {
		t.Errorf("got %v after %d polls, want a new run", err, len(l.fetches))
	}
}

func TestAFailingFeedGetsTenRequestsFromOneRetryPolicy(t *testing.T) {
	l := newFakeLane(publisherFails)
	l.runFor(t, 30*24*time.Hour)
	l.wantFetchesAtMinutes(t, 0, 10, 30, 70, 150, 310, 630, 990, 1350, 1710)
	if last := l.inputs[len(l.inputs)-1]; last.Failures != 0 {
		t.Errorf("the policy was armed again at failure %d", last.Failures)
	}
}

func TestOwnTroublesNeverCount(t *testing.T) {
	for name, trouble := range map[string]outcome{"in Fetch": fetchTrouble, "in Match": matchTrouble} {
		t.Run(name, func(t *testing.T) {
			l := newFakeLane(append(slices.Repeat([]outcome{trouble}, schedule.Cutoff), changed)...)
			l.runFor(t, 15*time.Minute)
			if l.stored != 1 || slices.ContainsFunc(l.inputs, func(in activities.FetchInput) bool { return in.Failures > 0 }) {
				t.Errorf("stored %d downloads after %+v, want 1 and no failure", l.stored, l.inputs)
			}
		})
	}
}

func TestAPollByHandCutsIntoTheBackoffAndKeepsTheCount(t *testing.T) {
	l := newFakeLane(publisherFails)
	l.at(15*time.Minute, "", temporal.SignalPoll)
	l.runFor(t, 30*24*time.Hour)
	l.wantFetchesAtMinutes(t, 0, 10, 15, 55, 135, 295, 615, 975, 1335, 1695)
}

func TestAPauseCutsIntoTheBackoffAndKeepsTheCount(t *testing.T) {
	l := newFakeLane(publisherFails)
	l.at(15*time.Minute, model.Paused, temporal.SignalRefresh)
	l.at(1000*time.Minute, "", temporal.SignalRefresh)
	l.runFor(t, 30*24*time.Hour)
	l.wantFetchesAtMinutes(t, 0, 10, 1000, 1040, 1120, 1280, 1600, 1960, 2320, 2680)
}

func TestACommandThatWaitsIsAnsweredDuringTheBackoff(t *testing.T) {
	l := newFakeLane(publisherFails, publisherFails, changed)
	var answer model.Step
	l.env.RegisterDelayedCallback(func() {
		l.env.UpdateWorkflow(temporal.UpdateRequest, "poll", &testsuite.TestUpdateCallback{
			OnAccept: func() {}, OnReject: func(err error) { t.Error(err) },
			OnComplete: func(result any, _ error) { answer, _ = result.(model.Step) },
		}, true)
	}, 15*time.Minute)
	l.runFor(t, 22*time.Minute)
	l.wantFetchesAtMinutes(t, 0, 10, 15, 20)
	if answer.Plan.State != model.Active {
		t.Errorf("got %+v, want an active feed", answer)
	}
}
