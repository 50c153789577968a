package alert

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/model"
)

func (r *rig) addWatch(name, role string, internal bool) customer.Watch {
	return r.db.PutWatches(customer.Watch{Customer: r.watch.Customer, Name: name, Query: name, Role: role, Internal: internal})[0]
}

// found stores an article of an event, in an outlet of its own, for each of some watches.
func (r *rig) found(article, event uint64, by ...customer.Watch) {
	for _, w := range by {
		m := dbtest.Mention(w, article, fmt.Sprint("Haber ", article), time.Minute-time.Duration(article)*time.Second)
		m.Event, m.Outlet = event, fmt.Sprint("site", article, ".example")
		r.db.PutMentions(m)
	}
}

func (r *rig) widen(hook *receiver, role string) *receiver {
	r.changeAlert(hook, func(a *Alert) { a.WatchID, a.Role = 0, role })
	return hook
}

func TestACustomersAlertTellsOfEachArticleOnce(t *testing.T) {
	r := newRig(t)
	ofAll, ofOwn := r.widen(r.addAlert(false), ""), r.widen(r.addAlert(false), customer.Own)
	name, chief, internal := r.addWatch("ad", customer.Own, false), r.addWatch("müdür", customer.Own, false), r.addWatch("risk", customer.Own, true)
	r.found(1, 1, name, chief, r.watch, internal)
	r.found(2, 2, r.watch)
	r.found(3, 3, internal)
	dbtest.Equal(t, "busy alerts", r.busy(), 2)
	r.send(ofAll)
	r.send(ofOwn)
	r.found(2, 2, chief) // as another feed's longer summary may
	r.send(ofAll)
	r.send(ofOwn)
	dbtest.Same(t, "of all", ofAll.got(), "mention Haber 1", "mention Haber 2")
	dbtest.Same(t, "of its own news", ofOwn.got(), "mention Haber 1", "mention Haber 2")

	dbtest.Must(t, coverage.SaveErasedKeys(t.Context(), r.db.DB, []uint64{1}))
	r.send(ofAll)
	calls, _ := ofAll.calls()
	dbtest.Same(t, "the labels", calls[0].Watches, "ad", "müdür", "baraj")
	dbtest.Equal(t, "what is retracted", calls[2].Type+" "+calls[2].MentionID, "retraction "+coverage.MentionID(name.ID, 1))
}

func TestAPersonIsToldOnceHoweverManyAlertsTheyHave(t *testing.T) {
	for name, trigger := range map[string]Trigger{"of articles": {Per: PerMention}, "of events": {Per: PerEvent, Outlets: 3}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			box, other := r.listenSMTP(), r.addWatch("göl", customer.Topic, false)
			hooks := []*receiver{r.alertTo(channel.Email, first), r.alertTo(channel.Email, strings.ToUpper(first)), r.widen(r.alertTo(channel.Email, first), "")}
			r.changeAlert(hooks[1], func(a *Alert) { a.WatchID = other.ID })
			for _, hook := range hooks {
				r.changeAlert(hook, func(a *Alert) { a.SetTrigger(trigger); a.Language = "en" })
			}
			r.found(1, 1, r.watch, other)
			r.found(2, 1, r.watch)
			r.found(3, 1, other)
			for range 2 {
				_, err := (&Escalator{DB: r.db.DB}).Run(t.Context(), time.Time{}, time.Now())
				dbtest.Must(t, err)
				var workers sync.WaitGroup
				for _, hook := range hooks {
					workers.Go(func() {
						if _, err := (&Courier{Outbox: r.courier.Outbox}).SendAlert(t.Context(), hook.alert); err != nil {
							t.Error(err)
						}
					})
				}
				workers.Wait()
			}
			told := ""
			for _, letter := range box.Letters() {
				told += letter.Text
			}
			want := map[string]int{"Haber 1": 1, "Haber 2": 1, "Haber 3": 1, "baraj, göl|göl, baraj": 1}
			if trigger.Per == PerEvent { // of which each watch has two outlets, and the customer three
				want = map[string]int{"Haber 1": 2, "now in 3 outlets": 1, "2 outlets": 0}
			}
			for pattern, n := range want {
				dbtest.Equal(t, pattern+" in "+told, len(regexp.MustCompile(pattern).FindAllString(told, -1)), n)
			}
			dbtest.Equal(t, "busy alerts", r.busy(), 0)
		})
	}
}

func TestAnInternalWatchIsNotAlertedToAClient(t *testing.T) {
	r := newRig(t)
	box, internal := r.listenSMTP(), r.addWatch("risk", customer.Topic, true)
	r.db.Exec("INSERT INTO medya_data.users (id, email, role, version) VALUES ('1', ?, 'client', 1)", first)
	toClient, toStaff := r.alertTo(channel.Email, first), r.alertTo(channel.Email, "ekip@ajans.example")
	r.found(1, 1, internal)
	for _, hook := range []*receiver{toClient, toStaff} {
		r.changeAlert(hook, func(a *Alert) { a.WatchID = internal.ID })
		r.send(hook)
	}
	dbtest.Equal(t, "mails", len(box.Letters()), 1)
	r.changeAlert(toClient, func(a *Alert) { dbtest.Equal(t, "why it is off", a.Off, deliver.Internal) })
}

func TestASpikeOfACustomerCountsEachArticleOnce(t *testing.T) {
	r := newRig(t)
	hook, other := r.widen(r.addTriggered(Trigger{Per: PerNothing, Spike: spike.NormalSensitivity}), ""), r.addWatch("göl", customer.Topic, false)
	feed := r.addFeed("steady", 30*24*time.Hour, 10*time.Minute)
	var mentions []coverage.Match
	for hour := range 10 * 24 {
		mentions = append(mentions, r.mention(uint64(1+hour), "Olağan", time.Duration(2+hour)*time.Hour))
	}
	for n := range uint64(20) {
		for _, w := range []customer.Watch{r.watch, other}[:1+n%2] {
			m := dbtest.Mention(w, 1000+n, "Sel", time.Minute)
			m.Event, m.FeedID = 1000, feed
			mentions = append(mentions, m)
		}
	}
	r.db.PutMentions(mentions...)
	r.escalate(hook)
	calls, _ := hook.calls()
	dbtest.Equal(t, "one spike of 20", len(calls) == 1 && strings.HasPrefix(calls[0].Message, "20 mentions"), true)
}

func TestAnInternalWatchsAlertNamesNoOther(t *testing.T) {
	r := newRig(t)
	hook, internal := r.addAlert(false), r.addWatch("borsa", customer.Topic, true)
	r.changeAlert(hook, func(a *Alert) { a.WatchID = internal.ID })
	r.found(1, 1, internal, r.addWatch("risk", customer.Topic, true))
	r.send(hook)
	calls, _ := hook.calls()
	dbtest.Same(t, "the labels", calls[0].Watches, "borsa")
}

func TestOneWatchsSpikeDoesNotSilenceAnothers(t *testing.T) {
	own, rival := customer.Watch{ID: 1}, customer.Watch{ID: 2}
	toMailbox := func(id model.SenderID, watchID uint64, watches ...customer.Watch) Alert {
		return Alert{ID: id, WatchID: watchID, CustomerID: "a", Channel: channel.Email, Target: first, watches: watches}
	}
	ofOwn, ofRival, ofAll := toMailbox(1, own.ID, own), toMailbox(2, rival.ID, rival), toMailbox(3, 0, own, rival)
	dbtest.Equal(t, "another watch's", ofOwn.overlaps(ofRival), false)
	dbtest.Equal(t, "the customer's", ofOwn.overlaps(ofAll) && ofAll.overlaps(ofOwn), true)
	ofAll.Off = deliver.Unsubscribed
	dbtest.Equal(t, "one that sends nothing", ofOwn.overlaps(ofAll), false)
}
