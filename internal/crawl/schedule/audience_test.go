package schedule

import (
	"testing"
	"time"

	"medya/internal/model"
)

func TestAudienceSchedule(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	limits := Limits{Min: 5 * time.Minute, Max: time.Hour, MaxBackoff: 6 * time.Hour}
	three, two := Followers{Active: 3}, Followers{Active: 2}
	for name, c := range map[string]struct {
		items, bytes int
		silence      time.Duration
		demands      Demands
		want         time.Duration
	}{
		"no active follower": {items: 900, demands: Demands{Followers: Followers{All: 5}, Pushed: true}},
		"silent for a year": {
			silence: 365 * day, demands: Demands{Followers: Followers{Active: 1, Boosted: true, Paying: true}, Pushed: true}, want: 7 * day,
		},
		"silent for just under a year":  {silence: 365*day - time.Second, demands: Demands{Followers: three}, want: day},
		"silent for 30 days":            {silence: 30 * day, demands: Demands{Followers: three, Pushed: true}, want: day},
		"silent for just under 30 days": {items: 1, silence: 30*day - time.Second, demands: Demands{Followers: three}, want: 4 * time.Hour},
		"pushed and quiet": {
			items: 1, demands: Demands{Followers: Followers{Active: 1, Boosted: true, Paying: true}, Pushed: true}, want: 18 * time.Hour,
		},
		"pushed and busy":                   {items: 5000, demands: Demands{Followers: three, Pushed: true}, want: 3 * time.Hour},
		"boosted by a follower":             {items: 1, demands: Demands{Followers: Followers{Active: 1, Boosted: true}}, want: 10 * time.Minute},
		"boosted by an operator":            {items: 1, demands: Demands{Followers: two, BoostUntil: now.Add(time.Hour)}, want: 10 * time.Minute},
		"900 items":                         {items: 900, demands: Demands{Followers: three}, want: 30 * time.Minute},
		"164 items":                         {items: 164, demands: Demands{Followers: three}, want: time.Hour},
		"30 items":                          {items: 30, demands: Demands{Followers: three}, want: 2 * time.Hour},
		"29 items":                          {items: 29, demands: Demands{Followers: three}, want: 2 * time.Hour},
		"10 items":                          {items: 10, demands: Demands{Followers: three}, want: 2 * time.Hour},
		"9 items":                           {items: 9, demands: Demands{Followers: three}, want: 3 * time.Hour},
		"5 items":                           {items: 5, demands: Demands{Followers: three}, want: 3 * time.Hour},
		"4 items":                           {items: 4, demands: Demands{Followers: three}, want: 4 * time.Hour},
		"two followers double it":           {items: 4, demands: Demands{Followers: two}, want: 8 * time.Hour},
		"doubled to an hour at least":       {items: 9000, demands: Demands{Followers: two}, want: time.Hour},
		"a paid plan caps it afterwards":    {items: 4, demands: Demands{Followers: Followers{Active: 1, Paying: true}}, want: time.Hour},
		"a paid plan lengthens nothing":     {items: 900, demands: Demands{Followers: Followers{Active: 3, Paying: true}}, want: 30 * time.Minute},
		"a large feed's floor beats boosts": {items: 1, bytes: 3 << 20, demands: Demands{Followers: Followers{Active: 1, Boosted: true}}, want: 30 * time.Minute},
		"the owner's wish beats a plan": {
			items: 1, demands: Demands{Followers: Followers{Active: 1, Paying: true}, OwnerFloor: 2 * time.Hour}, want: 2 * time.Hour,
		},
		"a floor wakes no idle feed": {bytes: 6 << 20},
	} {
		c.demands.Schedule = Audience
		status := Status{LastItem: now.Add(-c.silence), Month: Month{}.With(c.items, now, now), Bytes: c.bytes}
		plan := limits.Plan(status, c.demands, now)
		if plan.Interval.Every != c.want || (plan.State == model.Idle) != (c.want == 0) {
			t.Errorf("%s: got %s, %s; want %s", name, plan.State, plan.Interval, c.want)
		}
		shortest, longest := plan.Interval.Jittered(0), plan.Interval.Jittered(0.999)
		if !c.demands.Pushed && shortest < c.want || c.demands.Followers.Paying && c.want <= time.Hour && longest > time.Hour {
			t.Errorf("%s: jitter takes %s to between %s and %s", name, c.want, shortest, longest)
		}
	}

	for silence, want := range map[time.Duration]time.Duration{0: day, 365 * day: 7 * day} {
		status, demands := Status{LastItem: now.Add(-silence)}, Demands{Schedule: Audience, Followers: three}
		for range 50 {
			status = status.AfterFailure(Failure{Status: 503}, limits.Plan(status, demands, now).Retries, now)
		}
		if plan := limits.Plan(status, demands, now); plan.State != model.Backoff || plan.Due.Sub(now) != want {
			t.Errorf("after 50 failures: got %s until %s, want backoff for %s", plan.State, plan.Due, want)
		}
		status = status.AfterFailure(Failure{Status: 410}, model.Retries{}, now)
		if status.Halt != model.Stopped {
			t.Error("a 410 did not stop the feed")
		}
	}
}

func TestMonthForgetsOldItems(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	status := Status{}.AfterSuccess(Success{Dates: []time.Time{now.Add(day), now.Add(-29 * day), now.Add(-31 * day)}}, now, 0)
	later := status.AfterSuccess(Success{New: 3}, now.Add(day), 0)
	if got := [3]int{status.Month.Total(now), later.Month.Total(now.Add(day)), later.Month.Total(now.Add(40 * day))}; got != [3]int{2, 4, 0} {
		t.Errorf("got %v, want 2, 4 and 0", got)
	}
}
