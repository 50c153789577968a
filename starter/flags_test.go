package starter

import (
	"testing"
	"time"
)

func TestParseMoment(t *testing.T) {
	istanbul, _ := time.LoadLocation("Europe/Istanbul")
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, istanbul)
	for typed, want := range map[string][2]string{
		"7d":                   {"03-08 09:00", "03-08 09:00"},
		"90m":                  {"03-15 07:30", "03-15 07:30"},
		"2026-03-01":           {"02-28 21:00", "03-01 21:00"},
		"1.3.2026":             {"02-28 21:00", "03-01 21:00"},
		"13/03/2026":           {"03-12 21:00", "03-13 21:00"},
		"2026-03-01 08:30":     {"03-01 05:30", "03-01 05:30"},
		"2026-03-01T08:30:00Z": {"03-01 08:30", "03-01 08:30"},
	} {
		for i, endsPeriod := range []bool{false, true} {
			if got, err := parseMoment(typed, endsPeriod, now); err != nil || got.UTC().Format("01-02 15:04") != want[i] {
				t.Errorf("%s (end: %t): got %s, %v; want %s UTC", typed, endsPeriod, got.UTC(), err, want[i])
			}
		}
	}
	for _, unclear := range []string{"dün", "01/12/2026"} {
		if got, err := parseMoment(unclear, false, now); err == nil {
			t.Errorf("%s was taken for %v", unclear, got)
		}
	}
}
