package digest

import (
	"testing"
	"time"

	"medya/internal/model"
)

func TestADigestIsDueOnceADayWhateverTheClocksDo(t *testing.T) {
	for _, tt := range []struct{ every, at, zone, now, want string }{
		{model.Daily, "08:00", "Europe/Istanbul", "2026-03-04T04:59:59Z", "2026-03-03T05:00:00Z"},
		{model.Daily, "08:00", "Europe/Istanbul", "2026-03-04T05:00:00Z", "2026-03-04T05:00:00Z"},
		{model.Weekly, "00:30", "Europe/Istanbul", "2026-03-04T05:00:00Z", "2026-03-01T21:30:00Z"},
		{model.Monthly, "08:00", "Europe/Istanbul", "2026-03-01T04:00:00Z", "2026-02-01T05:00:00Z"},
		{model.Daily, "02:30", "Europe/Berlin", "2026-03-29T01:00:00Z", "2026-03-29T01:00:00Z"},
		{model.Daily, "02:30", "Europe/Berlin", "2026-10-25T01:30:00Z", "2026-10-25T00:30:00Z"},
		{model.Daily, "08:00", "Europe/Berlin", "2026-10-25T07:00:00Z", "2026-10-25T07:00:00Z"},
		{model.Daily, "02:30", "America/New_York", "2026-03-08T07:00:00Z", "2026-03-08T07:00:00Z"},
		{model.Daily, "01:30", "America/New_York", "2026-11-01T06:30:00Z", "2026-11-01T05:30:00Z"},
		{model.Daily, "00:15", "America/Santiago", "2026-09-06T04:00:00Z", "2026-09-06T04:00:00Z"},
		{model.Daily, "08:00", "UTC", "2026-03-04T09:00:00Z", "2026-03-04T08:00:00Z"},
	} {
		times, err := Digest{Every: tt.every, At: tt.at, Timezone: tt.zone}.Times()
		now, _ := time.Parse(time.RFC3339, tt.now)
		if got := times.Last(now).UTC().Format(time.RFC3339); err != nil || got != tt.want {
			t.Errorf("%v: got %s, %v", tt, got, err)
		}
	}
}
