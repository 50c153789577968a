package main

import (
	"math"
	"testing"
)

func TestNewsScheduleFindsItemsAQuarterSoonerThanAFixedInterval(t *testing.T) {
	r := simulateMonth(1, simulatedOutlets)
	if math.Abs(float64(r.FixedRequests)/float64(r.Requests)-1) > 0.001 {
		t.Errorf("the fixed interval made %d requests, want about %d", r.FixedRequests, r.Requests)
	}
	if r.Gain < 0.25 {
		t.Errorf("got a gain of %.1f%% (%.0f s against %.0f s), want at least 25%%", 100*r.Gain, r.NewsDelay, r.FixedDelay)
	}
}
