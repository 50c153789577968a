package alert

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/channel"
)

func TestAnAlertThatIsLimitedToConcerns(t *testing.T) {
	for _, per := range []Per{PerMention, PerEvent} {
		t.Run(string(per), func(t *testing.T) {
			r := newRig(t)
			box, own, rival := r.listenSMTP(), r.addWatch("ad", customer.Own, false), r.addWatch("rakip", customer.Competitor, false)
			r.db.Exec("INSERT INTO medya_data.users (id, email, role, version) VALUES ('1', ?, 'client', 1)", first)
			const staff = "ekip@ajans.example"
			var hooks []*receiver
			for _, to := range []struct {
				address  string
				concerns bool
			}{{staff, false}, {staff, true}, {first, true}} {
				hook := r.widen(r.alertTo(channel.Email, to.address), "")
				r.changeAlert(hook, func(a *Alert) { a.SetTrigger(Trigger{Per: per, Concerns: to.concerns}); a.Language = "en" })
				hooks = append(hooks, hook)
			}
			for article, by := range map[uint64]customer.Watch{1: own, 2: rival} {
				m := dbtest.Mention(by, article, fmt.Sprint("Haber ", article), time.Minute)
				m.Event, m.Concern, m.ConcernWords = article, "accident", "özetten"
				r.db.PutMentions(m)
			}
			r.found(3, 3, own)
			_, err := (&Escalator{DB: r.db.DB}).Run(t.Context(), time.Time{}, time.Now())
			dbtest.Must(t, err)
			for _, hook := range hooks {
				r.send(hook)
			}
			letters := box.Letters()
			if len(letters) != 2 {
				t.Fatalf("got %d letters, want one for each of the staff's alerts", len(letters))
			}
			count := func(letter int, pattern string) int {
				return len(regexp.MustCompile(pattern).FindAllString(letters[letter].Text, -1))
			}
			dbtest.Equal(t, "headlines of the ordinary alert", count(0, `Haber \d`), 3)
			dbtest.Equal(t, "concerns in it", count(0, "bad news|Accident"), 0)
			dbtest.Contains(t, letters[1].Text, "May be bad news for", "Accident or death", "Haber 1")
			dbtest.Equal(t, "what is not the customer's concern, or is the summary's", count(1, "Haber [23]|özetten"), 0)
		})
	}
}

func TestAConcernThatAnEditBringsIsAlerted(t *testing.T) {
	r := newRig(t)
	ordinary, ofConcerns, ofTopic := r.widen(r.addAlert(false), ""), r.widen(r.addAlert(false), ""), r.addAlert(false)
	for _, hook := range []*receiver{ofConcerns, ofTopic} {
		r.changeAlert(hook, func(a *Alert) { a.Concerns = true })
	}
	r.db.Exec("INSERT INTO medya_data.alert_cursor (until, version) VALUES (now64(), 9)")
	for _, w := range []customer.Watch{r.addWatch("ad", customer.Own, false), r.watch} {
		edited := dbtest.Mention(w, 1, "Haber 1", time.Hour)
		edited.FoundAt, edited.Concern, edited.SwitchedAt = edited.FirstSeen, "accident", time.Now().Add(time.Second)
		r.db.PutMentions(edited)
	}
	dbtest.Equal(t, "busy alerts, which a topic's must not be", r.busy(), 1)
	r.send(ordinary)
	r.send(ofConcerns)
	dbtest.Same(t, "the ordinary alert", ordinary.got())
	dbtest.Same(t, "the one of concerns", ofConcerns.got(), "mention Haber 1")
}
