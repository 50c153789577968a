package alert

import (
	"context"
	"net/url"
	"slices"
	"sync"
	"time"

	"medya/internal/model"
	"medya/internal/words"
)

const (
	// startsPerHost bounds the alerts of one receiver that a round starts, so that hundreds of them cannot
	// stand in line before another receiver's.
	startsPerHost = 10
	// cursorStep spares ClickHouse a write in every round.
	cursorStep = time.Minute
)

// Busy lists the alerts that have something to send, and moves the shared cursor up to the oldest of that.
func (c *Courier) Busy(ctx context.Context) ([]Busy, error) {
	hasAlerts, err := hasAlerts(ctx, c.DB)
	if err != nil || !hasAlerts {
		return nil, err
	}
	settled := time.Now()
	cursor, err := readCursor(ctx, c.DB)
	if err != nil {
		return nil, err
	}
	busy, err := readBusyAlerts(ctx, c.DB, cursor)
	if err != nil {
		return nil, err
	}
	for _, alert := range busy {
		if alert.Oldest.Before(settled) {
			settled = alert.Oldest
		}
	}
	if settled.Sub(cursor.Until) < cursorStep {
		return busy, nil
	}
	return busy, moveCursor(ctx, c.DB, cursor, settled)
}

// PickToStart picks the alerts to start in one round: every watch's first before any watch's second, and a few for each host.
func PickToStart(waiting []Busy) (now []Busy) {
	place, ofWatch := map[model.SenderID]int{}, map[uint64]int{}
	for _, alert := range waiting {
		place[alert.ID] = ofWatch[alert.WatchID]
		ofWatch[alert.WatchID]++
	}
	ofHost := map[string]int{}
	for _, alert := range slices.SortedStableFunc(slices.Values(waiting), func(a, b Busy) int { return place[a.ID] - place[b.ID] }) {
		if ofHost[alert.Host] < startsPerHost {
			ofHost[alert.Host]++
			now = append(now, alert)
		}
	}
	return now
}

// retriesPerHost bounds the attempts at one host, at one time, of alerts that are failing already.
const retriesPerHost = 4

// ErrCrowded puts off the retry of an alert whose receiver is keeping others waiting.
var ErrCrowded = words.Errorf("other alerts are waiting for the same receiver")

// retries counts those attempts.
type retries struct {
	mu     sync.Mutex
	byHost map[string]int
}

func (r *retries) begin(alert Alert) (end func(), err error) {
	host := ""
	if u, err := url.Parse(alert.Target); err == nil {
		host = u.Host
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byHost[host] == retriesPerHost {
		return nil, ErrCrowded
	}
	if r.byHost == nil {
		r.byHost = map[string]int{}
	}
	r.byHost[host]++
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.byHost[host]--
	}, nil
}
