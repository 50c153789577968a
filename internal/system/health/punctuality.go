package health

import (
	"sync"
	"time"

	"medya/internal/words"
)

// A worker is overloaded when most polls have begun late for some minutes in a row. A few late feeds, or a burst, are not that.
const (
	tooLate     = 10 * time.Second
	lateMinutes = 3
	// fewestPolls is the least in a minute that can keep a machine busy.
	fewestPolls = 60
)

// OfOverload is the trouble of a worker that has more to do than it can.
func OfOverload() Trouble {
	return Trouble{
		Kind: Overloaded,
		Message: words.New("Most polls begin late. " +
			"Unless it is catching up after a stop, the machine is too small for these feeds: add cores or workers, or lengthen --min-interval."),
	}
}

// Punctuality keeps count of how late a worker's polls begin.
type Punctuality struct {
	mu sync.Mutex
	// minutes has the present one and those before it, each in the place of its number.
	minutes [lateMinutes + 1]minute
}

type minute struct {
	number      int64
	polls, late int
}

// Note takes a poll's lateness, which must leave out any wait for its server's turn.
func (p *Punctuality) Note(late time.Duration, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	number := now.Unix() / 60
	m := &p.minutes[number%int64(len(p.minutes))]
	if m.number != number {
		*m = minute{number: number}
	}
	m.polls++
	if late > tooLate {
		m.late++
	}
}

// IsOverloaded goes by the whole minutes before now.
func (p *Punctuality) IsOverloaded(now time.Time) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	present := now.Unix() / 60
	for number := present - lateMinutes; number < present; number++ {
		if m := p.minutes[number%int64(len(p.minutes))]; m.number != number || m.polls < fewestPolls || 2*m.late <= m.polls {
			return false
		}
	}
	return true
}
