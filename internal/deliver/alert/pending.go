package alert

import (
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/coverage"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model/address"
)

// message is something to send, and the deliveries that record it.
type message struct {
	notification channel.Notification
	deliveries   []deliver.Delivery
	// articles are those whose headlines it shows.
	articles []coverage.SentArticle
}

func messageID(alert Alert, what string, key uint64) string {
	return fmt.Sprintf("msg_%016x", address.Hash(alert.ID.String(), what, fmt.Sprint(key)))
}

// pending returns what an alert has to send from a cursor on, escalations first.
func (c *Courier) pending(ctx context.Context, alert Alert, cursor time.Time) (messages []message, err error) {
	limit := perAttempt
	if !alert.Traits().ForPrograms {
		limit = mostAtOnce
	}
	need, err := readNeededSince(ctx, c.DB, cursor)
	if err != nil {
		return nil, err
	}
	if alert.WatchID != 0 && need.Escalations { // even if it escalates no longer, it may owe some
		messages, err = c.pendingEscalations(ctx, alert, cursor, limit)
		if err != nil {
			return nil, err
		}
	}
	rows, err := readPending(ctx, c.DB, alert, cursor, need, limit)
	for _, p := range rows {
		m := message{notification: notificationOf(alert, p), deliveries: []deliver.Delivery{p.Delivery}}
		if alert.WatchID != 0 && !p.Retraction {
			m.articles = []coverage.SentArticle{p.Sent(alert.WatchID)}
		}
		messages = append(messages, m)
	}
	return messages, err
}

// pendingEscalations reads the headlines only now, so that none is sent that has been taken down or hidden.
func (c *Courier) pendingEscalations(ctx context.Context, alert Alert, cursor time.Time, limit int) (messages []message, err error) {
	escalations, err := readPendingEscalations(ctx, c.DB, alert, cursor, limit)
	if err != nil || len(escalations) == 0 {
		return nil, err
	}
	var keys []uint64
	for _, escalation := range escalations {
		keys = append(keys, escalation.Events...)
	}
	filter := coverage.MentionFilter{WatchID: alert.WatchID, Kind: alert.Kind, Since: escalations[0].At.Add(-EscalationReach)}
	all, err := coverage.ReadEventsByKey(ctx, c.DB, filter, keys, 1)
	if err != nil {
		return nil, err
	}
	byID := map[string]coverage.Event{}
	for _, event := range all {
		byID[event.ID] = event
	}
	var void []deliver.Delivery
	for _, escalation := range escalations {
		var events []coverage.Event
		for _, key := range escalation.Events {
			if event, found := byID[coverage.FormatKey(key)]; found {
				events = append(events, event)
			}
		}
		if len(events) == 0 {
			void = append(void, deliver.Delivery{Sender: alert.ID, Key: escalation.Key})
		} else {
			slices.SortStableFunc(events, func(a, b coverage.Event) int { return b.Outlets - a.Outlets })
			messages = append(messages, messageOf(alert, escalation, events, c.readerOf(alert)))
		}
	}
	return messages, deliver.SaveDeliveries(ctx, c.DB, void)
}

func messageOf(alert Alert, escalation Escalation, events []coverage.Event, reader channel.Reader) message {
	m := message{notification: channel.Notification{
		ID: messageID(alert, escalation.Type, escalation.Key), Type: escalation.Type, Mention: events[0].First(), Outlets: int(escalation.Outlets),
	}}
	for i, event := range events { // a delivery for each headline, by which it can be retracted
		sent := event.First().Sent(alert.WatchID)
		m.deliveries, m.articles = append(m.deliveries,
			deliver.Delivery{Sender: alert.ID, Key: escalation.Key + uint64(i), Article: sent.Article}), append(m.articles, sent)
	}
	if escalation.Type == channel.TypeSpike {
		m.notification.Mention = coverage.Mention{Customer: alert.Customer, Watch: alert.Watch}
		m.notification.Mentions, m.notification.Usual, m.notification.Behind = int(escalation.Mentions), escalation.Usual, events
	}
	m.notification.Message = reader.Escalation(m.notification, alert.Kind, escalation.At)
	return m
}
