package schedule

import (
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

// The schedules that a feed may be on.
const (
	News     = "news"
	Audience = "audience"
)

const (
	day        = 24 * time.Hour
	countedFor = 30 // days
	fewReaders = 3
	// longSilence is when a feed drops to one poll a day.
	longSilence = 30 * day
)

// Followers describes the customers that follow a feed.
type Followers struct {
	All, Active int
	// Paying and Boosted are about the active ones.
	Paying, Boosted bool
}

// Month counts a feed's items on each of the last 30 days.
type Month struct {
	// Counts[i] is for i days before Day, which is counted from the epoch.
	Counts []int `json:"counts,omitempty"`
	Day    int   `json:"day"`
}

func dayOf(t time.Time) int { return int(t.Unix() / int64(day.Seconds())) }

// With adds n items published at a time, which may not be after now.
func (m Month) With(n int, at, now time.Time) Month {
	moved := Month{Counts: make([]int, countedFor), Day: max(dayOf(now), m.Day)}
	copy(moved.Counts[min(moved.Day-m.Day, countedFor):], m.Counts)
	if age := moved.Day - dayOf(at); age < countedFor {
		moved.Counts[age] += n
	}
	return moved
}

// Total counts the items of the 30 days up to now.
func (m Month) Total(now time.Time) (total int) {
	for _, n := range m.With(0, now, now).Counts {
		total += n
	}
	return total
}

func (s Status) silence(now time.Time) time.Duration {
	if s.LastItem.IsZero() {
		return 0
	}
	return now.Sub(s.LastItem)
}

// audience spends requests where the readers are. The first case that applies decides.
func audience(s Status, d Demands, now time.Time) Interval {
	items := s.Month.Total(now)
	switch silence := s.silence(now); {
	case d.Followers.Active == 0:
		return Interval{Cause: words.New("it has no active follower")}
	case silence >= 365*day:
		return about(7*day, words.New("it has been silent for a year"))
	case silence >= longSilence:
		return about(day, words.New("it has been silent for 30 days"))
	case d.Pushed:
		return Interval{logLog(float64(items), 1, 300, 18*time.Hour, 3*time.Hour).Round(time.Minute), 3 * time.Hour, 18 * time.Hour, words.New(pushedCause)}
	case d.Followers.Boosted || now.Before(d.BoostUntil):
		return exactly(10*time.Minute, words.New("it is boosted"))
	}
	every, cause := 4*time.Hour, words.New("%d items in 30 days", items)
	switch {
	case items >= 30:
		every = logLog(float64(items), 30, 900, 2*time.Hour, 30*time.Minute).Round(time.Minute)
	case items >= 10:
		every = 2 * time.Hour
	case items >= 5:
		every = 3 * time.Hour
	}
	longest := 4 * time.Hour
	if items >= 30 {
		longest = 2 * time.Hour
	}
	if d.Followers.Active < fewReaders {
		every, longest, cause = max(2*every, time.Hour), 2*longest, also(cause, "fewer than 3 active followers")
	}
	if d.Followers.Paying {
		longest = time.Hour
		if every > time.Hour {
			every, cause = time.Hour, also(cause, "a follower on a paid plan")
		}
	}
	interval := about(every, cause)
	interval.Longest = min(interval.Longest, longest)
	return interval
}

// about leaves room for jitter above an interval only, since publishers were promised no shorter one.
func about(every time.Duration, cause words.Message) Interval {
	return Interval{Every: every, Shortest: every, Longest: every + every/20, Cause: cause}
}

func exactly(every time.Duration, cause words.Message) Interval {
	return Interval{Every: every, Shortest: every, Longest: every, Cause: cause}
}

func audienceRetries(s Status, interval Interval, now time.Time) model.Retries {
	if s.silence(now) >= 365*day {
		return model.Retries{Interval: interval.Every, Cap: 7 * day}
	}
	return model.Retries{Interval: interval.Every, Cap: day}
}
