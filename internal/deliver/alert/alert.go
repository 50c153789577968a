package alert

import (
	"context"
	"slices"
	"strconv"
	"time"

	"medya/internal/coverage"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Trigger is what fires the alert.
func (a Alert) Trigger() Trigger {
	return Trigger{Per: Per(a.Per), Outlets: int(a.Outlets), Spike: spike.Sensitivity(a.Spike), Kind: a.Kind, Concerns: a.Concerns, OfDossier: a.DossierID != 0}
}

// SetTrigger changes what fires the alert.
func (a *Alert) SetTrigger(t Trigger) {
	a.Per, a.Outlets, a.Spike, a.Kind, a.Concerns = string(t.Per), uint32(t.Outlets), string(t.Spike), t.Kind, t.Concerns
}

// Traits are those of the alert's channel.
func (a Alert) Traits() channel.Traits { return channel.Named(a.Channel).Traits() }

// HasTarget reports whether the alert goes to an address, however a mailbox's is written.
func (a Alert) HasTarget(target string) bool {
	return a.Target == target || a.Traits().IsMail && channel.SameMailbox(a.Target, target)
}

// Redacted leaves out what is secret.
func (a Alert) Redacted() Alert {
	a.Target, a.Secret = channel.Redact(a.Channel, a.Target), ""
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
	if a.IsOfSystem() || a.Traits().ForPrograms {
		return words.English
	}
	return words.Turkish
}

// IsOfSystem reports whether the alert tells the operator of troubles.
func (a Alert) IsOfSystem() bool { return a.WatchID == 0 && a.CustomerID == "" }

// covers reports whether the alert tells of what a watch of its customer finds.
func (a Alert) covers(w customer.Watch) bool {
	switch {
	case a.WatchID != 0:
		return w.ID == a.WatchID
	case a.isOfUnsharedDossier:
		return true
	case a.Concerns && a.Role == "": // a competitor's trouble is not the customer's
		return !w.Internal && w.Role == customer.Own
	}
	return !w.Internal && (a.Role == "" || a.Role == w.Role)
}

// reader is shared by a customer's alerts to one mailbox or chat, which together tell of an article or an event once.
// A program gets all that each of its alerts asks for, and a concern is told of even if its article has been.
func (a Alert) reader() uint64 {
	switch {
	case a.IsOfSystem() || a.Traits().ForPrograms || a.DossierID != 0:
		return uint64(a.ID)
	case a.Traits().IsMail:
		return address.Hash(a.CustomerID, channel.MailboxKey(a.Target), strconv.FormatBool(a.Concerns))
	}
	return address.Hash(a.CustomerID, a.Target, strconv.FormatBool(a.Concerns))
}

// query reads what the alert tells of. An internal watch's alert names no other, since it may go to anyone.
func (a Alert) query(ctx context.Context, conn *db.DB, since time.Time) (coverage.Query, error) {
	filter := a.customersFilter()
	filter.WatchIDs, filter.Kind, filter.Since = append([]uint64{}, customer.IDsOf(a.watches)...), a.Kind, since
	filter.Concerns, filter.Uploads = a.Concerns, coverage.NoUploads
	q, err := coverage.NewQuery(ctx, conn, filter)
	if a.isInternal() {
		q = q.WithoutOtherLabels()
	}
	return q, err
}

// customersFilter picks that among which an event's outlets are counted.
func (a Alert) customersFilter() coverage.Filter {
	filter := coverage.OfCustomer(a.CustomerID)
	filter.ForClient, filter.Uploads = !a.isInternal() && !a.isOfUnsharedDossier, coverage.NoUploads
	filter.Dossier = coverage.DossierRef{ID: a.DossierID, CustomerID: a.CustomerID}
	return filter
}

func (a Alert) isInternal() bool { return len(a.watches) > 0 && a.watches[0].Internal }

func (a Alert) isForAgencyAlone() bool {
	return a.isInternal() || a.goesByConcerns() || a.isOfUnsharedDossier
}

func (a Alert) goesByConcerns() bool {
	return a.Concerns || a.Quiet != "" && slices.Contains(a.LetThrough, Concerns)
}

// concernOf is that of the first voice that has one, for an alert that tells of concerns.
func (a Alert) concernOf(article coverage.Article) coverage.VoiceTone {
	for _, voice := range article.Voices {
		if a.Concerns && voice.Concern != "" {
			return voice
		}
	}
	return coverage.VoiceTone{}
}

// Alert sends one receiver the mentions of a watch, the articles of a customer, or with neither, troubles.
type Alert struct {
	ID         model.SenderID `json:"id"`
	WatchID    uint64         `json:"-"`
	CustomerID string         `json:"-"`
	Customer   string         `json:"customer"`
	Watch      string         `json:"watch" doc:"Empty for an alert of all of a customer's watches."`
	Role       string         `json:"role,omitempty" enum:"own,competitor,topic" doc:"Limits a customer's alert to the watches of that role."`
	DossierID  model.SenderID `json:"dossier_id,omitempty"`
	Dossier    string         `json:"dossier,omitempty" doc:"Set for the alert of one."`
	Channel    string         `json:"channel"`
	Target     string         `json:"target"`
	Secret     string         `json:"secret,omitempty"`
	// Trigger and SetTrigger read and write these five together.
	Per      string `json:"per"`
	Outlets  uint32 `json:"outlets,omitempty"`
	Spike    string `json:"spike,omitempty"`
	Kind     string `json:"kind,omitempty"`
	Concerns bool   `json:"concerns,omitempty"`
	// SpikeReadyAt is from when the watch has enough history for spikes.
	SpikeReadyAt time.Time `json:"spike_ready_at,omitzero"`
	AddedAt      time.Time `json:"added_at"`
	// Quiet is empty, or a stretch of the customer's clock.
	Quiet      string      `json:"quiet,omitempty"`
	LetThrough []string    `json:"let_through,omitempty"`
	Connect    *Connecting `json:"connect,omitempty" doc:"Set for a Telegram alert that has no chat yet."`
	// Language is that of mail and of chats' messages.
	Language  string    `json:"language" enum:"tr,en"`
	Paused    bool      `json:"paused"`
	ResumedAt time.Time `json:"-"`
	// Pauses are its own. What is found within one, or within one of its customer's, is never sent.
	Pauses customer.Pauses `json:"-"`
	// Held is set while it or its customer is paused. What it owes from before then waits.
	Held bool `json:"-"`
	// Off says why the receiver is switched off, if it is.
	Off string `json:"switched_off,omitempty" enum:"refused,unsubscribed,internal,unconnected"`
	// NoMailServer is set for a mail alert that the workers cannot send.
	NoMailServer bool `json:"no_mail_server,omitempty"`
	// SendsFrom is AddedAt, or the end of its own or its customer's last pause. No event from before then escalates.
	SendsFrom time.Time `json:"-"`
	Removed   bool      `json:"-"`
	Version   int64     `json:"-"`
	deliver.SenderStatus

	// watches are those that it covers now, and peers the other alerts that have its reader.
	watches             []customer.Watch
	peers               []model.SenderID
	isOfUnsharedDossier bool
	// zone is set if it has quiet hours or its customer has a zone, and startCode if it has no chat yet.
	zone      *time.Location
	startCode string
}
