package coverage

import (
	"context"
	"slices"
	"time"

	"medya/internal/db"
)

// correction is a row of event_corrections.
type correction struct {
	CustomerKey uint64 `ch:"customer_key"`
	Merge       bool   `ch:"merge"`
	Key         uint64 `ch:"key"`
	Event       uint64 `ch:"event"`
	Former      uint64 `ch:"former"`
	Version     int64  `ch:"version"`
}

func readCorrections(ctx context.Context, conn *db.DB) ([]correction, error) {
	return db.All[correction](ctx, conn, "SELECT * FROM medya_data.event_corrections FINAL WHERE event != 0")
}

// saveCorrections gives them one version, which finds just these again.
func saveCorrections(ctx context.Context, conn *db.DB, corrections []correction) (stamp int64, err error) {
	latest, err := db.Value[int64](ctx, conn, "SELECT max(version) AS value FROM medya_data.event_corrections")
	if err != nil {
		return 0, err
	}
	stamp = db.NextVersion(latest)
	for i := range corrections {
		corrections[i].Version = stamp
	}
	return stamp, db.Insert(ctx, conn, "event_corrections", corrections...)
}

// MergedSince lists the events that others have been merged into since a time.
func (q EventQuery) MergedSince(since time.Time) (events []uint64) {
	for _, c := range q.facts.corrections {
		if c.Merge && c.Version >= since.UnixMicro() {
			events = append(events, c.Event)
		}
	}
	return events
}

// WasTakenOut holds for the mentions of an article that an analyst has taken out of its event.
func (s SQL) WasTakenOut() string {
	var moved []uint64
	for _, c := range s.facts.corrections {
		if !c.Merge {
			moved = append(moved, c.Key)
		}
	}
	return s.ArticleKey() + " IN " + db.Keys(moved)
}

// WithMerged adds to some events those that have been merged into them.
func (q EventQuery) WithMerged(events []uint64) []uint64 {
	all := slices.Clone(events)
	for _, c := range q.facts.corrections {
		if c.Merge && slices.Contains(events, c.Event) {
			all = append(all, c.Key)
		}
	}
	return all
}
