package schedule

import (
	"fmt"
	"math"
	"net/http"
	"testing"
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

var (
	defaults = Limits{Min: 5 * time.Minute, Max: time.Hour, MaxBackoff: 6 * time.Hour}
	noon     = time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	boosted  = Demands{BoostUntil: noon.Add(time.Hour)}
)

func publishing(perDay float64, edits ...func(*Status)) Status {
	s := Status{Rate: Rate{Items: perDay, Days: 1, At: noon}, LastPoll: noon}
	for _, edit := range edits {
		edit(&s)
	}
	return s
}

func sized(bytes int) func(*Status) { return func(s *Status) { s.Bytes = bytes } }

func failed(s Status, times int, failure Failure) Status {
	for range times {
		s = s.AfterFailure(failure, defaults.Plan(s, Demands{}, noon).Retries, noon)
	}
	return s
}

func TestInterval(t *testing.T) {
	gap := func(s *Status) { s.PossibleGap = true }
	slow := func(s *Status) { s.Took = 10 * time.Second }
	crawlDelay := func(s *Status) { s.CrawlDelay = 45 * time.Minute }
	for name, tt := range map[string]struct {
		status  Status
		demands Demands
		want    time.Duration
	}{
		"a silent feed gets the maximum":          {status: publishing(0), want: time.Hour},
		"5 items a day get the maximum":           {status: publishing(5), want: time.Hour},
		"300 items a day get the minimum":         {status: publishing(300), want: 5 * time.Minute},
		"more than 300 get no less":               {status: publishing(5000), want: 5 * time.Minute},
		"geometric means lie on the line":         {status: publishing(math.Sqrt(5 * 300)), want: 1039 * time.Second},
		"so does a quarter of the way":            {status: publishing(5 * math.Pow(60, 0.25)), want: 1934 * time.Second},
		"a possible gap shortens it":              {status: publishing(5, gap), want: 30 * time.Minute},
		"but not below the minimum":               {status: publishing(300, gap), want: 5 * time.Minute},
		"a slow answer lengthens it":              {status: publishing(300, slow), want: 10 * time.Minute},
		"but not beyond the maximum":              {status: publishing(5, slow), want: time.Hour},
		"2 MB has no floor":                       {status: publishing(300, sized(2<<20)), want: 5 * time.Minute},
		"over 2 MB is read half-hourly":           {status: publishing(300, sized(2<<20+1)), want: 30 * time.Minute},
		"over 5 MB is read hourly":                {status: publishing(300, sized(5<<20+1)), want: time.Hour},
		"a floor shortens nothing":                {status: publishing(5, sized(3<<20)), want: time.Hour},
		"the longest floor wins":                  {status: publishing(300, sized(3<<20), crawlDelay), want: 45 * time.Minute},
		"an owner's floor may exceed the maximum": {status: publishing(300), demands: Demands{OwnerFloor: 2 * time.Hour}, want: 2 * time.Hour},
		"a boost gives the minimum":               {status: publishing(1), demands: boosted, want: 5 * time.Minute},
		"a boost ends":                            {status: publishing(1), demands: Demands{BoostUntil: noon}, want: time.Hour},
		"a boost yields to the size":              {status: publishing(1, sized(3<<20)), demands: boosted, want: 30 * time.Minute},
		"a boost yields to Crawl-delay":           {status: publishing(1, crawlDelay), demands: boosted, want: 45 * time.Minute},
		"a boost yields to the owner":             {status: publishing(1), demands: Demands{BoostUntil: boosted.BoostUntil, OwnerFloor: day}, want: day},
	} {
		if got := defaults.Interval(tt.status, tt.demands, noon).Every; got != tt.want {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}

func TestFirstRate(t *testing.T) {
	spaced := func(n int, newest time.Time, apart time.Duration) (dates []time.Time) {
		for i := range n {
			dates = append(dates, newest.Add(-time.Duration(i)*apart))
		}
		return dates
	}
	for name, tt := range map[string]struct {
		dates []time.Time
		want  float64
	}{
		"hourly items":                          {spaced(20, noon, time.Hour), 24},
		"weekly items":                          {spaced(20, noon, 7*day), 1.0 / 7},
		"a pinned old item is left out":         {append(spaced(20, noon, time.Hour), noon.AddDate(-3, 0, 0)), 24},
		"a wrong zone changes nothing":          {spaced(20, noon.Add(3*time.Hour), time.Hour), 24},
		"a date far in the future says nothing": {append(spaced(20, noon, time.Hour), noon.AddDate(1, 0, 0)), 24},
		"a burst long ago is a quiet feed":      {spaced(20, noon.AddDate(-10, 0, 0), time.Minute), 0},
		"items without dates count as hourly":   {make([]time.Time, 20), 24},
		"an empty feed publishes nothing":       {nil, 0},
	} {
		if got := FirstRate(tt.dates, noon).PerDay(); !(math.Abs(got-tt.want) < 0.01) {
			t.Errorf("%s: got %v items a day, want %v", name, got, tt.want)
		}
	}
}

func TestRateFollowsAChangeOfPace(t *testing.T) {
	rate := publishing(5).Rate
	for hour := range 7 * 24 {
		rate = rate.After(10, noon.Add(time.Duration(hour+1)*time.Hour))
	}
	if got := rate.PerDay(); math.Abs(got-240) > 1 {
		t.Errorf("got %v items a day after a week of 240", got)
	}
}

func TestPossibleGap(t *testing.T) {
	for name, tt := range map[string]struct {
		before      Status
		listed, new int
		want        bool
	}{
		"every item is new": {publishing(5), 20, 20, true},
		"one item is known": {publishing(5), 20, 19, false},
		"the first poll":    {Status{}, 20, 20, false},
		"a 304":             {publishing(5), 0, 0, false},
	} {
		if got := tt.before.AfterSuccess(Success{Dates: make([]time.Time, tt.listed), New: tt.new}, noon, 0).PossibleGap; got != tt.want {
			t.Errorf("%s: got %v, want %v", name, got, tt.want)
		}
	}
}

func TestA304KeepsTheSizeFloor(t *testing.T) {
	s := publishing(300, sized(6<<20)).AfterSuccess(Success{}, noon, 0)
	if got := defaults.Interval(s, Demands{}, noon).Every; got != time.Hour {
		t.Errorf("got %v, want 1h", got)
	}
}

func TestA429LengthensTheIntervalForAWhile(t *testing.T) {
	s := failed(publishing(300), 1, Failure{Status: http.StatusTooManyRequests}).AfterSuccess(Success{}, noon, 0)
	if got := defaults.Interval(s, Demands{}, noon).Every; got <= defaults.Min {
		t.Errorf("got %v after a 429, want more than the minimum", got)
	}
	for range 30 {
		s = s.AfterSuccess(Success{}, noon, 0)
	}
	if got := defaults.Interval(s, Demands{}, noon).Every; got != defaults.Min {
		t.Errorf("got %v after 30 successes, want the minimum", got)
	}
}

func TestJitterSpreadsPollsWithinTheBounds(t *testing.T) {
	for name, tt := range map[string]struct {
		status    Status
		demands   Demands
		low, high time.Duration
	}{
		"at the minimum": {status: publishing(300), low: 5 * time.Minute, high: 330 * time.Second},
		"at the maximum": {status: publishing(5), low: 54 * time.Minute, high: time.Hour},
		"at a floor":     {status: publishing(300, sized(3<<20)), low: 30 * time.Minute, high: 33 * time.Minute},
		"above them all": {status: publishing(300), demands: Demands{OwnerFloor: 2 * time.Hour}, low: 2 * time.Hour, high: 2 * time.Hour},
	} {
		for chance, want := range map[float64]time.Duration{0: tt.low, 0.5: (tt.low + tt.high) / 2, 1: tt.high} {
			tt.status.Chance = chance
			if got := defaults.Plan(tt.status, tt.demands, noon).Due.Sub(noon); got != want {
				t.Errorf("%s, chance %v: got %v, want %v", name, chance, got, want)
			}
		}
	}
}

func TestFailures(t *testing.T) {
	for name, tt := range map[string]struct {
		times   int
		failure Failure
		demands Demands
		state   model.FeedState
		wait    time.Duration
	}{
		"the first doubles the interval":      {times: 1, state: model.Backoff, wait: 10 * time.Minute},
		"each one doubles the wait":           {times: 3, state: model.Backoff, wait: 40 * time.Minute},
		"the wait stops at six hours":         {times: 7, state: model.Backoff, wait: 6 * time.Hour},
		"the ninth does not stop the feed":    {times: 9, state: model.Backoff, wait: 6 * time.Hour},
		"the tenth does":                      {times: 10, state: model.Stopped},
		"a 410 stops it at once":              {times: 1, failure: Failure{Status: http.StatusGone}, state: model.Stopped},
		"a 404 does not":                      {times: 1, failure: Failure{Status: http.StatusNotFound}, state: model.Backoff, wait: 10 * time.Minute},
		"a longer Retry-After wins":           {times: 1, failure: Failure{RetryAfter: 9 * time.Hour}, state: model.Backoff, wait: 9 * time.Hour},
		"a shorter Retry-After does not":      {times: 1, failure: Failure{RetryAfter: time.Second}, state: model.Backoff, wait: 10 * time.Minute},
		"Retry-After stops at a day":          {times: 1, failure: Failure{RetryAfter: 7 * day}, state: model.Backoff, wait: day},
		"the cap never undercuts the owner":   {times: 2, demands: Demands{OwnerFloor: day}, state: model.Backoff, wait: day},
		"a boost does not cancel the backoff": {times: 2, demands: boosted, state: model.Backoff, wait: 20 * time.Minute},
	} {
		var due time.Time
		if tt.state == model.Backoff {
			due = noon.Add(tt.wait)
		}
		if got := defaults.Plan(failed(publishing(300), tt.times, tt.failure), tt.demands, noon); got.State != tt.state || !got.Due.Equal(due) {
			t.Errorf("%s: got %s, due %v; want %s, due %v", name, got.State, got.Due, tt.state, due)
		}
	}
}

func TestASuccessResetsTheCount(t *testing.T) {
	s := failed(publishing(300), 9, Failure{Cause: words.Verbatim("HTTP 503"), RetryAfter: day}).AfterSuccess(Success{}, noon, 0)
	if got := defaults.Plan(s, Demands{}, noon); got.State != model.Active || got.Failures != 0 || got.Due.Sub(noon) != defaults.Min || s.Error != "" {
		t.Errorf("got %+v with the error %q, want an active feed at its interval", got, s.Error)
	}
}

func TestResume(t *testing.T) {
	later := noon.Add(time.Minute)
	stopped := failed(publishing(300), Cutoff, Failure{})
	for name, tt := range map[string]struct {
		before   Status
		state    model.FeedState
		failures int
		due      time.Time
	}{
		"a stopped feed starts afresh":     {stopped, model.Active, 0, later},
		"a failing feed keeps its count":   {failed(publishing(300), 4, Failure{}), model.Backoff, 4, later},
		"a disallowed feed is tried again": {Status{Halt: model.Disallowed, LastPoll: noon}, model.Active, 0, later},
		"one resume revives a feed once":   {failed(stopped.AfterResume(later), Cutoff, Failure{}), model.Stopped, Cutoff, time.Time{}},
	} {
		got := defaults.Plan(tt.before.AfterResume(later), Demands{}, later)
		if got.State != tt.state || got.Failures != tt.failures || !got.Due.Equal(tt.due) {
			t.Errorf("%s: got %+v, want %s with %d failures, due %v", name, got, tt.state, tt.failures, tt.due)
		}
	}
}

func TestDiscoveryIsMonthlyAndSpreadOverTheMonth(t *testing.T) {
	sitesByDay := map[int]int{}
	for i := range 1000 {
		source := fmt.Sprintf("gazete%d.example", i)
		turn := NextDiscovery(source, noon)
		if wait := turn.Sub(noon); wait < 7*day || wait > 38*day {
			t.Fatalf("%s: the first turn is after %v", source, wait)
		}
		sitesByDay[turn.Day()]++
		for range 13 {
			next := NextDiscovery(source, turn.Add(time.Hour))
			if want := turn.AddDate(0, 1, 0); !next.Equal(want) {
				t.Fatalf("%s: %v is followed by %v, want %v", source, turn, next, want)
			}
			turn = next
		}
	}
	for date := 1; date <= 28; date++ {
		if n := sitesByDay[date]; n < 15 || n > 70 {
			t.Errorf("day %d has %d of 1000 sites", date, n)
		}
	}
}
