package customer

import (
	"slices"
	"time"
)

// Pauses has the start and the end of each pause, in turn. The last has no end while it goes on.
type Pauses []time.Time

// OwedFor is how long an alert keeps what it could not send. An older pause makes no difference.
const OwedFor = 14 * 24 * time.Hour

// Begin starts a pause, unless one is going on.
func (p Pauses) Begin(now time.Time) Pauses {
	if len(p)%2 == 1 {
		return p
	}
	for len(p) > 0 && now.Sub(p[1]) > OwedFor {
		p = p[2:]
	}
	return append(slices.Clone(p), now)
}

// End ends the pause that is going on, if one is.
func (p Pauses) End(now time.Time) Pauses {
	if len(p)%2 == 0 {
		return p
	}
	return append(slices.Clone(p), now)
}
