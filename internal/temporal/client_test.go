//go:build !noembed

package temporal_test

import (
	"fmt"
	"log/slog"
	"maps"
	"os"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/converter"

	"medya/internal/db/dbtest"
	"medya/internal/deliver/digest"
	"medya/internal/embedded"
	"medya/internal/embedded/datadir"
	"medya/internal/model"
	"medya/internal/temporal"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// TestClient is one test so that its cases share a server. No worker runs, so what is started stays running.
func TestClient(t *testing.T) {
	servers, err := embedded.Launch(t.Context(), datadir.Dir(t.TempDir()), true, os.Stderr)
	dbtest.Must(t, err)
	t.Cleanup(servers.Stop)
	c, err := temporal.Dial(t.Context(), temporal.Connection{Address: servers.Addresses.Temporal, Embedded: true, Logger: slog.New(slog.DiscardHandler)})
	dbtest.Must(t, err)
	t.Cleanup(c.Close)
	for range 2 { // as every worker does at its start
		dbtest.Must(t, c.RegisterAttributes(t.Context()))
	}
	for name, test := range map[string]func(*testing.T, temporal.Client){
		"starting twice starts once":                  startingTwice,
		"a signal starts a feed that is not running":  signalStartsFeed,
		"a discovery waits for its first turn":        discoveryWaits,
		"each edit and each pass has a look back":     lookBacks,
		"a digest is scheduled in its own time zone":  digestTimes,
		"scheduling and unscheduling may be repeated": schedulingTwice,
	} {
		t.Run(name, func(t *testing.T) { test(t, c) })
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// events returns the history of a workflow's latest run.
func events(t *testing.T, c temporal.Client, id string) (all []*history.HistoryEvent) {
	t.Helper()
	for pages := c.GetWorkflowHistory(t.Context(), id, "", false, enums.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT); pages.HasNext(); {
		event, err := pages.Next()
		dbtest.Must(t, err)
		all = append(all, event)
	}
	return all
}

func started(t *testing.T, c temporal.Client, id string) *history.WorkflowExecutionStartedEventAttributes {
	t.Helper()
	return events(t, c, id)[0].GetWorkflowExecutionStartedEventAttributes()
}

func startingTwice(t *testing.T, c temporal.Client) {
	ctx, f := t.Context(), model.FeedWorkflow{FeedID: 1, WorkflowID: "feed/twice", Source: "twice.example"}
	for id, start := range map[string]func() error{
		f.WorkflowID:                   func() error { return c.StartFeed(ctx, f) },
		temporal.DiscoveryID(f.Source): func() error { return c.StartDiscovery(ctx, f.Source, time.Now()) },
		temporal.SurveyID(f.Source):    func() error { return c.StartSurvey(ctx, f.Source, 0) },
		temporal.AlertID(1):            func() error { return c.StartAlert(ctx, 1) },
		temporal.RosterWorkflow:        func() error { return c.Keep(ctx, temporal.RosterWorkflow) },
		temporal.SweepWorkflow:         func() error { return c.Wake(ctx, temporal.SweepWorkflow) },
	} {
		dbtest.Must(t, start())
		first := started(t, c, id).GetOriginalExecutionRunId()
		dbtest.Must(t, start())
		dbtest.Equal(t, "the run of "+id, started(t, c, id).GetOriginalExecutionRunId(), first)
	}
	eventually(t, "the alert to be listed", func() bool {
		running, err := c.Running(ctx, temporal.AlertWorkflow)
		dbtest.Must(t, err)
		return maps.Equal(running, map[string]bool{temporal.AlertID(1): true})
	})
}

func signalStartsFeed(t *testing.T, c temporal.Client) {
	f := model.FeedWorkflow{FeedID: 1<<63 + 1, WorkflowID: "feed/ended", Source: "ended.example"}
	dbtest.Must(t, c.StartFeed(t.Context(), f))
	dbtest.Must(t, c.TerminateWorkflow(t.Context(), f.WorkflowID, "", "lost"))
	dbtest.Equal(t, "at work once it has ended", c.IsAtWork(t.Context(), f.WorkflowID), false)

	dbtest.Must(t, c.SignalFeed(t.Context(), f, temporal.SignalPoll))
	dbtest.Equal(t, "at work", c.IsAtWork(t.Context(), f.WorkflowID), true)
	dbtest.Equal(t, "signal", events(t, c, f.WorkflowID)[1].GetWorkflowExecutionSignaledEventAttributes().GetSignalName(), temporal.SignalPoll)
	start := started(t, c, f.WorkflowID)
	var in model.FeedInput
	dbtest.Must(t, converter.GetDefaultDataConverter().FromPayloads(start.GetInput(), &in))
	dbtest.Equal(t, "input", in, model.FeedInput{FeedID: f.FeedID})
	dbtest.Equal(t, "queue", start.GetTaskQueue().GetName(), temporal.LaneQueue(0))
}

func discoveryWaits(t *testing.T, c temporal.Client) {
	const source, week = "monthly.example", 7 * 24 * time.Hour
	dbtest.Must(t, c.StartDiscovery(t.Context(), source, time.Now().Add(week)))
	dbtest.Equal(t, "delay", started(t, c, temporal.DiscoveryID(source)).GetFirstWorkflowTaskBackoff().AsDuration().Round(time.Hour), week)
	dbtest.Equal(t, "at work", c.IsAtWork(t.Context(), temporal.DiscoveryID(source)), false)
}

func lookBacks(t *testing.T, c temporal.Client) {
	asked := time.Now().UnixMicro()
	edit := func(at int64) model.LookBack {
		return model.LookBack{Watches: model.WatchScope{From: at, To: at}, Rematch: true}
	}
	for _, in := range []model.LookBack{edit(asked), edit(asked), edit(asked + 1)} {
		_, err := c.StartLookBack(t.Context(), in)
		dbtest.Must(t, err)
	}
	for range 2 {
		dbtest.Must(t, c.StartStragglers(t.Context(), edit(asked)))
	}
	// An upgraded worker must find under these IDs what the last release started.
	first, second := fmt.Sprint("look-back/", asked), fmt.Sprint("look-back/", asked+1)
	eventually(t, "three look backs", func() bool {
		running, err := c.Running(t.Context(), temporal.LookBackWorkflow)
		dbtest.Must(t, err)
		return maps.Equal(running, map[string]bool{first: true, second: true, first + "/stragglers": true})
	})
	stragglers := started(t, c, first+"/stragglers")
	var in model.LookBack
	dbtest.Must(t, converter.GetDefaultDataConverter().FromPayloads(stragglers.GetInput(), &in))
	if in.Pass() != model.StragglersPass || in.Rematch || !in.Since.Before(time.UnixMicro(asked)) || in.Watches != edit(asked).Watches {
		t.Errorf("the second pass got %+v", in)
	}
	if stragglers.GetFirstWorkflowTaskBackoff().AsDuration() == 0 {
		t.Error("the second pass does not wait for the polls in progress")
	}
}

func digestTimes(t *testing.T, c temporal.Client) {
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	dbtest.Must(t, err)
	for every, follows := range map[string]func(at, next time.Time) bool{
		model.Daily:   func(at, next time.Time) bool { return next.Equal(at.AddDate(0, 0, 1)) },
		model.Weekly:  func(at, next time.Time) bool { return at.Weekday() == time.Monday && next.Equal(at.AddDate(0, 0, 7)) },
		model.Monthly: func(at, next time.Time) bool { return at.Day() == 1 && next.Equal(at.AddDate(0, 1, 0)) },
	} {
		d := digest.Digest{ID: model.NewSenderID(), Every: every, At: "08:30", Timezone: tokyo.String()}
		schedule(t, c, d)
		schedule, err := c.ScheduleClient().GetHandle(t.Context(), fmt.Sprint("digest/", d.ID)).Describe(t.Context())
		dbtest.Must(t, err)
		times := schedule.Info.NextActionTimes
		if len(times) < 2 || times[0].In(tokyo).Format("15:04") != d.At || !follows(times[0].In(tokyo), times[1]) {
			t.Errorf("%s: got %v", every, times)
		}
	}
}

func schedulingTwice(t *testing.T, c temporal.Client) {
	d := digest.Digest{ID: model.NewSenderID(), Every: model.Daily, At: "08:00", Timezone: "UTC"}
	isListed := func() bool {
		scheduled, err := c.ScheduledDigests(t.Context())
		dbtest.Must(t, err)
		return scheduled[d.ID] != ""
	}
	for range 2 {
		schedule(t, c, d)
	}
	eventually(t, "the schedule to be listed", isListed)
	for range 2 {
		dbtest.Must(t, c.UnscheduleDigest(t.Context(), d.ID))
	}
	eventually(t, "the schedule to go", func() bool { return !isListed() })
}

func schedule(t *testing.T, c temporal.Client, d digest.Digest) {
	t.Helper()
	times, err := d.Times()
	dbtest.Must(t, err)
	dbtest.Must(t, c.ScheduleDigest(t.Context(), d.ID, times))
}
