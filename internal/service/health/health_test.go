package health

import (
	"cmp"
	"testing"

	"medya/internal/model"
	"medya/internal/store"
)

func TestRoomOnTheDisk(t *testing.T) {
	for name, tt := range map[string]struct {
		disk  store.Disk
		want  model.TroubleKind
		stops bool
	}{
		"full":                    {store.Disk{Free: 4096, Total: 100 << 30}, model.DiskFull, true},
		"nearly full":             {store.Disk{Free: 500 << 20, Total: 100 << 30}, model.DiskLow, false},
		"small, and mostly free":  {disk: store.Disk{Free: 100 << 20, Total: 120 << 20}},
		"large, with a twentieth": {disk: store.Disk{Free: 50 << 30, Total: 1000 << 30}},
	} {
		troubles := ofDisk(tt.disk)
		if got := cmp.Or(troubles...).Kind; got != tt.want || StopsWork(troubles) != tt.stops {
			t.Errorf("%s: got %v", name, troubles)
		}
	}
}
