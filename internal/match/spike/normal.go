package spike

import (
	"slices"
	"time"
)

// History is what a watch has found, by when it was first seen.
type History struct {
	// Since is from when the counts are whole.
	Since time.Time
	// Hours is by the Unix time at which each begins. One that is absent had no mentions.
	Hours map[int64]Count
	// Zone is that of the daily and weekly rhythm.
	Zone *time.Location
}

// rate is what is expected of an hour.
type rate struct{ mentions, weight float64 }

// normal is a watch's mean rate, and the factors by which its rhythm moves that.
type normal struct {
	mean      rate
	byHour    [24]float64
	byWeekday [7]float64
	zone      *time.Location
}

func (n normal) at(t time.Time) rate {
	local := t.In(n.zone)
	factor := n.byHour[local.Hour()] * n.byWeekday[local.Weekday()]
	return rate{n.mean.mentions * factor, n.mean.weight * factor}
}

// observed is an hour of a history.
type observed struct {
	ofDay   int
	weekday time.Weekday
	Count
}

// factor is the ratio of what was found to what the mean foretold. It stays near 1 while both are small.
type factor struct{ found, foretold float64 }

func (f *factor) add(found, foretold float64) {
	f.found, f.foretold = f.found+found, f.foretold+foretold
}

func (f factor) value() float64 {
	const doubt = 8 // mentions
	return (f.found + doubt) / (f.foretold + doubt)
}

// busiestWeekday is the most by which the weekly rhythm alone lifts a day above the mean.
const busiestWeekday = 1.6

// normal learns from the whole hours before the Span that ends now.
func (h History) normal(now time.Time) normal {
	hours := make([]observed, 0, MostHistory/time.Hour) // the latest first
	for start := now.Add(-Span - time.Hour).Truncate(time.Hour); !start.Before(h.Since) && len(hours) < cap(hours); start = start.Add(-time.Hour) {
		middle := start.Add(time.Hour / 2).In(h.Zone)
		hours = append(hours, observed{middle.Hour(), middle.Weekday(), h.Hours[start.Unix()]})
	}
	n, kept := normal{zone: h.Zone}, withoutSurges(hours)
	for _, r := range kept {
		n.mean.mentions += r.mentions / float64(len(kept))
		n.mean.weight += r.weight / float64(len(kept))
	}
	var byHour [24]factor
	for i, hour := range hours {
		for offset, share := range []float64{0.5, 1, 0.5} { // its neighbours say something of an hour too
			byHour[(hour.ofDay+23+offset)%24].add(share*kept[i].mentions, share*n.mean.mentions)
		}
	}
	for hour, f := range byHour {
		n.byHour[hour] = f.value()
	}
	var byWeekday [7]factor
	for i, hour := range hours {
		byWeekday[hour.weekday].add(kept[i].mentions, n.mean.mentions*n.byHour[hour.ofDay])
	}
	for weekday, f := range byWeekday {
		n.byWeekday[weekday] = f.value()
	}
	// More feeds or a wider query raise a watch for good, long before the mean of four weeks says so.
	// What its weekdays seemed to show is then only which of them came after the change.
	if days := n.latestDays(hours); median(days) > busiestWeekday {
		growth := slices.Max(days) // the others may be a weekend
		n.mean = rate{n.mean.mentions * growth, n.mean.weight * growth}
		n.byWeekday = [7]float64{1, 1, 1, 1, 1, 1, 1}
	}
	return n
}

// withoutSurges cuts each hour down to a few times the median of its time of day, so that one crisis does not hide the next.
func withoutSurges(hours []observed) []rate {
	var ofHour [24][]float64
	for _, hour := range hours {
		ofHour[hour.ofDay] = append(ofHour[hour.ofDay], float64(hour.Mentions))
	}
	var limits [24]float64
	for i, counts := range ofHour {
		limits[i] = 3*median(counts) + 6
	}
	kept := make([]rate, len(hours))
	for i, hour := range hours {
		share := min(1, limits[hour.ofDay]/max(float64(hour.Mentions), 1))
		kept[i] = rate{share * float64(hour.Mentions), share * hour.weight()}
	}
	return kept
}

// latestDays gives the last three days as multiples of the mean.
func (n normal) latestDays(hours []observed) (days []float64) {
	for oneDay := range slices.Chunk(hours[:min(len(hours), 3*24)], 24) {
		var f factor
		for _, hour := range oneDay {
			f.add(float64(hour.Mentions), n.mean.mentions*n.byHour[hour.ofDay])
		}
		days = append(days, f.value())
	}
	return days
}

// median sorts the values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
