package spike

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"medya/internal/match/story"
	"medya/internal/match/watch"
	"medya/internal/simulator/shareddata"
)

var monday = time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)

// timely is a mention from a feed that has long been read every few minutes.
func timely(story uint64, at time.Time) Arrival {
	return Arrival{Story: story, FirstSeen: at, Published: at.Add(-3 * time.Minute), IsNews: true, FeedRead: at.Add(-5 * time.Minute)}
}

func inOrder(all []Arrival) []Arrival {
	slices.SortStableFunc(all, func(a, b Arrival) int { return a.FirstSeen.Compare(b.FirstSeen) })
	return all
}

func historyOf(since time.Time, all []Arrival) History {
	history, met := History{Since: since, Hours: map[int64]Count{}, Zone: time.UTC}, map[[2]uint64]bool{}
	for _, a := range all {
		hour := a.FirstSeen.Truncate(time.Hour).Unix()
		count := history.Hours[hour]
		count.Mentions++
		if key := [2]uint64{uint64(hour), a.Story}; !met[key] {
			met[key] = true
			count.Stories++
		}
		history.Hours[hour] = count
	}
	return history
}

// firings judges the watch at each arrival from a time on, as a worker does.
func firings(history History, all []Arrival, sensitivity Sensitivity, from, lastFired time.Time) (fired []time.Time) {
	w := Watch{History: history, Sensitivity: sensitivity, LastFired: lastFired}
	first := 0
	for i, a := range all {
		now := a.FirstSeen
		for now.Sub(all[first].FirstSeen) > Span {
			first++
		}
		// Of a busy hour's arrivals only every few are judged, as a worker's rounds would.
		n := i + 1 - first
		if now.Before(from) || n < LeastMentions || i%(1+n/20) != 0 || now.Sub(w.LastFired) < calmAfter {
			continue
		}
		if fire, _ := w.Judge(CountOf(all[first:i+1], now), now); fire {
			fired = append(fired, now)
		}
	}
	return fired
}

// burst is n different reports, evenly over a time.
func burst(start time.Time, n int, over time.Duration) (all []Arrival) {
	for i := range n {
		all = append(all, timely(uint64(start.Unix())<<16+uint64(i), start.Add(over*time.Duration(i)/time.Duration(n))))
	}
	return all
}

func changed(all []Arrival, change func(*Arrival)) []Arrival {
	for i := range all {
		change(&all[i])
	}
	return all
}

func TestWhatFires(t *testing.T) {
	noon := monday.Add(15*day + 12*time.Hour)
	moreFeeds := (&simulated{random: rand.New(rand.NewPCG(2, 2)), perDay: 400, stories: 1 << 32}).ordinary(noon.Add(-12*time.Hour), 10)
	tests := map[string]struct {
		extra []Arrival
		want  int
	}{
		"nothing unusual":             {nil, 0},
		"a surge":                     {burst(noon, 40, time.Hour), 1},
		"a surge of two days":         {burst(noon, 48*40, 2*day), 1},
		"a surge that sleeps a night": {slices.Concat(burst(noon, 400, 10*time.Hour), burst(noon.Add(19*time.Hour), 200, 5*time.Hour)), 1},
		"a second surge, days later":  {slices.Concat(burst(noon, 500, 5*time.Hour), burst(noon.Add(3*day), 40, time.Hour)), 2},
		"too little history":          {burst(monday.Add(2*day), 40, time.Hour), 0},
		"one report in ten outlets":   {changed(burst(noon, 10, time.Hour), func(a *Arrival) { a.Story = 1 }), 0},
		"a look back":                 {changed(burst(noon, 40, time.Second), func(a *Arrival) { a.IsNews = false }), 0},
		"a feed lists its archive":    {changed(burst(noon, 40, time.Second), func(a *Arrival) { a.Published = noon.Add(-day) }), 0},
		"an import of feeds":          {changed(moreFeeds, func(a *Arrival) { a.FeedAdded = noon.Add(-12 * time.Hour) }), 0},
		"catching up": {changed(burst(noon.Add(-day), 40, day), func(a *Arrival) {
			a.FirstSeen, a.FeedRead = noon, noon.Add(-day)
		}), 0},
		"catching up without dates": {changed(burst(noon, 40, time.Second), func(a *Arrival) {
			a.Published, a.FeedRead = time.Time{}, noon.Add(-day)
		}), 0},
		"a surge found by catching up": {changed(burst(noon.Add(-40*time.Minute), 40, 30*time.Minute), func(a *Arrival) {
			a.FirstSeen, a.FeedRead = noon, noon.Add(-day)
		}), 1},
	}
	ordinary := burst(monday, 25*40, 25*day)
	for name, tt := range tests {
		all := inOrder(slices.Concat(ordinary, tt.extra))
		if fired := firings(historyOf(monday, all), all, NormalSensitivity, monday, time.Time{}); len(fired) != tt.want {
			t.Errorf("%s: fired at %v, want %d times", name, fired, tt.want)
		}
	}
}

func TestTheUsualFollowsHourAndWeekday(t *testing.T) {
	s := &simulated{random: rand.New(rand.NewPCG(3, 3)), perDay: 1000}
	history := historyOf(monday, s.ordinary(monday, 35))
	for _, now := range []time.Time{monday.Add(29*day + 12*time.Hour), monday.Add(29*day + 4*time.Hour), monday.Add(34*day + 12*time.Hour)} {
		_, got := (&Watch{History: history}).Judge(Count{}, now)
		want := s.usual(now.Add(-Span / 2))
		if got < 0.7*want || got > 1.5*want {
			t.Errorf("%s: got %.1f, want about %.1f", now.Format("Mon 15:04"), got, want)
		}
	}
}

func TestAnEarthquakeInRealNews(t *testing.T) {
	items := shareddata.News(t, "stream-2025-08.tsv")
	query, err := watch.Parse("Balıkesir")
	if err != nil {
		t.Fatal(err)
	}
	index, stories := watch.NewIndex(), story.NewFinder()
	index.Set(1, query)
	var all []Arrival
	for i, item := range items {
		if len(index.Match(watch.Text{Title: item.Title, Summary: item.Summary})) > 0 {
			member := stories.Join(uint64(i+1), item.Time, story.NewFingerprint(item.Title, item.Summary))
			all = append(all, timely(member.Story, item.Time))
		}
	}
	fired := firings(historyOf(items[0].Time, all), all, NormalSensitivity, time.Time{}, time.Time{})
	t.Logf("%d mentions; fired at %v", len(all), fired)
	if len(fired) == 0 || !strings.HasPrefix(fired[0].String(), "2025-08-10") {
		t.Error("want the first spike on the 10th")
	}
}
