// Package metrics counts what a worker does, for Prometheus.
package metrics

import (
	"context"
	"math"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.temporal.io/sdk/client"

	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/source"
	"medya/internal/system/health"
)

const scrapeTimeout = 5 * time.Second

// Metrics holds one worker's measurements. A nil *Metrics records nothing.
type Metrics struct {
	registry           *prometheus.Registry
	polls, items       *prometheus.CounterVec
	alertFailures      *prometheus.CounterVec
	troubles           *prometheus.GaugeVec
	mentions, gaps     prometheus.Counter
	lateness, duration prometheus.Histogram
	sdk                *sdkCollector
}

// New makes a set of metrics with a registry of its own.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	with := promauto.With(registry)
	counter := func(name, help string) prometheus.CounterOpts { return prometheus.CounterOpts{Name: name, Help: help} }
	m := &Metrics{
		registry:      registry,
		polls:         with.NewCounterVec(counter("medya_polls_total", "Polls and pushes, by outcome."), []string{"outcome"}),
		items:         with.NewCounterVec(counter("medya_items_total", "Items that were new, updated or removed."), []string{"change"}),
		alertFailures: with.NewCounterVec(counter("medya_alert_failures_total", "Failed attempts to send an alert."), []string{"channel"}),
		troubles:      with.NewGaugeVec(prometheus.GaugeOpts{Name: "medya_trouble", Help: "1 while a trouble of our own lasts."}, []string{"kind"}),
		mentions:      with.NewCounter(counter("medya_mentions_total", "Mentions made.")),
		gaps:          with.NewCounter(counter("medya_possible_gaps_total", "Polls in which every item was new.")),
		lateness: with.NewHistogram(prometheus.HistogramOpts{
			Name: "medya_poll_lateness_seconds", Help: "How long after it was due a poll began.",
			Buckets: []float64{0.1, 0.5, 1, 2, 5, 15, 30, 60, 300, 900, 3600},
		}),
		duration: with.NewHistogram(prometheus.HistogramOpts{
			Name: "medya_poll_duration_seconds", Help: "How long a poll took.",
			Buckets: []float64{0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30},
		}),
		sdk: &sdkCollector{families: map[string]*family{}},
	}
	registry.MustRegister(m.sdk, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	// A series that starts at zero lets rate() see its first event.
	for _, outcome := range []string{source.Changed, source.Unchanged, source.Failed, source.Pushed} {
		m.polls.WithLabelValues(outcome)
	}
	m.alertFailures.WithLabelValues(deliver.AsDigest)
	for _, via := range channel.All() {
		m.alertFailures.WithLabelValues(via.Name)
	}
	m.countItems(source.Poll{})
	m.Troubles(nil)
	return m
}

// Poll records a poll or a push.
func (m *Metrics) Poll(p source.Poll) {
	if m == nil {
		return
	}
	m.polls.WithLabelValues(p.Outcome).Inc()
	m.countItems(p)
	if p.PossibleGap {
		m.gaps.Inc()
	}
	if p.Outcome != source.Pushed { // a push is never due
		m.lateness.Observe(float64(p.LateMS) / 1000)
		m.duration.Observe(float64(p.DurationMS) / 1000)
	}
}

func (m *Metrics) countItems(p source.Poll) {
	m.items.WithLabelValues("new").Add(float64(p.New))
	m.items.WithLabelValues("updated").Add(float64(p.Updated))
	m.items.WithLabelValues("removed").Add(float64(p.Removed))
}

// Mentions records new mentions.
func (m *Metrics) Mentions(n int) {
	if m != nil && n > 0 {
		m.mentions.Add(float64(n))
	}
}

// AlertFailed records a failed attempt to send an alert.
func (m *Metrics) AlertFailed(channel string) {
	if m != nil {
		m.alertFailures.WithLabelValues(channel).Inc()
	}
}

// Troubles records which troubles are going on.
func (m *Metrics) Troubles(current []health.Trouble) {
	if m == nil {
		return
	}
	for _, kind := range health.TroubleKinds {
		level := 0.0
		if slices.ContainsFunc(current, func(t health.Trouble) bool { return t.Kind == kind }) {
			level = 1
		}
		m.troubles.WithLabelValues(string(kind)).Set(level)
	}
}

// SDK takes the Temporal SDK's own metrics.
func (m *Metrics) SDK() client.MetricsHandler {
	if m == nil {
		return client.MetricsNopHandler
	}
	return sdkHandler{collector: m.sdk}
}

// Handler serves the metrics. It still answers when ClickHouse does not, which is when they matter most.
func (m *Metrics) Handler(oldestUnmatched func(context.Context) (time.Duration, error)) http.Handler {
	if m == nil {
		return http.NotFoundHandler()
	}
	stored := prometheus.NewRegistry()
	promauto.With(stored).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "medya_oldest_unmatched_item_age_seconds",
		Help: "The age of the oldest unmatched item whose text is on disk. NaN if ClickHouse does not answer.",
	}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
		defer cancel()
		age, err := oldestUnmatched(ctx)
		if err != nil {
			return math.NaN()
		}
		return age.Seconds()
	})
	return promhttp.HandlerFor(prometheus.Gatherers{m.registry, stored}, promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError})
}
