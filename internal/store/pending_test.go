package store

import (
	"errors"
	"slices"
	"testing"
	"time"

	"medya/internal/model"
)

func TestAnAlertThatIsBehindKeepsItsOwnCursor(t *testing.T) {
	s, ctx, now := readyStore(t), t.Context(), time.Now()
	must(t, s.SaveWatches(ctx, []model.Watch{{ID: 1, Name: "a"}}))
	well, dead := model.Alert{ID: 1, WatchID: 1, Channel: model.Webhook}, model.Alert{ID: 2, WatchID: 1, Channel: model.Webhook}
	must(t, errors.Join(s.SaveAlert(ctx, well), s.SaveAlert(ctx, dead)))
	var found Findings
	for article, age := range map[uint64]time.Duration{1: 15 * 24 * time.Hour, 2: 5 * 24 * time.Hour, 3: time.Minute} {
		found.Matches = append(found.Matches, Match{WatchID: 1, Article: article, FirstSeen: now.Add(-age), FoundAt: now.Add(-age), Alertable: true, Version: 1})
	}
	must(t, s.SaveFindings(ctx, found))
	pending := func(alert model.Alert, cursor time.Time) (articles []uint64) {
		rows, err := s.Pending(ctx, alert, cursor, 10)
		must(t, err)
		for _, row := range rows {
			articles = append(articles, row.Article)
		}
		return articles
	}
	start, err := s.AlertCursor(ctx)
	must(t, err)
	if got := pending(well, start.Until); !slices.Equal(got, []uint64{2, 3}) {
		t.Errorf("from the start: got %v, want the last 14 days", got)
	}

	must(t, s.SaveDeliveries(ctx, []Delivery{{Sender: well.ID, Key: 2, Article: 2}}))
	must(t, s.SaveSenderStatus(ctx, dead.ID, model.SenderStatus{Failures: 1, OwedSince: start.Until}))
	busy, err := s.BusyAlerts(ctx, start)
	must(t, err)
	if len(busy) != 2 || !busy[0].Urgent || busy[1].Urgent || now.Sub(busy[0].Oldest) > time.Hour || now.Sub(busy[1].Oldest) > time.Hour {
		t.Errorf("neither should hold the cursor back by days: %+v", busy)
	}
	if got := pending(well, now); !slices.Equal(got, []uint64{3}) {
		t.Errorf("got %v, want what was found just before the cursor", got)
	}

	must(t, s.rewindAlertCursor(ctx))
	must(t, s.MoveAlertCursor(ctx, start, now))
	if cursor, err := s.AlertCursor(ctx); err != nil || !cursor.Until.Equal(start.Until) {
		t.Errorf("a move from before a restore undid its rewind: %v, %v", cursor, err)
	}
}

func TestRetentionIsReadBackAsItWasSet(t *testing.T) {
	s := readyStore(t)
	for _, unmatched := range []time.Duration{time.Second, 30 * time.Second, 90 * time.Minute, 10 * time.Hour, 72 * time.Hour} {
		want := model.Retention{Unmatched: unmatched, Matched: 3 * 8760 * time.Hour}
		must(t, s.Configure(t.Context(), want, time.UTC))
		if got, err := s.Settings(t.Context()); err != nil || got.Retention != want {
			t.Errorf("got %v, %v; want %v", got, err, want)
		}
	}
}

func TestAFullPoolHoldsUpNoOtherKindOfWork(t *testing.T) {
	s := readyStore(t)
	must(t, s.For(Exports).free.Acquire(t.Context(), int64(Exports.connections)))
	must(t, s.For(Crawling).Ping(t.Context()))
	_, err := s.For(Pages).count(t.Context(), "(SELECT groupArray(repeat(toString(number), 500)) AS all FROM numbers(3000000)) WHERE length(all) > 0")
	if !IsOverLimit(err) {
		t.Errorf("a page's query of gigabytes gave %v", err)
	}
}
