// Package deliver sends alerts and digests. It sends first and records after, so a crash may repeat a
// message, with the same ID, but loses none.
package deliver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

const (
	// perAttempt bounds what is read for a webhook, which gets a call for each. People get one message for up to mostAtOnce.
	perAttempt, mostAtOnce = 50, 5000
	// slackFlood is how many make Slack get a count and a link for most of them. It would take minutes to post them.
	slackFlood    = 300
	steadyRetries = 5
)

// Courier sends on behalf of any alert or digest.
type Courier struct {
	Store  *store.Store
	Sender notify.Client
	Zone   func() *time.Location
	// Failed is told of each failed attempt.
	Failed func(channel string)
	// SwitchedOff is told of each receiver that is, and may be nil.
	SwitchedOff func(model.SwitchedOff)

	retries retries
	// slackLines holds a semaphore for each Slack address.
	slackLines sync.Map
}

// ReceiverError is a failure to deliver, as opposed to a trouble with ClickHouse.
type ReceiverError struct{ error }

func (e ReceiverError) Unwrap() error { return e.error }

func asReceivers(err error) error {
	if err == nil {
		return nil
	}
	return ReceiverError{err}
}

// SendAlert sends the next of an alert's pending events. A removed alert has none, and one that is switched off or paused keeps them.
func (c *Courier) SendAlert(ctx context.Context, id model.SenderID) (model.Sent, error) {
	alerts, err := c.Store.Alerts(ctx, id)
	if err != nil || len(alerts) == 0 || alerts[0].Off != "" {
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
	leave, err := c.joinLine(ctx, alert)
	if err != nil {
		return model.Sent{}, err
	}
	defer leave()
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
	} else if alert.Held {
		if pending, err = c.hold(ctx, &alert, cursor, pending); err != nil || len(pending) == 0 {
			return model.Sent{}, err
		}
	}
	// A receiver that always refuses one event must still get the others, so retries start at different ones.
	if alert.Channel == model.Webhook && alert.WatchID != 0 && alert.Failures > steadyRetries {
		first := int(alert.Failures) % len(pending)
		pending = slices.Concat(pending[first:], pending[:first])
	}
	shown, delivered, sendErr := c.sendPending(ctx, alert, pending)
	var deliveries []store.Delivery
	var articles []model.SentArticle
	for i, p := range pending[:delivered] {
		if deliveries = append(deliveries, p.deliveries...); i < shown {
			articles = append(articles, p.articles...)
		}
	}
	to := model.Addressed{Customer: alert.Customer, Channel: alert.Channel, Target: alert.Redacted().Target}
	if err := cmp.Or(c.Store.SaveSent(ctx, alert.ID, to, articles), c.Store.SaveDeliveries(ctx, deliveries)); err != nil {
		return model.Sent{}, err
	}
	sent := model.Sent{Events: delivered, More: delivered < len(pending), ToPeople: isToPeople(alert)}
	return sent, c.recordAlert(ctx, alert, cursor, sendErr)
}

func isToPeople(alert model.Alert) bool { return alert.Channel != model.Webhook || alert.WatchID == 0 }

// hold gives a paused alert a cursor of its own, so that what it owes waits. It returns what is sent even so: retractions.
func (c *Courier) hold(ctx context.Context, alert *model.Alert, cursor time.Time, pending []message) (retractions []message, err error) {
	if alert.OwedSince.IsZero() {
		alert.OwedSince = cursor
		err = c.Store.SaveSenderStatus(ctx, alert.ID, alert.SenderStatus)
	}
	return slices.DeleteFunc(pending, func(m message) bool { return m.event.Type != notify.TypeRetraction }), err
}

// sendPending says how many of the first messages it has shown, and how many it has dealt with, which in a flood is more.
// It then puts the urgent ones first.
func (c *Courier) sendPending(ctx context.Context, alert model.Alert, pending []message) (shown, delivered int, err error) {
	isFlood := alert.Channel == model.Slack && alert.WatchID != 0 && len(pending) >= slackFlood
	if isFlood {
		copy(pending, notify.UrgentFirst(pending, func(m message) bool { return m.event.IsUrgent() }))
	}
	events := make([]notify.Event, len(pending))
	for i, p := range pending {
		events[i] = p.event
	}
	if !isFlood {
		shown, err = c.send(ctx, alert, events)
		return shown, shown, err
	}
	pages, err := c.Store.WebAddress(ctx)
	if err != nil {
		return 0, 0, err
	}
	const examples = 5
	flood := c.readerOf(alert).Flood(len(events), fmt.Sprintf("%s/?watch=%016x", pages, alert.WatchID))
	if shown, err = c.send(ctx, alert, append([]notify.Event{flood}, events[:examples]...)); err != nil {
		return 0, 0, err
	}
	return shown - 1, len(events), nil
}

// recordAlert gives an alert that could not send a cursor of its own, before anything may switch it off.
func (c *Courier) recordAlert(ctx context.Context, alert model.Alert, cursor time.Time, sendErr error) error {
	status := alert.SenderStatus
	switch {
	case sendErr == nil:
		return c.record(ctx, alert.ID, alert.Channel, status.After(nil, time.Now()))
	case errors.As(sendErr, new(WaitError)) && status.OwedSince.IsZero():
		status.OwedSince = cursor
		return cmp.Or(c.Store.SaveSenderStatus(ctx, alert.ID, status), sendErr)
	case !errors.As(sendErr, new(ReceiverError)):
		return sendErr
	}
	status.OwedSince = cursor
	if err := c.record(ctx, alert.ID, alert.Channel, status.After(sendErr, time.Now())); err != nil {
		return err
	} else if isPermanent(sendErr) {
		return c.switchOff(ctx, alert.ID, "", sendErr)
	}
	return sendErr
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

func (c *Courier) readerOf(alert model.Alert) notify.Reader {
	return notify.Reader{Language: alert.Language, Zone: c.Zone()}
}

// send returns a ReceiverError if it has tried and failed, and a WaitError if it may not try yet.
func (c *Courier) send(ctx context.Context, alert model.Alert, events []notify.Event) (delivered int, err error) {
	if alert.Channel == model.Email {
		envelope, err := c.envelope(ctx, alert.ID, alert.Target)
		if err != nil {
			return 0, err
		} else if err := c.Sender.Email(ctx, envelope, events, c.readerOf(alert)); err != nil {
			return 0, ReceiverError{err}
		}
		return len(events), nil
	}
	if err := c.awaitReceiver(ctx, alert); err != nil {
		return 0, err
	}
	delivered, err = c.post(ctx, alert, events)
	c.restReceiver(ctx, alert, err)
	return delivered, asReceivers(err)
}

func (c *Courier) post(ctx context.Context, alert model.Alert, events []notify.Event) (delivered int, err error) {
	switch {
	case alert.Channel == model.Slack:
		return c.Sender.Slack(ctx, alert.Target, events, c.readerOf(alert))
	case alert.WatchID == 0:
		batch := events[0]
		for _, event := range events[1:] {
			batch.ID, batch.Message = fmt.Sprintf("msg_%016x", address.Hash(batch.ID, event.ID)), batch.Message+"\n"+event.Message
		}
		if err := c.Sender.Webhook(ctx, alert.Target, alert.Secret, batch); err != nil {
			return 0, err
		}
	default:
		for i, event := range events {
			if err := c.Sender.Webhook(ctx, alert.Target, alert.Secret, event); err != nil {
				return i, err
			}
		}
	}
	return len(events), nil
}

// record stores how an attempt went, unless it was cut short.
func (c *Courier) record(ctx context.Context, id model.SenderID, channel string, status model.SenderStatus) error {
	err := cmp.Or(ctx.Err(), c.Store.SaveSenderStatus(ctx, id, status))
	if err == nil && status.Error != "" {
		c.Failed(channel)
	}
	return err
}

// TestAlert sends a message that says it is a test, even to a receiver that has refused.
func (c *Courier) TestAlert(ctx context.Context, id model.SenderID) error {
	alerts, err := c.Store.Alerts(ctx, id)
	if err != nil || len(alerts) == 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	text := c.readerOf(alerts[0]).Test()
	_, err = c.send(ctx, alerts[0], []notify.Event{{
		ID: fmt.Sprint("msg_test_", time.Now().UnixMicro()), Type: "test", Message: text,
		Mention: model.Mention{Customer: alerts[0].Customer, Watch: alerts[0].Watch, Title: text},
	}})
	return err
}
