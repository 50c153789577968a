package health

import (
	"testing"
	"time"
)

func TestOverload(t *testing.T) {
	type polls struct{ punctual, late int }
	behind := polls{40, 60}
	for name, tt := range map[string]struct {
		minutes []polls
		want    bool
	}{
		"most polls late for three minutes": {[]polls{behind, behind, behind}, true},
		"and for longer":                    {[]polls{{100, 0}, behind, behind, behind, behind, behind}, true},
		"a burst":                           {[]polls{{100, 0}, behind, behind}, false},
		"caught up":                         {[]polls{behind, behind, behind, {60, 40}}, false},
		"a few feeds, all late":             {[]polls{{0, 5}, {0, 5}, {0, 5}}, false},
		"no polls since":                    {[]polls{behind, behind, behind, {}, {}, {}, {}}, false},
	} {
		var p Punctuality
		now := time.Date(2026, 3, 15, 12, 0, 30, 0, time.UTC)
		for _, minute := range tt.minutes {
			for range minute.punctual {
				p.Note(time.Second, now)
			}
			for range minute.late {
				p.Note(time.Minute, now)
			}
			now = now.Add(time.Minute)
		}
		if got := p.IsOverloaded(now); got != tt.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
