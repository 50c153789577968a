package guard

import (
	"testing"
	"time"
)

func TestARateAllowsABurstAndThenItsPace(t *testing.T) {
	rate, now := NewRate(3, time.Minute), time.Now()
	for range 3 {
		if _, wait := rate.Take("a", now); wait != 0 {
			t.Fatalf("the burst had to wait %s", wait)
		}
	}
	for range 100 {
		if _, wait := rate.Take("a", now); wait.Round(time.Second) != time.Minute {
			t.Fatalf("after the burst the wait is %s", wait)
		}
	}
	if _, wait := rate.Take("b", now); wait != 0 {
		t.Errorf("another key had to wait %s", wait)
	}
	for range 100 {
		giveBack, wait := rate.Take("a", now.Add(61*time.Second))
		if wait != 0 {
			t.Fatalf("what was given back still counts, for %s", wait)
		}
		giveBack()
	}
}

func TestPlacesAreEachKeysOwn(t *testing.T) {
	places := NewPlaces(1)
	leave, _ := places.Enter(t.Context(), "a", time.Minute)
	if _, entered := places.Enter(t.Context(), "a", time.Millisecond); entered {
		t.Error("a second got the one place")
	}
	if _, entered := places.Enter(t.Context(), "b", time.Minute); !entered {
		t.Error("another key was held up")
	}
	leave()
	if _, entered := places.Enter(t.Context(), "a", time.Minute); !entered {
		t.Error("the place was not freed")
	}
}
