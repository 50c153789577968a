// Package lanes shares lanes among workers by leases. It is pure, and runs inside one workflow.
package lanes

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"medya/internal/crawl/fetch"
	"medya/internal/model/address"
)

const (
	// Max is the most lanes there can be.
	Max = 256
	// Term is how long after asking for a renewal a worker may start requests.
	Term = 30 * time.Second
	// Renewal is how often it asks.
	Renewal = 5 * time.Second
)

// Of is the lane of a server's address.
func Of(server string, count int) int { return int(address.Hash(server) % uint64(count)) }

// Layout is the number of lanes, as an operator last set it.
type Layout struct {
	Count   int
	Version int64
}

// Lease is a lane's holder. The zero Lease is a free lane.
type Lease struct {
	Worker string `json:",omitempty"`
	// ID changes whenever the lane changes hands, so that a holder can tell whether its memory is still good.
	ID string `json:",omitempty"`
	// Until is when another worker may have the lane: after the term, a last request and the gap.
	Until time.Time `json:",omitzero"`
	// Revoked leases are being given back. Count is the number of lanes when the lease began.
	Revoked bool `json:",omitempty"`
	Count   int  `json:",omitempty"`
}

// Worker is a live worker.
type Worker struct {
	Name string
	Seen time.Time
}

// Table is the whole state. Leases beyond the layout's count are those of retired lanes, which are
// still served so that their workflows can move away.
type Table struct {
	Layout  Layout
	Leases  []Lease
	Workers []Worker
}

// Request is a worker's renewal.
type Request struct {
	Worker string
	Layout Layout
	// Holding lists the lanes that it serves or is still stopping.
	Holding []int `json:",omitempty"`
	Gap     time.Duration
	Leaving bool `json:",omitempty"`
}

// Grant is what a worker may serve.
type Grant struct {
	Count int
	// Leases gives the lease's ID for each of its lanes.
	Leases map[int]string
	// Unsettled asks it to come back soon, because lanes are changing hands.
	Unsettled bool `json:",omitempty"`
}

// Renew extends, takes back and hands out one worker's leases.
func (t *Table) Renew(r Request, now time.Time) Grant {
	if r.Layout.Version > t.Layout.Version || t.Layout.Count == 0 {
		t.Layout = r.Layout
	}
	count := t.Layout.Count
	t.Leases = append(t.Leases, make([]Lease, max(count-len(t.Leases), 0))...)
	t.Workers = slices.DeleteFunc(t.Workers, func(w Worker) bool { return w.Name == r.Worker || now.Sub(w.Seen) > Term })
	if !r.Leaving {
		t.Workers = append(t.Workers, Worker{r.Worker, now})
	}
	// With another number of lanes every server changes lane, so all old leases must end before a new one begins.
	changing := false
	for lane := range t.Leases {
		lease := &t.Leases[lane]
		lease.Revoked = lease.Revoked || lease.Count != count
		switch {
		case lease.Worker == r.Worker && (r.Leaving || lease.Revoked && !slices.Contains(r.Holding, lane)):
			*lease = Lease{Until: now.Add(r.Gap), Count: lease.Count}
		case lease.Worker == r.Worker:
			lease.Until = now.Add(Term + fetch.Timeout + r.Gap)
		}
		if !now.Before(lease.Until) {
			*lease = Lease{}
		}
		changing = changing || !lease.Until.IsZero() && lease.Count != count
	}
	grant, room := Grant{Count: count, Leases: map[int]string{}}, t.share(r.Worker)-t.held(r.Worker)
	for lane := range t.Leases {
		lease, retired := &t.Leases[lane], lane >= count
		switch mine := lease.Worker == r.Worker && !lease.Revoked; {
		case mine && room < 0 && !retired:
			lease.Revoked = true
			room++
		case lease.Until.IsZero() && !changing && !r.Leaving && (room > 0 || retired):
			*lease = Lease{Worker: r.Worker, ID: strconv.FormatInt(now.UnixNano(), 36), Until: now.Add(Term + fetch.Timeout + r.Gap), Count: count}
			room--
		}
		if lease.Worker == r.Worker && !lease.Revoked {
			grant.Leases[lane] = lease.ID
		}
		grant.Unsettled = grant.Unsettled || lease.Worker == r.Worker && lease.Revoked
	}
	grant.Unsettled = grant.Unsettled || room > 0
	return grant
}

func (t *Table) held(worker string) (lanes int) {
	for _, lease := range t.Leases[:t.Layout.Count] {
		if lease.Worker == worker && !lease.Revoked {
			lanes++
		}
	}
	return lanes
}

// share gives the odd lanes to those who hold most already, so that few lanes move.
func (t *Table) share(worker string) int {
	slices.SortFunc(t.Workers, func(a, b Worker) int { return cmp.Or(t.held(b.Name)-t.held(a.Name), cmp.Compare(a.Name, b.Name)) })
	rank := slices.IndexFunc(t.Workers, func(w Worker) bool { return w.Name == worker })
	if rank < 0 {
		return 0
	}
	return (t.Layout.Count + len(t.Workers) - 1 - rank) / len(t.Workers)
}
