package channel

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"medya/internal/match/concern"
	"medya/internal/model/address"
	"medya/internal/words"
)

// Webhook is the name of that channel.
const Webhook = "webhook"

type webhook struct{}

func (webhook) Traits() Traits {
	return Traits{Name: Webhook, Label: "Webhook", Usage: "post signed JSON to this `URL`", ForPrograms: true}
}

func (webhook) ParseTarget(typed string) (string, error) { return parseWebTarget(typed) }

// Send makes a call for each notification, but one for all of the operator's troubles.
func (webhook) Send(ctx context.Context, client Client, to Receiver, notifications []Notification) (int, error) {
	calls := notifications
	if len(notifications) > 1 && notifications[0].Type == TypeSystem {
		calls = []Notification{together(notifications)}
	}
	for i, call := range calls {
		if err := client.Webhook(ctx, to.Target, to.Secret, call); err != nil {
			return i, err
		}
	}
	return len(notifications), nil
}

func together(troubles []Notification) Notification {
	all := troubles[0]
	for _, next := range troubles[1:] {
		all.ID, all.Message = fmt.Sprintf("msg_%016x", address.Hash(all.ID, next.ID)), all.Message+"\n"+next.Message
	}
	return all
}

// NewSecret makes a key for signing webhooks.
func NewSecret() string {
	key := make([]byte, 32)
	_, _ = rand.Read(key) // it never fails
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

type payload struct {
	Type       string         `json:"type"`
	ID         string         `json:"id"`
	MentionID  string         `json:"mention_id,omitempty"`
	Customer   string         `json:"customer,omitempty"`
	Watch      string         `json:"watch,omitempty"`
	Watches    []string       `json:"watches,omitempty"`
	Title      string         `json:"title,omitempty"`
	Link       string         `json:"link,omitempty"`
	Source     string         `json:"source,omitempty"`
	Outlet     string         `json:"outlet,omitempty"`
	OutletName string         `json:"outlet_name,omitempty"`
	Published  time.Time      `json:"published,omitzero"`
	FirstSeen  time.Time      `json:"first_seen,omitzero"`
	Words      []string       `json:"words,omitempty"`
	Story      string         `json:"story,omitempty"`
	Outlets    int            `json:"outlets,omitempty"`
	Message    string         `json:"message,omitempty"`
	Event      string         `json:"event,omitempty"`
	Mentions   int            `json:"mentions,omitempty"`
	Usual      *float64       `json:"usual,omitempty"`
	Concern    concern.Kind   `json:"concern,omitempty"`
	Events     []eventPayload `json:"events,omitempty"`

	OutletNames []string `json:"outlet_names,omitempty"`
	Timeline    string   `json:"timeline,omitempty"`
	Province    string   `json:"province,omitempty"`
	Dossier     string   `json:"dossier,omitempty"`
	Routine     bool     `json:"routine,omitempty"`
}

// eventPayload is an event behind a spike, shown by its first mention.
type eventPayload struct {
	Event     string `json:"event"`
	MentionID string `json:"mention_id"`
	Title     string `json:"title"`
	Link      string `json:"link"`
	Outlets   int    `json:"outlets"`
}

func (e Notification) payload() payload {
	m := e.Mention
	p := payload{
		OutletNames: e.OutletNames, Timeline: e.Timeline, Province: e.Province, Dossier: e.Dossier, Routine: e.IsRoutine && e.Type == TypeSpread,
		Type: e.Type, ID: e.ID, MentionID: m.ID, Customer: m.Customer, Watch: m.Watch, Watches: e.Watches,
		Source: m.Source, Outlet: m.Outlet, OutletName: m.OutletName,
		FirstSeen: m.FirstSeen.UTC(), Story: m.Story, Outlets: e.Outlets, Message: e.Message, Event: m.Event, Mentions: e.Mentions,
		Concern: e.Concern.Concern,
	}
	if e.Type == TypeSpike {
		p.Usual = new(math.Round(100*e.Usual) / 100)
	}
	for _, behind := range e.Behind {
		first := behind.First()
		p.Events = append(p.Events, eventPayload{behind.ID, first.Mention.ID, first.Title, first.Link, behind.Outlets})
	}
	if m.Published != nil {
		p.Published = m.Published.UTC()
	}
	if e.Type != TypeRetraction { // the matched words are the item's text too
		p.Title, p.Link, p.Words = m.Title, m.Link, m.Words
	}
	return p
}

// Webhook posts an event, signed as Standard Webhooks specifies.
func (s Client) Webhook(ctx context.Context, url, secret string, e Notification) error {
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return words.Errorf("the webhook's secret is not whsec_ followed by base64")
	}
	body, err := json.Marshal(e.payload())
	if err != nil {
		return words.Errorf("encoding the alert: %s", err)
	}
	now := time.Now()
	signature, err := signer.Sign(e.ID, now, body)
	if err != nil {
		return words.Errorf("signing the alert: %s", err)
	}
	header := http.Header{}
	header.Set(standardwebhooks.HeaderWebhookID, e.ID)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return s.post(ctx, url, header, body, http.StatusGone)
}
