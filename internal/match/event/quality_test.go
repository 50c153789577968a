package event

import (
	"testing"
	"time"

	"medya/internal/simulator/shareddata"
)

// score counts pairs of items. related is the precision without the pairs that are two steps of one affair.
func score(items []shareddata.NewsItem, groups []uint64) (precision, recall, f1, related float64) {
	var right, joined, labelled, ofAffair float64
	for i, a := range items {
		for j, b := range items[:i] {
			same := a.Event != "" && a.Event == b.Event
			if same {
				labelled++
			}
			if groups[i] != groups[j] {
				continue
			}
			joined++
			if same {
				right++
			} else if a.Saga != "" && a.Saga == b.Saga {
				ofAffair++
			}
		}
	}
	return right / joined, right / labelled, 2 * right / (joined + labelled), right / (joined - ofAffair)
}

func TestQualityOnLabelledDays(t *testing.T) {
	for day, leastF1 := range map[string]float64{"2018-03-13": 0.80, "2025-08-12": 0.82} {
		items, stream := shareddata.News(t, "events-"+day+".tsv"), NewStream()
		stories, events := make([]uint64, len(items)), make([]uint64, len(items))
		for i, item := range items {
			stories[i], events[i] = stream.Add(Item{ID: uint64(i + 1), Outlet: item.Outlet, Title: item.Title, Summary: item.Summary, FirstSeen: item.Time})
		}
		const figures = "%s %s: precision %.3f, recall %.3f, F1 %.3f, related %.3f"
		precision, recall, f1, related := score(items, events)
		t.Logf(figures, day, "events", precision, recall, f1, related)
		if f1 < leastF1 || related < 0.93 {
			t.Errorf("want F1 %.2f and related 0.93 at least", leastF1)
		}
		precision, recall, f1, related = score(items, stories)
		t.Logf(figures, day, "stories", precision, recall, f1, related)
		if related < 0.97 {
			t.Error("want related 0.97 at least")
		}
	}
}

// The day is invented and model-labelled. It guards against a change for the worse, and says nothing of real news.
func TestQualityOnAnInventedDay(t *testing.T) {
	var items []shareddata.NewsItem
	var events []uint64
	stream := NewStream()
	for i, cells := range rowsOf(t, "invented-day.tsv") {
		after, err := time.ParseDuration(cells[0] + "m")
		if err != nil {
			t.Fatal(err)
		}
		_, event := stream.Add(Item{ID: uint64(i + 1), Outlet: cells[1], Title: cells[3], Summary: cells[4], FirstSeen: morning.Add(after)})
		items, events = append(items, shareddata.NewsItem{Event: cells[2]}), append(events, event)
	}
	if precision, recall, _, _ := score(items, events); precision < 0.95 || recall < 0.9 {
		t.Errorf("precision %.2f and recall %.2f, want 0.95 and 0.9", precision, recall)
	}
}
