package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"medya/internal/source"
)

func expectLines(t *testing.T, m *Metrics, lines ...string) {
	t.Helper()
	scrape := httptest.NewRecorder()
	promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}).ServeHTTP(scrape, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	for _, line := range lines {
		if !strings.Contains(scrape.Body.String(), "\n"+line+"\n") {
			t.Fatalf("%s is missing from:\n%s", line, scrape.Body)
		}
	}
}

func TestRecording(t *testing.T) {
	var off *Metrics
	on := New()
	for _, m := range []*Metrics{off, on} {
		m.Poll(source.Poll{Outcome: source.Changed, LateMS: 1500, New: 3, Updated: 1})
		m.Poll(source.Poll{Outcome: source.Pushed, New: 1})
		m.Mentions(2)
		m.AlertFailed("slack")
		m.SDK().Counter("temporal_request").Inc(1)
	}
	expectLines(t, on, `medya_polls_total{outcome="changed"} 1`, `medya_polls_total{outcome="failed"} 0`, `medya_items_total{change="new"} 4`,
		"medya_poll_lateness_seconds_sum 1.5", "medya_poll_lateness_seconds_count 1", "medya_mentions_total 2",
		`medya_alert_failures_total{channel="slack"} 1`, "temporal_request_total 1")
}

func TestOneSDKNameWithDifferentTags(t *testing.T) {
	m := New()
	plain := m.SDK().WithTags(map[string]string{"namespace": "default"})
	queued := plain.WithTags(map[string]string{"task-queue": "medya"})
	plain.Counter("temporal_request").Inc(1)
	plain.WithTags(map[string]string{"task-queue": ""}).Counter("temporal_request").Inc(1)
	queued.Counter("temporal_request").Inc(5)
	queued.Gauge("temporal_slots").Update(9)
	queued.Gauge("temporal_slots").Update(7)
	plain.Timer("temporal_latency").Record(time.Second)
	expectLines(t, m, `temporal_request_total{namespace="default",task_queue=""} 2`, `temporal_request_total{namespace="default",task_queue="medya"} 5`,
		`temporal_slots{namespace="default",task_queue="medya"} 7`,
		`temporal_latency_seconds_bucket{namespace="default",le="0.5"} 0`, `temporal_latency_seconds_bucket{namespace="default",le="2"} 1`)
}
