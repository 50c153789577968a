package e2e

import (
	"flag"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"go.temporal.io/api/history/v1"
	"go.temporal.io/api/temporalproto"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/log"
	"google.golang.org/protobuf/proto"

	"medya/internal/simulator"
)

var saveHistories = flag.String("save-histories", "", "write a history of each workflow type to workflows/testdata, with this release in its name")

func TestHistoriesHoldNoTextOrSecret(t *testing.T) {
	s, p, hook := up(t, "--min-interval=2s", "--max-interval=2s"), newSite(t), newReceiver(t)
	s.run("watch", "add", "w", "Sorgukelimesi")
	secret := lines[struct{ Secret string }](s, "alert", "add", "w", "--webhook", hook.url)[0].Secret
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

	temporal, err := client.Dial(client.Options{HostPort: s.addresses.Temporal, Logger: log.NewStructuredLogger(slog.New(slog.DiscardHandler))})
	must(t, err)
	defer temporal.Close()
	listed, err := temporal.ListWorkflow(t.Context(), &workflowservice.ListWorkflowExecutionsRequest{})
	must(t, err)
	var types []string
	for _, run := range listed.GetExecutions() {
		var whole history.History
		for events := temporal.GetWorkflowHistory(t.Context(), run.GetExecution().GetWorkflowId(), run.GetExecution().GetRunId(), false, 0); events.HasNext(); {
			event, err := events.Next()
			must(t, err)
			whole.Events = append(whole.Events, event)
		}
		raw, err := proto.Marshal(&whole)
		must(t, err)
		for _, private := range []string{"kelimesi", "/haber/", "gizli-yol", secret} {
			equal(t, run.GetType().GetName()+" holds "+private, strings.Contains(string(raw), private), false)
		}
		types = append(types, run.GetType().GetName())
		if *saveHistories != "" && len(whole.Events) > 4 {
			text, err := temporalproto.CustomJSONMarshalOptions{}.Marshal(&whole)
			must(t, err)
			host, _ := os.Hostname()
			text = regexp.MustCompile(`([@"])`+regexp.QuoteMeta(host)+`([@:])`).ReplaceAll(text, []byte("${1}host$2"))
			must(t, os.WriteFile(fmt.Sprintf("../workflows/testdata/%s-%s.json", run.GetType().GetName(), *saveHistories), text, 0o644))
		}
	}
	contains(t, strings.Join(types, " "), "Feed", "Survey", "Alert", "LookBack", "Discovery")
}
