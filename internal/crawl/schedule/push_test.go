package schedule

import (
	"testing"
	"time"
)

func TestPollsAfterAPush(t *testing.T) {
	ping, news := Push{Unread: true}, Push{New: 1}
	silent := publishing(0, func(s *Status) { s.LastItem = noon.Add(-40 * day) })
	for name, tt := range map[string]struct {
		push    Push
		status  Status
		demands Demands
		after   time.Duration
		want    bool
	}{
		"news needs none":          {news, publishing(50), Demands{}, time.Hour, false},
		"a ping":                   {ping, publishing(50), Demands{}, 5 * time.Minute, true},
		"a ping soon after a poll": {ping, publishing(50), Demands{}, 4 * time.Minute, false},
		"a ping for a large feed":  {ping, publishing(50, sized(3*megabyte)), Demands{}, 29 * time.Minute, false},
		"a ping for a slowed site": {ping, publishing(50), Demands{OwnerFloor: 2 * time.Hour}, time.Hour, false},
		"a ping during backoff":    {ping, failed(publishing(50), 1, Failure{Status: 503}), Demands{}, time.Hour, false},
		"news that ends a silence": {news, silent, Demands{Schedule: Audience}, time.Hour, true},
		"old items in a silence":   {Push{}, silent, Demands{Schedule: Audience}, time.Hour, false},
	} {
		if got := defaults.PollsAfter(tt.push, tt.status, tt.demands, noon.Add(tt.after)); got != tt.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
