// Package deliver sends alerts and digests. It sends first and records after, so a crash may repeat a
// message, with the same ID, but loses none.
package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"medya/internal/deliver/digest"
	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

const (
	perMessage    = 50
	steadyRetries = 5
	// overlap is how far a digest reaches into the last one's period, for items that were dated just
	// before it ended and stored just after.
	overlap = 10 * time.Minute
)

// Courier sends on behalf of any alert or digest.
type Courier struct {
	Store  *store.Store
	Sender notify.Client
	Zone   func() *time.Location
	// Failed is told of each failed attempt.
	Failed func(channel string)

	retries retries
}

// ReceiverError is a failure to deliver, as opposed to a trouble with ClickHouse.
type ReceiverError struct{ error }

// SendAlert sends the next of an alert's pending events. A removed alert has none.
func (c *Courier) SendAlert(ctx context.Context, id model.SenderID) (model.Sent, error) {
	alerts, err := c.Store.Alerts(ctx, id)
	if err != nil || len(alerts) == 0 {
		return model.Sent{}, err
	}
	alert := alerts[0]
	if alert.Failures > 0 {
		end, err := c.retries.begin(alert)
		if err != nil {
			return model.Sent{}, err
		}
		defer end()
	}
	shared, err := c.Store.AlertCursor(ctx)
	if err != nil {
		return model.Sent{}, err
	}
	cursor := cmp.Or(alert.OwedSince, shared.Until)
	pending, err := c.pending(ctx, alert, cursor)
	if err != nil {
		return model.Sent{}, err
	} else if len(pending) == 0 {
		return model.Sent{}, c.caughtUp(ctx, alert)
	}
	// A receiver that always refuses one event must still get the others, so retries start at different ones.
	if alert.Channel == model.Webhook && alert.WatchID != 0 && alert.Failures > steadyRetries {
		first := int(alert.Failures) % len(pending)
		pending = slices.Concat(pending[first:], pending[:first])
	}
	events := make([]notify.Event, len(pending))
	for i, p := range pending {
		events[i] = p.event
	}
	delivered, sendErr := c.send(ctx, alert, events)
	var deliveries []store.Delivery
	for _, p := range pending[:delivered] {
		deliveries = append(deliveries, p.deliveries...)
	}
	if err := c.Store.SaveDeliveries(ctx, deliveries); err != nil {
		return model.Sent{}, err
	}
	if sendErr != nil {
		alert.OwedSince = cursor
	}
	sent := model.Sent{Events: delivered, More: len(pending) >= perMessage, ToPeople: alert.Channel != model.Webhook || alert.WatchID == 0}
	return sent, c.record(ctx, id, alert.Channel, alert.SenderStatus, time.Now(), sendErr)
}

// caughtUp returns an alert to the shared cursor.
func (c *Courier) caughtUp(ctx context.Context, alert model.Alert) error {
	if alert.OwedSince.IsZero() {
		return nil
	}
	alert.OwedSince = time.Time{}
	return c.Store.SaveSenderStatus(ctx, alert.ID, alert.SenderStatus)
}

func eventOf(alert model.Alert, p store.Pending) notify.Event {
	event := notify.Event{Type: "mention", Mention: p.Mention, Outlets: int(p.Outlets), Message: p.Message}
	switch {
	case alert.WatchID == 0:
		event.Type = "system"
	case p.Retraction:
		event.Type = "retraction"
	case alert.PerStory:
		event.Type = "story"
	}
	event.ID = messageID(alert, event.Type, p.Delivery.Key)
	event.Mention.Customer, event.Mention.Watch = alert.Customer, alert.Watch
	return event
}

func (c *Courier) send(ctx context.Context, alert model.Alert, events []notify.Event) (delivered int, err error) {
	switch {
	case alert.Channel == model.Slack:
		err = c.Sender.Slack(ctx, alert.Target, events, c.Zone())
	case alert.Channel == model.Email:
		err = c.Sender.Email(ctx, alert.Target, events, c.Zone())
	case alert.WatchID == 0:
		batch := events[0]
		for _, event := range events[1:] {
			batch.ID, batch.Message = fmt.Sprintf("msg_%016x", address.Hash(batch.ID, event.ID)), batch.Message+"\n"+event.Message
		}
		err = c.Sender.Webhook(ctx, alert.Target, alert.Secret, batch)
	default:
		for i, event := range events {
			if err := c.Sender.Webhook(ctx, alert.Target, alert.Secret, event); err != nil {
				return i, err
			}
		}
	}
	if err != nil {
		return 0, err
	}
	return len(events), nil
}

func (c *Courier) record(ctx context.Context, id model.SenderID, channel string, status model.SenderStatus, now time.Time, sendErr error) error {
	if err := cmp.Or(ctx.Err(), c.Store.SaveSenderStatus(ctx, id, status.After(sendErr, now))); err != nil || sendErr == nil {
		return err
	}
	c.Failed(channel)
	return ReceiverError{sendErr}
}

// TestAlert sends a message that says it is a test.
func (c *Courier) TestAlert(ctx context.Context, id model.SenderID) error {
	alerts, err := c.Store.Alerts(ctx, id)
	if err != nil || len(alerts) == 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	const text = "This is a test of a Medya alert."
	_, err = c.send(ctx, alerts[0], []notify.Event{{
		ID: fmt.Sprint("msg_test_", time.Now().UnixMicro()), Type: "test", Message: text,
		Mention: model.Mention{Customer: alerts[0].Customer, Watch: alerts[0].Watch, Title: text},
	}})
	return err
}

// Compose gathers what was first seen since a digest was last delivered, or for its first, in one period.
func Compose(ctx context.Context, s *store.Store, d model.Digest, now time.Time) (digest.Digest, error) {
	zone, err := time.LoadLocation(d.Timezone)
	if err != nil {
		return digest.Digest{}, err
	}
	content := digest.Digest{Customer: d.Customer, Language: d.Language, From: d.LastSent, Until: now, Zone: zone}
	filter := model.MentionFilter{Customer: d.Customer, Since: d.LastSent.Add(-overlap), Until: now}
	if d.LastSent.IsZero() {
		days := map[string]int{model.Daily: 1, model.Weekly: 7, model.Monthly: 31}[d.Every]
		content.From = d.AddedAt.AddDate(0, 0, -days)
		filter.Since = content.From
	}
	delivered, err := s.DeliveredSince(ctx, d.ID, filter.Since)
	if err != nil {
		return content, err
	}
	err = s.EachMention(ctx, filter, func(m model.Mention) error {
		if !delivered[m.Key()] {
			content.Mentions = append(content.Mentions, m)
		}
		return nil
	})
	return content, err
}

// TestDigest mails the next digest to its recipients, or to a user, and records nothing.
func (c *Courier) TestDigest(ctx context.Context, id model.SenderID, userID string) error {
	digests, err := c.Store.Digests(ctx, id)
	if err != nil || len(digests) == 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	to := digests[0].Emails
	if userID != "" {
		u, err := c.Store.UserByID(ctx, userID)
		if err != nil {
			return err
		}
		to = []string{u.Email}
	}
	content, err := Compose(ctx, c.Store, digests[0], time.Now())
	if err != nil {
		return err
	}
	subject, html, text, err := content.Render()
	if err != nil {
		return err
	}
	return c.Sender.Mail(ctx, to, fmt.Sprint("digest_test_", time.Now().UnixMicro()), "[Test] "+subject, html, text)
}

// SendDigest returns the number of mentions that it sent. A removed digest sends nothing, nor does a paused customer's.
func (c *Courier) SendDigest(ctx context.Context, id model.SenderID) (int, error) {
	digests, err := c.Store.Digests(ctx, id)
	if err != nil || len(digests) == 0 || digests[0].CustomerIsPaused {
		return 0, err
	}
	d, now := digests[0], time.Now()
	content, err := Compose(ctx, c.Store, d, now)
	if err != nil {
		return 0, err
	}
	subject, html, text, err := content.Render()
	if err != nil {
		return 0, err
	}
	sendErr := c.Sender.Mail(ctx, d.Emails, fmt.Sprint("digest_", id, "_", content.From.UnixMilli()), subject, html, text)
	var atTheEdge []store.Delivery
	for _, m := range content.Mentions {
		if sendErr == nil && now.Sub(m.FirstSeen) <= overlap {
			atTheEdge = append(atTheEdge, store.Delivery{Sender: id, Key: m.Key()})
		}
	}
	return len(content.Mentions), errors.Join(c.Store.SaveDeliveries(ctx, atTheEdge), c.record(ctx, id, "digest", d.SenderStatus, now, sendErr))
}
