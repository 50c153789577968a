package metrics

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.temporal.io/sdk/client"
)

// sdkBuckets reach past the minute for which the SDK's long polls wait.
var sdkBuckets = []float64{0.005, 0.025, 0.1, 0.5, 2, 10, 90}

type kind int

const (
	counterKind kind = iota
	gaugeKind
	timerKind
)

// sdkCollector keeps the SDK's series itself. Prometheus's vectors fix a name's labels at its first use,
// and the SDK uses one name with several sets of tags.
type sdkCollector struct {
	mu       sync.Mutex
	families map[string]*family
}

type family struct {
	kind   kind
	labels map[string]bool
	series map[string]*series
}

type series struct {
	tags map[string]string
	// value is a counter's total, a gauge's level or a timer's sum.
	value   float64
	count   uint64
	buckets map[float64]uint64
}

// Describe describes nothing, which makes this an unchecked collector.
func (c *sdkCollector) Describe(chan<- *prometheus.Desc) {}

// Collect gives every series of a name all the labels that the name has had, empty where it has no tag.
func (c *sdkCollector) Collect(out chan<- prometheus.Metric) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for name, f := range c.families {
		labels := slices.Sorted(maps.Keys(f.labels))
		desc := prometheus.NewDesc(name, "From the Temporal SDK.", labels, nil)
		for _, s := range f.series {
			metric, err := s.metric(f.kind, desc, labels)
			if err != nil {
				metric = prometheus.NewInvalidMetric(desc, err)
			}
			out <- metric
		}
	}
}

func (s *series) metric(k kind, desc *prometheus.Desc, labels []string) (prometheus.Metric, error) {
	values := make([]string, len(labels))
	for i, label := range labels {
		values[i] = s.tags[label]
	}
	switch k {
	case counterKind:
		return prometheus.NewConstMetric(desc, prometheus.CounterValue, s.value, values...)
	case gaugeKind:
		return prometheus.NewConstMetric(desc, prometheus.GaugeValue, s.value, values...)
	default:
		return prometheus.NewConstHistogram(desc, s.count, s.value, maps.Clone(s.buckets), values...)
	}
}

// sdkHandler is the collector as seen with some tags.
type sdkHandler struct {
	collector *sdkCollector
	tags      map[string]string
	// key is the same for equal tags.
	key string
}

func (h sdkHandler) WithTags(tags map[string]string) client.MetricsHandler {
	merged := make(map[string]string, len(h.tags)+len(tags))
	maps.Copy(merged, h.tags)
	for name, value := range tags {
		merged[validName(name)] = value
	}
	// Prometheus takes an empty label for an absent one.
	maps.DeleteFunc(merged, func(_, value string) bool { return value == "" })
	var key strings.Builder
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		key.WriteString(name + "=" + merged[name] + "\x00")
	}
	return sdkHandler{h.collector, merged, key.String()}
}

func (h sdkHandler) Counter(name string) client.MetricsCounter {
	return instrument{h, validName(name) + "_total"}
}

func (h sdkHandler) Gauge(name string) client.MetricsGauge { return instrument{h, validName(name)} }

func (h sdkHandler) Timer(name string) client.MetricsTimer {
	return instrument{h, validName(name) + "_seconds"}
}

type instrument struct {
	sdkHandler
	name string
}

func (i instrument) Inc(n int64) { i.change(counterKind, func(s *series) { s.value += float64(n) }) }

func (i instrument) Update(level float64) { i.change(gaugeKind, func(s *series) { s.value = level }) }

func (i instrument) Record(d time.Duration) {
	i.change(timerKind, func(s *series) {
		s.count++
		s.value += d.Seconds()
		for _, bound := range sdkBuckets {
			if d.Seconds() <= bound {
				s.buckets[bound]++
			}
		}
	})
}

func (i instrument) change(k kind, apply func(*series)) {
	c := i.collector
	c.mu.Lock()
	defer c.mu.Unlock()
	f := c.families[i.name]
	if f == nil {
		f = &family{kind: k, labels: map[string]bool{}, series: map[string]*series{}}
		c.families[i.name] = f
	}
	s := f.series[i.key]
	if s == nil {
		s = &series{tags: i.tags, buckets: map[float64]uint64{}}
		for _, bound := range sdkBuckets {
			s.buckets[bound] = 0
		}
		for label := range i.tags {
			f.labels[label] = true
		}
		f.series[i.key] = s
	}
	apply(s)
}

func validName(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
}
