package alert

import (
	"net/url"
	"time"

	"medya/internal/customer"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/model"
	"medya/internal/words"
)

// Trigger is what fires the alert.
func (a Alert) Trigger() Trigger {
	return Trigger{Per: Per(a.Per), Outlets: int(a.Outlets), Spike: spike.Sensitivity(a.Spike), Kind: a.Kind}
}

// SetTrigger changes what fires the alert.
func (a *Alert) SetTrigger(t Trigger) {
	a.Per, a.Outlets, a.Spike, a.Kind = string(t.Per), uint32(t.Outlets), string(t.Spike), t.Kind
}

// Traits are those of the alert's channel.
func (a Alert) Traits() channel.Traits { return channel.Named(a.Channel).Traits() }

// HasTarget reports whether the alert goes to an address, however a mailbox's is written.
func (a Alert) HasTarget(target string) bool {
	return a.Target == target || a.Traits().IsMail && channel.SameMailbox(a.Target, target)
}

// Redacted leaves out what is secret. A Slack address is all that is needed to post there.
func (a Alert) Redacted() Alert {
	if u, err := url.Parse(a.Target); err == nil && !a.Traits().IsMail {
		a.Target = u.Scheme + "://" + u.Host + "/…"
	}
	a.Secret = ""
	return a
}

// SetPaused begins or ends a pause.
func (a *Alert) SetPaused(paused bool, now time.Time) {
	if paused {
		a.Pauses = a.Pauses.Begin(now)
	} else if a.Paused {
		a.Pauses, a.ResumedAt = a.Pauses.End(now), now
	}
	a.Paused = paused
}

// Resubscribe owes nothing from before now to someone who wanted nothing.
func (a *Alert) Resubscribe(now time.Time) {
	a.Pauses, a.ResumedAt = customer.Pauses{time.Unix(0, 0), now}, now
	a.SetPaused(a.Paused, now)
}

// UsualLanguage is Turkish, as for digests. Troubles are told in the log's words, and webhooks are read by programs.
func (a Alert) UsualLanguage() string {
	if a.WatchID == 0 || a.Traits().ForPrograms {
		return words.English
	}
	return words.Turkish
}

// Alert sends a watch's mentions to one receiver, or with no watch, troubles to the operator.
type Alert struct {
	ID         model.SenderID `json:"id"`
	WatchID    uint64         `json:"-"`
	CustomerID string         `json:"-"`
	Customer   string         `json:"customer"`
	Watch      string         `json:"watch"`
	Channel    string         `json:"channel"`
	Target     string         `json:"target"`
	Secret     string         `json:"secret,omitempty"`
	// Trigger and SetTrigger read and write these four together.
	Per     string `json:"per"`
	Outlets uint32 `json:"outlets,omitempty"`
	Spike   string `json:"spike,omitempty"`
	Kind    string `json:"kind,omitempty"`
	// SpikeReadyAt is from when the watch has enough history for spikes.
	SpikeReadyAt time.Time `json:"spike_ready_at,omitzero"`
	AddedAt      time.Time `json:"added_at"`
	// Language is that of mail and of Slack's messages.
	Language  string    `json:"language" enum:"tr,en"`
	Paused    bool      `json:"paused"`
	ResumedAt time.Time `json:"-"`
	// Pauses are its own. What is found within one, or within one of its customer's, is never sent.
	Pauses customer.Pauses `json:"-"`
	// Held is set while it or its customer is paused. What it owes from before then waits.
	Held bool `json:"-"`
	// Off says why the receiver is switched off, if it is.
	Off string `json:"switched_off,omitempty" enum:"refused,unsubscribed"`
	// NoMailServer is set for a mail alert that the workers cannot send.
	NoMailServer bool `json:"no_mail_server,omitempty"`
	// SendsFrom is AddedAt, or the end of its own or its customer's last pause. No event from before then escalates.
	SendsFrom time.Time `json:"-"`
	Removed   bool      `json:"-"`
	Version   int64     `json:"-"`
	deliver.SenderStatus
}
