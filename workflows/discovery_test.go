package workflows

import (
	"context"
	"errors"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	sdk "go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"medya/activities"
	"medya/internal/crawl/schedule"
	"medya/internal/model"
)

const site = "gazete.example"

type surveyCall struct {
	model.DiscoveryRequest
	at time.Time
}

// runDiscovery runs one Discovery from the site's turn. answer is told how many surveys came before.
func runDiscovery(answer func(earlier int) (model.DiscoveryResult, error)) (calls []surveyCall, err error) {
	env := timeSkipping()
	env.SetStartTime(schedule.NextDiscovery(site, began))
	env.RegisterActivityWithOptions(func(_ context.Context, survey model.DiscoveryRequest) (model.DiscoveryResult, error) {
		calls = append(calls, surveyCall{survey, env.Now().UTC()})
		return answer(len(calls) - 1)
	}, activity.RegisterOptions{Name: "Survey"})
	env.RegisterActivityWithOptions(func(context.Context, model.DiscoveryRequest) (activities.Place, error) {
		return activities.Place{}, nil
	},
		activity.RegisterOptions{Name: "Locate"})
	env.ExecuteWorkflow(Discovery, site)
	return calls, env.GetWorkflowError()
}

func TestDiscoveryRecursMonthlyForAYearAndGoesOn(t *testing.T) {
	calls, err := runDiscovery(func(int) (model.DiscoveryResult, error) { return model.DiscoveryResult{}, nil })
	if !errors.As(err, new(*workflow.ContinueAsNewError)) || len(calls) != 12 {
		t.Fatalf("got %v after %d surveys, want a new run after 12", err, len(calls))
	}
	for month, call := range calls {
		if want := calls[0].at.AddDate(0, month, 0); !call.at.Equal(want) || call.Source != site {
			t.Errorf("survey %d: got %s at %v, want %s at %v", month, call.Source, call.at, site, want)
		}
	}
}

func TestDiscoveryComesBackSoonerAndEndsWithTheSite(t *testing.T) {
	for name, tt := range map[string]struct {
		report  model.DiscoveryResult
		err     error
		wait    time.Duration
		patient bool
	}{
		"after a trouble of our own":  {err: sdk.NewNonRetryableApplicationError("ClickHouse is down", "", nil), wait: 24 * time.Hour},
		"when the server has no turn": {report: model.DiscoveryResult{ComeBack: time.Hour}, wait: time.Hour, patient: true},
	} {
		calls, err := runDiscovery(func(earlier int) (model.DiscoveryResult, error) {
			if earlier == 0 {
				return tt.report, tt.err
			}
			return model.DiscoveryResult{Gone: true}, nil
		})
		if err != nil || len(calls) != 2 {
			t.Fatalf("%s: got %v after %d surveys, want an end after 2", name, err, len(calls))
		}
		if wait := calls[1].at.Sub(calls[0].at); wait != tt.wait || calls[1].WaitForTurn != tt.patient {
			t.Errorf("%s: came back after %v, patient: %v; want %v, %v", name, wait, calls[1].WaitForTurn, tt.wait, tt.patient)
		}
	}
}
