package alert

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/db/dbtest"
	"medya/internal/match/spike"
	"medya/internal/model"
	"medya/internal/source"
)

func (r *rig) addTriggered(trigger Trigger) *receiver {
	r.t.Helper()
	hook := r.addAlert(false)
	alerts, err := ReadAlerts(r.t.Context(), r.db.DB, hook.alert)
	dbtest.Must(r.t, err)
	alerts[0].SetTrigger(trigger)
	dbtest.Must(r.t, SaveAlerts(r.t.Context(), r.db.DB, alerts...))
	return hook
}

// reports gives an event a mention from each outlet whose number is from one to before another.
func (r *rig) reports(event uint64, from, until int) (mentions []coverage.Match) {
	for n := from; n < until; n++ {
		m := r.mention(event+uint64(n), fmt.Sprint("Haber ", event+uint64(n)), time.Minute-time.Duration(n)*time.Second)
		m.Event, m.Outlet = event, fmt.Sprint("site", n, ".example")
		mentions = append(mentions, m)
	}
	return mentions
}

// escalate runs a round on a worker that has just started, and returns what a receiver gets of it.
func (r *rig) escalate(hook *receiver) (got []string) {
	r.t.Helper()
	_, err := (&Escalator{DB: r.db.DB}).Run(r.t.Context(), time.Now().Add(-10*time.Minute), time.Now())
	dbtest.Must(r.t, err)
	before, _ := hook.calls()
	r.send(hook)
	after, _ := hook.calls()
	for _, c := range after[len(before):] {
		got = append(got, strings.TrimSpace(fmt.Sprint(c.Type, " ", c.Outlets, " ", c.Title)))
	}
	return got
}

func TestAnEventIsToldOnceAndAgainAsItsOutletsDouble(t *testing.T) {
	r := newRig(t)
	hook := r.addTriggered(Trigger{Per: PerEvent, Outlets: 3})
	outlets := 0
	for _, step := range []struct {
		outlets int
		want    []string
	}{
		{1, []string{"event 1 Haber 100"}}, {2, nil}, {3, []string{"spread 3 Haber 100"}}, {5, nil},
		{13, []string{"spread 13 Haber 100"}}, {23, nil}, {24, []string{"spread 24 Haber 100"}},
	} {
		r.db.PutMentions(r.reports(100, outlets, step.outlets)...)
		outlets = step.outlets
		dbtest.Same(t, fmt.Sprint("at ", outlets), r.escalate(hook), step.want...)
	}
	busy, err := r.courier.Busy(t.Context())
	dbtest.Must(t, err)
	dbtest.Equal(t, "alerts with something left to send", len(busy), 0)
}

func TestCorrectionsRepeatNoAlert(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	hook, analyst := r.addTriggered(Trigger{Per: PerEvent, Outlets: 4}), r.db.Analyst()
	r.db.PutMentions(append(r.reports(100, 0, 2), r.reports(200, 2, 4)...)...)
	dbtest.Same(t, "apart", r.escalate(hook), "event 2 Haber 100", "event 2 Haber 202")
	_, err := analyst.MergeEvents(ctx, []string{coverage.MentionID(r.watch.ID, 100), coverage.MentionID(r.watch.ID, 202)})
	dbtest.Must(t, err)
	dbtest.Same(t, "merged", r.escalate(hook), "spread 4 Haber 100")
	_, err = analyst.Detach(ctx, coverage.MentionID(r.watch.ID, 101))
	dbtest.Must(t, err)
	r.db.PutMentions(r.reports(200, 4, 5)...)
	dbtest.Same(t, "one taken out, and one more", r.escalate(hook))
}

func TestAnAlertForOneKindOfOutlet(t *testing.T) {
	r := newRig(t)
	dbtest.Must(t, source.SaveOutlets(t.Context(), r.db.DB,
		source.Outlet{Domain: "site0.example", Kind: model.Local}, source.Outlet{Domain: "ulusal.example", Kind: model.National},
		source.Outlet{Domain: "site2.example", MergedInto: "ulusal.example"}, source.Outlet{Domain: "site3.example", MergedInto: "ulusal.example"}))
	ofEvents := r.addTriggered(Trigger{Per: PerEvent, Outlets: 2, Kind: model.National})
	ofMentions := r.addTriggered(Trigger{Per: PerMention, Kind: model.National})
	r.db.PutMentions(r.reports(100, 0, 2)...)
	dbtest.Same(t, "before a national paper has it", append(r.escalate(ofEvents), r.escalate(ofMentions)...))
	r.db.PutMentions(r.reports(100, 2, 4)...)
	dbtest.Same(t, "per event", r.escalate(ofEvents), "event 1 Haber 102")
	dbtest.Same(t, "per mention", r.escalate(ofMentions), "mention 1 Haber 102", "mention 1 Haber 103")
}

func TestNoEscalationOfWhatIsOldOrGone(t *testing.T) {
	r, ctx := newRig(t), t.Context()
	hook := r.addTriggered(Trigger{Per: PerEvent})
	lookedBack := r.reports(100, 0, 1)
	lookedBack[0].Alertable = false
	r.db.PutMentions(append(lookedBack, r.reports(200, 0, 1)...)...)
	made, err := (&Escalator{DB: r.db.DB}).Run(ctx, time.Time{}, time.Now())
	dbtest.Must(t, err)
	busy, err := r.courier.Busy(ctx)
	dbtest.Must(t, err)
	dbtest.Equal(t, "one escalation, which waits its turn like a mention", made == 1 && len(busy) == 1 && !busy[0].Escalated, true)

	dbtest.Must(t, coverage.SaveErasedKeys(ctx, r.db.DB, []uint64{200}))
	r.db.PutMentions(r.reports(300, 0, 1)...)
	dbtest.Same(t, "after an erasure", r.escalate(hook), "event 1 Haber 300")
	dbtest.Must(t, coverage.SaveErasedKeys(ctx, r.db.DB, []uint64{300}))
	dbtest.Same(t, "after one of what was sent", r.escalate(hook), "retraction 0")
}

func TestASpreadDoesNotWaitForThePauseBetweenMessages(t *testing.T) {
	r := newRig(t)
	r.addTriggered(Trigger{Outlets: 2})
	r.db.PutMentions(r.reports(100, 0, 2)...)
	_, err := (&Escalator{DB: r.db.DB}).Run(t.Context(), time.Time{}, time.Now())
	dbtest.Must(t, err)
	busy, err := r.courier.Busy(t.Context())
	dbtest.Must(t, err)
	dbtest.Equal(t, "it hurries its alert", len(busy) == 1 && busy[0].Escalated, true)
}

// addFeed stores a feed that was added, and last read, some time ago.
func (r *rig) addFeed(name string, added, read time.Duration) uint64 {
	r.t.Helper()
	feed := r.db.PutFeed("https://" + name + ".example/rss")
	feed.AddedAt = time.Now().Add(-added)
	dbtest.Must(r.t, source.SaveFeeds(r.t.Context(), r.db.DB, feed))
	for _, ago := range []time.Duration{read, 61 * time.Second} { // the second brings the mentions
		dbtest.Must(r.t, source.SavePush(r.db.DB, source.Poll{FeedID: feed.ID, At: time.Now().Add(-ago), Outcome: source.Changed}))
	}
	return feed.ID
}

func TestASpikeIsToldOnce(t *testing.T) {
	const day = 24 * time.Hour
	r := newRig(t)
	hook := r.addTriggered(Trigger{Per: PerNothing, Spike: spike.NormalSensitivity})
	surge := func(event, feedID uint64, outlets int) {
		mentions := r.reports(event, 0, outlets)
		for i := range mentions {
			mentions[i].FeedID = feedID
		}
		r.db.PutMentions(mentions...)
	}
	steady := r.addFeed("steady", 30*day, 10*time.Minute)
	surge(1000, steady, 20)
	dbtest.Same(t, "with one day of history", r.escalate(hook))
	r.db.Exec("TRUNCATE TABLE medya_data.matches")

	var history []coverage.Match
	for hour := range 10 * 24 {
		history = append(history, r.mention(uint64(1+hour), "Olağan", time.Duration(2+hour)*time.Hour))
	}
	r.db.PutMentions(history...)
	surge(2000, r.addFeed("imported", time.Hour, 10*time.Minute), 20)
	surge(3000, r.addFeed("interrupted", 30*day, 5*time.Hour), 20)
	dbtest.Same(t, "after an import and an outage", r.escalate(hook))

	surge(4000, steady, 12)
	surge(5000, steady, 3)
	dbtest.Same(t, "in a surge", r.escalate(hook), "spike 12")
	calls, _ := hook.calls()
	told := fmt.Sprint(calls[0].Message, calls[0].Events)
	if !strings.HasPrefix(told, "15 mentions from 12 outlets in the hour to ") || !strings.HasSuffix(told,
		"usually brings about 1.[{Haber 4000 12} {Haber 5000 3}]") {
		t.Errorf("got %q", told)
	}
	surge(6000, steady, 30)
	dbtest.Same(t, "as it goes on", r.escalate(hook))
}
