package health

import (
	"cmp"
	"testing"

	"medya/internal/db"
)

func TestRoomOnTheDisk(t *testing.T) {
	for name, tt := range map[string]struct {
		disk  db.Disk
		want  TroubleKind
		stops bool
	}{
		"full":                    {db.Disk{Free: 4096, Total: 100 << 30}, DiskFull, true},
		"nearly full":             {db.Disk{Free: 500 << 20, Total: 100 << 30}, DiskLow, false},
		"small, and mostly free":  {disk: db.Disk{Free: 100 << 20, Total: 120 << 20}},
		"large, with a twentieth": {disk: db.Disk{Free: 50 << 30, Total: 1000 << 30}},
	} {
		troubles := ofDisk(tt.disk)
		if got := cmp.Or(troubles...).Kind; got != tt.want || StopsWork(troubles) != tt.stops {
			t.Errorf("%s: got %v", name, troubles)
		}
	}
}
