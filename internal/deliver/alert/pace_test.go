package alert

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db/dbtest"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
)

func (r *rig) alertTo(via, target string) *receiver {
	r.t.Helper()
	alert := Alert{
		ID: model.NewSenderID(), WatchID: r.watch.ID, Channel: via, Target: target, Secret: channel.NewSecret(), AddedAt: time.Now().Add(-24 * time.Hour),
	}
	dbtest.Must(r.t, SaveAlerts(r.t.Context(), r.db.DB, alert))
	return &receiver{alert: alert.ID}
}

func (r *rig) serve(handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	r.t.Cleanup(server.Close)
	return server.URL
}

func TestAReceiverThatIsGoneIsSwitchedOffAndLosesNothing(t *testing.T) {
	for _, tt := range []struct {
		channel string
		code    int
		isGone  bool
	}{
		{channel.Webhook, 410, true}, {channel.Webhook, 404, false}, {channel.Slack, 404, true},
		{channel.Slack, 403, true}, {channel.Email, 550, true}, {channel.Email, 451, false},
	} {
		t.Run(fmt.Sprint(tt.channel, tt.code), func(t *testing.T) {
			r := newRig(t)
			var status, requests atomic.Int32
			status.Store(int32(tt.code))
			box, target := r.listenSMTP(), first
			box.Refuse(first, tt.code)
			if tt.channel != channel.Email {
				target = r.serve(func(w http.ResponseWriter, _ *http.Request) { requests.Add(1); w.WriteHeader(int(status.Load())) })
			}
			alert := r.alertTo(tt.channel, target)
			r.db.PutMentions(r.mention(1, "Bir", 3*time.Hour))
			if !tt.isGone {
				r.failToSend(alert)
				dbtest.Equal(t, "busy alerts", r.busy(), 1)
				return
			}
			r.send(alert)
			r.db.PutMentions(r.mention(2, "İki", 2*time.Hour))
			dbtest.Equal(t, "busy alerts", r.busy(), 0)
			r.send(alert)
			dbtest.Equal(t, "tries", int(requests.Load())+box.Refused(), 1)

			status.Store(http.StatusOK)
			box.Refuse(first, 0)
			dbtest.Must(t, deliver.SaveSwitchedOff(t.Context(), r.db.DB, deliver.SwitchedOff{Sender: alert.alert}))
			dbtest.Equal(t, "busy alerts once it is on again", r.busy(), 1)
			dbtest.Equal(t, "what it is sent then", r.send(alert), 2)
		})
	}
}

func TestRetryAfterHoldsEveryAlertOfTheAddress(t *testing.T) {
	r := newRig(t)
	var requests atomic.Int32
	url := r.serve(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) == 1 {
			w.Header().Set("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
			w.WriteHeader(http.StatusTooManyRequests)
		}
	})
	alerts := []*receiver{r.alertTo(channel.Webhook, url), r.alertTo(channel.Webhook, url)}
	r.db.PutMentions(r.mention(1, "Bir", time.Hour))
	r.failToSend(alerts[0])
	for _, alert := range alerts {
		_, err := r.courier.SendAlert(t.Context(), alert.alert)
		if wait, _ := errors.AsType[WaitError](err); wait.Left < 55*time.Minute || wait.Left > time.Hour {
			t.Errorf("got %v, want a wait of an hour", err)
		}
	}
	dbtest.Equal(t, "requests", requests.Load(), 1)
	dbtest.Equal(t, "busy alerts", r.busy(), 2)
	r.db.Exec("TRUNCATE TABLE medya_data.receiver_waits") // the hour is over
	dbtest.Equal(t, "what is sent afterwards", r.send(alerts[0])+r.send(alerts[1]), 2)
}

func TestSlackGetsOneWholeMessageASecondFromAllWorkers(t *testing.T) {
	r := newRig(t)
	var mu sync.Mutex
	var last time.Time
	var headlines int
	url := r.serve(func(_ http.ResponseWriter, request *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		var message struct{ Text string }
		if err := json.NewDecoder(request.Body).Decode(&message); err != nil || len([]rune(message.Text)) > 4000 || time.Since(last) < time.Second {
			t.Errorf("got %d characters %s after the last message, %v", len([]rune(message.Text)), time.Since(last), err)
		}
		last, headlines = time.Now(), headlines+strings.Count(message.Text, "Başlık")
	})
	const burst = 20
	var running sync.WaitGroup
	for i, worker := range []*Courier{r.courier, {Outbox: r.courier.Outbox}} {
		watches := []customer.Watch{{Customer: fmt.Sprint("Müşteri ", i), Name: "başlık", Query: "başlık"}}
		dbtest.Must(t, customer.SaveWatches(t.Context(), r.db.DB, watches))
		r.watch = watches[0]
		var mentions []coverage.Match
		for number := range uint64(burst) {
			mentions = append(mentions, r.mention(1+number, "Başlık "+strings.Repeat("uzun ", 40), time.Minute))
		}
		r.db.PutMentions(mentions...)
		alert := r.alertTo(channel.Slack, url)
		running.Go(func() {
			for sent := (model.Sent{More: true}); sent.More; {
				var err error
				sent, err = worker.SendAlert(t.Context(), alert.alert)
				dbtest.Equal(t, "the error", err, nil)
			}
		})
	}
	running.Wait()
	dbtest.Equal(t, "headlines", headlines, 2*burst)
}
