package lanes

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"medya/internal/crawl/fetch"
)

type simulated struct {
	grant Grant
	// busyUntil is when its last possible request has ended.
	busyUntil time.Time
	silent    bool
}

// Workers join, leave, die and thaw, and the number of lanes changes, while no server ever has two crawlers.
func TestLeasesNeverOverlapAndSettleEvenly(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	now, layout, table, workers := time.Unix(1e9, 0), Layout{Count: 1}, new(Table), map[string]*simulated{}
	tick := func() {
		now = now.Add(Renewal)
		for _, name := range slices.Sorted(maps.Keys(workers)) {
			w := workers[name]
			if w.silent {
				continue
			}
			w.grant = table.Renew(Request{Worker: name, Layout: layout, Holding: slices.Collect(maps.Keys(w.grant.Leases))}, now)
			w.busyUntil = now.Add(Term + fetch.Timeout)
			for otherName, other := range workers {
				for lane := range other.grant.Leases {
					_, shared := w.grant.Leases[lane]
					if otherName != name && now.Before(other.busyUntil) && (shared || len(w.grant.Leases) > 0 && w.grant.Count != other.grant.Count) {
						t.Fatalf("%s has %+v while %s has %+v", name, w.grant, otherName, other.grant)
					}
				}
			}
		}
	}
	for round := range 300 {
		for range 3 {
			name := fmt.Sprint("w", random.IntN(5))
			switch w := workers[name]; {
			case random.IntN(8) == 0:
				layout = Layout{Count: 1 + random.IntN(9), Version: layout.Version + 1}
			case w == nil:
				workers[name] = new(simulated)
			case random.IntN(2) == 0:
				w.silent = !w.silent
			case !w.silent:
				table.Renew(Request{Worker: name, Layout: layout, Leaving: true}, now)
				delete(workers, name)
			}
			tick()
		}
		for range 90 * time.Second / Renewal {
			tick()
		}
		var shares []int
		served := 0
		for name, w := range workers {
			if !w.silent {
				shares, served = append(shares, table.held(name)), served+len(w.grant.Leases)
			}
		}
		if shares != nil && (served != len(table.Leases) || slices.Max(shares)-slices.Min(shares) > 1) {
			t.Fatalf("round %d: after 90 s, %d lanes are shared as %v: %+v", round, layout.Count, shares, table.Leases)
		}
	}
}
