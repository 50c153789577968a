package digest

import (
	"testing"
	"time"

	"medya/internal/model"
)

func TestADigestIsOwedAfterAnyOutage(t *testing.T) {
	at := func(month time.Month, day int) time.Time { return time.Date(2026, month, day, 9, 0, 0, 0, time.UTC) }
	for name, c := range map[string]struct {
		change func(*Digest)
		want   bool
	}{
		"its time has passed":       {func(*Digest) {}, true},
		"it has been sent":          {func(d *Digest) { d.LastSent = at(3, 1) }, false},
		"it was added since":        {func(d *Digest) { d.Version = at(3, 2).UnixMicro() }, false},
		"its customer was paused":   {func(d *Digest) { d.CustomerResumedAt = at(3, 2) }, false},
		"its approver is reminded":  {func(d *Digest) { d.Approver, d.Draft = "a", Draft{Until: at(3, 1), Reminded: true} }, false},
		"it is approved and unsent": {func(d *Digest) { d.Approver, d.Draft = "a", Draft{Until: at(3, 1), Reminded: true, Approved: true} }, true},
	} {
		d := Digest{Every: model.Monthly, At: "08:00", Timezone: "UTC", Emails: []string{"a@a.example"}, Version: at(1, 5).UnixMicro()}
		d.LastSent = at(2, 1)
		if c.change(&d); d.IsOwed(at(3, 4)) != c.want {
			t.Errorf("%s: want %v", name, c.want)
		}
	}
}

func TestDeadline(t *testing.T) {
	due := time.Date(2026, 3, 4, 5, 0, 0, 0, time.UTC)
	for deadline, want := range map[string]time.Duration{"": time.Hour, "08:20": 20 * time.Minute, "07:00": 23 * time.Hour} {
		if got := (Digest{Deadline: deadline, Timezone: "Europe/Istanbul"}).DeadlineOf(due).Sub(due); got != want {
			t.Errorf("%q: got %s", deadline, got)
		}
	}
}
