package alert

import (
	"errors"
	"slices"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
)

func TestAnAlertThatIsBehindKeepsItsOwnCursor(t *testing.T) {
	conn, ctx, now := dbtest.Open(t).DB, t.Context(), time.Now()
	dbtest.Must(t, customer.SaveWatches(ctx, conn, []customer.Watch{{ID: 1, Name: "a"}}))
	well, dead := Alert{ID: 1, WatchID: 1, Channel: channel.Webhook}, Alert{ID: 2, WatchID: 1, Channel: channel.Webhook}
	dbtest.Must(t, errors.Join(SaveAlerts(ctx, conn, well), SaveAlerts(ctx, conn, dead)))
	var found coverage.Findings
	for article, age := range map[uint64]time.Duration{1: 15 * 24 * time.Hour, 2: 5 * 24 * time.Hour, 3: time.Minute} {
		found.Matches = append(found.Matches, coverage.Match{
			WatchID: 1, Article: article, FirstSeen: now.Add(-age), FoundAt: now.Add(-age), Alertable: true, Version: 1,
		})
	}
	dbtest.Must(t, coverage.SaveFindings(ctx, conn, found))
	pending := func(alert Alert, cursor time.Time) (articles []uint64) {
		alert.watches = []customer.Watch{{ID: alert.WatchID}}
		rows, err := readPending(ctx, conn, alert, cursor, needed{}, 10)
		dbtest.Must(t, err)
		for _, row := range rows {
			articles = append(articles, row.Article)
		}
		return articles
	}
	start, err := readCursor(ctx, conn)
	dbtest.Must(t, err)
	if got := pending(well, start.Until); !slices.Equal(got, []uint64{2, 3}) {
		t.Errorf("from the start: got %v, want the last 14 days", got)
	}

	dbtest.Must(t, deliver.SaveDeliveries(ctx, conn, []deliver.Delivery{{Sender: well.ID, Key: 2, Article: 2}}))
	dbtest.Must(t, deliver.SaveSenderStatus(ctx, conn, dead.ID, deliver.SenderStatus{Failures: 1, OwedSince: start.Until}))
	alerts, err := ReadAlerts(ctx, conn, 0)
	dbtest.Must(t, err)
	busy, err := busyAmong(ctx, conn, alerts, start)
	dbtest.Must(t, err)
	if len(busy) != 2 || !busy[0].Urgent || busy[1].Urgent || now.Sub(busy[0].Oldest) > time.Hour || now.Sub(busy[1].Oldest) > time.Hour {
		t.Errorf("neither should hold the cursor back by days: %+v", busy)
	}
	if got := pending(well, now); !slices.Equal(got, []uint64{3}) {
		t.Errorf("got %v, want what was found just before the cursor", got)
	}

	dbtest.Must(t, RewindCursor(ctx, conn))
	dbtest.Must(t, moveCursor(ctx, conn, start, now))
	if cursor, err := readCursor(ctx, conn); err != nil || !cursor.Until.Equal(start.Until) {
		t.Errorf("a move from before a restore undid its rewind: %v, %v", cursor, err)
	}
}
