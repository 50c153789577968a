package alert

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"time"

	"medya/internal/coverage"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
	"medya/internal/settings"
	"medya/internal/words"
)

const (
	// perAttempt bounds what is read for a webhook, which gets a call for each. People get one message for up to mostAtOnce.
	perAttempt, mostAtOnce = 50, 5000
	steadyRetries          = 5
)

// Courier sends on behalf of any alert.
type Courier struct {
	*deliver.Outbox

	retries   retries
	connector connector
	// lines holds a semaphore for each address whose channel has a gap, and for each reader of several alerts.
	lines sync.Map
}

// SendAlert sends the next of an alert's pending events. A removed alert has none, and one that is switched off or paused keeps them.
func (c *Courier) SendAlert(ctx context.Context, id model.SenderID) (model.Sent, error) {
	alerts, err := ReadAlerts(ctx, c.DB, id)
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
	if len(alert.peers) == 0 {
		return c.sendNext(ctx, alert)
	}
	// What one of a reader's alerts has told must be on record before the next looks.
	var sent model.Sent
	err = c.DB.WithJobLock(ctx, fmt.Sprint("reader-", alert.reader()), func(ctx context.Context) (err error) {
		sent, err = c.sendNext(ctx, alert)
		return err
	})
	return sent, err
}

func (c *Courier) sendNext(ctx context.Context, alert Alert) (model.Sent, error) {
	shared, err := readCursor(ctx, c.DB)
	if err != nil {
		return model.Sent{}, err
	}
	cursor := cmp.Or(alert.OwedSince, shared.Until)
	pending, err := c.pending(ctx, alert, cursor)
	if err != nil {
		return model.Sent{}, err
	} else if len(pending) == 0 {
		return model.Sent{}, c.caughtUp(ctx, alert)
	} else if pending, err = c.hold(ctx, &alert, cursor, pending); err != nil || len(pending) == 0 {
		return model.Sent{}, err
	}
	// A receiver that always refuses one event must still get the others, so retries start at different ones.
	if !isToPeople(alert) && alert.Failures > steadyRetries {
		first := int(alert.Failures) % len(pending)
		pending = slices.Concat(pending[first:], pending[:first])
	}
	shown, delivered, sendErr := c.sendPending(ctx, alert, pending)
	var deliveries []deliver.Delivery
	var articles []coverage.SentArticle
	for i, p := range pending[:delivered] {
		if deliveries = append(deliveries, p.deliveries...); i < shown {
			articles = append(articles, p.articles...)
		}
	}
	to := coverage.Addressed{Customer: alert.Customer, Channel: alert.Channel, Target: alert.Redacted().Target}
	if err := cmp.Or(coverage.SaveSent(ctx, c.DB, alert.ID, to, articles), deliver.SaveDeliveries(ctx, c.DB, deliveries)); err != nil {
		return model.Sent{}, err
	}
	sent := model.Sent{Events: delivered, More: delivered < len(pending), ToPeople: isToPeople(alert)}
	return sent, c.recordAlert(ctx, alert, cursor, sendErr)
}

func isToPeople(alert Alert) bool { return !alert.Traits().ForPrograms || alert.IsOfSystem() }

// hold gives an alert that is paused or quiet a cursor of its own, so that what it owes waits.
// It returns what is sent even so: retractions in a pause, and what quiet hours let through.
func (c *Courier) hold(ctx context.Context, alert *Alert, cursor time.Time, pending []message) (due []message, err error) {
	owed := len(pending)
	due = slices.DeleteFunc(pending, func(m message) bool { return alert.Held && m.notification.Type != channel.TypeRetraction })
	if due, err = c.passQuiet(ctx, *alert, due, time.Now()); err == nil && len(due) < owed && alert.OwedSince.IsZero() {
		alert.OwedSince = cursor
		err = deliver.SaveSenderStatus(ctx, c.DB, alert.ID, alert.SenderStatus)
	}
	return due, err
}

// sendPending says how many of the first messages it has shown, and how many it has dealt with. That is more where a chat
// gets one message for all: in a flood, and after quiet hours. It then puts the urgent ones first.
func (c *Courier) sendPending(ctx context.Context, alert Alert, pending []message) (shown, delivered int, err error) {
	isChat := alert.Traits().Flood > 0 && !alert.IsOfSystem()
	isFlood := isChat && len(pending) >= alert.Traits().Flood
	endsQuiet := isChat && len(pending) > 1 && slices.ContainsFunc(pending, func(m message) bool { return alert.wasHeld(m, time.Now()) })
	if isFlood || endsQuiet {
		copy(pending, channel.UrgentFirst(pending, func(m message) bool { return m.notification.IsUrgent() }))
	}
	notifications := make([]channel.Notification, len(pending))
	for i, p := range pending {
		notifications[i] = p.notification
	}
	if !isFlood && !endsQuiet {
		shown, err = c.send(ctx, alert, notifications)
		return shown, shown, err
	}
	pages, err := settings.ReadWebAddress(ctx, c.DB)
	if err != nil {
		return 0, 0, err
	}
	const examples = 5
	opening := c.readerOf(alert).AfterQuiet(len(pending), pages+alert.listPath())
	if !endsQuiet {
		opening, notifications = c.readerOf(alert).Flood(len(pending), pages+alert.listPath()), notifications[:examples]
	}
	if shown, err = c.send(ctx, alert, append([]channel.Notification{opening}, notifications...)); err != nil {
		return 0, 0, err
	}
	return shown - 1, len(pending), nil
}

// listPath is that of the page which has the alert's news.
func (a Alert) listPath() string {
	if a.DossierID != 0 {
		return "/dossiers/" + a.DossierID.String()
	} else if a.WatchID != 0 {
		return fmt.Sprintf("/?watch=%016x", a.WatchID)
	}
	return "/?" + url.Values{"customer": {a.Customer}, "role": {a.Role}}.Encode()
}

// recordAlert gives an alert that could not send a cursor of its own, before anything may switch it off.
func (c *Courier) recordAlert(ctx context.Context, alert Alert, cursor time.Time, sendErr error) error {
	status := alert.SenderStatus
	switch {
	case sendErr == nil:
		return c.Record(ctx, alert.ID, alert.Channel, status.After(nil, time.Now()))
	case errors.As(sendErr, new(WaitError)) && status.OwedSince.IsZero():
		status.OwedSince = cursor
		return cmp.Or(deliver.SaveSenderStatus(ctx, c.DB, alert.ID, status), sendErr)
	case !errors.As(sendErr, new(deliver.ReceiverError)):
		return sendErr
	}
	status.OwedSince = cursor
	if err := c.Record(ctx, alert.ID, alert.Channel, status.After(sendErr, time.Now())); err != nil {
		return err
	} else if deliver.IsPermanent(sendErr) {
		return c.SwitchOff(ctx, alert.ID, "", sendErr)
	}
	return sendErr
}

// caughtUp returns an alert to the shared cursor.
func (c *Courier) caughtUp(ctx context.Context, alert Alert) error {
	if alert.OwedSince.IsZero() {
		return nil
	}
	alert.OwedSince = time.Time{}
	return deliver.SaveSenderStatus(ctx, c.DB, alert.ID, alert.SenderStatus)
}

func (c *Courier) readerOf(alert Alert) channel.Reader {
	return channel.Reader{Language: words.Language(alert.Language), Zone: cmp.Or(alert.zone, c.Zone())}
}

// send returns a ReceiverError if it has tried and failed, and a WaitError if it may not try yet.
func (c *Courier) send(ctx context.Context, alert Alert, notifications []channel.Notification) (delivered int, err error) {
	via, to := channel.Named(alert.Channel), channel.Receiver{Target: alert.Target, Secret: alert.Secret, Reader: c.readerOf(alert)}
	client, err := c.Client(ctx)
	if err != nil {
		return 0, err
	} else if via.Traits().IsMail {
		to.Envelope, err = c.Envelope(ctx, alert.ID, alert.Target)
	} else {
		err = c.awaitReceiver(ctx, alert)
	}
	if err != nil {
		return 0, err
	}
	delivered, err = via.Send(ctx, client, to, notifications)
	c.restReceiver(ctx, alert, err)
	if moved, hasMoved := errors.AsType[channel.MovedError](err); hasMoved {
		if _, err := c.retarget(ctx, moved.Target, func(a Alert) bool { return a.Target == alert.Target }); err != nil {
			return 0, err
		}
		alert.Target, to.Target = moved.Target, moved.Target
		delivered, err = via.Send(ctx, client, to, notifications)
		c.restReceiver(ctx, alert, err)
	}
	return delivered, deliver.AsReceiverError(err)
}

// TestAlert sends a message that says it is a test, even to a receiver that has refused.
func (c *Courier) TestAlert(ctx context.Context, id model.SenderID) error {
	alerts, err := ReadAlerts(ctx, c.DB, id)
	if err != nil || len(alerts) == 0 {
		return cmp.Or(err, model.ErrNotFound)
	}
	text := c.readerOf(alerts[0]).Test()
	_, err = c.send(ctx, alerts[0], []channel.Notification{{
		ID: fmt.Sprint("msg_test_", time.Now().UnixMicro()), Type: channel.TypeTest, Message: text,
		Mention: coverage.Mention{Customer: alerts[0].Customer, Watch: alerts[0].Watch, Title: text},
	}})
	return err
}
