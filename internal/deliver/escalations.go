package deliver

import (
	"context"
	"fmt"
	"slices"
	"time"

	"medya/internal/deliver/notify"
	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/store"
)

// message is something to send, and the deliveries that record it.
type message struct {
	event      notify.Event
	deliveries []store.Delivery
	// articles are those whose headlines it shows.
	articles []model.SentArticle
}

func messageID(alert model.Alert, what string, key uint64) string {
	return fmt.Sprintf("msg_%016x", address.Hash(alert.ID.String(), what, fmt.Sprint(key)))
}

// pending returns what an alert has to send from a cursor on, escalations first.
func (c *Courier) pending(ctx context.Context, alert model.Alert, cursor time.Time) (messages []message, err error) {
	limit := perAttempt
	if alert.Channel != model.Webhook {
		limit = mostAtOnce
	}
	if alert.WatchID != 0 { // even if it escalates no longer, it may owe some
		messages, err = c.pendingEscalations(ctx, alert, cursor, limit)
		if err != nil {
			return nil, err
		}
	}
	rows, err := c.Store.Pending(ctx, alert, cursor, limit)
	for _, p := range rows {
		m := message{event: eventOf(alert, p), deliveries: []store.Delivery{p.Delivery}}
		if alert.WatchID != 0 && !p.Retraction {
			m.articles = []model.SentArticle{p.Sent(alert.WatchID)}
		}
		messages = append(messages, m)
	}
	return messages, err
}

// pendingEscalations reads the headlines only now, so that none is sent that has been taken down or hidden.
func (c *Courier) pendingEscalations(ctx context.Context, alert model.Alert, cursor time.Time, limit int) (messages []message, err error) {
	escalations, err := c.Store.PendingEscalations(ctx, alert.ID, cursor, limit)
	if err != nil || len(escalations) == 0 {
		return nil, err
	}
	var keys []uint64
	for _, escalation := range escalations {
		keys = append(keys, escalation.Events...)
	}
	filter := model.MentionFilter{WatchID: alert.WatchID, Kind: alert.Kind, Since: escalations[0].At.Add(-store.EscalationReach)}
	all, err := c.Store.EventsByKey(ctx, filter, keys, 1)
	if err != nil {
		return nil, err
	}
	byID := map[string]model.Event{}
	for _, event := range all {
		byID[event.ID] = event
	}
	var void []store.Delivery
	for _, escalation := range escalations {
		var events []model.Event
		for _, key := range escalation.Events {
			if event, found := byID[model.FormatKey(key)]; found {
				events = append(events, event)
			}
		}
		if len(events) == 0 {
			void = append(void, store.Delivery{Sender: alert.ID, Key: escalation.Key})
		} else {
			slices.SortStableFunc(events, func(a, b model.Event) int { return b.Outlets - a.Outlets })
			messages = append(messages, messageOf(alert, escalation, events, c.readerOf(alert)))
		}
	}
	return messages, c.Store.SaveDeliveries(ctx, void)
}

func messageOf(alert model.Alert, escalation model.Escalation, events []model.Event, reader notify.Reader) message {
	m := message{event: notify.Event{
		ID: messageID(alert, escalation.Type, escalation.Key), Type: escalation.Type, Mention: events[0].First(), Outlets: int(escalation.Outlets),
		Message: reader.Escalation(escalation, alert.Kind),
	}}
	for i, event := range events { // a delivery for each headline, by which it can be retracted
		sent := event.First().Sent(alert.WatchID)
		m.deliveries, m.articles = append(m.deliveries, store.Delivery{Sender: alert.ID, Key: escalation.Key + uint64(i), Article: sent.Article}), append(m.articles, sent)
	}
	if escalation.Type == model.Spike {
		m.event.Mention = model.Mention{Customer: alert.Customer, Watch: alert.Watch}
		m.event.Mentions, m.event.Usual, m.event.Behind = int(escalation.Mentions), escalation.Usual, events
	}
	return m
}
