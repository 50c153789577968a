package main

import (
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"medya/internal/crawl/schedule"
	"medya/worker"
)

const (
	day                       = 24 * time.Hour
	simulatedOutlets          = 500
	quietestRate, busiestRate = 2.0, 1000.0 // items a day
	listedItems               = 50
	// A burst multiplies an outlet's rate for up to longestBurst.
	burstFactor, burstsApart, longestBurst = 5, 3 * day, 3 * time.Hour
)

var (
	monthStart = time.Date(2026, time.March, 1, 0, 0, 0, 0, time.UTC)
	monthEnd   = monthStart.Add(30 * day)
	// hourlyRhythm is how busy a newsroom is in each hour of its day.
	hourlyRhythm = [24]float64{3, 2, 1, 1, 1, 1, 2, 4, 7, 9, 10, 10, 10, 10, 10, 10, 9, 8, 7, 6, 6, 5, 5, 4}
)

type scheduleResult struct {
	Outlets       int     `json:"outlets"`
	Items         int     `json:"items"`
	Requests      int     `json:"requests"`
	FixedRequests int     `json:"fixed_requests"`
	FixedInterval float64 `json:"fixed_interval_seconds"`
	NewsDelay     float64 `json:"news_delay_seconds"`
	FixedDelay    float64 `json:"fixed_delay_seconds"`
	Gain          float64 `json:"gain"`
}

func compareSchedules(args []string) error {
	flags := flag.NewFlagSet("schedule", flag.ExitOnError)
	seed := flags.Uint64("seed", 1, "the seed of the simulation")
	outlets := flags.Int("outlets", simulatedOutlets, "the number of outlets")
	asJSON := flags.Bool("json", false, "print the result as one line of JSON")
	if err := parse(flags, args); err != nil {
		return err
	} else if *outlets < 1 {
		return errors.New("--outlets must be positive")
	}
	r := simulateMonth(*seed, *outlets)
	if *asJSON {
		return printJSON(r)
	}
	fmt.Printf("%d outlets published %d items in a month.\n", r.Outlets, r.Items)
	fmt.Printf("The news schedule: %d requests, a mean delay of %.0f s.\n", r.Requests, r.NewsDelay)
	fmt.Printf("Every %.0f s: %d requests, a mean delay of %.0f s.\n", r.FixedInterval, r.FixedRequests, r.FixedDelay)
	fmt.Printf("The gain is %.1f%%.\n", 100*r.Gain)
	return nil
}

func simulateMonth(seed uint64, outlets int) scheduleResult {
	// Polling has its own chance, so that a change to the schedule meets the same news.
	news, polling := rand.New(rand.NewPCG(seed, 1)), rand.New(rand.NewPCG(seed, 2))
	limits := worker.Defaults("").Limits
	var histories [][]time.Time
	var adaptive, fixed detection
	for range outlets {
		published := publish(news, quietestRate*math.Pow(busiestRate/quietestRate, news.Float64()))
		histories = append(histories, published)
		adaptive.add(published, newsPolls(polling, limits, published))
	}
	interval := monthEnd.Sub(monthStart) / time.Duration(adaptive.requests) * time.Duration(outlets)
	for _, published := range histories {
		fixed.add(published, fixedPolls(polling, interval))
	}
	return scheduleResult{
		Outlets: outlets, Items: adaptive.items, Requests: adaptive.requests, FixedRequests: fixed.requests, FixedInterval: rounded(interval.Seconds()),
		NewsDelay: rounded(adaptive.meanDelay()), FixedDelay: rounded(fixed.meanDelay()), Gain: rounded(1 - adaptive.meanDelay()/fixed.meanDelay()),
	}
}

// publish gives an outlet's publication times in order, from a week before the month so that the first poll finds items.
func publish(random *rand.Rand, perDay float64) (published []time.Time) {
	var rhythmSum float64
	for _, weight := range hourlyRhythm {
		rhythmSum += weight
	}
	after := func(mean float64) time.Duration { return time.Duration(random.ExpFloat64() * mean) }
	// Items are drawn at the highest rate, and each is kept with the share of it that holds at its time.
	peak := slices.Max(hourlyRhythm[:]) * burstFactor
	meanGap := float64(time.Hour) / (perDay * peak / rhythmSum)
	at := monthStart.Add(-7 * day)
	burstStart, burstEnd := at, at
	for ; at.Before(monthEnd); at = at.Add(after(meanGap)) {
		for !at.Before(burstEnd) {
			burstStart = burstEnd.Add(after(float64(burstsApart)))
			burstEnd = burstStart.Add(time.Duration(random.Float64() * float64(longestBurst)))
		}
		weight := hourlyRhythm[at.Hour()]
		if at.After(burstStart) {
			weight *= burstFactor
		}
		if random.Float64() < weight/peak {
			published = append(published, at)
		}
	}
	return published
}

// newsPolls follows the real schedule up to the first poll after the month.
func newsPolls(random *rand.Rand, limits schedule.Limits, published []time.Time) (polls []time.Time) {
	var status schedule.Status
	known := 0
	for now := monthStart; ; now = limits.Plan(status, schedule.Demands{}, now).Due {
		polls = append(polls, now)
		if !now.Before(monthEnd) {
			return polls
		}
		var answer schedule.Success
		if out, _ := slices.BinarySearchFunc(published, now, time.Time.Compare); out > known {
			answer.Dates, answer.New = published[max(0, out-listedItems):out], min(out-known, listedItems)
			known = out
		}
		status = status.AfterSuccess(answer, now, random.Float64())
	}
}

func fixedPolls(random *rand.Rand, interval time.Duration) (polls []time.Time) {
	for now := monthStart.Add(time.Duration(random.Int64N(int64(interval)))); ; now = now.Add(interval) {
		polls = append(polls, now)
		if !now.Before(monthEnd) {
			return polls
		}
	}
}

// detection sums how long the month's items waited for the next poll.
type detection struct {
	requests, items int
	delaySeconds    float64
}

func (d *detection) add(published, polls []time.Time) {
	d.requests += len(polls) - 1 // the last is after the month
	for _, at := range published {
		if at.After(monthStart) {
			next, _ := slices.BinarySearchFunc(polls, at, time.Time.Compare)
			d.items, d.delaySeconds = d.items+1, d.delaySeconds+polls[next].Sub(at).Seconds()
		}
	}
}

func (d detection) meanDelay() float64 { return d.delaySeconds / float64(d.items) }
