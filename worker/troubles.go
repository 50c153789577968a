package worker

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"medya/internal/db"
	"medya/internal/system/health"
	"medya/internal/temporal"
)

// The troubles that are stored last for long, and cost more to look for.
const healthPause, storedPause = 3 * time.Second, 30 * time.Second

// troubleLog tells the operator when a trouble begins and ends: in the log, as a metric, and through
// ClickHouse to `medya status` and the operator's alerts.
type troubleLog struct {
	*Worker
	name    string
	current map[health.TroubleKind]health.Trouble
	// ended waits here for as long as ClickHouse cannot take it.
	ended []health.Trouble
	// stored is what health.OfStored said when it was last asked.
	stored   []health.Trouble
	storedAt time.Time
}

func (w *Worker) watchHealth(life context.Context, name string) {
	l := troubleLog{Worker: w, name: name, current: map[health.TroubleKind]health.Trouble{}}
	for ticks := time.Tick(healthPause); ; {
		select {
		case <-life.Done():
			return
		case <-ticks:
		}
		found := health.Check(life, w.crawl.DB, w.temporal)
		if cause := w.crawl.Fetch.Network.Outage(); !cause.IsZero() {
			found = append(found, health.OfNetwork(cause))
		}
		if w.punctuality.IsOverloaded(time.Now()) {
			found = append(found, health.OfOverload())
		}
		found = append(found, l.storedTroubles(life)...)
		if life.Err() != nil {
			return
		}
		l.update(found, time.Now())
		ctx, cancel := context.WithTimeout(life, health.Timeout)
		l.save(ctx)
		_ = w.crawl.Mirror.Refresh(ctx) // so that an idle worker's pages follow the settings too; a failure shows above
		cancel()
	}
}

func (l *troubleLog) storedTroubles(life context.Context) []health.Trouble {
	if time.Since(l.storedAt) >= storedPause {
		ctx, cancel := context.WithTimeout(life, health.Timeout)
		defer cancel()
		l.storedAt = time.Now()
		if found, err := health.OfStored(ctx, l.crawl.DB.WithPool(db.Health), l.storedAt); err == nil {
			l.stored = found
		}
	}
	return l.stored
}

func (l *troubleLog) update(found []health.Trouble, now time.Time) {
	before := l.current
	l.current = map[health.TroubleKind]health.Trouble{}
	for _, trouble := range found {
		earlier, goesOn := before[trouble.Kind]
		trouble.Worker, trouble.Since, trouble.CheckedAt = l.name, cmp.Or(earlier.Since, now), now
		l.current[trouble.Kind] = trouble
		delete(before, trouble.Kind)
		if !goesOn {
			l.log.Error(trouble.Message.String(), "trouble", trouble.Kind)
		}
	}
	for _, trouble := range before {
		trouble.Ended, trouble.CheckedAt = true, now
		l.ended = append(l.ended, trouble)
		l.log.Info("the trouble is over", "trouble", trouble.Kind, "lasted", now.Sub(trouble.Since).Round(time.Second))
	}
	l.metrics.Troubles(found)
}

func (l *troubleLog) save(ctx context.Context) {
	if health.SaveTroubles(ctx, l.crawl.DB.WithPool(db.Health), slices.AppendSeq(slices.Clone(l.ended), maps.Values(l.current))...) == nil {
		l.ended = nil
	}
}

// wakeWaitingFeeds polls the feeds that an outage has put off. The Roster finds any that this misses.
func (w *Worker) wakeWaitingFeeds() {
	for _, f := range w.crawl.Waiting.Take() {
		ctx, cancel := context.WithTimeout(context.Background(), stopTimeout)
		err := w.temporal.SignalFeed(ctx, f, temporal.SignalRefresh)
		cancel()
		if err != nil {
			return
		}
	}
}
