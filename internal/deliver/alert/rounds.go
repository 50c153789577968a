package alert

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"sync"
	"time"

	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver/channel"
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

// Busy is an alert that has something to send.
type Busy struct {
	ID model.SenderID
	// About tells apart the watches and the customers whose alerts take turns.
	About uint64
	// Host is that of the receiver. It is empty for mail.
	Host string
	// Urgent is set for a webhook that works. Other alerts wait by design.
	Urgent bool
	// Escalated is set if a spread or a spike is among what it has to send.
	Escalated bool
	// IsBehind is set if it has a cursor of its own.
	IsBehind bool
	// Oldest is how far the shared cursor may move for this alert's sake.
	Oldest time.Time
}

// busyAmong lists the alerts that have something to send from the cursor on, and then those with a cursor of their own.
// One that is switched off or paused keeps its cursor, and waits, but a paused webhook is still sent retractions.
// So does one that is quiet, but for what it may let through.
func busyAmong(ctx context.Context, conn *db.DB, alerts []Alert, cursor Cursor) ([]Busy, error) {
	var keepingUp []Alert
	var busy, behind []Busy
	byID, now := map[model.SenderID]Alert{}, time.Now()
	for _, a := range alerts {
		switch {
		case a.Off != "":
		case a.OwedSince.IsZero() || a.IsQuiet(now) && len(a.LetThrough) > 0 && !a.Held:
			keepingUp, byID[a.ID] = append(keepingUp, a), a
		case a.IsQuiet(now):
		case !a.Held || a.Traits().ForPrograms:
			behind = append(behind, Busy{ID: a.ID, About: cmp.Or(a.WatchID, customer.Key(a.CustomerID)), Host: a.receiverURL().Hostname(),
				IsBehind: true, Oldest: now})
		}
	}
	works, err := readWork(ctx, conn, keepingUp, cursor.Until)
	for _, w := range works {
		a := byID[w.Sender]
		if !a.OwedSince.IsZero() { // it is quiet, and its own cursor keeps what waits
			if w.Oldest = now; !w.Escalated && !w.HasConcern {
				continue
			}
		}
		busy = append(busy, Busy{
			ID: a.ID, About: cmp.Or(a.WatchID, customer.Key(a.CustomerID)), Host: a.receiverURL().Hostname(),
			Urgent: a.Traits().ForPrograms, Escalated: w.Escalated, Oldest: w.Oldest,
		})
	}
	return append(busy, behind...), err
}

// receiverURL is empty for mail.
func (a Alert) receiverURL() *url.URL {
	u, err := url.Parse(a.Target)
	if a.Channel == channel.Telegram {
		return &url.URL{Host: channel.Telegram}
	} else if err != nil || a.Traits().IsMail {
		return new(url.URL)
	}
	return u
}

// Busy lists the alerts that have something to send, and moves the shared cursor up to the oldest of that.
func (c *Courier) Busy(ctx context.Context) ([]Busy, error) {
	if isWanted, err := hasAlerts(ctx, c.DB); err != nil || !isWanted {
		c.tendChats(ctx, nil)
		return nil, err
	}
	settled := time.Now()
	alerts, err := ReadAlerts(ctx, c.DB, 0)
	if err != nil {
		return nil, err
	}
	c.tendChats(ctx, alerts)
	cursor, err := readCursor(ctx, c.DB)
	if err != nil {
		return nil, err
	}
	busy, err := busyAmong(ctx, c.DB, alerts, cursor)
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
		place[alert.ID] = ofWatch[alert.About]
		ofWatch[alert.About]++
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
	host := alert.receiverURL().Host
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
