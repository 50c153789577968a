package workflows

import (
	"testing"
	"time"
)

func TestALongWaitEndsOnABeatAndNeverEarly(t *testing.T) {
	now := time.Date(2026, 3, 2, 9, 0, 0, 300e6, time.UTC)
	for wanted, want := range map[time.Duration]time.Duration{
		-time.Minute:              -time.Minute,
		3 * time.Second:           3 * time.Second,
		time.Minute:               61_700 * time.Millisecond,
		61_700 * time.Millisecond: 61_700 * time.Millisecond,
		61_701 * time.Millisecond: 63_700 * time.Millisecond,
	} {
		if got := waitForBeat(now, now.Add(wanted)); got != want {
			t.Errorf("a wait of %s takes %s, want %s", wanted, got, want)
		}
	}
}
