package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflowservice/v1"
	"google.golang.org/protobuf/proto"

	"medya/internal/simulator"
	"medya/internal/temporal"
)

var saveHistories = flag.String("save-histories", "", "write a history of each workflow type to workflows/testdata, with this release in its name")

// historyEnds names, for each workflow type, an event that shows a run to have done its work.
var historyEnds = map[string]enums.EventType{
	temporal.FeedWorkflow:        enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.SurveyWorkflow:      enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.LookBackWorkflow:    enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.AlertWorkflow:       enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.TestAlertWorkflow:   enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.DigestWorkflow:      enums.EVENT_TYPE_TIMER_STARTED,
	temporal.DigestNowWorkflow:   enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.FinishEditsWorkflow: enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.InviteWorkflow:      enums.EVENT_TYPE_WORKFLOW_EXECUTION_COMPLETED,
	temporal.DiscoveryWorkflow:   enums.EVENT_TYPE_TIMER_STARTED,
	temporal.RosterWorkflow:      enums.EVENT_TYPE_TIMER_STARTED,
	temporal.SweepWorkflow:       enums.EVENT_TYPE_TIMER_STARTED,
	temporal.CourierWorkflow:     enums.EVENT_TYPE_TIMER_STARTED,
	temporal.EventsWorkflow:      enums.EVENT_TYPE_TIMER_STARTED,
	temporal.LanesWorkflow:       enums.EVENT_TYPE_WORKFLOW_EXECUTION_UPDATE_COMPLETED,
}

func TestHistoriesHoldNoTextOrSecret(t *testing.T) {
	box := listenSMTP(t)
	s, p, hook := up(t, "--min-interval=2s", "--max-interval=2s", "--smtp-url="+box.URL()), newSite(t), newReceiver(t)
	c := s.temporal()

	s.run("watch", "add", "w", "Sorgukelimesi")
	alert := lines[struct{ ID, Secret string }](s, "alert", "add", "w", "--webhook", hook.url)[0]
	feed, url := p.serve("/rss", "Sorgukelimesi Başlıkkelimesi")
	s.feed("add", url)
	hook.await(t, 1)
	p.awaitRequests("/rss", 2)
	p.Handle("/rss", simulator.Status(http.StatusServiceUnavailable))
	s.awaitState(url, "backoff")
	s.feed("pause", url)
	p.Handle("/rss", feed)
	s.feed("poll", url)
	s.feed("resume", url)
	s.run("feed", "remove", url)

	s.run("alert", "test", alert.ID)
	aMinuteAgo := time.Now().Add(-time.Minute).UTC().Format("15:04") // so the deadline is still to come
	digest := s.added("digest", "add", "--email", "gizli-adres@example.com", "--approver", "gizli-adres@example.com", "--at", aMinuteAgo, "--timezone", "UTC")
	s.run("digest", "test", "default", "--to", "gizli-adres@example.com")
	s.awaitDraft(digest)
	s.run("digest", "approve", "default")
	s.run("user", "add", "gizli-adres@example.com", "--role", "admin")
	s.run("item", "erase", "--query", "Silinenkelimesi", "--from-now-on", "--yes")
	must(t, c.Wake(t.Context(), temporal.RosterWorkflow))

	// A site's first monthly turn is weeks away, so its workflow is started again without the delay.
	monthly := newSite(t)
	_, url = monthly.serve("/rss", "Başlıkkelimesi")
	s.feed("add", url)
	s.feed("pause", url)
	must(t, c.TerminateWorkflow(t.Context(), temporal.DiscoveryID(monthly.source), "", "to start it now"))
	must(t, c.StartDiscovery(t.Context(), monthly.source, time.Now()))

	longest := map[string]*history.History{}
	eventually(t, "a run of every workflow type", func() bool {
		for _, whole := range histories(t, c) {
			name := whole.Events[0].GetWorkflowExecutionStartedEventAttributes().GetWorkflowType().GetName()
			raw, err := proto.Marshal(whole)
			must(t, err)
			for _, private := range []string{"kelimesi", "/haber/", "gizli-yol", "gizli-adres", "/password/", alert.Secret} {
				equal(t, name+" holds "+private, strings.Contains(string(raw), private), false)
			}
			end, known := historyEnds[name]
			equal(t, name+" is in historyEnds", known, true)
			hasWorked := slices.ContainsFunc(whole.Events, func(e *history.HistoryEvent) bool { return e.GetEventType() == end })
			if hasWorked && len(whole.Events) > len(longest[name].GetEvents()) {
				longest[name] = whole
			}
		}
		return len(longest) == len(historyEnds)
	})
	if *saveHistories != "" {
		for name, whole := range longest {
			saveHistory(t, name, whole)
		}
	}
}

// histories returns that of every run that Temporal lists.
func histories(t *testing.T, c temporal.Client) (all []*history.History) {
	t.Helper()
	listed, err := c.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{})
	must(t, err)
	for _, run := range listed.GetExecutions() {
		whole := new(history.History)
		for events := c.GetWorkflowHistory(t.Context(), run.GetExecution().GetWorkflowId(), run.GetExecution().GetRunId(), false, 0); events.HasNext(); {
			event, err := events.Next()
			must(t, err)
			whole.Events = append(whole.Events, event)
		}
		all = append(all, whole)
	}
	return all
}

func saveHistory(t *testing.T, workflow string, whole *history.History) {
	t.Helper()
	text, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(whole)
	must(t, err)
	host, err := os.Hostname()
	must(t, err)
	text = regexp.MustCompile(`([@"])`+regexp.QuoteMeta(host)+`([@:])`).ReplaceAll(text, []byte("${1}host$2"))
	must(t, os.WriteFile(fmt.Sprintf("../workflows/testdata/%s-%s.json", workflow, *saveHistories), text, 0o644))
}
