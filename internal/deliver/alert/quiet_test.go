package alert

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/simulator/chats"
)

func TestQuietHoursAsPeopleTypeThem(t *testing.T) {
	istanbul := time.FixedZone("", 3*60*60)
	for typed, want := range map[string]string{
		"22-8": "22:00-08:00 quiet", " 23.30 – 7:15": "23:30-07:15 quiet", "13:00-24:00": "13:00-00:00", "00:00-01:00": "00:00-01:00", "": "",
		"8-8": "refused", "25-8": "refused", "gece": "refused",
	} {
		a := Alert{Channel: channel.Email, zone: istanbul}
		got := "refused"
		if (QuietEdit{Hours: &typed}).apply(&a) == nil {
			got = a.Quiet
		}
		if a.IsQuiet(time.Date(2026, time.March, 1, 22, 0, 0, 0, time.UTC)) && got != "refused" {
			got += " quiet"
		}
		dbtest.Equal(t, typed, got, want)
	}
}

func TestWhatQuietHoursHoldComesAsOneMessage(t *testing.T) {
	r, ctx, server := newRig(t), t.Context(), chats.Start()
	defer server.Close()
	r.watch = r.addWatch("ad", customer.Own, false)
	zone, err := settings.ReadZone(ctx, r.db.DB)
	dbtest.Must(t, err)
	hours := func(from, until time.Duration) string {
		return time.Now().In(zone).Add(from).Format("15:04-") + time.Now().In(zone).Add(until).Format("15:04")
	}
	a := Alert{
		ID: model.NewSenderID(), WatchID: r.watch.ID, Channel: channel.Discord, Target: server.URL + "/discord/a", Per: string(PerMention),
		AddedAt: time.Now().Add(-time.Hour), Quiet: hours(-time.Hour, time.Hour), LetThrough: []string{Concerns},
	}
	dbtest.Must(t, SaveAlerts(ctx, r.db.DB, a))
	round := func() (messages []chats.Message) {
		busy, err := r.courier.Busy(ctx)
		for _, one := range busy {
			_, err = r.courier.SendAlert(ctx, one.ID)
		}
		dbtest.Must(t, err)
		messages, _ = server.Accepted("a")
		return messages
	}
	var night []coverage.Match
	for i := range uint64(30) {
		m := r.mention(1+i, fmt.Sprint("Haber ", i), 5*time.Minute)
		m.FoundAt = m.FirstSeen
		night = append(night, m)
	}
	r.db.PutMentions(night...)
	dbtest.Equal(t, "messages in the night", len(round()), 0)
	busy, err := r.courier.Busy(ctx)
	dbtest.Must(t, err)
	dbtest.Equal(t, "alerts that are started again and again", len(busy), 0)

	fire := r.mention(100, "Fabrikada yangın", 0)
	fire.Concern = "accident"
	r.db.PutMentions(fire)
	if messages := round(); len(messages) != 1 || len(messages[0].Links) != 1 {
		t.Fatalf("want the concern alone, got %q", messages)
	}

	a.Quiet, a.Version = hours(-time.Hour, -2*time.Minute), db.NextVersion(0)
	dbtest.Must(t, SaveAlerts(ctx, r.db.DB, a))
	round()
	if messages := round(); len(messages) != 2 || !strings.Contains(messages[1].Text, "30") || !strings.Contains(messages[1].Text, "Haber 0") {
		t.Errorf("want one more message for all 30, got %q", messages)
	}
}

func TestAMessageHasItsCustomersTimeWithoutQuietHours(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	r.watch = r.addWatch("ad", customer.Own, false)
	r.db.Exec("INSERT INTO medya_data.customers (name, timezone, version) VALUES (?, 'Europe/Berlin', ?)", r.watch.CustomerID, db.NextVersion(0))
	a := Alert{ID: model.NewSenderID(), WatchID: r.watch.ID, Channel: channel.Email, Target: "basin@banka.example", AddedAt: time.Now()}
	dbtest.Must(t, SaveAlerts(ctx, r.db.DB, a))
	alerts, err := ReadAlerts(ctx, r.db.DB, a.ID)
	dbtest.Must(t, err)
	dbtest.Equal(t, "the zone", r.courier.readerOf(alerts[0]).Zone.String(), "Europe/Berlin")
}
