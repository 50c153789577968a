package alert

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver/channel"
)

func (r *rig) changeAlert(hook *receiver, change func(*Alert)) {
	r.t.Helper()
	alerts, err := ReadAlerts(r.t.Context(), r.db.DB, hook.alert)
	dbtest.Must(r.t, err)
	change(&alerts[0])
	dbtest.Must(r.t, SaveAlerts(r.t.Context(), r.db.DB, alerts...))
}

func TestAPauseKeepsWhatWasOwedBeforeIt(t *testing.T) {
	for name, setPaused := range map[string]func(*rig, *receiver, bool, time.Time){
		"of the alert": func(r *rig, hook *receiver, paused bool, at time.Time) {
			r.changeAlert(hook, func(a *Alert) { a.SetPaused(paused, at) })
		},
		"of its customer": func(r *rig, _ *receiver, paused bool, at time.Time) {
			customers, err := customer.ReadCustomers(r.t.Context(), r.db.DB)
			dbtest.Must(r.t, err)
			customers[0].SetPaused(paused, at)
			dbtest.Must(r.t, customer.SaveCustomers(r.t.Context(), r.db.DB, customers...))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			hook := r.addAlert(false)
			r.db.PutMentions(r.mention(1, "Borç", 3*time.Hour))
			setPaused(r, hook, true, time.Now().Add(-2*time.Hour))
			r.db.PutMentions(r.mention(2, "Arada", time.Hour))
			dbtest.Equal(t, "what is sent in the pause", r.send(hook), 0)
			r.busy() // which moves the shared cursor on
			setPaused(r, hook, false, time.Now().Add(-time.Minute))
			r.db.PutMentions(r.mention(3, "Sonra", 0))
			r.send(hook)
			dbtest.Same(t, "calls", hook.got(), "mention Borç", "mention Sonra")
		})
	}
}

func TestAFloodIsOneMessageForPeople(t *testing.T) {
	r := newRig(t)
	box, byMail, bySlack := r.listenSMTP(), r.addAlert(false), r.addAlert(false)
	r.changeAlert(byMail, func(a *Alert) { a.Channel, a.Target = channel.Email, first })
	r.changeAlert(bySlack, func(a *Alert) { a.Channel = channel.Slack })
	var flood []coverage.Match
	for n := range uint64(1000) {
		flood = append(flood, r.mention(1+n, fmt.Sprint("Sel ", n), time.Minute))
	}
	r.db.PutMentions(flood...)
	for _, hook := range []*receiver{byMail, bySlack} {
		dbtest.Equal(t, "the first message", r.send(hook), 1000)
		dbtest.Equal(t, "the second", r.send(hook), 0)
	}
	letter := box.Letters()[0]
	dbtest.Equal(t, "rows in the attached file", bytes.Count(letter.Files[0].Content, []byte("\nSel ")), 1000)
	dbtest.Equal(t, "Gmail would cut it off", len(letter.HTML) > 100<<10, false)
	dbtest.Same(t, "the record",
		r.db.Strings("channel || ' ' || toString(n)", "(SELECT channel, count() AS n FROM medya_data.sent_articles GROUP BY channel)"), "email 1000", "slack 5")
}

func TestARefusalOfOurAccountIsOurTrouble(t *testing.T) {
	r := newRig(t)
	box, hook := r.listenSMTP(), r.addAlert(false)
	r.changeAlert(hook, func(a *Alert) { a.Channel, a.Target = channel.Email, first })
	r.db.PutMentions(r.mention(1, "Bekleyen", time.Minute))
	standing := func() string {
		fault, faultErr := ReadMailServerFault(t.Context(), r.db.DB)
		failing, failingErr := CountFailingSenders(t.Context(), r.db.DB)
		dbtest.Must(t, errors.Join(faultErr, failingErr))
		return fmt.Sprint(strings.Contains(fault.String(), "550 5.4.5"), failing)
	}
	box.RefuseMessages(true)
	r.failToSend(hook)
	dbtest.Equal(t, "the fault and the failing", standing(), "true 1")
	box.RefuseMessages(false)
	dbtest.Equal(t, "what is sent afterwards", r.send(hook), 1)
	dbtest.Equal(t, "the fault and the failing", standing(), "false 0")
}
